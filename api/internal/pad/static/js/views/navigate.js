// Moving between screens.

import { Changes } from "../state/changes.js";

/** A screen asks to be loaded again. */
export const reloads = new Changes();

let addressOnShow = location.hash;
addEventListener("hashchange", () => (addressOnShow = location.hash));

export function reload() {
  return Promise.all(reloads.tell());
}

/** @param {string} path */
export function go(path) {
  location.hash = `#/${path}`;
}

/**
 * Changes the address of the screen on show, with no new step for Back.
 * @param {string} path
 */
export function readdress(path) {
  if (location.hash !== addressOnShow) return; // a tap has just left this screen
  history.replaceState(history.state, "", `#/${path}`);
  addressOnShow = location.hash;
}

/** @param {string} path */
export function replace(path) {
  readdress(path);
  return reload();
}
