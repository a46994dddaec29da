// A player's form: every score, their moving average and the rating, over the years.

import { sum } from "../../state/boxes.js";
import { day, t } from "../../state/words.js";
import { frame } from "../chart.js";
import { colourOf } from "../colours.js";
import { h } from "../dom.js";
import { panel, small } from "../layout.js";
import { redraw } from "../redraw.js";
import { input } from "../widgets.js";

/**
 * Returns the view. A tap, or the slider, picks a point and shows its game.
 * @param {Player} player
 * @param {Schemas["Score"][]} scores Oldest first.
 * @param {Visit["place"]} place
 */
export function trendPanel(player, scores, place) {
  const [totals, ratings] = [scores.map(({ total }) => total), scores.map(({ rating }) => rating)];
  const gamesAveraged = scores.length > 150 ? 25 : scores.length > 25 ? 10 : 5;
  const averages = totals.map((_, end) => {
    const latest = totals.slice(Math.max(0, end + 1 - gamesAveraged), end + 1);
    return sum(latest) / latest.length;
  });
  const years = scores.map((score) => score.played_on?.slice(0, 4) ?? "");
  const labels = new Map(years.flatMap((year, at) => (year && year !== years[at - 1] ? [[at, year]] : [])));
  const last = scores.length - 1;
  const [points, rating] = [frame(totals, last, labels), frame(ratings, last, labels, 120)];
  const radius = Math.max(1.2, 4 - Math.log10(scores.length));

  /** @param {Event} event */
  function pick(event) {
    const { left, width } = /** @type {Element} */ (event.currentTarget).getBoundingClientRect();
    const { clientX } = /** @type {MouseEvent} */ (event);
    place.point = points.placeAt((clientX - left) / width);
    redraw();
  }

  return () => {
    const at = Math.min(place.point ?? last, last);
    const score = scores[at];
    const mark = (/** @type {typeof points} */ chart, /** @type {number} */ value) =>
      h("circle", { class: "picked", cx: chart.x(at), cy: chart.y(value), r: 5 });
    const outcome = t("trend.place", { rank: score.rank, players: score.players });
    return panel(
      t("trend.title", { count: scores.length }),
      h(
        "figure",
        { class: "chart form", "--colour": colourOf(player) },
        h("figcaption", {}, t("trend.legend", { count: gamesAveraged })),
        points.around(
          { "aria-label": t("trend.described", { name: player.name }), onclick: pick },
          totals.map((total, other) => h("circle", { cx: points.x(other), cy: points.y(total), r: radius })),
          points.line(averages),
          mark(points, score.total),
        ),
        h("figcaption", {}, t("figure.rating")),
        rating.around(
          { "aria-label": t("figure.rating"), onclick: pick },
          rating.line(ratings),
          mark(rating, score.rating),
        ),
      ),
      last > 0 &&
        input(at, (value) => (place.point = Number(value)), {
          type: "range",
          min: 0,
          max: last,
          "aria-label": t("trend.pick"),
        }),
      h(
        "ul",
        { class: "list picked-game", "aria-live": "polite" },
        h(
          "li",
          { class: "leads" },
          h(
            "a",
            { href: `#/game/${score.game}` },
            h("strong", {}, t("trend.score", { points: score.total, day: day(score.played_on) })),
            small([score.players > 1 && outcome, t("trend.rating", { rating: score.rating })]),
          ),
        ),
      ),
    );
  };
}
