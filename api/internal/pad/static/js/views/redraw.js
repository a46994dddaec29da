// Keeping the page in step with the state. After any change, all that is on show is sketched again.

import { draw } from "./dom.js";

/** @type {Map<Element, () => Child>} */
const onShow = new Map();
let isDue = false;

/**
 * @param {Element} element
 * @param {() => Child} view
 */
export function mount(element, view) {
  onShow.set(element, view);
  draw(element, view());
}

/** @param {Element} element */
export function unmount(element) {
  onShow.delete(element);
}

export function unmountAll() {
  onShow.clear();
}

export function redraw() {
  if (isDue) return;
  isDue = true;
  queueMicrotask(redrawNow);
}

export function redrawNow() {
  isDue = false;
  for (const [element, view] of onShow) draw(element, view());
}
