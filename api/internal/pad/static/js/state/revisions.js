// What was overwritten in a game, and putting it back.

import { Trouble } from "./errors.js";
import { say } from "./words.js";

/**
 * @param {Pad} pad
 * @param {Game} game
 * @returns {Promise<Schemas["Revision"][]>}
 */
export function listRevisions({ api }, { id }) {
  return api.all(`games/${id}/revisions`);
}

/**
 * Refuses a change that would leave the device's waiting turns in the wrong round, or on the wrong card.
 * @param {Pad} pad
 * @param {string} id
 */
export function checkAllSent({ outbox }, id) {
  if (outbox.lettersOf(id).some(({ refusal }) => !refusal)) throw new Trouble(say("changes.wait"));
}

/**
 * @param {Pad} pad
 * @param {string} id
 * @param {number} version
 * @param {(game: Game) => void} check Throws a Trouble if the game is no longer as the player saw it.
 */
export function restoreRevision(pad, id, version, check) {
  checkAllSent(pad, id);
  return pad.games.change(id, (game) => {
    check(game);
    return { method: "POST", path: `games/${id}/revisions/${version}/restore` };
  });
}
