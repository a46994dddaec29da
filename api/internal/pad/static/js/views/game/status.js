// The top of a game's screen, which never scrolls away: whose turn it is, Undo, and the totals.

import { hasTurns, isPlaying, roundOf, seatOf, withoutLeavers } from "../../state/seats.js";
import { day, t, text } from "../../state/words.js";
import { colourOf } from "../colours.js";
import { confirmThen } from "../dialog.js";
import { h } from "../dom.js";
import { classes, div, dotted } from "../layout.js";
import { tell } from "../messages.js";
import { button } from "../widgets.js";
import { openMenu } from "./menu.js";
import { outcome } from "./summary.js";

/** @typedef {import("../../state/table.js").Table} Table */

const iconPaths = {
  back: "M15 4l-8 8 8 8",
  undo: "M8 4L3 9l5 5M3 9h11a6 6 0 010 12h-4",
  more: "M4 6h16M4 12h16M4 18h16",
  card: "M4 3h16v18H4zM4 9h16M4 15h16M11 3v18",
};

/** @param {keyof typeof iconPaths} name */
function icon(name) {
  return h("svg", { class: "icon", viewBox: "0 0 24 24", "aria-hidden": true }, h("path", { d: iconPaths[name] }));
}

/**
 * @param {keyof typeof iconPaths} name
 * @param {string} label
 * @param {() => unknown} action
 * @param {import("../dom.js").Attributes} attributes
 */
export function iconButton(name, label, action, attributes = {}) {
  return button([icon(name), label], action, { class: "with-icon", "data-name": name, ...attributes });
}

/**
 * @param {Pad} pad
 * @param {Table} table
 * @param {import("../../state/hints.js").Hints} hints
 */
export function statusView(pad, table, hints) {
  const { game, seat } = table;
  const [title, ...details] = headline(table, pad.offline);
  // A guest has no first screen.
  const [home, homeLabel] = pad.session.me?.game ? ["#/device", t("tab.device")] : ["#/", t("tab.play")];
  const mayAct = pad.session.may("play") && game.status !== "deleted";
  return div(
    "status",
    seat && h("a", { href: home, "aria-label": homeLabel }, icon("back")),
    h(
      "div",
      { "aria-live": "polite" },
      h("h1", { class: title.length > 20 && "long", "--letters": title.length }, title),
      h("p", {}, dotted(pad.offline && t("offline.short"), ...details)),
    ),
    mayAct && hasTurns(game) && iconButton("undo", t("undo.button"), () => undo(table), { disabled: !table.undo.next }),
    mayAct && iconButton("more", t("menu.button"), () => openMenu(pad, table, hints)),
  );
}

/**
 * @param {Table} table
 * @param {boolean} offline Others may then have scored.
 * @returns {[title: string, ...details: (string | null)[]]}
 */
function headline({ game, rules, seat, isAhead }, offline) {
  if (!seat) return [outcome(game), game.name, day(game.played_on)];
  const next = seatOf(game, game.next_player) ?? seat;
  if (game.turn_order === "seats" && !offline && next !== seat) {
    return [t("status.for", { name: seat.name }), t(isAhead ? "status.waits" : "status.next", { name: next.name })];
  }
  const round = t("status.round", { round: roundOf(seat), rounds: rules.boxes.length });
  return [t("status.turn", { name: seat.name }), round];
}

/** @param {Table} table */
async function undo(table) {
  const undoable = table.undo.next;
  if (!undoable) return;
  if (!undoable.doubt) return tell(await undoable.run());
  confirmThen(
    { question: text(undoable.doubt), consequence: text(undoable.what), verb: t("undo.anyway") },
    undoable.run,
  );
}

/**
 * Everybody's total. A tap gives that player the turn which is being entered.
 * @param {Table} table
 * @param {boolean} plays
 */
export function seatsView(table, plays) {
  const seats = withoutLeavers(table.game.players);
  return h(
    "div",
    { class: "seats", role: "group", "aria-label": t("status.choose"), tabindex: 0 },
    seats.map((seat) =>
      button([h("span", {}, seat.name), h("b", {}, seat.totals.total)], () => table.choose(seat), {
        class: classes(seat === table.seat && "active", seat === table.stayingWith && "staying"),
        "--colour": colourOf(seat),
        "aria-pressed": seat === table.seat,
        "data-name": seat.name,
        disabled: !plays || !table.seat || !isPlaying(seat) || seats.length === 1,
      }),
    ),
  );
}
