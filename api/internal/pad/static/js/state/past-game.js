// A game from a paper card, as it is being typed.

import { randomID } from "./api.js";
import { boxName } from "./boxes.js";
import { nullIfRefused, reasonFor, Refused, Trouble, Unanswered } from "./errors.js";
import { checkUnchanged } from "./games.js";
import { blankCard, totalsOf } from "./scorer.js";
import { say } from "./words.js";

/**
 * One player's part, as its fields read.
 * @typedef {{name: string, byBoxes: boolean, total: string, bonus: string, boxes: Record<string, string>}} Result
 */

/** @param {Game} game */
function contentOf({ name, note, tag, played_on, rules, players }) {
  return [name, note, tag, played_on, rules, players.map(({ id, boxes, totals }) => [id, boxes, totals])];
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
  #isNew;
  #isSaved = false;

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
    this.tag = game?.tag ?? "";
    for (const seat of game?.players ?? [undefined, undefined]) this.addPlayer(seat);

    this.#isNew = game === null;
    if (!this.#isNew) return;
    const { rulesID, key, unanswered, ...typed } = pad.session.draft("past game", this.#draft);
    Object.assign(this, typed, { rules: pad.household.rules(rulesID) ?? rules });
    [this.#idempotencyKey, this.#unanswered] = [key, unanswered];
  }

  get #draft() {
    const { results, day, note, tag, rules } = this;
    return { results, day, note, tag, rulesID: rules.id, key: this.#idempotencyKey, unanswered: this.#unanswered };
  }

  /** Keeps a new game for when the screen is opened again. An edit that was left would pass for what is stored. */
  keep() {
    if (this.#isNew) this.#pad.session.keepDraft("past game", this.#isSaved ? null : this.#draft);
  }

  /**
   * What the boxes typed so far come to.
   * @param {Result} result
   */
  totalOf({ boxes, bonus }) {
    const { rules } = this;
    const points = Object.fromEntries(rules.boxes.map(({ id }) => [id, Number(boxes[id] ?? 0)]));
    const { total } = totalsOf({ ...blankCard(rules, rules.jokers[0]), boxes: points });
    return total + (rules.yahtzee_bonus > 0 ? Number(bonus) : 0);
  }

  /**
   * @param {Result} result
   * @param {boolean} on
   */
  enterByBoxes(result, on) {
    if (!on && Object.values(result.boxes).some(Boolean)) result.total = String(this.totalOf(result));
    result.byBoxes = on;
  }

  /**
   * Says what is wrong with the first box that no dice can fill so.
   * @param {Result} result
   */
  faultOf({ byBoxes, boxes }) {
    const box = this.rules.boxes.find(({ id, values }) => byBoxes && boxes[id] && !values.includes(Number(boxes[id])));
    return box && say("past.impossible", { points: boxes[box.id], box: boxName(this.rules, box.id) });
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
      boxes: Object.fromEntries(Object.entries(seat?.boxes ?? {}).map(([box, points]) => [box, String(points ?? "")])),
    });
  }

  /**
   * A part that is left quite empty is no player. Any other must be complete.
   * @param {Result} result
   */
  isUsed({ name, byBoxes, total, boxes }) {
    return [name.trim(), ...(byBoxes ? Object.values(boxes) : [total])].some(Boolean);
  }

  /** Returns the game. After it has said what another device changed, saving again overwrites that. */
  async save() {
    const used = this.results.filter((result) => this.isUsed(result));
    if (used.length === 0) throw new Trouble(say("past.nobody"));
    const { note, tag, day, rules } = this;
    const players = used.map((result) => this.#seatFrom(result));
    const body = { name: this.#seen?.name, note, tag, played_on: day || null, rules: rules.id, players };
    try {
      const game = await (this.#seen ? this.#replace(this.#seen, body) : this.#create(body));
      this.#isSaved = true;
      return game;
    } catch (error) {
      const place = error instanceof Refused && error.problem.errors?.[0].pointer?.match(/^\/players\/(\d+)/)?.[1];
      throw place ? new Trouble(say("past.fault", { name: used[Number(place)].name, why: reasonFor(error) })) : error;
    } finally {
      this.keep();
    }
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
    const points = Object.fromEntries(this.rules.boxes.map(({ id }) => [id, Number(boxes[id])]));
    return { player, boxes: points, yahtzee_bonus: this.rules.yahtzee_bonus > 0 ? Number(bonus) : 0 };
  }
}
