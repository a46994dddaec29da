/** The server's advice on the roll in the tray, for those who switch it on. */
export class Hints {
  #pad;
  #question = "";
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
   * @param {Card} card
   * @param {number[]} dice
   */
  on({ rules, joker, boxes, bonuses }, dice) {
    if (!this.areOn || !rules.advice || dice.length < rules.dice || this.#pad.offline) return [];
    const body = { rules: rules.id, joker, boxes, yahtzee_bonus: bonuses[0], dice, advice: true };
    if (JSON.stringify(body) !== this.#question) this.#ask(body);
    return this.#options;
  }

  /** @param {Schemas["OptionsRequest"]} body */
  async #ask(body) {
    const question = (this.#question = JSON.stringify(body));
    this.#options = [];
    /** @type {Schemas["Options"] | null} */
    // Play goes on without hints if none can be had.
    const reply = await this.#pad.api.call("POST", "options", { body, slow: true }).catch(() => null);
    if (!reply || question !== this.#question) return;
    this.#options = reply.options;
    this.#pad.changes.tell();
  }
}
