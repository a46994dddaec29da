import { h } from "../dom.js";

/** Where each face has its pips, in a grid of three by three. */
const pips = [[], [4], [2, 6], [2, 4, 6], [0, 2, 6, 8], [0, 2, 4, 6, 8], [0, 2, 3, 5, 6, 8]];

/** @param {number} face */
export function die(face) {
  return h(
    "svg",
    { viewBox: "0 0 100 100", "aria-hidden": true },
    pips[face].map((place) => h("circle", { cx: 26 + 24 * (place % 3), cy: 26 + 24 * Math.floor(place / 3), r: 9 })),
  );
}
