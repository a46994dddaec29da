/** The server's advice on the roll in the tray, for those who switch it on. */
export class Hints {
  #pad;
  #question = "";
  #awaited = false;
  #hasRoll = false;
  /** @type {Schemas["BoxOption"][]} */
  #options = [];

  /** @param {Pad} pad */
  constructor(pad) {
    this.#pad = pad;
  }

  get areOn() {
    return this.#pad.device.get("hints", false);
  }

  set areOn(on) {
    this.#pad.device.set("hints", on);
  }

  /**
   * Returns what is known so far. The first call for a roll asks the server.
   * Before any roll it asks about a made-up one, since the first answer takes the server seconds.
   * @param {Card} card
   * @param {number[]} dice
   */
  on({ rules, joker, boxes, bonuses }, dice) {
    this.#hasRoll = dice.length === rules.dice;
    if (!this.areOn || !rules.advice || this.#pad.offline || (!this.#hasRoll && this.#question)) return [];
    const roll = this.#hasRoll ? dice : Array(rules.dice).fill(1);
    const body = { rules: rules.id, joker, boxes, yahtzee_bonus: bonuses[0], dice: roll, advice: true };
    if (JSON.stringify(body) !== this.#question) this.#ask(body);
    return this.#hasRoll ? this.#options : [];
  }

  get areComing() {
    return this.areOn && this.#hasRoll && this.#awaited;
  }

  /** @param {Schemas["OptionsRequest"]} body */
  async #ask(body) {
    const question = (this.#question = JSON.stringify(body));
    [this.#options, this.#awaited] = [[], true];
    /** @type {Schemas["Options"] | null} */
    // Play goes on without hints if none can be had.
    const reply = await this.#pad.api.call("POST", "options", { body, slow: true }).catch(() => null);
    if (question !== this.#question) return;
    [this.#options, this.#awaited] = [reply?.options ?? [], false];
    this.#pad.changes.tell();
  }
}
