// The pad's language: the browser's, unless one is set by hand.

import { speak, t } from "../state/words.js";
import { selectField } from "./widgets.js";

/** @type {Record<string, Catalogue>} */
let catalogues = {};

/**
 * @param {Pad} pad
 * @param {Record<string, Catalogue>} all
 */
export function setUpLanguages(pad, all) {
  catalogues = all;
  takeUp(pad);
  addEventListener("languagechange", () => change(pad));
}

/** @param {Pad} pad */
function takeUp(pad) {
  const chosen = pad.device.get("language", "");
  document.documentElement.lang = pad.api.language = speak(catalogues, [chosen, ...navigator.languages]);
}

/** @param {Pad} pad */
function change(pad) {
  takeUp(pad);
  pad.reconnect(); // which reads the boxes' labels again
  pad.changes.tell();
}

/** @param {Pad} pad */
export function languageField(pad) {
  const languages = Object.entries(catalogues).map(([tag, catalogue]) => [tag, String(catalogue["language.own_name"])]);
  const choose = (/** @type {string} */ tag) => {
    pad.device.set("language", tag || null);
    change(pad);
  };
  return selectField(
    t("language.label"),
    [["", t("language.browsers")], ...languages],
    pad.device.get("language", ""),
    choose,
  );
}
