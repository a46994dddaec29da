/** The household's rule sets and players, as last read. */
export class Household {
  /** @type {Rules[]} */
  ruleSets = [];
  /** @type {Player[]} */
  players = [];
  #pad;

  /** @param {Pad} pad */
  constructor(pad) {
    this.#pad = pad;
  }

  recall() {
    this.ruleSets = this.#pad.session.recall("rules");
    this.players = this.#pad.session.recall("players");
  }

  async load() {
    const { api, session, changes } = this.#pad;
    const { scope } = session;
    /** @type {[Rules[], Player[]]} */
    const [ruleSets, players] = await Promise.all([
      api.all("rules", { query: { house: "true" } }),
      session.mayInHousehold("watch") ? api.all("players") : [],
    ]);
    if (scope !== session.scope) return;
    session.keep("rules", (this.ruleSets = ruleSets));
    session.keep("players", (this.players = players));
    changes.tell();
  }

  /** @param {string} id */
  rules(id) {
    return this.ruleSets.find((rules) => rules.id === id);
  }

  /**
   * Like rules, for a house rule set that may be newer than what was read.
   * @param {string} id
   * @returns {Promise<Rules>}
   */
  async learnRules(id) {
    if (!this.rules(id)) await this.load();
    return this.rules(id) ?? this.#pad.api.call("GET", `rules/${encodeURIComponent(id)}`);
  }

  /**
   * Changes a player or a rule set, and reads both lists again.
   * @template Reply
   * @param {string} method
   * @param {string} path
   * @param {object} [body]
   * @returns {Promise<Reply>}
   */
  async write(method, path, body) {
    /** @type {Reply} */
    const reply = await this.#pad.api.call(method, path, { body, slow: true });
    await this.load().catch(() => {}); // the write stands, and the stream will ask again
    return reply;
  }
}
