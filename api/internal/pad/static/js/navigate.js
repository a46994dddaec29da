// Moving between screens.

/** Draws the current screen afresh, after checking the key again. */
export function redraw() {
  dispatchEvent(new Event("redraw"));
}

/** @param {string} path */
export function go(path) {
  if (location.hash === `#/${path}`) redraw();
  else location.hash = `#/${path}`;
}
