// The controls that the screens share.

import { fill, h } from "./dom.js";

let toastTimer = 0;

/**
 * Shows a message for a while. An open dialog covers the page, so it then goes in there.
 * @param {string} message
 */
export function toast(message) {
  const place = [...document.querySelectorAll("dialog[open] .dialog-note")].at(-1) ?? document.querySelector("#toast");
  if (!place) return;
  fill(place, h("p", {}, message));
  clearTimeout(toastTimer);
  toastTimer = setTimeout(() => document.querySelectorAll("#toast, .dialog-note").forEach((note) => fill(note)), 7000);
}

/** @param {unknown} error */
export function explain(error) {
  return error instanceof Error ? error.message : String(error);
}

/**
 * Makes a listener of an action. It ignores a second tap while the first is at work, and shows what goes wrong.
 * @param {() => unknown} action
 */
export function guarded(action) {
  let busy = false;
  return async () => {
    if (busy) return;
    busy = true;
    try {
      await action();
    } catch (error) {
      toast(explain(error));
    } finally {
      busy = false;
    }
  };
}

/**
 * @param {Child} label
 * @param {() => unknown} action
 * @param {import("./dom.js").Attributes} attributes
 */
export function button(label, action, attributes = {}) {
  const name = typeof label === "string" ? label : null;
  return h("button", { type: "button", "data-name": name, onclick: guarded(action), ...attributes }, label);
}

/**
 * @param {() => unknown} action
 * @param {string} className
 * @param {Child[]} children
 */
export function form(action, className, ...children) {
  const submit = guarded(action);
  const element = h("form", { class: className }, children);
  element.addEventListener("submit", (event) => {
    event.preventDefault();
    submit();
  });
  return element;
}

/**
 * @param {string} label
 * @param {Element} control
 */
export function field(label, control) {
  return h("label", { class: "field" }, h("span", {}, label), control);
}

/**
 * @param {string} label
 * @param {boolean} checked
 * @param {(checked: boolean) => unknown} change
 */
export function toggle(label, checked, change) {
  const box = h("input", { type: "checkbox", checked, "data-name": label });
  box.addEventListener("change", guarded(() => change(box.checked)));
  return h("label", { class: "toggle" }, box, label);
}

/**
 * @param {[value: string, label: string][]} choices
 * @param {string} [chosen]
 */
export function select(choices, chosen) {
  return h("select", {}, choices.map(([value, label]) => h("option", { value, selected: value === chosen }, label)));
}

/**
 * @param {string} title
 * @param {Child[]} children
 */
export function panel(title, ...children) {
  return h("section", { class: "panel" }, h("h2", {}, title), children);
}

/**
 * Opens a modal dialog, which removes itself when it is closed.
 * @param {string} title
 * @param {Child[]} children
 */
export function openDialog(title, ...children) {
  const dialog = h("dialog", { "aria-label": title });
  dialog.addEventListener("close", () => dialog.remove());
  dialog.append(
    h("div", { class: "row spread" }, h("h2", {}, title), button("Close", () => dialog.close(), { class: "quiet" })),
    h("div", { class: "dialog-note", role: "alert" }),
    h("div", { class: "stack" }, children),
  );
  document.body.append(dialog);
  dialog.showModal();
  return dialog;
}

/**
 * Asks before something that cannot be undone.
 * @param {string} question
 * @param {string} consequence
 * @param {string} verb
 * @param {() => Promise<unknown>} action
 */
export function confirmThen(question, consequence, verb, action) {
  const proceed = () => action().then(() => dialog.close());
  const dialog = openDialog(question, h("p", {}, consequence), button(verb, proceed, { class: "danger" }));
}

/**
 * A table whose first column heads its rows. It scrolls by itself where it is too wide.
 * @param {string} label
 * @param {string[]} headers
 * @param {Child[][]} rows
 */
export function table(label, headers, rows) {
  const head = h("tr", {}, headers.map((header) => h("th", { scope: "col" }, header)));
  const body = rows.map(([first, ...rest]) =>
    h("tr", {}, h("th", { scope: "row" }, first), rest.map((cell) => h("td", {}, cell))),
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
