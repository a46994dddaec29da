// The view for a television: whose turn it is, the totals and tonight's standings, large enough for a room.

import { rowsOf } from "../../state/boxes.js";
import { currentGame, tonight } from "../../state/evening.js";
import { Highlights } from "../../state/highlights.js";
import { aboutTurn, seatOf } from "../../state/seats.js";
import { t } from "../../state/words.js";
import { colourOf } from "../colours.js";
import { h } from "../dom.js";
import { byRank, highlightList, outcome, tonightsTable } from "./summary.js";

const rowsInAColumn = 6;
const mostShown = 12;
const highlightsShown = 3;

/** @type {LoadedPage} */
export async function televisionScreen(pad, { id, signal }) {
  const read = () => pad.games.loadChain(id || null);
  if (!currentGame(pad, id)) await read();
  pad.rereads.watch(read, signal);
  stayLit(signal);
  const highlights = new Highlights(pad, signal);
  return () => {
    const view = pad.gameAt(currentGame(pad, id)?.id ?? "");
    if (!view)
      return h(
        "div",
        { class: "tv" },
        h("header", {}, h("h1", {}, t("tv.no_game")), h("a", { href: "#/device" }, t("tab.device"))),
      );
    const { game, rules } = view;
    const [next, evening] = [seatOf(game, game.next_player), tonight(pad, game)];
    const details = [
      pad.offline && t("offline.short"),
      game.round && t("status.round", { round: game.round, rounds: rules.boxes.length }),
      game.last_turn && t("last.turn", aboutTurn(game, rules, game.last_turn)),
    ];
    return h(
      "div",
      { class: next ? "tv" : "tv over" },
      h(
        "header",
        {},
        h(
          "div",
          { "aria-live": "polite" },
          h("h1", {}, next ? t("status.turn", { name: next.name }) : outcome(game)),
          h("p", {}, details.filter(Boolean).join(" · ")),
        ),
        h("a", { href: `#/game/${game.id}` }, t("card.label")),
      ),
      scores(game, next),
      evening.games > 0 &&
        h(
          "aside",
          {},
          h("h2", {}, t("tonight.title", { count: evening.games })),
          tonightsTable({ ...evening, standings: evening.standings.slice(0, rowsInAColumn) }),
        ),
      next ? openRows(rules, next) : highlightList(highlights.of(game).slice(0, highlightsShown)),
    );
  };
}

/**
 * Players stay in their seats until the end. Of a crowd, those around the next player are shown.
 * @param {Game} game
 * @param {Seat | undefined} next
 */
function scores(game, next) {
  const seats = (next ? game.players : byRank(game)).filter((seat) => !seat.left);
  const first = next ? Math.floor(seats.indexOf(next) / mostShown) * mostShown : 0;
  const shown = seats.slice(first, first + mostShown);
  const rows = shown.length > rowsInAColumn ? Math.ceil(shown.length / 2) : shown.length;
  return h(
    "ol",
    { class: rows < shown.length ? "scores crowd" : "scores", "--rows": rows },
    shown.map((seat) =>
      h(
        "li",
        { class: seat === next || game.winners.includes(seat.id) ? "active" : null, "--colour": colourOf(seat) },
        h("span", { class: "rank" }, seat.rank),
        h("span", { class: "who" }, seat.name),
        h("b", {}, seat.totals.total),
      ),
    ),
  );
}

/**
 * @param {Rules} rules
 * @param {Seat} seat
 */
function openRows(rules, seat) {
  const open = rowsOf(rules).filter((boxes) => boxes.some(({ id }) => seat.open_boxes.includes(id)));
  return h(
    "ul",
    { class: "open", "aria-label": t("tv.open_boxes", { name: seat.name }) },
    open.map(([box]) => h("li", {}, box.label)),
  );
}

/**
 * Only a secure context can keep the screen on, and it lets go whenever the page is hidden.
 * @param {AbortSignal} signal
 */
function stayLit(signal) {
  async function hold() {
    const lock = await navigator.wakeLock?.request().catch(() => null);
    if (signal.aborted) lock?.release();
    signal.addEventListener("abort", () => lock?.release());
  }
  document.addEventListener("visibilitychange", hold, { signal });
  hold();
}
