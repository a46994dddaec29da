// The whole card, as on paper: a row for each box, and for each player as many columns as the rules have.

import { boxName, rowsOf, yahtzeeName } from "../../state/boxes.js";
import { t } from "../../state/words.js";
import { colourOf } from "../colours.js";
import { h } from "../dom.js";
import { classes } from "../layout.js";
import { button } from "../widgets.js";

/**
 * @typedef {object} Marks
 * @property {Seat} [active] Whose turn it is.
 * @property {Turn[]} [waiting] Turns that the server does not have.
 * @property {Turn | null} [last]
 * @property {(seat: Seat, box: Box) => unknown} [correct]
 */

/** @typedef {Seat | null} Holder Null stands for the player of a blank card. */

/**
 * @param {Rules} rules
 * @param {Holder[]} seats
 * @param {Marks} marks
 */
export function card(rules, seats, marks = {}) {
  const { columns } = rules;
  const isMultiplied = columns.length > 1 || columns[0] > 1;
  const look = (/** @type {Holder} */ seat, column = 0) =>
    classes(column === 0 && "first", seat?.left && "left", seat && seat === marks.active && "active");

  /**
   * @param {string} kind
   * @param {Child} label
   * @param {(seat: Seat, column: number) => Child} content
   */
  const cardRow = (kind, label, content) =>
    h(
      "tr",
      { class: kind },
      heading(label),
      seats.map((seat) =>
        columns.map((_, column) => h("td", { class: look(seat, column) }, seat && content(seat, column))),
      ),
    );

  /**
   * As on paper, only a column's total is multiplied.
   * @param {string} label
   * @param {"upper" | "upper_bonus" | "yahtzee_bonus"} part
   */
  const sumRow = (label, part) =>
    cardRow("sum", label, (seat, column) => {
      const points = seat.columns[column].totals[part];
      // A past game knows its Yahtzee bonus only as one sum.
      return points === null ? column === 0 && seat.totals[part] : points / columns[column];
    });

  const section = (/** @type {string} */ name) =>
    rowsOf(rules)
      .filter(([box]) => box.section === name)
      .map((boxes) =>
        cardRow("", [boxes[0].label, h("small", {}, boxes[0].description)], (seat, column) =>
          cell(rules, seat, boxes[column], marks),
        ),
      );

  const name = (/** @type {Holder} */ seat) =>
    h(
      "th",
      { scope: "col", colspan: columns.length, class: look(seat), "--colour": seat && colourOf(seat) },
      seat ? h("span", { class: "name" }, seat.name) : h("span", { class: "unseen" }, t("figure.player")),
      seat?.left && h("small", {}, t("seat.left")),
    );
  const multipliers = (/** @type {Holder} */ seat) =>
    columns.map((multiplier, column) => h("th", { scope: "col", class: look(seat, column) }, `×${multiplier}`));
  const total = (/** @type {Holder} */ seat) =>
    h("td", { colspan: columns.length, class: look(seat) }, seat?.totals.total);

  const rows = rules.boxes.length / columns.length + 5 + (isMultiplied ? 2 : 0);
  return h(
    "table",
    { class: "card", "--rows": rows },
    h(
      "thead",
      {},
      h(
        "tr",
        {},
        h(
          "th",
          { scope: "col", class: "corner", rowspan: isMultiplied ? 2 : 1 },
          h("span", { class: "label" }, rules.name),
        ),
        seats.map(name),
      ),
      isMultiplied && h("tr", { class: "multipliers" }, seats.map(multipliers)),
    ),
    h(
      "tbody",
      {},
      section("upper"),
      sumRow(t("card.upper_sum"), "upper"),
      rules.upper_bonus > 0 && sumRow(t("card.bonus_at", { points: rules.upper_threshold }), "upper_bonus"),
      section("lower"),
      rules.yahtzee_bonus > 0 && sumRow(t("card.extra_bonus", { yahtzee: yahtzeeName(rules) }), "yahtzee_bonus"),
      columns.length > 1 && cardRow("sum", t("card.column_total"), (seat, column) => seat.columns[column].totals.total),
      h("tr", { class: "total" }, heading(t("card.total")), seats.map(total)),
    ),
  );
}

/** @param {Child} label */
function heading(label) {
  return h("th", { scope: "row" }, h("span", { class: "label" }, label));
}

/**
 * @param {Rules} rules
 * @param {Seat} seat
 * @param {Box} box
 * @param {Marks} marks
 */
function cell(rules, seat, box, { waiting = [], last, correct }) {
  const points = seat.boxes[box.id];
  if (points === null) return null;
  const isHere = (/** @type {Turn} */ turn) => turn.player === seat.id && turn.box === box.id;
  const look = classes(points === 0 && "zero", last && isHere(last) && "last", waiting.some(isHere) && "unsent");
  if (!correct) return h("span", { class: look }, points);
  return button(points, () => correct(seat, box), {
    class: look,
    "aria-label": t("card.correct", { points, box: boxName(rules, box.id), name: seat.name }),
    "data-name": `${seat.name} ${box.id}`,
  });
}
