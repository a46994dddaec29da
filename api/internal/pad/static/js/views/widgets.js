// The controls that the screens share.

import { Trouble } from "../state/errors.js";
import { say, t } from "../state/words.js";
import { h } from "./dom.js";
import { complain, hush, tell } from "./messages.js";
import { redraw } from "./redraw.js";
import { holdingTap } from "./taps.js";

/** @typedef {import("./dom.js").Attributes} Attributes */

/**
 * Makes a listener of an action. Its control is dead while it works, and what goes wrong is shown.
 * @template {HTMLElement} Control
 * @param {(control: Control) => unknown} action
 */
export function acting(action) {
  return async (/** @type {Event} */ event) => {
    const control = /** @type {Control} */ (event.currentTarget);
    if (event.type === "submit") event.preventDefault();
    if (control.hasAttribute("aria-busy")) return;
    control.setAttribute("aria-busy", "true");
    hush(); // or it would linger over whatever comes next
    await holdingTap(() => action(control)).catch(complain);
    control.removeAttribute("aria-busy");
    redraw();
  };
}

/**
 * @param {Child} label
 * @param {(control: HTMLElement) => unknown} action
 * @param {Attributes} attributes
 */
export function button(label, action, attributes = {}) {
  return h("button", { type: "button", onclick: acting(action), ...attributes }, label);
}

/**
 * @param {(values: Record<string, string>, form: HTMLFormElement) => unknown} action Gets the named fields.
 * @param {string} className
 * @param {Child[]} children
 */
export function form(action, className, ...children) {
  const submit = (/** @type {HTMLFormElement} */ element) =>
    action(/** @type {Record<string, string>} */ (Object.fromEntries(new FormData(element))), element);
  return h("form", { class: className, onsubmit: acting(submit) }, children);
}

/**
 * @param {string} label
 * @param {Child} control
 */
export function field(label, control) {
  return h("label", { class: "field" }, h("span", {}, label), control);
}

/**
 * A field whose value the state holds.
 * @param {string | number | null} value
 * @param {(value: string) => void} change
 * @param {Attributes} attributes
 * @param {"input" | "textarea"} tag
 */
export function input(value, change, attributes = {}, tag = "input") {
  const oninput = (/** @type {Event} */ { target }) => {
    change(/** @type {HTMLInputElement} */ (target).value);
    redraw();
  };
  return h(tag, { autocomplete: "off", ...attributes, value, oninput });
}

/**
 * @param {string[][]} choices Each is a value and its label.
 * @param {string} value
 * @param {(value: string) => unknown} change
 * @param {Attributes} attributes
 */
export function select(choices, value, change, attributes = {}) {
  const onchange = acting((/** @type {HTMLSelectElement} */ control) => change(control.value));
  return h("select", { ...attributes, value, onchange }, options(choices));
}

/** @param {string[][]} choices */
export function options(choices) {
  return choices.map(([value, label]) => h("option", { value }, label));
}

/** @param {{id: string, name: string}[]} things */
export function byName(things) {
  return things.map(({ id, name }) => [id, name]);
}

/**
 * @param {Child} label
 * @param {boolean} on
 * @param {(on: boolean) => unknown} change
 */
export function toggle(label, on, change) {
  return button(h("span", {}, label), () => change(!on), { class: "toggle", role: "switch", "aria-checked": on });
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
 * @param {(string | null | undefined | false)[]} details
 * @param {Child[]} controls
 */
export function row(title, details, ...controls) {
  return h("li", {}, h("div", {}, h("strong", {}, title), small(details)), h("div", { class: "row wrap" }, controls));
}

/** @param {(string | null | undefined | false)[]} details */
export function small(details) {
  return details.some(Boolean) && h("small", {}, details.filter(Boolean).join(" · "));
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

/**
 * Reads as much of a list as the visitor had open, and returns the view of its button for more.
 * @param {import("../state/pages.js").Pages<unknown>} pages
 * @param {Visit} visit
 * @param {string} name
 */
export async function resume(pages, { place }, name) {
  await pages.more(place[name] || undefined);
  const more = () => pages.more().then(() => (place[name] = pages.items.length));
  return () => pages.hasMore && button(t("list.more"), more);
}

/**
 * @param {string} label
 * @param {string} words
 */
export function copyButton(label, words) {
  /** @param {HTMLElement} control */
  async function copy(control) {
    if (isSecureContext) await navigator.clipboard.writeText(words);
    else {
      // A page on a plain-HTTP address has no clipboard, but may still copy what is selected.
      const selection = Object.assign(document.createElement("textarea"), { value: words, readOnly: true });
      control.after(selection);
      selection.select();
      const isCopied = document.execCommand("copy");
      selection.remove();
      control.focus();
      if (!isCopied) throw new Trouble(say("link.not_copied"));
    }
    tell(say("link.copied"));
  }
  return button(label, copy);
}

/**
 * @param {string} tag
 * @param {(tag: string) => void} change
 * @param {string[]} known Are offered.
 */
export function tagField(tag, change, known) {
  return [
    field(
      t("form.tag"),
      input(tag, change, { name: "tag", maxlength: 60, list: "tags", placeholder: t("form.tag_example") }),
    ),
    h(
      "datalist",
      { id: "tags" },
      [...new Set(known)].map((value) => h("option", { value })),
    ),
  ];
}
