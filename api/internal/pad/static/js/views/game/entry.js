// The tray, the faces and the boxes, for a new turn or a correction.

import { boxName, faces, rowsOf } from "../../state/boxes.js";
import { Trouble } from "../../state/errors.js";
import { bonusOutlook } from "../../state/scorer.js";
import { decimal, t, text } from "../../state/words.js";
import { h } from "../dom.js";
import { classes, div } from "../layout.js";
import { button } from "../widgets.js";
import { die } from "./die.js";
import { changeLabel, mindingEffect } from "./effect.js";
import { askForPoints } from "./points.js";

/** @typedef {import("../../state/entry.js").Entry} Entry */

/**
 * @typedef {object} Desk
 * @property {Entry} entry
 * @property {Seat} seat
 * @property {Card} card As it stands before the move.
 * @property {Schemas["BoxOption"][]} [hints]
 * @property {boolean} [awaitsHints]
 * @property {Message} [last] What Undo would take back. It is shown until a move is begun.
 * @property {string} [correcting] The box of the turn that is corrected. A filled box can then be swapped with it.
 */

/** @param {Desk} desk */
export function entryView(desk) {
  const { entry } = desk;
  const { rules } = entry;
  const slot = (/** @type {unknown} */ _, /** @type {number} */ place) => {
    const face = entry.dice[place];
    if (place === 0 && entry.points !== null) {
      const label = t("entry.drop_points", { points: entry.points });
      return button(entry.points, () => entry.hold([]), {
        class: "die held",
        "aria-label": label,
        "data-name": "points",
      });
    }
    if (!face) return h("span", { class: "slot" });
    const label = t("entry.take_back", { face });
    return button(die(face), () => entry.takeBack(place), {
      class: "die",
      "aria-label": label,
      "data-name": `die ${place + 1}`,
    });
  };
  const adder = (/** @type {number} */ face) =>
    button(die(face), () => entry.add(face), {
      class: "die",
      "aria-label": t("entry.add", { face }),
      "data-name": `face ${face}`,
    });
  const joker = jokerNote(desk);
  const note = h("p", { class: joker ? "note joker" : "note", role: "status" }, joker ?? prompt(desk));
  const scratch = button(t("entry.scratch"), () => entry.hold(entry.dice, !entry.scratch), {
    class: "quiet",
    "aria-pressed": entry.scratch,
  });
  const section = (/** @type {string} */ name) =>
    h(
      "div",
      {},
      rowsOf(rules)
        .filter(([box]) => box.section === name)
        .map((boxes) => boxRow(desk, boxes)),
      name === "upper" && rules.upper_bonus > 0 && h("p", { class: "outlook" }, text(bonusOutlook(desk.card))),
    );
  const { length: columns } = rules.columns;
  const width = columns > 3 ? "widest" : columns > 1 ? "wide" : rules.lower.length > 7 ? "long" : "";
  return h(
    "section",
    { class: "entry", "aria-label": t("entry.label") },
    div(
      "roll",
      div("row", note, scratch),
      h(
        "div",
        { class: "tray", role: "group", "aria-label": t("entry.roll") },
        Array.from({ length: rules.dice }, slot),
      ),
      h("div", { class: "faces", "data-repeats": true }, faces.map(adder)),
    ),
    h(
      "div",
      { class: `boxes ${width}`, role: "group", "aria-label": t("entry.boxes"), tabindex: -1 },
      section("upper"),
      section("lower"),
    ),
  );
}

/** @param {Desk} desk */
function prompt({ entry, awaitsHints, last }) {
  if (last && !entry.isBegun) return text(last);
  if (entry.scratch) return t("entry.pick_scratch");
  if (awaitsHints) return t("hint.coming");
  if (entry.points !== null) return t("entry.pick_for_points", { points: entry.points });
  return t(entry.hasRoll ? "entry.pick" : entry.dice.length > 0 ? "entry.go_on" : "entry.begin");
}

/** @param {Desk} desk */
function jokerNote({ entry }) {
  const legal = entry.hasRoll
    ? entry.rules.boxes.flatMap((box) => {
        const { earned } = entry.verdictOn(box);
        return earned?.joker ? { box, bonus: earned.yahtzee_bonus } : [];
      })
    : [];
  if (legal.length === 0) return null;
  const [bonus, only] = [
    Math.min(...legal.map((option) => option.bonus)),
    legal.every(({ box }) => box.label === legal[0].box.label),
  ];
  if (only) return t(bonus ? "joker_note.must_with_bonus" : "joker_note.must", { bonus, box: legal[0].box.label });
  return t(bonus ? "joker_note.may_with_bonus" : "joker_note.may", { bonus });
}

/**
 * @param {Desk} desk
 * @param {Box[]} boxes One for each column.
 */
function boxRow(desk, boxes) {
  if (boxes.length === 1) return boxButton(desk, boxes[0], boxes[0].label);
  const { columns } = desk.entry.rules;
  return div(
    "box-row",
    h("span", { "aria-hidden": true }, boxes[0].label),
    boxes.map((box) => boxButton(desk, box, `×${columns[box.column - 1]}`)),
  );
}

/**
 * A box that is not legal can still be tapped, and then says why.
 * @param {Desk} desk
 * @param {Box} box
 * @param {string} label
 */
function boxButton(desk, box, label) {
  const { entry, seat, hints = [], correcting } = desk;
  const held = box.id === correcting ? null : seat.boxes[box.id];
  const { earned, why } = entry.verdictOn(box);
  const move = entry.moveInto(box);
  const [points, effect] = move ? [earned?.points, entry.effectOf(move)] : [undefined, null];
  const hint = entry.scratch ? undefined : hints.find((option) => option.box === box.id);
  const look =
    held !== null ? "filled" : why ? "barred" : hint?.best ? "best" : points === 0 ? "zero" : points ? "pays" : "";
  const bonus = held === null && !!earned?.upper_bonus && h("small", {}, `+${earned.upper_bonus}`);
  const pick = () => {
    if (why && !correcting) throw new Trouble(why);
    if (move) return mindingEffect(effect, () => entry.play(move));
    entry.pickUp(box);
    askForPoints(desk, box);
  };
  return button(
    [
      label !== box.label && h("span", { class: "unseen" }, text(boxName(entry.rules, box.id))),
      h(
        "span",
        {},
        label,
        hint?.expected_total != null &&
          h("small", {}, t(hint.best ? "hint.best" : "hint.expect", { total: decimal(hint.expected_total) })),
      ),
      h("b", {}, held ?? points, correcting ? changeLabel(effect) : bonus),
    ],
    pick,
    {
      class: classes("box", look, hint && "hinted"),
      title: box.description,
      "data-name": box.id,
      "data-points": held === null ? points : null,
      disabled: held !== null && !correcting,
      "aria-current": box.id === correcting ? "true" : null,
    },
  );
}
