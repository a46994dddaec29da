// The controls that the screens share.

import { Trouble } from "../state/errors.js";
import { say, t } from "../state/words.js";
import { h } from "./dom.js";
import { complain, hush, tell } from "./messages.js";
import { redraw } from "./redraw.js";
import { holdingTap } from "./taps.js";

/** @typedef {import("./dom.js").Attributes} Attributes */

// A browser cannot point at a wrong field that is folded away, and then says nothing.
addEventListener(
  "invalid",
  ({ target }) => /** @type {Element} */ (target).closest("details")?.setAttribute("open", ""),
  { capture: true },
);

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
 * @param {string} label
 * @param {Parameters<typeof input>} control
 */
export function textField(label, ...control) {
  return field(label, input(...control));
}

/**
 * @param {string} label
 * @param {string[][]} choices Each is a value and its label.
 * @param {string} value
 * @param {(value: string) => unknown} change
 * @param {Attributes} attributes
 */
export function selectField(label, choices, value, change, attributes = {}) {
  const onchange = acting((/** @type {HTMLSelectElement} */ control) => change(control.value));
  return field(label, h("select", { ...attributes, value, onchange }, options(choices)));
}

/**
 * A form that asks for one line, by default a name.
 * @param {[label: string, verb: string]} words
 * @param {(text: string, form: HTMLFormElement) => unknown} action
 * @param {Attributes} attributes Of the field.
 */
export function lineForm([label, verb], action, attributes = {}) {
  const line = h("input", { name: "line", required: true, maxlength: 60, autocomplete: "off", ...attributes });
  const submit = h("button", {}, verb);
  return form((values, element) => action(values.line, element), "row bottom wrap", field(label, line), submit);
}

/**
 * @param {string} id What a field names in its list.
 * @param {string[]} values
 */
export function suggestions(id, values) {
  return h("datalist", { id }, options([...new Set(values)].map((value) => [value])));
}

/**
 * A button of one line in a list. A screen reader also hears which.
 * @param {MessageID} label
 * @param {{id: string, name: string}} subject
 * @param {() => unknown} action
 */
export function rowButton(label, { id, name }, action) {
  const spoken = t("seat.action", { action: t(label), name });
  return button(t(label), action, { "aria-label": spoken, "data-name": `${label} ${id}` });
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
    textField(t("form.tag"), tag, change, {
      name: "tag",
      maxlength: 60,
      list: "tags",
      placeholder: t("form.tag_example"),
    }),
    suggestions("tags", known),
  ];
}
