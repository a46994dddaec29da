// A game from a paper card, as it is being typed.

import { randomID } from "./api.js";
import { nullIfRefused, Refused, Trouble, Unanswered } from "./errors.js";
import { checkUnchanged } from "./games.js";
import { say } from "./words.js";

/**
 * One player's part, as its fields read.
 * @typedef {{name: string, byBoxes: boolean, total: string, bonus: string, boxes: Map<string, string>}} Result
 */

/** @param {Game} game */
function contentOf({ name, note, played_on, rules, players }) {
  return [name, note, played_on, rules, players.map(({ id, boxes, totals }) => [id, boxes, totals])];
}

export class PastGame {
  /** @type {Result[]} */
  results = [];
  /** However often Save is tapped, it is this one game. */
  #idempotencyKey = randomID();
  /** @type {object[]} What was sent under that key, and may have arrived. */
  #unanswered = [];
  #pad;
  #seen;

  /**
   * @param {Pad} pad
   * @param {string} id Of the game to edit, if any.
   */
  static async open(pad, id) {
    const game = id ? await pad.games.load(id) : null;
    const last = pad.gamesNow()[0];
    return new PastGame(
      pad,
      await pad.household.learnRules((game ?? last)?.rules ?? pad.household.ruleSets[0].id),
      game,
    );
  }

  /**
   * @param {Pad} pad
   * @param {Rules} rules
   * @param {Game | null} game
   */
  constructor(pad, rules, game) {
    this.#pad = pad;
    this.#seen = game;
    this.rules = rules;
    this.day = game?.played_on ?? "";
    this.note = game?.note ?? "";
    for (const seat of game?.players ?? [undefined, undefined]) this.addPlayer(seat);
  }

  get isInTheFuture() {
    return this.day > this.#pad.dayOf(this.#pad.now());
  }

  /** @param {Seat} [seat] */
  addPlayer(seat) {
    this.results.push({
      name: seat?.name ?? "",
      byBoxes: seat?.entry === "boxes",
      total: String(seat?.totals.total ?? ""),
      bonus: String(seat?.totals.yahtzee_bonus ?? 0),
      boxes: new Map(Object.entries(seat?.boxes ?? {}).map(([box, points]) => [box, String(points ?? "")])),
    });
  }

  /**
   * A part that is left quite empty is no player. Any other must be complete.
   * @param {Result} result
   */
  isUsed({ name, byBoxes, total, boxes }) {
    return [name.trim(), ...(byBoxes ? boxes.values() : [total])].some(Boolean);
  }

  /** Returns the game. After it has said what another device changed, saving again overwrites that. */
  async save() {
    const players = this.results.filter((result) => this.isUsed(result)).map((result) => this.#seatFrom(result));
    if (players.length === 0) throw new Trouble(say("past.nobody"));
    const { note, day, rules } = this;
    const body = { name: this.#seen?.name, note, played_on: day || null, rules: rules.id, players };
    return this.#seen ? this.#replace(this.#seen, body) : this.#create(body);
  }

  /** @param {object} body */
  async #create(body) {
    try {
      return await this.#post(body);
    } catch (error) {
      if (error instanceof Unanswered) this.#unanswered.push(body);
      if (!(error instanceof Refused) || error.problem.code !== "idempotency_key_reused") throw error;
      // An earlier form of it arrived. Only that one is answered, with the game that it made.
      for (const earlier of this.#unanswered) this.#seen ??= await this.#post(earlier).catch(nullIfRefused);
      if (!this.#seen) throw error;
      return this.#replace(this.#seen, body);
    }
  }

  /** @param {object} body */
  async #post(body) {
    const headers = { "Idempotency-Key": this.#idempotencyKey };
    return (await this.#pad.games.request("POST", "past-games", { body, headers })).game;
  }

  /**
   * @param {Game} seen
   * @param {object} body
   */
  #replace(seen, body) {
    return this.#pad.games.change(seen.id, (game) => {
      this.#seen = game;
      const results = game.players.map(({ name, totals }) => `${name} ${totals.total}`);
      checkUnchanged(contentOf(seen), contentOf(game), say("changed.past_game", { results }));
      return { method: "PUT", path: `past-games/${game.id}`, body };
    });
  }

  /**
   * @param {Result} result
   * @returns {Schemas["PastSeat"]}
   */
  #seatFrom({ name, byBoxes, total, bonus, boxes }) {
    const player = this.#seen?.players.find((seat) => seat.name === name)?.id ?? name;
    if (!byBoxes) return { player, total: Number(total) };
    const points = Object.fromEntries(this.rules.boxes.map(({ id }) => [id, Number(boxes.get(id))]));
    return { player, boxes: points, yahtzee_bonus: this.rules.yahtzee_bonus > 0 ? Number(bonus) : 0 };
  }
}
