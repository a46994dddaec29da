// The view for a television: the card, whose turn it is and tonight's standings, large enough for a room.

import { currentGame, tonight } from "../../state/evening.js";
import { highlighter } from "../../state/highlights.js";
import { aboutTurn, seatOf, withoutLeavers } from "../../state/seats.js";
import { t } from "../../state/words.js";
import { colourOf } from "../colours.js";
import { h } from "../dom.js";
import { div, dotted } from "../layout.js";
import { card } from "./card.js";
import { cheering } from "./cheer.js";
import { byRank, highlightList, outcome, tonightsTable } from "./summary.js";

const mostColumns = 12;
/** How many lines fit beside the card before its text gets smaller. A highlight takes two. */
const linesBeside = 12;
const mostHighlights = 3;

/** @type {LoadedPage} */
export async function televisionScreen(pad, { id, signal }) {
  const read = () => pad.games.loadChain(id || null);
  if (!currentGame(pad, id)) await read();
  pad.rereads.watch(read, signal);
  stayLit(signal);
  const [highlightsOf, cheer] = [highlighter(pad, signal), cheering()];
  return () => {
    const view = pad.gameAt(currentGame(pad, id)?.id ?? "");
    if (!view)
      return div("tv", h("header", {}, h("h1", {}, t("tv.no_game")), h("a", { href: "#/device" }, t("tab.device"))));
    const { game, rules } = view;
    const next = seatOf(game, game.next_player);
    const shown = pageOf(game, next, Math.floor(mostColumns / rules.columns.length));
    const details = [
      pad.offline && t("offline.short"),
      game.round && t("status.round", { round: game.round, rounds: rules.boxes.length }),
    ];
    return h(
      "div",
      { class: "tv", "--columns": shown.length * rules.columns.length },
      h(
        "header",
        { "aria-live": "polite" },
        h(
          "h1",
          {},
          h("a", { href: `#/game/${game.id}` }, next ? t("status.turn", { name: next.name }) : outcome(game)),
        ),
        h("p", {}, dotted(...details)),
        next && game.last_turn && h("p", {}, t("last.turn", aboutTurn(game, rules, game.last_turn))),
      ),
      standings(game, tonight(pad, game), highlightsOf(game)),
      card(rules, shown, { active: next, last: game.last_turn }),
      cheer(game, rules),
    );
  };
}

/**
 * Of a crowd, the card shows those around the next player, and at the end the best.
 * @param {Game} game
 * @param {Seat | undefined} next
 * @param {number} size
 */
function pageOf(game, next, size) {
  const seats = withoutLeavers(next || game.players.length <= size ? game.players : byRank(game));
  const first = next ? Math.floor(seats.indexOf(next) / size) * size : 0;
  return seats.slice(first, first + size);
}

/**
 * Tonight has everybody. The highlights, and then this game's totals in large, get the room that it leaves.
 * @param {Game} game
 * @param {ReturnType<typeof tonight>} evening
 * @param {Schemas["Highlight"][]} highlights
 */
function standings(game, evening, highlights) {
  const forTonight = evening.games > 0 ? evening.standings.length + 2 : 0;
  const told = highlights.slice(0, Math.max(1, Math.min(mostHighlights, (linesBeside - forTonight) / 2)));
  const taken = forTonight + 2 * told.length;
  const staying = withoutLeavers(byRank(game));
  const ranked = taken === 0 || taken + staying.length <= linesBeside ? staying.slice(0, linesBeside) : [];
  return h(
    "aside",
    { "--lines": taken + ranked.length },
    h(
      "ol",
      { class: "scores" },
      ranked.map((seat) =>
        h(
          "li",
          { class: seat.id === game.next_player ? "active" : null, "--colour": colourOf(seat) },
          h("span", { class: "rank" }, seat.rank),
          h("span", { class: "who" }, seat.name),
          h("b", {}, seat.totals.total),
        ),
      ),
    ),
    highlightList(told),
    evening.games > 0 &&
      h("div", {}, h("h2", {}, t("tonight.title", { count: evening.games })), tonightsTable(evening)),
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
