// Entering a move, for a new turn or a correction: a box and then its points, or the dice and then a box.

import { faces } from "./boxes.js";

/**
 * @typedef {object} Subject Where the move is to go.
 * @property {(move: Move) => Verdict} judge
 * @property {(move: Move) => unknown} play
 * @property {() => void} [changed]
 */

export class Entry {
  /** @type {number[]} */
  dice = [];
  scratch = false;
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
    return this.dice.length > 0 || this.box !== null || this.scratch;
  }

  get hasRoll() {
    return this.dice.length === this.rules.dice;
  }

  /**
   * @param {number[]} dice
   * @param {boolean} scratch
   */
  hold(dice, scratch = this.scratch) {
    [this.dice, this.scratch, this.box] = [dice, scratch, null];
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
    return this.#subject.judge(this.#moveInto(box));
  }

  /**
   * Writes the roll, or the scratch, in a box.
   * @param {Box} box
   */
  fill(box) {
    return this.play(this.#moveInto(box));
  }

  /** @param {Box} box */
  pickUp(box) {
    this.box = box;
    this.#subject.changed?.();
  }

  putBoxDown() {
    this.hold(this.dice);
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
   * @param {Box} box
   * @returns {Move}
   */
  #moveInto({ id }) {
    return this.hasRoll ? { box: id, dice: this.dice, scratch: this.scratch } : { box: id, scratch: true };
  }
}
