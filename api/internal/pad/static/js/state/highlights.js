/** What finished games meant, as the server tells it. */
export class Highlights {
  #pad;
  #question = "";
  /** @type {Schemas["Highlight"][]} */
  #items = [];

  /**
   * @param {Pad} pad
   * @param {AbortSignal} signal
   */
  constructor(pad, signal) {
    this.#pad = pad;
    // The answer may have been lost with the connection.
    pad.rereads.watch(() => this.#items.length === 0 && void (this.#question = ""), signal);
  }

  /**
   * Returns what is known so far. The first call for a version of a game asks the server.
   * @param {Game} game
   */
  of({ id }) {
    const { games, offline, api } = this.#pad;
    const known = games.get(id);
    if (known?.status !== "finished") return [];
    const question = `${id} ${known.version} ${api.language}`;
    if (question !== this.#question && !offline) this.#ask(id, question);
    return question === this.#question ? this.#items : [];
  }

  /**
   * @param {string} id
   * @param {string} question
   */
  async #ask(id, question) {
    [this.#question, this.#items] = [question, []];
    // The result stands without them.
    const items = await this.#pad.api.all(`games/${id}/highlights`).catch(() => []);
    if (question !== this.#question) return;
    this.#items = items;
    this.#pad.changes.tell();
  }
}
