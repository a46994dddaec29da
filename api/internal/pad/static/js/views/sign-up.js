// Starting a household, on a server that takes sign-ups.

import { t } from "../state/words.js";
import { h } from "./dom.js";
import { saveFile } from "./download.js";
import { linkField } from "./invite.js";
import { div, panel } from "./layout.js";
import { reload } from "./navigate.js";
import { redraw } from "./redraw.js";
import { button, lineForm } from "./widgets.js";

/**
 * Returns a view that is empty until the server has said that it takes sign-ups.
 * @param {Pad} pad
 */
export function signUpPanel(pad) {
  const { door } = pad.session;
  let isOpen = false;
  door.takesSignUps().then(
    (open) => {
      isOpen = open;
      redraw();
    },
    () => {}, // with no signal, nobody can sign up
  );
  const start = async (/** @type {string} */ name) => pad.switchTo(await door.signUp(name));
  return () =>
    isOpen &&
    panel(
      t("sign_up.title"),
      h("p", {}, t("sign_up.meaning")),
      lineForm([t("sign_up.name"), t("sign_up.start")], start),
    );
}

/**
 * It stands in for every screen until the key has been put away, so that a reload cannot lose it.
 * @param {Pad} pad
 * @param {string} key
 */
export function recoveryScreen({ session }, key) {
  const [url, household] = [`${location.origin}/#key=${key}`, session.me?.household.name ?? ""];
  const save = () => saveFile("dicepad-recovery.txt", new Blob([t("recovery.file", { household, url })]));
  const done = () => {
    session.forgetRecoveryKey();
    return reload();
  };
  return () =>
    div(
      "page narrow",
      h("h1", {}, t("recovery.title")),
      panel(household, h("p", {}, t("recovery.meaning")), linkField(url), button(t("recovery.save"), save)),
      button(t("recovery.done"), done, { class: "primary" }),
    );
}
