// How a finished game went.

import { all, call } from "../api.js";
import { lineChart } from "../chart.js";
import { h } from "../dom.js";
import { boxLabel, decimal, outcome } from "../format.js";
import { panel } from "../widgets.js";

/** Smaller losses are not worth a line. */
const slip = 0.05;

/**
 * @param {Game} game
 * @param {Rules} rules
 */
export async function raceAndReview(game, rules) {
  /** @type {[Turn[], Schemas["Review"] | false]} */
  const [turns, review] = await Promise.all([all(`games/${game.id}/turns`), rules.advice && call("GET", `games/${game.id}/review`)]);
  const lines = game.players.map((seat) => ({
    name: seat.name,
    values: [0, ...turns.filter((turn) => turn.player === seat.id).map((turn) => turn.total)],
  }));
  const rounds = new Map(rules.boxes.map((_, i) => [i + 1, String(i + 1)]));
  return [
    panel("The race", lineChart(`Each player's total, round by round. ${outcome(game)}.`, lines, rounds)),
    review && panel("Review",
      h("p", { class: "muted" }, "What another box would have gained, on average."),
      review.players.filter((player) => player.turns.length > 0).map((player) => playerReview(player, turns, rules))),
  ];
}

/**
 * @param {Schemas["PlayerReview"]} player
 * @param {Turn[]} turns
 * @param {Rules} rules
 */
function playerReview(player, turns, rules) {
  const slips = player.turns.filter((verdict) => verdict.points_lost >= slip).sort((a, b) => b.points_lost - a.points_lost);
  if (slips.length === 0) return h("p", {}, `${player.name} gave nothing away.`);
  return h("details", {},
    h("summary", {}, `${player.name} gave away ${decimal(player.points_lost)}`),
    h("ul", { class: "list" }, slips.map((verdict) => {
      const turn = turns.find(({ id }) => id === verdict.turn);
      const better = verdict.best_box === verdict.box ? "scoring it" : boxLabel(rules, verdict.best_box);
      return h("li", {},
        h("div", {},
          h("strong", {}, `${turn?.dice.join(" ")} ${turn?.scratch ? "scratched " : ""}in ${boxLabel(rules, verdict.box)}`),
          h("small", {}, `Round ${turn?.round} · ${better} was better`)),
        h("b", {}, `−${decimal(verdict.points_lost)}`));
    })));
}
