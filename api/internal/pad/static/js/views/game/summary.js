// A game in a few words.

import { names } from "../../state/seats.js";
import { day, t, text } from "../../state/words.js";
import { h } from "../dom.js";
import { small, table } from "../widgets.js";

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
  return h(
    "ul",
    { class: "list" },
    games.map((game) =>
      h(
        "li",
        { class: "leads", "data-name": game.id },
        h(
          "a",
          { href: `#/game/${game.id}` },
          h("strong", {}, text(names(game.players))),
          small([game.name, outcome(game), pad.household.rules(game.rules)?.name, day(game.played_on)]),
          game.note && h("small", { class: "clamped" }, game.note),
        ),
      ),
    ),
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
    standings.map(({ name, wins, points }) => [name, h("b", {}, wins), points]),
  );
}
