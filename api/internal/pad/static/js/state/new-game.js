// Setting up a game.

import { randomID } from "./api.js";
import { Trouble } from "./errors.js";
import { asOneLine, findByName, hasTurns, nameKey, namesIn, withoutLeavers } from "./seats.js";
import { say } from "./words.js";

/** @typedef {{id: string, name: string}} Candidate Someone new has their name for an id. */

const mostSeats = 100;
const longestName = 60;

export class NewGame {
  /** @type {Candidate[]} */
  seated = [];
  /** @type {{rules?: string, joker?: string, turn_order?: Game["turn_order"]}} What is to differ from the last game. */
  chosen = {};
  tag = "";
  /** However often Start is tapped, it is this one game. */
  #id = randomID();
  #hasStarted = false;
  /** @type {Map<string, Candidate>} By name. Nobody moves in it, or a tap might meet another name. */
  #offered = new Map();
  #pad;

  /**
   * @param {Pad} pad
   * @param {string} rules To offer, in place of the last game's.
   */
  constructor(pad, rules = "") {
    this.#pad = pad;
    Object.assign(this, pad.session.draft("new game", {}));
    if (rules) this.chooseRules(rules);
  }

  /** Keeps the seats and the settings for when the screen is opened again. */
  keep() {
    const { seated, chosen, tag } = this;
    this.#pad.session.keepDraft("new game", this.#hasStarted ? null : { seated, chosen, tag });
  }

  get lastGame() {
    return this.#pad.gamesNow().find((game) => hasTurns(game) && game.status !== "deleted");
  }

  /** Those who played lately come first. */
  get candidates() {
    const { players } = this.#pad.household;
    const archived = new Set(players.filter((player) => player.archived).map(({ id }) => id));
    const recent = this.#pad
      .gamesNow()
      .filter(({ status }) => status !== "deleted")
      .flatMap((game) => game.players);
    const present = new Map(
      [...recent, ...players]
        .filter(({ id }) => !archived.has(id))
        .map(({ id, name }) => [nameKey(name), { id, name }]),
    );
    for (const player of this.seated) present.set(nameKey(player.name), player);
    for (const [key, player] of present) this.#offered.set(key, player);
    return [...this.#offered].filter(([key]) => present.has(key)).map(([, player]) => player);
  }

  get ruleSets() {
    const { ruleSets } = this.#pad.household;
    return ruleSets.filter((rules) => !rules.archived);
  }

  /** The settings that the game would have. */
  get settings() {
    const last = this.lastGame;
    const wanted = { rules: last?.rules, joker: last?.joker, turn_order: last?.turn_order, ...this.chosen };
    const rules = this.ruleSets.find(({ id }) => id === wanted.rules) ?? this.ruleSets[0];
    const joker = rules.jokers.find((other) => other === wanted.joker) ?? rules.jokers[0];
    return { rules, joker, turnOrder: wanted.turn_order ?? "seats" };
  }

  /** @param {string} id */
  chooseRules(id) {
    this.chosen = { ...this.chosen, rules: id, joker: "" };
  }

  /**
   * Returns a player's seat, from 1, or 0.
   * @param {Candidate} player
   */
  seatOf({ name }) {
    return 1 + this.seated.findIndex((other) => nameKey(other.name) === nameKey(name));
  }

  /** @param {Candidate} candidate */
  playerOf({ id }) {
    return this.#pad.household.players.find((player) => player.id === id);
  }

  /** @param {Candidate} player */
  flip(player) {
    const seat = this.seatOf(player);
    this.seated = seat ? this.seated.filter((_, place) => place !== seat - 1) : [...this.seated, player];
  }

  seatLastPlayers() {
    this.seated = withoutLeavers(this.lastGame?.players ?? []).map(({ id, name }) => ({ id, name }));
  }

  /**
   * Seats one player, or several between commas. If any is refused, none is seated.
   * @param {string} typed
   */
  seatByName(typed) {
    const before = this.seated;
    try {
      for (const name of namesIn(typed, this.#pad.household.players)) this.#seat(name);
    } catch (refusal) {
      this.seated = before;
      throw refusal;
    }
  }

  /**
   * The name is checked here, since with no network the server would object only after the game.
   * @param {string} name
   */
  #seat(name) {
    if (/^[gpkhi]_[a-z0-9]{12}$/.test(nameKey(name))) throw new Trouble(say("new.like_an_id", { name }));
    const known = findByName([...this.#pad.household.players, ...this.candidates], name);
    const player = { id: known?.id ?? name, name: known?.name ?? name };
    if (this.seatOf(player)) throw new Trouble(say("new.twice", { name: player.name }));
    if ([...name].length > longestName) throw new Trouble(say("new.too_long", { most: longestName }));
    this.flip(player);
  }

  /** Returns the game's id. */
  start() {
    if (this.seated.length === 0) throw new Trouble(say("new.nobody"));
    if (this.seated.length > mostSeats) throw new Trouble(say("new.too_many", { most: mostSeats }));
    const { rules, joker, turnOrder } = this.settings;
    const tag = asOneLine(this.tag);
    this.#hasStarted = true;
    this.keep();
    return this.#pad.begin({ players: this.seated, rules: rules.id, joker, turn_order: turnOrder, tag }, this.#id);
  }
}
