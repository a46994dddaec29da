// Who is using the pad. A tab uses the link that opened it, and the device remembers the broadest link that it has seen.

import { all, call, keyInUse, Refused, useKey } from "./api.js";
import { recall, remember } from "./storage.js";

/** @typedef {{key: string, me: Me | null}} Pass */

const roles = ["watch", "play", "owner"];
const places = /** @type {const} */ (["sessionStorage", "localStorage"]);

/** @type {Me | null} */
export let me = null;

/** @type {Rules[]} */
export let ruleSets = [];

/** @param {Me["role"]} role */
export function may(role) {
  return me !== null && roles.indexOf(me.role) >= roles.indexOf(role);
}

/**
 * Like may, for what a key that is tied to one game cannot do.
 * @param {Me["role"]} role
 */
export function mayInHousehold(role) {
  return may(role) && !me?.game;
}

/** @param {string} id */
export function rulesNamed(id) {
  return ruleSets.find((rules) => rules.id === id) ?? ruleSets[0];
}

async function loadRules() {
  /** @type {Rules[]} */
  const sets = await all("rules", { house: "true" });
  for (const { boxes, columns } of sets.filter((rules) => rules.columns.length > 1)) {
    for (const box of boxes) box.label += ` ${box.column} (×${columns[box.column - 1]})`;
  }
  ruleSets = sets;
  remember("rules", ruleSets);
}

/**
 * Fetches a house rule set that was made after the pad was opened.
 * @param {string} id
 */
export async function learnRules(id) {
  if (!ruleSets.some((rules) => rules.id === id)) await loadRules();
}

/** Takes a link's key out of the address bar and the history, and reports whether there was one. */
export function takeKeyFromAddress() {
  const key = new URLSearchParams(location.hash.slice(1)).get("key");
  if (key === null) return false;
  history.replaceState(null, "", "/");
  // A messaging app may add punctuation to a link, and a header takes only ASCII.
  remember("pass", { key: key.replace(/[^\w-]/g, "") || "none", me: null }, "sessionStorage");
  return true;
}

/** @param {"localStorage" | "sessionStorage"} where */
function passIn(where) {
  return recall("pass", /** @type {Pass | null} */ (null), where);
}

export function forgetKey() {
  for (const where of places) {
    if (passIn(where)?.key === keyInUse()) remember("pass", null, where);
  }
}

/** @param {Me} who */
function breadth(who) {
  return who.game ? 0 : 1 + roles.indexOf(who.role);
}

/**
 * Tries this tab's key, then the device's, then none, which works on the server's own machine.
 * @returns {Promise<boolean>} whether a key was turned down on the way
 */
export async function enter() {
  const pass = passIn("sessionStorage") ?? passIn("localStorage");
  useKey(pass?.key ?? "");
  try {
    me = await call("GET", "me");
    await loadRules();
  } catch (error) {
    if (error instanceof Refused) {
      me = null;
      forgetKey();
      if (pass) await enter();
      return pass !== null;
    }
    // With no network, carry on from what was known.
    me = pass?.me ?? null;
    ruleSets = recall("rules", ruleSets);
    if (!me || ruleSets.length === 0) throw error;
    return false;
  }
  remember("pass", { key: keyInUse(), me }, "sessionStorage");
  const kept = passIn("localStorage")?.me;
  if (me && (!kept || kept.household.id !== me.household.id || breadth(me) >= breadth(kept))) {
    remember("pass", { key: keyInUse(), me });
  }
  return false;
}
