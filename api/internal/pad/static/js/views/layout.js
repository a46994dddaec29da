// The pieces that every screen is laid out with.

import { h } from "./dom.js";

/** @typedef {string | number | null | undefined | false} Part One that is not so is left out. */

/** @param {Part[]} names */
export function classes(...names) {
  return names.filter(Boolean).join(" ");
}

/** @param {Part[]} parts */
export function dotted(...parts) {
  return parts.filter(Boolean).join(" · ");
}

/**
 * @param {string} className
 * @param {Child[]} children
 */
export function div(className, ...children) {
  return h("div", { class: className }, children);
}

/** @param {Child} words */
export function muted(words) {
  return h("p", { class: "muted" }, words);
}

/** @param {Child[]} items */
export function list(items, className = "") {
  return h("ul", { class: classes("list", className) }, items);
}

/**
 * @param {Child} summary
 * @param {Child} content
 */
export function foldout(summary, content, open = false) {
  return h("details", { open }, h("summary", {}, summary), content);
}

/**
 * @param {string} className
 * @param {string} subject What it is about. A notice about something else is another element, and takes no tap.
 * @param {Child[]} children
 */
export function notice(className, subject, ...children) {
  return h("div", { class: `notice stack ${className}`, "data-name": subject }, children);
}

/**
 * @param {string} title
 * @param {Child[]} children
 */
export function panel(title, ...children) {
  return h("section", { class: "panel" }, h("h2", {}, title), children);
}

/**
 * A line of a list: a title, what there is to add, and its controls.
 * @param {Child} title
 * @param {Part[]} details
 * @param {Child[]} controls
 */
export function row(title, details, ...controls) {
  return h("li", {}, h("div", {}, h("strong", {}, title), small(details)), div("row wrap", controls));
}

/** @param {Part[]} details */
export function small(details) {
  return details.some(Boolean) && h("small", {}, dotted(...details));
}

/**
 * A table whose first column heads its rows. It scrolls by itself where it is too wide.
 * @param {string} label
 * @param {string[]} headers
 * @param {Child[][]} rows
 */
export function table(label, headers, rows) {
  const head = h(
    "tr",
    {},
    headers.map((header) => h("th", { scope: "col" }, header)),
  );
  const body = rows.map(([first, ...rest]) =>
    h(
      "tr",
      {},
      h("th", { scope: "row" }, first),
      rest.map((cell) => h("td", {}, cell)),
    ),
  );
  return scroller(label, h("table", { class: "figures" }, h("thead", {}, head), h("tbody", {}, body)));
}

/**
 * @param {string} label
 * @param {Child[]} children
 */
export function scroller(label, ...children) {
  return h("div", { class: "scroller", role: "group", "aria-label": label, tabindex: 0 }, children);
}
