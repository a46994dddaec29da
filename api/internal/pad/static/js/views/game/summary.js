// A game in a few words.

import { names } from "../../state/seats.js";
import { day, t } from "../../state/words.js";
import { nameWithColour } from "../colours.js";
import { h } from "../dom.js";
import { list, small, table } from "../layout.js";

const resultsListed = 12;

/** @param {Game} game */
export function outcome({ status, round, players, winners: ids }) {
  if (status === "abandoned") return t("outcome.abandoned");
  if (status === "deleted") return t("outcome.deleted");
  if (round) return t("outcome.round", { round });
  const winners = players.filter((seat) => ids.includes(seat.id));
  const values = { names: names(winners), points: winners[0].totals.total };
  return t(players.length === 1 ? "outcome.scored" : winners.length === 1 ? "outcome.wins" : "outcome.tie", values);
}

/**
 * @param {Pad} pad
 * @param {Game[]} games
 */
export function gameList(pad, games) {
  return list(
    games.map((game) =>
      h(
        "li",
        { class: "leads", "data-name": game.id },
        h(
          "a",
          { href: `#/game/${game.id}` },
          h(
            "span",
            { class: "results" },
            (game.round ? game.players : byRank(game)).slice(0, resultsListed).map((seat) => result(game, seat)),
          ),
          small([
            day(game.played_on),
            game.status !== "finished" && outcome(game),
            game.name,
            game.tag,
            pad.household.rules(game.rules)?.name,
            game.players.length > resultsListed && t("list.and_more", { count: game.players.length - resultsListed }),
          ]),
          game.note && h("small", { class: "clamped" }, game.note),
        ),
      ),
    ),
  );
}

/**
 * @param {Game} game
 * @param {Seat} seat
 */
function result({ winners, players }, seat) {
  const won = players.length > 1 && winners.includes(seat.id);
  return h(
    "span",
    { class: won ? "won" : null },
    nameWithColour(seat),
    " ",
    seat.left ? t("seat.left") : h("b", {}, seat.totals.total),
  );
}

/** @param {Schemas["Highlight"][]} highlights */
export function highlightList(highlights) {
  return (
    highlights.length > 0 &&
    h(
      "ul",
      { class: "highlights" },
      highlights.map(({ detail }) => h("li", {}, detail)),
    )
  );
}

/**
 * Those who left come last.
 * @param {Game} game
 */
export function byRank({ players }) {
  return [...players].sort((a, b) => (a.rank ?? players.length + 1) - (b.rank ?? players.length + 1));
}

/** @param {ReturnType<typeof import("../../state/evening.js").tonight>} tonight */
export function tonightsTable({ standings }) {
  return table(
    t("tonight.label"),
    [t("figure.player"), t("figure.wins"), t("figure.points")],
    standings.map((line) => [nameWithColour(line), h("b", {}, line.wins), line.points]),
  );
}
