/**
 * A list that is read a page at a time.
 * @template Item
 */
export class Pages {
  /** @type {Item[]} */
  items = [];
  /** @type {string[]} The ids of the games that a list of games had to leave out. */
  damaged = [];
  /** @type {string | null} */
  #cursor = "";
  #api;
  #path;
  #query;
  #size;

  /**
   * @param {import("./api.js").Api} api
   * @param {string} path
   * @param {Query} query
   * @param {number} size
   */
  constructor(api, path, query, size) {
    this.#api = api;
    this.#path = path;
    this.#query = query;
    this.#size = size;
  }

  get hasMore() {
    return this.#cursor !== null;
  }

  /** Reads one more page, or on until there are as many items as before. */
  async more(wanted = this.items.length + this.#size) {
    while (this.#cursor !== null && this.items.length < wanted) {
      const query = { ...this.#query, limit: String(Math.min(200, wanted - this.items.length)), cursor: this.#cursor };
      /** @type {{items: Item[], next_cursor: string | null, damaged?: string[]}} */
      const page = await this.#api.call("GET", this.#path, { query });
      this.items.push(...page.items);
      this.damaged = [...new Set(this.damaged.concat(page.damaged ?? []))];
      this.#cursor = page.next_cursor;
    }
  }
}
