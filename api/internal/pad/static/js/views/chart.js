// A line chart.

import { h } from "./dom.js";

const width = 400;
const height = 220;
const margin = { left: 36, right: 14, top: 10, bottom: 24 };
const colours = 6;

/**
 * @param {string} description What the chart shows, for those who cannot see it.
 * @param {{name: string, values: number[]}[]} lines
 * @param {Map<number, string>} labels Under some of the places along the bottom.
 */
export function lineChart(description, lines, labels) {
  const values = lines.flatMap((line) => line.values);
  const step = [25, 50, 100, 200, 400].find((size) => Math.max(...values) - Math.min(...values) <= 5 * size) ?? 400;
  const low = Math.floor(Math.min(...values) / step) * step;
  const high = Math.max(low + step, Math.ceil(Math.max(...values) / step) * step);
  const last = Math.max(1, ...lines.map((line) => line.values.length - 1));
  const x = (/** @type {number} */ place) => margin.left + (place / last) * (width - margin.left - margin.right);
  const y = (/** @type {number} */ value) =>
    margin.top + ((high - value) / (high - low)) * (height - margin.top - margin.bottom);
  // Past the last colour, lines are told apart by dashes.
  const look = (/** @type {number} */ i) => `line colour-${i % colours}${i >= colours ? " dashed" : ""}`;

  const grid = Array.from({ length: (high - low) / step + 1 }, (_, i) => low + i * step).map((value) => [
    h("line", { class: "grid", x1: x(0), x2: x(last), y1: y(value), y2: y(value) }),
    h("text", { x: margin.left - 6, y: y(value) + 4, "text-anchor": "end" }, value),
  ]);
  const axis = [...labels].map(([place, label]) => {
    const anchor = label.length <= 2 ? "middle" : place === 0 ? "start" : "end";
    return h("text", { x: x(place), y: height - 6, "text-anchor": anchor }, label);
  });
  const drawn = lines.map((line, i) =>
    h(
      "g",
      { class: look(i) },
      h("polyline", { points: line.values.map((value, place) => `${x(place)},${y(value)}`).join(" ") }),
      last <= 40 && line.values.map((value, place) => h("circle", { cx: x(place), cy: y(value), r: 2.5 })),
    ),
  );
  const legend = lines.map((line, i) =>
    h(
      "span",
      {},
      h("svg", { viewBox: "0 0 20 6", class: look(i), "aria-hidden": true }, h("polyline", { points: "1,3 19,3" })),
      line.name,
    ),
  );

  return h(
    "figure",
    { class: "chart" },
    h("svg", { viewBox: `0 0 ${width} ${height}`, role: "img", "aria-label": description }, grid, axis, drawn),
    lines.length > 1 && h("figcaption", { class: "row wrap" }, legend),
  );
}
