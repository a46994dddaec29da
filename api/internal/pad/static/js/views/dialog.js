import { t } from "../state/words.js";
import { h } from "./dom.js";
import { div } from "./layout.js";
import { mount, unmount } from "./redraw.js";
import { button } from "./widgets.js";

/**
 * Opens a modal dialog, which removes itself when it is closed.
 * @param {string} title
 * @param {(close: () => void) => Child} view If it returns null, there is nothing left to show, and the dialog closes.
 */
export function openDialog(title, view) {
  const dialog = document.createElement("dialog");
  const close = () => dialog.close();
  dialog.setAttribute("aria-label", title);
  dialog.addEventListener("close", () => {
    unmount(dialog);
    dialog.remove();
  });
  document.body.append(dialog);
  mount(dialog, () => {
    const content = view(close);
    if (content === null) close();
    return [
      h(
        "header",
        {},
        div("row spread", h("h2", {}, title), button(t("dialog.close"), close, { class: "quiet" })),
        h("div", { class: "dialog-note", role: "alert", "data-own-content": true }),
      ),
      div("stack", content),
    ];
  });
  dialog.showModal();
  return dialog;
}

/** Waits until no dialog is open. */
export async function dialogsClosed() {
  for (let dialog; (dialog = document.querySelector("dialog[open]"));) {
    await new Promise((closed) => dialog.addEventListener("close", closed));
  }
}

/**
 * Asks before something that is hard to put right.
 * @param {{question: string, consequence: string, verb: string}} words
 * @param {() => unknown} action
 */
export function confirmThen({ question, consequence, verb }, action) {
  openDialog(question, (close) => [
    h("p", {}, consequence),
    button(verb, () => Promise.resolve(action()).then(close), { class: "danger" }),
  ]);
}
