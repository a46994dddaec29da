// The tab's one event stream. It is read with fetch, which unlike EventSource
// can send the key in a header, and sees the comments that prove a connection alive.

import { Refused, Unanswered } from "./errors.js";

/** The server sends something on connecting, and then every 15 s. */
const longestSilence = { atFirst: 8000, later: 35_000 };
const pause = { shortest: 500, longest: 8000 };

/**
 * @typedef {object} Listener
 * @property {(pass?: {key: string, me: Me}) => Promise<void>} readAgain Events wait for it.
 *   If it fails, the stream starts over.
 * @property {(game: Game) => void} game
 * @property {() => void} connection It came or went.
 */

export class Stream {
  /** It is taken to be there until an attempt fails. */
  connected = true;
  #attempt = new AbortController();
  /** @type {ReturnType<typeof setTimeout> | undefined} */
  #timer;
  #pause = pause.shortest;
  #api;
  #listener;

  /**
   * @param {import("./api.js").Api} api
   * @param {Listener} listener
   */
  constructor(api, listener) {
    this.#api = api;
    this.#listener = listener;
  }

  /** Starts afresh: a phone that has slept holds a connection that looks open and is not. */
  async open() {
    this.close();
    const attempt = (this.#attempt = new AbortController());
    const failure = await this.#read(attempt).catch((error) => error);
    // A key that was turned down is not tried again, or its address would be rate limited.
    if (attempt !== this.#attempt || failure instanceof Refused) return;
    attempt.abort();
    this.#setConnected(false);
    this.#after(Math.max(this.#pause, failure instanceof Unanswered ? failure.retryAfter : 0), () => this.open());
    this.#pause = Math.min(2 * this.#pause, pause.longest);
  }

  close() {
    clearTimeout(this.#timer);
    this.#attempt.abort();
    this.#attempt = new AbortController();
  }

  /** @param {AbortController} attempt */
  async #read(attempt) {
    const { key } = this.#api;
    this.#after(longestSilence.atFirst, () => attempt.abort());
    for await (const block of blocks(
      await this.#api.open("GET", "events", { query: { me: "true" } }, attempt.signal),
    )) {
      if (attempt.signal.aborted) return;
      this.#after(longestSilence.later, () => attempt.abort());
      const event = block.match(/^event: (.*)/m)?.[1];
      const data = () => JSON.parse(block.slice(block.indexOf("data: ") + "data: ".length));
      if (event === "game") this.#listener.game(data());
      if (event === "ready") await this.#listener.readAgain({ key, me: data().me });
      if (event === "refresh") await this.#listener.readAgain();
      this.#pause = pause.shortest;
      this.#setConnected(true);
    }
  }

  /**
   * @param {number} delay
   * @param {() => void} action
   */
  #after(delay, action) {
    clearTimeout(this.#timer);
    this.#timer = setTimeout(action, delay);
  }

  /** @param {boolean} connected */
  #setConnected(connected) {
    if (connected === this.connected) return;
    this.connected = connected;
    this.#listener.connection();
  }
}

/** @param {Response} response */
async function* blocks(response) {
  if (!response.body) return;
  const [reader, decoder] = [response.body.getReader(), new TextDecoder()];
  let rest = "";
  for (let chunk; !(chunk = await reader.read()).done;) {
    const parts = (rest + decoder.decode(chunk.value, { stream: true })).split("\n\n");
    rest = parts.pop() ?? "";
    yield* parts;
  }
}
