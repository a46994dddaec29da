import { checkUnchanged } from "./games.js";
import { say } from "./words.js";

/** @typedef {"name" | "tag" | "note"} Field */

/** A game's name, tag and note while they are edited. The tab keeps what is typed until the server has it. */
export class GameTexts {
  /** Something was typed since the last try at saving. */
  isTouched = false;
  #pad;
  #id;
  /** @type {Pick<Game, Field>} What the player knows the server to have. */
  #seen;

  /**
   * @param {Pad} pad
   * @param {Game} game
   */
  constructor(pad, { id, name, tag, note }) {
    this.#pad = pad;
    this.#id = id;
    this.#seen = { name, tag, note };
  }

  get isUnsaved() {
    return Object.keys(this.#typed).length > 0;
  }

  get values() {
    return { ...this.#seen, ...this.#typed };
  }

  /** @returns {Partial<Record<Field, string>>} */
  get #typed() {
    return this.#pad.session.draft(`texts ${this.#id}`, {});
  }

  /**
   * @param {Field} field
   * @param {string} text
   */
  type(field, text) {
    this.#pad.session.keepDraft(`texts ${this.#id}`, { ...this.#typed, [field]: text });
    this.isTouched = true;
  }

  /** Writes only what was typed. After it has said what another device wrote there, saving again overwrites that. */
  async save() {
    const { games, outbox, session } = this.#pad;
    const body = this.#typed;
    this.isTouched = false;
    await games.change(outbox.addressOf(this.#id), (game) => {
      const fields = /** @type {Field[]} */ (Object.keys(body)).filter((field) => (game[field] ?? "") !== body[field]);
      for (const field of fields) {
        const before = this.#seen[field];
        this.#seen[field] = game[field];
        checkUnchanged(before, game[field], say("changed.text", { text: game[field] ?? "" }));
      }
      return fields.length > 0 ? { method: "PATCH", path: `games/${game.id}`, body } : null;
    });
    Object.assign(this.#seen, body);
    session.keepDraft(`texts ${this.#id}`, null);
  }
}
