// Telling the user something, where they are looking.

import { reasonFor } from "../state/errors.js";
import { text } from "../state/words.js";
import { draw, h } from "./dom.js";

const timeToRead = 7000;
const timeToAct = 15_000;
let timer = 0;

/**
 * Shows a message for a while. An open dialog covers the page, so it then goes in there, and stays.
 * @param {Message} message
 * @param {Child} [control] Something to do about it.
 */
export function tell(message, control, isTrouble = false) {
  const inDialog = [...document.querySelectorAll("dialog[open] .dialog-note")].at(-1);
  hush();
  draw(
    inDialog ?? /** @type {Element} */ (document.querySelector("#toast")),
    h("p", { class: isTrouble ? "trouble" : null }, text(message), control),
  );
  if (!inDialog) timer = setTimeout(hush, control ? timeToAct : timeToRead);
}

export function hush() {
  clearTimeout(timer);
  for (const place of document.querySelectorAll("#toast, .dialog-note")) draw(place, []);
}

/** @param {unknown} error */
export function complain(error) {
  tell(reasonFor(error), null, true);
  if (error instanceof TypeError || error instanceof RangeError) console.error(error); // a fault of the pad's own
}
