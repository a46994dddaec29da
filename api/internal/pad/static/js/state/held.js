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
 * Returns what finds the key to send something with: the one that it was entered under, or else the broadest.
 * It finds none for another household than the one in use.
 * @param {Pad} pad
 */
export function keyFinder({ session }) {
  const household = session.me?.household.id;
  const passes = session.keyring.passesTo(household).filter(({ me }) => hasRole(me, "play"));
  return (/** @type {Letter | Start} */ item) => {
    const isNewGame = "players" in item && !item.after;
    const able = passes.filter(({ me }) => item.sender?.household === household && !(isNewGame && me.game));
    return (able.find(({ me }) => me.key === item.sender?.link) ?? able.at(0))?.key;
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
  for (const letter of letters.filter((other) => games.has(other.game) || keyFor(other) === undefined)) {
    const { game: id, names: players = [], turn, sender, withdrawn } = letter;
    const game = games.get(id) ?? { id, players, at: turn.at, turns: 0, sender };
    games.set(id, { ...game, turns: game.turns + (withdrawn ? 0 : 1) });
  }
  return [...games.values()];
}
