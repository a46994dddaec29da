// Entering a move: five taps on the faces, then one on a box. It serves both a new turn and a correction.

import { fill, h, named, svg } from "../dom.js";
import { boxLabel, decimal } from "../format.js";
import { button, guarded } from "../widgets.js";

/** Where each face has its pips, in a grid of three by three. */
const pips = [[], [4], [2, 6], [2, 4, 6], [0, 2, 6, 8], [0, 2, 4, 6, 8], [0, 2, 3, 5, 6, 8]];

/** @param {number} face */
function die(face) {
  return svg("svg", { viewBox: "0 0 100 100", "aria-hidden": true },
    pips[face].map((place) => svg("circle", { cx: 26 + 24 * (place % 3), cy: 26 + 24 * Math.floor(place / 3), r: 9 })));
}

/**
 * @typedef {object} Subject Whose move it is, and where it may go.
 * @property {string} id When it changes, the dice are cleared.
 * @property {string[]} open
 * @property {Record<string, number | null>} boxes
 * @property {(dice: number[]) => Promise<BoxOption[]>} options
 */

/** @typedef {{dice: number[], box: string, scratch: boolean}} Move */

export class Entry {
  /** @type {Subject | null} */
  #subject = null;
  /** @type {number[]} */
  #dice = [];
  /** @type {BoxOption[] | "asking" | "unknown"} */
  #options = "unknown";
  #scratch = false;
  #question = 0;
  #byKeyboard = false;
  #rules;
  #choose;

  #tray = h("div", { class: "tray", role: "group", "aria-label": "The roll" });
  #note = h("p", { class: "note", role: "status" });
  #boxes = h("div", { class: "boxes", role: "group", "aria-label": "Boxes" });
  #scratchButton = button("Scratch", () => this.setDice(this.#dice, !this.#scratch), { class: "quiet" });

  /**
   * @param {Rules} rules
   * @param {(move: Move) => unknown} choose
   */
  constructor(rules, choose) {
    this.#rules = rules;
    this.#choose = choose;
    // These are never drawn again, so that an update from another phone cannot swallow a tap.
    const faces = [1, 2, 3, 4, 5, 6].map((face) =>
      button(die(face), () => this.#add(face, false), { class: "die", "aria-label": `Add a ${face}`, "data-name": `face ${face}` }));
    this.element = h("section", { class: "entry", "aria-label": "Enter the dice" },
      h("div", { class: "row spread" }, this.#tray, this.#scratchButton), h("div", { class: "faces" }, faces), this.#note, this.#boxes);
  }

  get dice() {
    return this.#dice;
  }

  /** @param {Subject} subject */
  setSubject(subject) {
    const same = this.#subject?.id === subject.id;
    this.#subject = subject;
    this.setDice(same ? this.#dice : [], same && this.#scratch);
  }

  /**
   * @param {number[]} dice
   * @param {boolean} scratch
   */
  async setDice(dice, scratch) {
    const question = ++this.#question;
    // For the same dice, the answer on show stays until there is a new one.
    if (dice !== this.#dice) this.#options = "asking";
    [this.#dice, this.#scratch] = [dice, scratch];
    this.#draw();
    if (dice.length < this.#rules.dice || !this.#subject) return;
    const options = await this.#subject.options(dice).catch(() => /** @type {const} */ ("unknown"));
    if (question !== this.#question || JSON.stringify(options) === JSON.stringify(this.#options)) return;
    this.#options = options;
    this.#draw();
    if (this.#byKeyboard) this.#focusLikeliest();
  }

  /**
   * Digits add dice, Backspace takes one back, and the arrows move between the boxes. Enter then presses the one in focus.
   * @param {KeyboardEvent} event
   */
  press(event) {
    if (event.ctrlKey || event.metaKey || event.altKey) return;
    const boxes = [...this.#boxes.querySelectorAll("button")].filter((box) => !box.disabled);
    const step = { ArrowDown: 1, ArrowRight: 1, ArrowUp: -1, ArrowLeft: -1 }[event.key];
    if (/^[1-6]$/.test(event.key)) {
      this.#add(Number(event.key), true);
    } else if (event.key === "Backspace") {
      this.setDice(this.#dice.slice(0, -1), this.#scratch);
    } else if (step && boxes.length > 0) {
      boxes.at((boxes.findIndex((box) => box === document.activeElement) + step) % boxes.length)?.focus();
    } else {
      return;
    }
    event.preventDefault();
  }

  /**
   * @param {number} face
   * @param {boolean} byKeyboard
   */
  #add(face, byKeyboard) {
    this.#byKeyboard = byKeyboard;
    // Otherwise an early Enter would press whatever was clicked last, such as Undo.
    if (byKeyboard) this.#boxes.focus({ preventScroll: true });
    if (this.#dice.length < this.#rules.dice) this.setDice([...this.#dice, face], this.#scratch);
  }

  #focusLikeliest() {
    const options = Array.isArray(this.#options) ? this.#options.filter((option) => this.#subject?.open.includes(option.box)) : [];
    const likeliest = options.find((option) => option.best) ?? options.sort((a, b) => b.points - a.points)[0];
    if (likeliest) named(this.#boxes, likeliest.box)?.focus();
  }

  #draw() {
    this.#scratchButton.setAttribute("aria-pressed", String(this.#scratch));
    fill(this.#tray, Array.from({ length: this.#rules.dice }, (_, i) => {
      const face = this.#dice[i];
      const takeBack = () => void this.setDice(this.#dice.filter((_, other) => other !== i), this.#scratch);
      if (!face) return h("span", { class: "slot" });
      return button(die(face), takeBack, { class: "die", "aria-label": `Take back the ${face}`, "data-name": `die ${i + 1}` });
    }));
    const note = this.#noteText();
    if (this.#note.textContent !== note) fill(this.#note, note);
    this.#note.classList.toggle("joker", note.startsWith("Joker"));
    this.#boxes.tabIndex = -1;
    fill(this.#boxes, ["upper", "lower"].map((section) =>
      h("div", {}, this.#rules.boxes.filter((box) => box.section === section).map((box) => this.#boxButton(box)))));
  }

  #noteText() {
    const options = this.#options;
    if (this.#dice.length === 0) return `Tap the ${this.#rules.dice === 6 ? "six" : "five"} dice that were rolled.`;
    if (this.#dice.length < this.#rules.dice) return "Tap a die above to take it back.";
    if (options === "unknown") return "Pick a box. Its points will follow.";
    if (this.#scratch) return "Pick the box that gets a 0.";
    if (options === "asking" || !options[0]?.joker) return "Pick a box.";
    const bonuses = [...new Set(options.map((option) => option.yahtzee_bonus))];
    const bonus = bonuses[0] ? `+${bonuses.join(" or +")}` : "no bonus";
    if (options.length === 1) return `Joker, ${bonus}: it must go in ${boxLabel(this.#rules, options[0].box)}.`;
    return `Joker, ${bonus}: it may go in any lit box.`;
  }

  /** @param {Box} box */
  #boxButton(box) {
    const known = Array.isArray(this.#options) && this.#dice.length === this.#rules.dice ? this.#options : null;
    const open = this.#subject?.open.includes(box.id) ?? false;
    const option = open ? known?.find((other) => other.box === box.id) : undefined;
    const allowed = open && this.#dice.length === this.#rules.dice && (!known || option !== undefined);
    const points = this.#scratch && allowed ? 0 : option?.points;
    const advised = option && !this.#scratch ? option : null;
    const choose = guarded(() => this.#choose({ dice: this.#dice, box: box.id, scratch: this.#scratch }));
    const look = !open ? "filled" : !allowed ? "" : advised?.best ? "best" : points === 0 ? "zero" : "pays";
    return h("button", { type: "button", class: `box ${look}`, "data-name": box.id, title: box.description, disabled: !allowed, onclick: choose },
      h("span", {}, box.label,
        advised?.expected_total != null && h("small", {}, advised.best ? "★ best: " : "expect ", decimal(advised.expected_total))),
      h("b", {}, open ? points : this.#subject?.boxes[box.id], advised?.upper_bonus ? h("small", {}, `+${advised.upper_bonus}`) : null));
  }
}
