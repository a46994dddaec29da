/** Tells whoever watches that something happened. */
export class Changes {
  /** @type {Set<() => unknown>} */
  #watchers = new Set();

  /**
   * @param {() => unknown} watcher
   * @param {AbortSignal} [until]
   */
  watch(watcher, until) {
    if (until?.aborted) return;
    this.#watchers.add(watcher);
    until?.addEventListener("abort", () => this.#watchers.delete(watcher));
  }

  /** Returns what the watchers do, for a teller who waits for them. */
  tell() {
    return [...this.#watchers].map((watcher) => watcher());
  }
}
