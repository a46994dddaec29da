// Turns on their way to the server. Each is stored before it is sent, and stays until the server has answered.

import { call, keyInUse, newIdempotencyKey, open, patience, read, Refused } from "./api.js";
import { recall, remember } from "./storage.js";

/**
 * @typedef {object} Letter
 * @property {string} id Its idempotency key.
 * @property {string} game
 * @property {string} key The key that it was entered under.
 * @property {{player: string, round: number, dice: number[], box: string, scratch: boolean}} turn
 * @property {boolean} [delayed] A first try got no answer.
 * @property {string} [refusal] Why the server refused it. It is then sent again only on request.
 * @property {string[]} [legalBoxes] If only its box was wrong. The game's later turns then wait until it has one of these.
 * @property {boolean} [withdrawn] It was undone on the pad, but may have arrived.
 */

const retryAfter = 2000;

/** Tells of each change. If a turn was just scored, the event's detail is the game. */
export const changes = new EventTarget();

/** Read afresh each time, since another tab may have changed it. */
export function letters() {
  return recall("outbox", /** @type {Letter[]} */ ([]));
}

/**
 * @param {Letter[]} remaining
 * @param {Game} [game]
 */
function store(remaining, game) {
  remember("outbox", remaining);
  changes.dispatchEvent(new CustomEvent("change", { detail: game }));
}

/**
 * @param {(letter: Letter) => boolean} which
 * @param {Partial<Letter>} change
 */
function amend(which, change) {
  store(letters().map((letter) => (which(letter) ? { ...letter, ...change } : letter)));
}

/**
 * @param {string} game
 * @param {Letter["turn"]} turn
 */
export function post(game, turn) {
  store([...letters(), { id: newIdempotencyKey(), game, key: keyInUse(), turn }]);
  send();
}

/**
 * @param {string} id
 * @param {Game} [game]
 */
export function discard(id, game) {
  store(letters().filter((letter) => letter.id !== id), game);
  send(); // the turns that it held up
}

/**
 * A refusal leaves the idempotency key unused, so the turn may go again with another box.
 * @param {Letter} letter
 * @param {string} box
 */
export function sendAgain({ id, turn }, box) {
  amend((letter) => letter.id === id, { turn: { ...turn, box }, refusal: undefined, legalBoxes: undefined, key: keyInUse() });
  send();
}

/**
 * Undoes a waiting turn. The first in line may have arrived with its answer lost, and then the server must undo it.
 * @param {string} id
 */
export function withdraw(id) {
  if (nextToSend()?.id === id) amend((letter) => letter.id === id, { withdrawn: true });
  else discard(id);
}

function nextToSend() {
  return letters().find((letter, place, all) =>
    !letter.refusal && !all.slice(0, place).some((earlier) => earlier.game === letter.game && earlier.legalBoxes));
}

/** @param {string} id */
function isWithdrawn(id) {
  return letters().some((letter) => letter.id === id && letter.withdrawn);
}

/**
 * Even a withdrawn turn is sent: whether or not it arrived before, that tells its address.
 * @param {Letter} letter
 * @returns {Promise<Game>}
 */
async function deliver({ id, game, key, turn }) {
  const response = await open("POST", `games/${game}/turns`, { body: turn, key, idempotencyKey: id, signal: AbortSignal.timeout(patience) });
  const [scored, turnID] = [await read(response), response.headers.get("Location")?.split("/").at(-1)];
  return isWithdrawn(id) ? call("DELETE", `games/${game}/turns/${turnID}`, { key, idempotencyKey: `${id}-undo` }) : /** @type {Game} */ (scored);
}

let sending = false;
let retryTimer = 0;

/** Sends the waiting turns in order. If two tabs both do, the idempotency keys see that each is scored once. */
export async function send() {
  if (sending) return;
  sending = true;
  clearTimeout(retryTimer);
  for (let next; (next = nextToSend()); ) {
    const { id } = next;
    try {
      discard(id, await deliver(next));
    } catch (error) {
      if (error instanceof Refused) {
        const legalBoxes = error.problem.options?.map((option) => option.box);
        // A withdrawn turn that is refused is not on the card, as was wanted, unless it is the undo that failed.
        if (isWithdrawn(id) && error.problem.code !== "correction_conflict") discard(id);
        else amend((letter) => letter.id === id, { refusal: error.message, legalBoxes });
        continue;
      }
      if (letters().some((letter) => !letter.delayed)) amend(() => true, { delayed: true });
      retryTimer = setTimeout(send, retryAfter);
      break;
    }
  }
  sending = false;
}

addEventListener("online", send);
addEventListener("storage", (event) => {
  if (event.key?.endsWith("outbox")) changes.dispatchEvent(new CustomEvent("change"));
});
