// What the device remembers. A browser may refuse to store anything, and the pad then works until it is closed.

const prefix = "dicepad.";

/** @type {Map<string, string>} */
const unstored = new Map();

/**
 * @template T
 * @param {string} name
 * @param {T} fallback
 * @param {"localStorage" | "sessionStorage"} where
 * @returns {T}
 */
export function recall(name, fallback, where = "localStorage") {
  try {
    return JSON.parse(unstored.get(where + name) ?? window[where].getItem(prefix + name) ?? "null") ?? fallback;
  } catch {
    return fallback;
  }
}

/**
 * @param {string} name
 * @param {unknown} value Null forgets it.
 * @param {"localStorage" | "sessionStorage"} where
 */
export function remember(name, value, where = "localStorage") {
  unstored.delete(where + name);
  try {
    if (value === null) window[where].removeItem(prefix + name);
    else window[where].setItem(prefix + name, JSON.stringify(value));
  } catch {
    unstored.set(where + name, JSON.stringify(value));
  }
}
