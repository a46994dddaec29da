// How a finished game went.

import { boxName } from "../../state/boxes.js";
import { tonight } from "../../state/evening.js";
import { hasTurns } from "../../state/seats.js";
import { day, decimal, t, text } from "../../state/words.js";
import { lineChart } from "../chart.js";
import { nameWithColour } from "../colours.js";
import { h } from "../dom.js";
import { div, dotted, foldout, list, muted, panel, row } from "../layout.js";
import { go } from "../navigate.js";
import { share } from "../share.js";
import { button } from "../widgets.js";
import { byRank, highlightList, outcome, tonightsTable } from "./summary.js";

/** Smaller losses are not worth a line. */
const slip = 0.05;
const roundsLabelled = 20;

/**
 * @param {Pad} pad
 * @param {import("../../state/table.js").Table} table
 * @param {import("../../state/ending.js").Ending} ending
 */
export function endingView(pad, table, ending) {
  const { game, rules } = table;
  const { turns, review, failure } = ending;
  const [evening, highlights] = [tonight(pad, game), ending.highlightsOf(game)];
  const shareGame = () =>
    share({
      title: outcome(game),
      subtitle: dotted(rules.name, game.name, game.tag, day(game.played_on)),
      lines: byRank(game).map((seat) => ({ ...seat, figure: seat.left ? t("seat.left") : text(seat.totals.total) })),
      notes: highlights.map(({ detail }) => detail),
    });
  const shareEvening = () =>
    share({
      title: t("tonight.title", { count: evening.games }),
      subtitle: `${rules.name} · ${day(game.played_on)}`,
      lines: evening.standings.map((line, place) => ({
        ...line,
        rank: place + 1,
        figure: t("history.count_wins", { count: line.wins }),
      })),
      notes: [],
    });
  return div(
    "stack ending",
    playAgainView(table, ending),
    panel(
      t("ending.standings"),
      h(
        "ol",
        { class: "list ranks" },
        byRank(game).map((seat) =>
          h(
            "li",
            {},
            h("span", { class: "rank" }, seat.rank ?? "–"),
            h("span", { class: "who" }, nameWithColour(seat), seat.left && h("small", {}, t("seat.left"))),
            h("b", { class: seat.left ? "muted" : null }, seat.totals.total),
          ),
        ),
      ),
      highlightList(highlights),
      button(t("share.button"), shareGame),
    ),
    evening.games > 1 &&
      panel(
        t("tonight.title", { count: evening.games }),
        tonightsTable(evening),
        button(t("share.evening"), shareEvening),
      ),
    turns && panel(t("ending.race"), race(game, rules, turns)),
    turns &&
      review &&
      panel(
        t("review.title"),
        muted(t("review.meaning")),
        review.players.filter((player) => player.turns.length > 0).map((player) => playerReview(player, turns, rules)),
      ),
    failure &&
      div(
        "notice stack",
        h("strong", {}, t("review.failed")),
        h("p", {}, text(failure)),
        button(t("failure.retry"), () => ending.load()),
      ),
  );
}

/**
 * @param {import("../../state/table.js").Table} table
 * @param {import("../../state/ending.js").Ending} ending
 */
export function playAgainView(table, { rematch }) {
  const { game } = table;
  if (rematch) return button(t("ending.next_game"), () => go(`game/${rematch.id}`), { class: "primary" });
  if (!hasTurns(game) || !table.mayPlayAgain) return null;
  const [staying, ranks] = [game.players, byRank(game)].map((seats) => seats.filter(({ left }) => !left));
  /** @type {(who: MessageID, seat: Seat) => Child} */
  const starter = (who, seat) =>
    button([h("small", {}, t(who)), seat.name], () => go(`game/${table.playAgain(seat.id)}`), { "data-name": who });
  return [
    button(t("ending.play_again"), () => go(`game/${table.playAgain()}`), { class: "primary" }),
    staying.length > 1 &&
      div(
        "row wrap starters",
        starter("starts.next", staying[1]),
        game.status === "finished" && [
          starter("starts.winner", ranks[0]),
          starter("starts.loser", ranks[ranks.length - 1]),
        ],
      ),
  ];
}

/**
 * @param {Game} game
 * @param {Rules} rules
 * @param {Turn[]} turns
 */
function race(game, rules, turns) {
  const lines = game.players.map(({ id, name, colour }) => ({
    name,
    colour,
    values: [0, ...turns.filter((turn) => turn.player === id).map((turn) => turn.total)],
  }));
  const step = Math.ceil(rules.boxes.length / roundsLabelled);
  const rounds = rules.boxes.map((_, place) => place + 1).filter((round) => round % step === 0);
  return lineChart(
    t("ending.race_described", { outcome: outcome(game) }),
    lines,
    new Map(rounds.map((round) => [round, text(round)])),
  );
}

/**
 * @param {Schemas["PlayerReview"]} player
 * @param {Turn[]} turns
 * @param {Rules} rules
 */
function playerReview({ name, points_lost: lost, turns: verdicts }, turns, rules) {
  const slips = verdicts.filter((verdict) => verdict.points_lost >= slip).sort((a, b) => b.points_lost - a.points_lost);
  if (slips.length === 0) return h("p", {}, t("review.flawless", { name }));
  return foldout(
    t("review.gave_away", { name, points: decimal(lost) }),
    list(
      slips.map((verdict) => {
        const turn = turns.find(({ id }) => id === verdict.turn);
        const written = { dice: turn?.dice.join(" ") ?? "", box: boxName(rules, verdict.box) };
        const better =
          verdict.best_box === verdict.box
            ? t("review.scoring_better")
            : t("review.better", { box: boxName(rules, verdict.best_box) });
        return row(
          t(turn?.scratch ? "review.scratched" : "review.written", written),
          [t("outcome.round", { round: turn?.round ?? 0 }), better],
          h("b", {}, decimal(-verdict.points_lost)),
        );
      }),
    ),
  );
}
