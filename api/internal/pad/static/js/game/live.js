// Following a game's event stream. It is read with fetch, which unlike EventSource
// can send the key in a header, and sees the comments that prove a connection alive.

import { open, Refused } from "../api.js";

/** The server sends something every 15 s. */
const longestSilence = 35_000;
const retryAfter = 2000;

/**
 * @typedef {object} Listener
 * @property {(game: Game) => void} game
 * @property {(connected: boolean) => void} connection
 * @property {() => void} refused The game is gone, or the key is.
 */

/**
 * Follows a game until the signal ends. Every connection starts with the whole game, so nothing is missed.
 * @param {string} id
 * @param {AbortSignal} signal
 * @param {Listener} listener
 */
export function follow(id, signal, listener) {
  let attempt = new AbortController();
  let timer = 0;

  /** @param {number} delay */
  function reconnectIn(delay) {
    clearTimeout(timer);
    timer = setTimeout(connect, delay);
  }

  async function connect() {
    attempt.abort();
    if (signal.aborted) return;
    const own = (attempt = new AbortController());
    reconnectIn(longestSilence);
    try {
      for await (const block of blocks(await open("GET", `games/${id}/events`, { signal: own.signal }))) {
        reconnectIn(longestSilence);
        listener.connection(true);
        const data = block.match(/^data: (.*)/m);
        if (data) listener.game(JSON.parse(data[1]));
      }
    } catch (error) {
      if (error instanceof Refused && !own.signal.aborted) return listener.refused();
    }
    if (own.signal.aborted) return;
    listener.connection(false);
    reconnectIn(retryAfter);
  }

  // A phone that has slept holds a connection that looks open and is not.
  document.addEventListener("visibilitychange", () => document.hidden || connect(), { signal });
  addEventListener("online", connect, { signal });
  addEventListener("offline", connect, { signal });
  signal.addEventListener("abort", () => attempt.abort());
  connect();
}

/** @param {Response} response */
async function* blocks(response) {
  if (!response.body) return;
  const reader = response.body.pipeThrough(new TextDecoderStream()).getReader();
  let rest = "";
  for (let chunk; !(chunk = await reader.read()).done; ) {
    const parts = (rest + chunk.value).split("\n\n");
    rest = parts.pop() ?? "";
    yield* parts;
  }
}
