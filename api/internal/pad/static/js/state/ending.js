// What there is to say of a finished game, beyond its card.

import { nullIfRefused, reasonFor } from "./errors.js";
import { highlighter } from "./highlights.js";

export class Ending {
  /** @type {Turn[] | null} */
  turns = null;
  /** @type {Schemas["Review"] | null} */
  review = null;
  /** @type {Message | null} Why they could not be had. */
  failure = null;
  #version = 0;
  #pad;
  #table;

  /**
   * @param {Pad} pad
   * @param {import("./table.js").Table} table
   * @param {AbortSignal} signal
   */
  constructor(pad, table, signal) {
    this.#pad = pad;
    this.#table = table;
    this.highlightsOf = highlighter(pad, signal);
    pad.changes.watch(() => this.#version === table.game.version || this.load(), signal);
    pad.rereads.watch(() => void (this.#version = 0), signal);
    this.load();
  }

  /** The rematch, unless it was deleted or is beyond the key. */
  get rematch() {
    const next = this.#pad.gameAt(this.#table.game.next_game ?? "")?.game;
    return next?.status === "deleted" ? undefined : next;
  }

  async load() {
    const { game, rules, waiting } = this.#table;
    const { id, version, status, last_turn: lastTurn, next_game: next } = game;
    const { api, games, changes, session, outbox } = this.#pad;
    this.#version = version;
    this.failure = null;
    if (status !== "finished" || waiting.length > 0) return void (this.turns = this.review = null);
    try {
      const reachesNext = next && !outbox.startOf(next) && session.reachesRematches;
      if (reachesNext && !games.get(next)) await games.load(next).catch(nullIfRefused);
      if (!lastTurn) return;
      const turns = await games.turns(id);
      if (version !== this.#version) return;
      this.turns = turns;
      changes.tell();
      const hasDice = turns.some((turn) => turn.dice.length > 0);
      /** @type {Schemas["Review"] | null} */
      const review = rules.advice && hasDice ? await api.call("GET", `games/${id}/review`, { slow: true }) : null;
      if (version === this.#version) this.review = review;
    } catch (error) {
      if (version === this.#version) this.failure = reasonFor(error);
    }
    changes.tell();
  }
}
