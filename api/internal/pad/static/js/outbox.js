// Turns on their way to the server. Each is stored before it is sent, and stays until the server has answered.

import { call, keyInUse, newIdempotencyKey, Refused } from "./api.js";
import { recall, remember } from "./storage.js";

/**
 * @typedef {object} Letter
 * @property {string} id Its idempotency key.
 * @property {string} game
 * @property {string} key The key that it was entered under.
 * @property {{player: string, round: number, dice: number[], box: string, scratch: boolean}} turn
 * @property {boolean} [delayed] A first try got no answer.
 * @property {string} [refusal] Why the server refused it. It is then sent again only on request.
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
}

/** @param {string} id */
export function sendAgain(id) {
  amend((letter) => letter.id === id, { refusal: undefined, key: keyInUse() });
  send();
}

let sending = false;
let retryTimer = 0;

/** Sends the waiting turns in order. If two tabs both do, the idempotency keys see that each is scored once. */
export async function send() {
  if (sending) return;
  sending = true;
  clearTimeout(retryTimer);
  for (let next; (next = letters().find((letter) => !letter.refusal)); ) {
    const { id, game, key, turn } = next;
    try {
      discard(id, await call("POST", `games/${game}/turns`, { body: turn, key, idempotencyKey: id }));
    } catch (error) {
      if (error instanceof Refused) {
        amend((letter) => letter.id === id, { refusal: error.message });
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
