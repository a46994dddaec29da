// One tap's effect for a double tap. The second tap may land on anything that the first has put in its place:
// a dialog, the next row, the button that takes it all back. So it is known by where and when it comes.

/** @typedef {{x: number, y: number, repeats: boolean, until: number, holds: number}} Press */

const echoTime = 500;
const echoDistance = 32;
/** A finger that is on its way cannot be stopped sooner. */
const timeToSee = 600;
/** Where Enter and Space count as pressing. */
const keyboard = { clientX: -1000, clientY: -1000 };

/** @type {Press | null} The last one that took effect. */
let last = null;
/** @type {Press | null} The one under way. */
let current = null;
let isEcho = false;
let working = 0;
let shiftedUntil = 0;

/**
 * @param {Event} event
 * @param {{clientX: number, clientY: number}} place
 */
function begin({ target, timeStamp }, { clientX: x, clientY: y }) {
  const repeats = target instanceof Element && target.closest("[data-repeats]") !== null;
  current = { x, y, repeats, until: 0, holds: 0 };
  isEcho =
    last !== null &&
    (last.holds > 0 || timeStamp < last.until) &&
    Math.hypot(x - last.x, y - last.y) < echoDistance &&
    !(repeats && last.repeats);
}

/** Controls that are meant to be tapped twice, as the faces of a die are, stand within data-repeats. */
export function ignoreEchoes() {
  addEventListener("pointerdown", (event) => begin(event, event), { capture: true });
  addEventListener(
    "keydown",
    (event) => {
      if (event.key !== "Enter" && event.key !== " ") last = null;
      begin(event, keyboard);
      isEcho ||= event.repeat;
    },
    { capture: true },
  );
  addEventListener(
    "click",
    (event) => {
      if (!event.isTrusted || !current) return;
      if (isEcho || event.timeStamp < shiftedUntil) {
        event.preventDefault();
        event.stopPropagation();
      } else {
        last = Object.assign(current, { until: performance.now() + echoTime });
      }
      [current, isEcho] = [null, false];
    },
    { capture: true },
  );
}

/** Ignores taps for a moment, since another device has changed what they were meant for. */
export function ignoreLateTaps() {
  shiftedUntil = performance.now() + timeToSee;
}

/**
 * Goes on ignoring the last tap's echo while its work is under way, and for a moment after.
 * @template T
 * @param {() => T} work
 */
export async function holdingTap(work) {
  const press = last;
  if (press) press.holds++;
  document.body.classList.toggle("working", ++working > 0);
  try {
    return await work();
  } finally {
    document.body.classList.toggle("working", --working > 0);
    if (press) Object.assign(press, { holds: press.holds - 1, until: performance.now() + echoTime });
  }
}
