// Entering a move, for a new turn or a correction: a box and then its points, or the dice and then a box.

import { faces } from "./boxes.js";
import { Trouble } from "./errors.js";

/**
 * @typedef {object} Subject Where the move is to go.
 * @property {(move: Move) => Verdict} judge
 * @property {(move: Move) => unknown} play
 * @property {(move: Move) => import("./correction.js").Effect | null} [effect] What it does to the rest of the game.
 * @property {() => void} [changed]
 */

export class Entry {
  /** @type {number[]} */
  dice = [];
  scratch = false;
  /** @type {number | null} Those of a turn that had no dice, and was undone. They wait for a box as dice do. */
  points = null;
  /** @type {Box | null} The box that waits for its points. */
  box = null;
  #subject;

  /**
   * @param {Rules} rules
   * @param {Subject} subject
   */
  constructor(rules, subject) {
    this.rules = rules;
    this.#subject = subject;
  }

  get isBegun() {
    return this.dice.length > 0 || this.box !== null || this.scratch || this.points !== null;
  }

  get hasRoll() {
    return this.dice.length === this.rules.dice;
  }

  /**
   * @param {number[]} dice
   * @param {boolean} scratch
   * @param {number | null} points
   */
  hold(dice, scratch = this.scratch, points = null) {
    [this.dice, this.scratch, this.points, this.box] = [dice, scratch, points, null];
    this.#subject.changed?.();
  }

  /** @param {number} face */
  add(face) {
    if (!this.hasRoll) this.hold([...this.dice, face]);
  }

  /** @param {number} place */
  takeBack(place) {
    this.hold(this.dice.filter((_, other) => other !== place));
  }

  /**
   * Says what would come of a tap on a box. Without a roll, that is only whether the box may be filled.
   * @param {Box} box
   */
  verdictOn(box) {
    return this.#subject.judge(this.moveInto(box) ?? { box: box.id, scratch: true });
  }

  /** @param {Move} move */
  effectOf(move) {
    return this.#subject.effect?.(move) ?? null;
  }

  /**
   * Refuses a box that no points would make legal, such as that of a swap which cannot work.
   * @param {Box} box
   */
  pickUp(box) {
    const choices = [...this.valuesOf(box), ...this.alikeIn(box)];
    const { why } = choices[0].verdict;
    if (why && choices.every(({ verdict }) => verdict.why)) throw new Trouble(why);
    this.box = box;
    this.#subject.changed?.();
  }

  putBoxDown() {
    this.hold(this.dice, this.scratch, this.points);
  }

  /**
   * Lists the points that a box can be given.
   * @param {Box} box
   */
  valuesOf({ id, values }) {
    return values.map((points) => this.#choice({ box: id, points, scratch: points === 0 }));
  }

  /**
   * Lists, face by face, what all dice alike come to in a box.
   * @param {Box} box
   */
  alikeIn({ id }) {
    return faces.map((face) => this.#choice({ box: id, dice: Array(this.rules.dice).fill(face), scratch: false }));
  }

  /** @param {Move} move */
  play(move) {
    return this.#subject.play(move);
  }

  /** @param {Move} move */
  #choice(move) {
    return { move, verdict: this.#subject.judge(move) };
  }

  /**
   * Returns what a tap on a box writes there, or null if it must first ask for the points.
   * @param {Box} box
   * @returns {Move | null}
   */
  moveInto({ id, values }) {
    if (this.hasRoll) return { box: id, dice: this.dice, scratch: this.scratch };
    if (this.scratch) return { box: id, scratch: true };
    return this.points !== null && values.includes(this.points) ? { box: id, points: this.points } : null;
  }
}
