// Changing a game's settings and seats. Each change applies to what the player saw, or says what is so now.

import { Trouble } from "./errors.js";
import { checkUnchanged } from "./games.js";
import { checkAllSent } from "./revisions.js";
import { findByName, namesIn, seatOf } from "./seats.js";
import { say } from "./words.js";

/**
 * For what means the same whatever has happened since: the order of turns, giving up and resuming.
 * @param {Pad} pad
 * @param {Game} game
 * @param {Pick<Schemas["GameChange"], "turn_order" | "abandoned">} body
 */
export async function setGame(pad, { id }, body) {
  await pad.games.request("PATCH", `games/${id}`, { body });
}

/**
 * @param {Pad} pad
 * @param {Game} game
 * @param {string} typed One name, or several between commas.
 */
export async function join(pad, { id, players }, typed) {
  const latecomers = namesIn(typed, pad.household.players);
  const seated = latecomers.map((name) => findByName(players, name)).find(Boolean);
  if (seated) throw new Trouble(say("new.twice", { name: seated.name }));
  for (const player of latecomers) await pad.games.request("POST", `games/${id}/players`, { body: { player } });
}

/**
 * @param {Pad} pad
 * @param {Game} seen
 * @param {Seat} seat
 * @param {{left?: boolean, seat?: number} | null} change Null removes the seat.
 */
export function changeSeat(pad, seen, seat, change) {
  const seating = (/** @type {Game} */ game) => game.players.map(({ id }) => id);
  return pad.games.change(seen.id, (game) => {
    const now = seatOf(game, seat.id);
    const isDone = change?.seat ? now?.seat === change.seat : now?.left === change?.left;
    if (isDone) return null; // perhaps by a try whose answer was lost
    if (change?.seat) checkUnchanged(seating(seen), seating(game), say("changed.seats"));
    else checkUnchanged(seat.left, now?.left, say("changed.seats"));
    return {
      method: change ? "PATCH" : "DELETE",
      path: `games/${game.id}/players/${seat.id}`,
      body: change ?? undefined,
    };
  });
}

/**
 * @param {Pad} pad
 * @param {Game} game
 * @param {Seat} seat
 * @param {string} player
 */
export async function handOver(pad, { id }, seat, player) {
  checkAllSent(pad, id);
  await pad.games.request("PATCH", `games/${id}/players/${seat.id}`, { body: { player } });
}

/**
 * @param {Pad} pad
 * @param {Game} game
 */
export async function deleteGame(pad, game) {
  await pad.api.call("DELETE", `games/${game.id}`);
  pad.games.hear([{ ...(pad.games.get(game.id) ?? game), status: "deleted" }]);
}

/**
 * @param {Pad} pad
 * @param {string} id
 */
export async function deleteDamagedGame(pad, id) {
  await pad.api.call("DELETE", `games/${id}`);
}

/**
 * @param {Pad} pad
 * @param {Game} game
 */
export async function restoreGame(pad, { id }) {
  await pad.games.request("POST", `games/${id}/restore`);
}
