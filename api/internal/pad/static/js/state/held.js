// What waits on the device for a link. Nothing goes to any household but the one that it was entered in.

import { hasRole } from "./keyring.js";
import { names } from "./seats.js";

/** @typedef {import("./outbox.js").Letter} Letter */
/** @typedef {import("./outbox.js").Start} Start */

/**
 * @typedef {object} HeldGame
 * @property {string} id
 * @property {string[]} players Their names, if they are known.
 * @property {string | undefined} at
 * @property {number} turns
 * @property {import("./outbox.js").Sender | undefined} sender
 */

/**
 * Returns what finds the key to send something with: the one that it was entered under, or else one that reaches it.
 * It finds none for another household than the one in use.
 * @param {Pad} pad
 */
export function keyFinder({ session, games, api }) {
  const household = session.me?.household.id;
  const passes = session.keyring.passesTo(household).filter(({ me }) => hasRole(me, "play"));
  return (/** @type {Letter | Start} */ item) => {
    if (!item.sender || item.sender.household !== household) return undefined;
    const game = "game" in item ? item.game : item.after;
    const reaches = (/** @type {import("./keyring.js").Pass} */ { key, me }) =>
      !me.game || me.game === game || (key === api.key && games.get(game ?? "") !== undefined);
    return (passes.find(({ me }) => me.key === item.sender?.link) ?? passes.find(reaches))?.key;
  };
}

/**
 * Lists the games that have something which no key in use can send.
 * @param {Pad} pad
 * @returns {HeldGame[]}
 */
export function heldGames(pad) {
  const [keyFor, { starts, letters }] = [keyFinder(pad), pad.outbox.ofAllHouseholds];
  /** @type {Map<string, HeldGame>} */
  const games = new Map();
  for (const start of starts.filter((other) => keyFor(other) === undefined)) {
    const { id, players, at, sender } = start;
    games.set(id, { id, players: names(players), at, turns: 0, sender });
  }
  const isHeld = (/** @type {Letter} */ letter) =>
    starts.some(({ id }) => id === letter.game) ? games.has(letter.game) : keyFor(letter) === undefined;
  for (const { game: id, names: kept, turn, sender, withdrawn } of letters.filter(isHeld)) {
    const players = kept ?? names(pad.games.get(id)?.players ?? []);
    const game = games.get(id) ?? { id, players, at: turn.at, turns: 0, sender };
    games.set(id, { ...game, turns: game.turns + (withdrawn ? 0 : 1) });
  }
  return [...games.values()];
}
