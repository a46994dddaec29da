// The games as the server last gave them.

import { nullIfRefused, Refused, Trouble } from "./errors.js";

/** @typedef {import("./api.js").Options} Options */

const latestGames = "30";
/** In characters. It leaves most of the browser's storage to the outbox. */
const shelfRoom = 400_000;
const triesAtAMovingGame = 5;

export class Games {
  /** @type {Map<string, Game>} The one heard of last comes last. */
  #known = new Map();
  /** @type {Set<string>} Those heard of since the stream last began. */
  #fresh = new Set();
  #writes = 0;
  #pad;

  /** @param {Pad} pad */
  constructor(pad) {
    this.#pad = pad;
  }

  recall() {
    this.#known = new Map(/** @type {Game[]} */ (this.#pad.session.recall("games")).map((game) => [game.id, game]));
    this.#fresh.clear();
  }

  /** @param {string} id */
  get(id) {
    return this.#known.get(id);
  }

  /** @param {string} id */
  fresh(id) {
    return this.#fresh.has(id) ? this.#known.get(id) : undefined;
  }

  /** What is heard meanwhile may be this device's own doing. */
  get isWriting() {
    return this.#writes > 0;
  }

  all() {
    return [...this.#known.values()];
  }

  /**
   * A reply and an event may overtake each other, so versions decide. But if nothing was heard while
   * a request was under way, its answer stands, since a server that was restored from a backup counts lower.
   * @param {Game[]} games
   * @param {Map<string, Game>} [beforeAsking]
   */
  hear(games, beforeAsking) {
    for (const game of games) {
      const known = this.#known.get(game.id);
      if (known && known !== beforeAsking?.get(game.id) && known.version > game.version) continue;
      this.#known.delete(game.id);
      this.#known.set(game.id, game);
      this.#fresh.add(game.id);
    }
    this.#keep();
  }

  /**
   * Makes a request that is answered with a game.
   * @param {string} method
   * @param {string} path
   * @param {Options} [options]
   */
  async request(method, path, options) {
    const [before, { scope }] = [new Map(this.#known), this.#pad.session];
    const writes = Number(method !== "GET");
    this.#writes += writes;
    try {
      /** @type {{reply: Game, headers: Headers}} */
      const { reply, headers } = await this.#pad.api.exchange(method, path, options);
      if (reply && scope === this.#pad.session.scope) this.hear([reply], before);
      return { game: reply, headers };
    } finally {
      this.#writes -= writes;
    }
  }

  /**
   * @param {string} id
   * @param {string} [key]
   */
  async load(id, key) {
    try {
      return (await this.request("GET", `games/${encodeURIComponent(id)}`, { key })).game;
    } catch (error) {
      const known = this.#known.get(id);
      if (known && error instanceof Refused && error.problem.status === 404)
        this.hear([{ ...known, status: "deleted" }]);
      throw error;
    }
  }

  /**
   * @param {string} id
   * @param {string} [key]
   * @returns {Promise<Turn[]>}
   */
  turns(id, key) {
    return this.#pad.api.all(`games/${id}/turns`, { key });
  }

  /**
   * Reads a game and its rematches, as far as the key reaches.
   * @param {string | null} id
   * @returns {Promise<Game[]>}
   */
  async loadChain(id) {
    const game = id && (this.fresh(id) ?? (await this.load(id).catch(nullIfRefused)));
    if (!game) return [];
    return [game, ...(this.#pad.session.reachesRematches ? await this.loadChain(game.next_game) : [])];
  }

  /** Reads the games of the moment again. */
  async readAgain() {
    const game = this.#pad.session.me?.game;
    this.#fresh.clear();
    if (game) await this.loadChain(game);
    else await Promise.all([this.#list({ status: "in_progress" }), this.#list({ limit: latestGames })]);
  }

  /** Forgets the games that have not been read again since, unless turns wait for them. */
  forgetTheRest() {
    const { session, outbox } = this.#pad;
    for (const id of this.#known.keys()) {
      if (!this.#fresh.has(id) && outbox.lettersOf(id).length === 0 && !session.me?.game) this.#known.delete(id);
    }
    this.#keep();
  }

  /**
   * Writes to a game, if the part of it that the write is about is still as the player saw it.
   * Others may score meanwhile, which is no reason to refuse.
   * @param {string} id
   * @param {(game: Game) => Promise<Write | null> | Write | null} plan Throws a Trouble to say what has changed.
   *   Null means that it is so already.
   * @param {string} [key]
   * @typedef {{method: string, path: string, body?: object}} Write
   */
  async change(id, plan, key) {
    for (let tries = 1; ; tries++) {
      const game = await this.load(id, key);
      const write = await plan(game);
      if (!write) return game;
      const { method, path, body } = write;
      try {
        return (await this.request(method, path, { body, key, headers: { "If-Match": `"${game.version}"` } })).game;
      } catch (error) {
        const moved = error instanceof Refused && error.problem.code === "version_mismatch";
        if (!moved || tries === triesAtAMovingGame) throw error;
      }
    }
  }

  /** @param {Record<string, string>} query */
  async #list(query) {
    const [before, { scope }] = [new Map(this.#known), this.#pad.session];
    /** @type {Schemas["GameList"]} */
    const { items } = await this.#pad.api.call("GET", "games", { query });
    if (scope === this.#pad.session.scope) this.hear(items.reverse(), before);
  }

  #keep() {
    const { session, outbox, changes } = this.#pad;
    const awaited = new Set(outbox.letters.map((letter) => letter.game));
    let room = shelfRoom;
    const kept = this.all()
      .reverse()
      .filter((game) => awaited.has(game.id) || (room -= JSON.stringify(game).length) > 0);
    session.keep("games", kept.reverse());
    changes.tell();
  }
}

/**
 * Refuses a write whose ground has shifted.
 * @template T
 * @param {T} seen
 * @param {T} now
 * @param {Message} why
 */
export function checkUnchanged(seen, now, why) {
  if (JSON.stringify(seen) !== JSON.stringify(now)) throw new Trouble(why);
}
