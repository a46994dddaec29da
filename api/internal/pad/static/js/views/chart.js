// Charts: their frame, and lines in it.

import { colourOf, nameWithColour } from "./colours.js";
import { h } from "./dom.js";

const width = 340;
const margin = { left: 38, right: 12, top: 10, bottom: 22 };
const steps = [10, 25, 50, 100, 200, 500, 1000, 5000];

/**
 * Lays out the axes for some values, which stand at the places from 0 to last.
 * @param {number[]} values
 * @param {number} last
 * @param {Map<number, string>} labels Under some of the places.
 */
export function frame(values, last, labels, height = 200) {
  const [least, most] = [values.reduce((a, b) => Math.min(a, b)), values.reduce((a, b) => Math.max(a, b))];
  const step = steps.find((size) => most - least <= size * Math.floor(height / 40)) ?? 10_000;
  const low = Math.floor(least / step) * step;
  const high = Math.max(low + step, Math.ceil(most / step) * step);
  const span = width - margin.left - margin.right;
  const x = (/** @type {number} */ place) => margin.left + (last > 0 ? place / last : 0.5) * span;
  const y = (/** @type {number} */ value) =>
    margin.top + ((high - value) / (high - low)) * (height - margin.top - margin.bottom);

  const grid = Array.from({ length: (high - low) / step + 1 }, (_, i) => low + i * step).map((value) => [
    h("line", { class: "grid", x1: margin.left, x2: margin.left + span, y1: y(value), y2: y(value) }),
    h("text", { x: margin.left - 6, y: y(value) + 4, "text-anchor": "end" }, value),
  ]);
  let free = 0; // from where on a label covers no other
  const axis = [...labels].map(([place, label]) => {
    const half = 3.8 * label.length;
    if (x(place) - half < free || x(place) + half > width) return null;
    free = x(place) + half + 3;
    return [
      h("line", { class: "grid", x1: x(place), x2: x(place), y1: y(low), y2: y(low) + 4 }),
      h("text", { x: x(place), y: height - 5, "text-anchor": "middle" }, label),
    ];
  });
  return {
    x,
    y,
    /** @param {number} share Of the chart's width. */
    placeAt: (share) => Math.max(0, Math.min(last, Math.round(((share * width - margin.left) / span) * last))),
    /** @param {number[]} points */
    line: (points) => h("polyline", { points: points.map((value, place) => `${x(place)},${y(value)}`).join(" ") }),
    /**
     * @param {import("./dom.js").Attributes} attributes
     * @param {Child[]} marks
     */
    around: (attributes, ...marks) =>
      h("svg", { viewBox: `0 0 ${width} ${height}`, role: "img", ...attributes }, grid, axis, marks),
  };
}

/**
 * @param {string} description What the chart shows, for those who cannot see it.
 * @param {{name: string, colour: number, values: number[]}[]} lines One for each player.
 * @param {Map<number, string>} labels
 */
export function lineChart(description, lines, labels) {
  const last = Math.max(...lines.map(({ values }) => values.length - 1));
  const chart = frame(
    lines.flatMap(({ values }) => values),
    last,
    labels,
  );
  const drawn = lines.map((line) => h("g", { "--colour": colourOf(line) }, chart.line(line.values)));
  return h(
    "figure",
    { class: "chart" },
    chart.around({ "aria-label": description }, drawn),
    h(
      "figcaption",
      { class: "row wrap" },
      lines.map((line) => h("span", {}, nameWithColour(line))),
    ),
  );
}
