/**
 * A question to the server that a view may ask each time it is drawn. Only the latest one's answer is kept.
 * @template Item
 */
export class Inquiry {
  question = "";
  /** @type {Item[]} There are none if the answer failed: the pad goes on without. */
  items = [];
  isAwaited = false;
  #changes;

  /** @param {Pad} pad */
  constructor({ changes }) {
    this.#changes = changes;
  }

  /**
   * @param {string} question
   * @param {() => Promise<Item[]>} read Is not called if the question is the last one.
   */
  async ask(question, read) {
    if (question === this.question) return;
    [this.question, this.items, this.isAwaited] = [question, [], true];
    const items = await read().catch(() => []);
    if (question !== this.question) return;
    [this.items, this.isAwaited] = [items, false];
    this.#changes.tell();
  }
}
