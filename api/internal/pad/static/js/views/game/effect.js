// What a correction does to the rest of the game, shown before it is made.

import { t, text } from "../../state/words.js";
import { confirmThen } from "../dialog.js";
import { h } from "../dom.js";

/** @typedef {import("../../state/correction.js").Effect | null} Effect */

/**
 * The change of the total, for the control that would make it.
 * @param {Effect} effect
 */
export function changeLabel(effect) {
  const change = effect?.change;
  return !!change && h("small", { class: "change" }, change > 0 ? `+${change}` : `−${-change}`);
}

/**
 * Asks first if more would change than the box itself.
 * @param {Effect} effect
 * @param {() => unknown} action
 */
export function mindingEffect(effect, action) {
  if (!effect?.warnings.length) return action();
  const consequence = effect.warnings.map((warning) => text(warning)).join(" ");
  return confirmThen({ question: t("effect.question"), consequence, verb: t("effect.go_ahead") }, action);
}
