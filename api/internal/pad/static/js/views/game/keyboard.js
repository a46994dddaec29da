// Entering a roll from a keyboard.

import { redrawNow } from "../redraw.js";

/** @type {Record<string, number | undefined>} */
const steps = { ArrowDown: 1, ArrowRight: 1, ArrowUp: -1, ArrowLeft: -1 };

/**
 * Digits add dice, Backspace takes one back, and the arrows move between the boxes. Enter presses the one in focus.
 * @param {KeyboardEvent} event
 * @param {import("../../state/entry.js").Entry} entry
 * @param {ParentNode} within
 */
export function pressKey(event, entry, within) {
  const area = within.querySelector(/** @type {"div"} */ (".boxes"));
  const inField = event.target instanceof Element && event.target.matches("input, select, textarea");
  if (!area || event.ctrlKey || event.metaKey || event.altKey || inField || entry.box) return;
  const legal = () => [...area.querySelectorAll(/** @type {"button"} */ (".box:not(.filled, .barred)"))];
  const step = steps[event.key];
  if (step) {
    const boxes = legal();
    boxes.at((boxes.findIndex((box) => box === document.activeElement) + step) % boxes.length)?.focus();
  } else if (/^([1-6]|Backspace)$/.test(event.key)) {
    if (event.key === "Backspace") entry.takeBack(entry.dice.length - 1);
    else entry.add(Number(event.key));
    redrawNow();
    const [richest] = legal().sort((a, b) => Number(b.dataset.points) - Number(a.dataset.points));
    // Before the roll is whole, an early Enter must not press whatever was clicked last, such as Undo.
    ((entry.hasRoll && richest) || area).focus({ preventScroll: true });
  } else {
    return;
  }
  event.preventDefault();
}
