// Links and codes: the keys that let people in.

import { nullIfRefused } from "./errors.js";

/** @typedef {Schemas["CreatedKey"]} Link */
/** @typedef {Schemas["Key"]} Key */

const longestLabel = 60;

/**
 * Lists the links that work, the newest first.
 * @param {Pad} pad
 * @param {string} [key] In place of the one in use.
 */
export async function listLinks({ api }, key) {
  /** @type {Key[]} */
  const keys = await api.all("keys", { key });
  return keys.reverse();
}

/** @param {Schemas["NewKey"]} wanted */
function request(wanted) {
  return { body: { ...wanted, label: [...(wanted.label ?? "")].slice(0, longestLabel).join("") } };
}

/**
 * @param {Pad} pad
 * @param {Schemas["NewKey"]} wanted
 * @returns {Promise<Link>}
 */
export function makeLink({ api }, wanted) {
  return api.call("POST", "keys", request(wanted));
}

/**
 * @param {Pad} pad
 * @param {Schemas["NewKey"]} wanted
 * @returns {Promise<Schemas["Invitation"]>}
 */
export function makeCode({ api }, wanted) {
  return api.call("POST", "invitations", request(wanted));
}

/**
 * Returns a link to a game and its rematches.
 * While the last one works it is given again, to keep the owner's list short.
 * @param {Pad} pad
 * @param {Game} game
 * @param {"play" | "watch"} role
 * @param {string} label
 * @param {string} origin How links start now, if that is known.
 */
export async function eveningLink(pad, game, role, label, origin = "") {
  const made = /** @type {Link[]} */ (pad.session.recall("invitations")).filter((link) => link.game === game.id);
  const last = made.find((link) => link.role === role && link.url.startsWith(origin));
  if (last && (await pad.api.call("GET", "me", { key: last.key }).catch(nullIfRefused))) return last;
  const link = await makeLink(pad, { role, game: game.id, follows: true, label });
  pad.session.keep("invitations", [link, ...made.filter((other) => other.role !== role)]);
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
 * Lists the links that are revoked with one: those that it made, and theirs, short of this device's own.
 * @param {Pad} pad
 * @param {Key[]} keys
 * @param {string} id
 * @returns {Key[]}
 */
export function linksThatGoWith(pad, keys, id) {
  const own = pad.session.me?.key;
  const made = id === own ? [] : keys.filter((key) => key.created_by === id && key.id !== own);
  return made.flatMap((key) => [key, ...linksThatGoWith(pad, keys, key.id)]);
}

/**
 * @param {Pad} pad
 * @param {string} id
 * @param {boolean} keepMade Spares the links that it made.
 */
export async function revokeLink(pad, id, keepMade = false) {
  const { me } = pad.session;
  await pad.api.call("DELETE", `keys/${id}`, { query: { keep_made: keepMade ? "true" : "" } });
  // The stream may have heard first, and the pad gone on to another of its keys.
  if (id === me?.key && me.household.id === pad.session.me?.household.id) pad.signOut();
}

/**
 * Lists the owner links that are not on this device.
 * @param {Pad} pad
 */
export async function otherOwners(pad) {
  const here = pad.session.keyring.passes.map(({ me }) => me.key);
  return (await listLinks(pad, pad.session.ownerPass?.key)).filter(
    ({ id, role }) => role === "owner" && !here.includes(id),
  );
}
