// Links: the keys that let people in.

import { nullIfRefused } from "./errors.js";

/** @typedef {Schemas["CreatedKey"]} Link */

const longestLabel = 60;

/**
 * Lists the links that work, the newest first.
 * @param {Pad} pad
 */
export async function listLinks({ api }) {
  /** @type {Schemas["Key"][]} */
  const keys = await api.all("keys");
  return keys.reverse();
}

/**
 * @param {Pad} pad
 * @param {Schemas["NewKey"]} wanted
 * @returns {Promise<Link>}
 */
export function makeLink({ api }, wanted) {
  return api.call("POST", "keys", {
    body: { ...wanted, label: [...(wanted.label ?? "")].slice(0, longestLabel).join("") },
  });
}

/**
 * Returns a link to a game and its rematches.
 * While the last one works it is given again, to keep the owner's list short.
 * @param {Pad} pad
 * @param {Game} game
 * @param {"play" | "watch"} role
 * @param {string} label
 */
export async function invitation(pad, game, role, label) {
  const last = pad.tab.get(`invite.${role}`, /** @type {Link | null} */ (null));
  if (last?.game === game.id && (await pad.api.call("GET", "me", { key: last.key }).catch(nullIfRefused))) return last;
  const link = await makeLink(pad, { role, game: game.id, follows: true, label });
  pad.tab.set(`invite.${role}`, link);
  return link;
}

/**
 * @param {Pad} pad
 * @param {string} id
 * @param {string} label
 */
export function labelLink({ api }, id, label) {
  return api.call("PATCH", `keys/${id}`, { body: { label } });
}

/**
 * @param {Pad} pad
 * @param {string} id
 */
export async function revokeLink(pad, id) {
  const isOwn = id === pad.session.me?.key;
  await pad.api.call("DELETE", `keys/${id}`);
  if (isOwn && id === pad.session.me?.key) await pad.signOut();
}

/**
 * Finds the key in a link as it may be pasted. A messaging app adds punctuation, and a header takes only ASCII.
 * @param {string} text
 */
export function keyIn(text) {
  return text.replace(/^.*key=/s, "").match(/[\w-]+/)?.[0] ?? "none";
}
