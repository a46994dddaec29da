// The whole card, as on paper: a row for each box, and a column for each player.

import { h } from "../dom.js";

/**
 * @typedef {object} Marks
 * @property {string} [active] The id of the player whose turn it is.
 * @property {{player: string, box: string}[]} [waiting] Turns that are not scored yet.
 * @property {{player: string, box: string} | null} [last]
 * @property {(seat: Seat, box: Box) => () => unknown} [correct] Gives the listener for a filled box.
 */

/**
 * @param {Rules} rules
 * @param {(Seat | null)[]} seats A null is a blank column.
 * @param {Marks} marks
 */
export function card(rules, seats, { active, waiting = [], last, correct } = {}) {
  const look = (/** @type {Seat | null} */ seat) => (seat?.left ? "left" : seat && seat.id === active ? "active" : null);

  /**
   * @param {string} kind
   * @param {Child} label
   * @param {(seat: Seat) => Child} content
   */
  const row = (kind, label, content) =>
    h("tr", { class: kind }, h("th", { scope: "row" }, label), seats.map((seat) => h("td", { class: look(seat) }, seat && content(seat))));

  /** @param {Box} box */
  const boxRow = (box) => row("", [box.label, h("small", {}, box.description)], (seat) => {
    const here = (/** @type {{player: string, box: string}} */ turn) => turn.player === seat.id && turn.box === box.id;
    const points = seat.boxes[box.id];
    if (points === null) return waiting.some(here) && h("span", { class: "muted", role: "img", "aria-label": "waiting" }, "…");
    const className = [points === 0 && "zero", last && here(last) && "last"].filter(Boolean).join(" ");
    if (!correct) return h("span", { class: className }, points);
    return h("button", {
      type: "button", class: className, onclick: correct(seat, box),
      "aria-label": `${points} in ${box.label} for ${seat.name}: correct it`, "data-name": `${seat.name} ${box.id}`,
    }, points);
  });

  const section = (/** @type {string} */ name) => rules.boxes.filter((box) => box.section === name).map(boxRow);
  const head = seats.map((seat) =>
    h("th", { scope: "col", class: look(seat) }, seat?.name ?? h("span", { class: "unseen" }, "Player"),
      seat && h("small", { class: seat.left ? null : "screen-only" }, seat.left ? "left" : seat.totals.total)));

  return h("table", { class: "card" },
    h("thead", {}, h("tr", {}, h("th", { scope: "col" }, rules.name), head)),
    h("tbody", {},
      section("upper"),
      row("sum", "Upper sum", (seat) => seat.totals.upper),
      rules.upper_bonus > 0 && row("sum", `Bonus at ${rules.upper_threshold}`, (seat) => seat.totals.upper_bonus),
      section("lower"),
      rules.yahtzee_bonus > 0 && row("sum", `${rules.name} bonus`, (seat) => seat.totals.yahtzee_bonus),
      row("total", "Total", (seat) => seat.totals.total)),
  );
}
