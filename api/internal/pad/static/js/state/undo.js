// What Undo would take back: the last turn, or a correction that this tab has made since.

import { goBack } from "./correction.js";
import { aboutTurn, roundOf, seatOf } from "./seats.js";
import { say } from "./words.js";

/**
 * @typedef {object} Undoable
 * @property {Message} what
 * @property {Message | null} doubt Why the player may mean something else.
 * @property {() => Promise<Message> | Message} run Says what it did.
 */

/** @typedef {import("./correction.js").WayBack} WayBack */
/** @typedef {WayBack & {filled: string[]}} Step A way back, and the boxes it left. */

const stepsKept = 50;
/** A change that is younger than this may have come after the player made up their mind. */
const timeToNotice = 2000;

/**
 * A waiting turn gets its id, and a new player theirs, only from the server.
 * @param {Turn} turn
 * @param {Turn} earlier
 */
function isSame(turn, earlier) {
  const alike = turn.round === earlier.round && turn.box === earlier.box && turn.points === earlier.points;
  return alike && (earlier.id === 0 || turn.id === earlier.id);
}

/**
 * Names each filled box of a game.
 * @param {Game} game
 */
function filledIn({ players }) {
  return players.flatMap(({ name, boxes }) =>
    Object.keys(boxes).flatMap((box) => (boxes[box] === null ? [] : `${box} ${name}`)),
  );
}

export class Undo {
  /** @type {{why: Message, until: number} | null} */
  #doubt = null;
  #pad;
  #table;

  /**
   * @param {Pad} pad
   * @param {import("./table.js").Table} table
   */
  constructor(pad, table) {
    this.#pad = pad;
    this.#table = table;
  }

  /** @returns {Step[]} This tab's corrections of the game, oldest first. They outlast a reload. */
  get #steps() {
    const { game, steps } = this.#pad.tab.get("corrections", { game: "", steps: /** @type {Step[]} */ ([]) });
    return this.#pad.outbox.addressOf(game) === this.#table.game.id ? steps : [];
  }

  set #steps(steps) {
    this.#pad.tab.set("corrections", { game: this.#table.game.id, steps: steps.slice(-stepsKept) });
  }

  /** @param {WayBack} wayBack From a correction that has just been made. */
  remember(wayBack) {
    this.#steps = [...this.#steps, { ...wayBack, filled: filledIn(this.#table.game) }];
  }

  /** For when the whole game has been put back, and the corrections are no longer what was done last. */
  forgetCorrections() {
    this.#steps = [];
  }

  /** @returns {Undoable | null} */
  get next() {
    if (!this.#table.mayChange) return null;
    const step = this.#stepToUndo();
    if (step) {
      const what = say(step.erasure ? "last.erased" : "last.corrected", this.#about(step.turn));
      return { what, doubt: null, run: () => this.#undoCorrection(step) };
    }
    const turn = this.#ownLatest() ?? this.#table.game.last_turn;
    if (!turn) {
      const what = say("undo.needs_server");
      return this.#pad.offline && filledIn(this.#table.game).length > 0 ? { what, doubt: null, run: () => what } : null;
    }
    const doubt = turn.id && this.#doubt && this.#pad.now().getTime() < this.#doubt.until ? this.#doubt.why : null;
    return { what: say("last.turn", this.#about(turn)), doubt, run: () => this.#undoTurn(turn) };
  }

  /** Undo comes to a correction once the turns since it have been taken back, unless its own turn went with them. */
  #stepToUndo() {
    const filled = filledIn(this.#table.game);
    const stands = (/** @type {Step} */ step) =>
      step.erasure
        ? step.filled.every((box) => filled.includes(box))
        : filled.includes(`${step.turn.box} ${this.#about(step.turn).name}`);
    const step = this.#steps.filter(stands).at(-1);
    return filled.every((box) => step?.filled.includes(box)) ? step : undefined;
  }

  /** The waiting turn that was entered last, of those that are their players' latest. */
  #ownLatest() {
    const latest = new Map(this.#table.waiting.map((turn) => [turn.player, turn]));
    return [...latest.values()].sort((a, b) => Date.parse(a.at) - Date.parse(b.at)).at(-1);
  }

  /** @param {Turn} turn */
  #undoTurn(turn) {
    this.#table.entry.hold([], false);
    this.#pad.outbox.takeBack(this.#table.game, turn);
    this.#doubt = null;
    this.#table.handTo(turn);
    return say("undo.done", this.#about(turn));
  }

  /** @param {Step} step */
  async #undoCorrection(step) {
    const place = this.#steps.map((other) => JSON.stringify(other)).lastIndexOf(JSON.stringify(step));
    const forget = () => (this.#steps = this.#steps.slice(0, Math.max(0, place)));
    await goBack(this.#pad, this.#table.game.id, step).catch((error) => {
      const mayWorkLater = this.#pad.offline || this.#pad.outbox.lettersOf(this.#table.game.id).length > 0;
      if (!mayWorkLater) forget();
      throw error;
    });
    forget();
    this.#doubt = null;
    return say("undo.correction_done", this.#about(step.turn));
  }

  /**
   * Two people who see one mistake both reach for Undo, and the slower must not take a good turn back.
   * @param {Game} before
   */
  notice({ last_turn: last }) {
    const now = this.#table.game.last_turn;
    if (!last || !now || isSame(now, last)) return;
    const seat = seatOf(this.#table.game, last.player);
    const wasUndone = seat !== undefined && roundOf(seat) <= last.round;
    if (wasUndone) this.#doubt = { why: say("undo.was_undone", this.#about(last)), until: Infinity };
    else
      this.#doubt = now.id ? { why: say("undo.just_changed"), until: this.#pad.now().getTime() + timeToNotice } : null;
  }

  /** @param {Played} turn */
  #about(turn) {
    return aboutTurn(this.#table.game, this.#table.rules, turn);
  }
}
