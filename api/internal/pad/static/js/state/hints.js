import { Inquiry } from "./inquiry.js";

/** The server's advice on the roll in the tray, for those who switch it on. */
export class Hints {
  #pad;
  #hasRoll = false;
  /** @type {Inquiry<Schemas["BoxOption"]>} */
  #inquiry;

  /** @param {Pad} pad */
  constructor(pad) {
    this.#pad = pad;
    this.#inquiry = new Inquiry(pad);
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
    if (!this.areOn || !rules.advice || this.#pad.offline || (!this.#hasRoll && this.#inquiry.question)) return [];
    const roll = this.#hasRoll ? dice : Array(rules.dice).fill(1);
    const body = { rules: rules.id, joker, boxes, yahtzee_bonus: bonuses[0], dice: roll, advice: true };
    this.#inquiry.ask(JSON.stringify(body), () => this.#options(body));
    return this.#hasRoll ? this.#inquiry.items : [];
  }

  get areComing() {
    return this.areOn && this.#hasRoll && this.#inquiry.isAwaited;
  }

  /** @param {Schemas["OptionsRequest"]} body */
  async #options(body) {
    /** @type {Schemas["Options"]} */
    const { options } = await this.#pad.api.call("POST", "options", { body, slow: true });
    return options;
  }
}
