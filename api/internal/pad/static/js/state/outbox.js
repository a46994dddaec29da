// Turns and new games that the server does not have yet. Each is stored before it is sent.

import { randomID } from "./api.js";
import { entered, names } from "./seats.js";

/**
 * Where something was entered. Of what an earlier release kept, that may not be known.
 * @typedef {object} Sender
 * @property {string} household
 * @property {string} name The household's.
 * @property {string | null} link The id of the key.
 */

/**
 * A turn, or the taking back of one. A change to what is stored needs its step in upgrade.js.
 * @typedef {object} Letter
 * @property {string} id Its idempotency key.
 * @property {string} game
 * @property {string[]} [names] Of the first players, since the game itself is forgotten with its key.
 * @property {Sender} [sender]
 * @property {Played} turn
 * @property {boolean} [untried] It cannot have arrived.
 * @property {boolean} [withdrawn] It was undone on the pad, but the server may have it.
 * @property {Turn} [undo] The withdrawn turn as the player saw it. Its id is 0 while the server has not told it.
 * @property {string} [refusal] Why the server refused it. It is then sent again only on request.
 * @property {string} [code] The refusal's.
 */

/**
 * A new game.
 * @typedef {object} Start
 * @property {string} id Stands for the game until the server has named it, and is its client_id.
 * @property {Sender} [sender]
 * @property {{id: string, name: string, colour?: number}[]} players Someone new has their name for an id.
 * @property {string} rules
 * @property {string} joker
 * @property {Game["turn_order"]} turn_order
 * @property {string} [tag]
 * @property {string} at
 * @property {string} day
 * @property {string} [after] The game that it is the rematch of.
 * @property {string} [starts] Who goes first in a rematch.
 * @property {string} [refusal]
 * @property {string} [code]
 */

const addressesKept = 20;
const namesKept = 10;

/**
 * @param {Me} me
 * @returns {Sender}
 */
export function senderOf({ household, key }) {
  return { household: household.id, name: household.name, link: key };
}

export class Outbox {
  #store;
  #session;
  #changed;

  /**
   * @param {import("./storage.js").Store} store
   * @param {import("./session.js").Session} session
   * @param {() => void} changed
   */
  constructor(store, session, changed) {
    this.#store = store;
    this.#session = session;
    this.#changed = changed;
  }

  /** Those of the household in use. */
  get letters() {
    return this.#letters.filter((letter) => this.#isOurs(letter));
  }

  /** Those of the household in use. */
  get starts() {
    return this.#starts.filter((start) => this.#isOurs(start));
  }

  get ofAllHouseholds() {
    return { letters: this.#letters, starts: this.#starts };
  }

  get #letters() {
    return this.#store.get("outbox", /** @type {Letter[]} */ ([]));
  }

  get #starts() {
    return this.#store.get("starts", /** @type {Start[]} */ ([]));
  }

  /** @param {Letter | Start} item */
  #isOurs({ sender }) {
    return sender !== undefined && sender.household === this.#session.me?.household.id;
  }

  get #sender() {
    return this.#session.me ? senderOf(this.#session.me) : undefined;
  }

  /** How many turns are kept, apart from those that were undone. */
  get turnCount() {
    return this.letters.filter((letter) => !letter.withdrawn).length;
  }

  /** The browser would not store it, so it goes with the page. */
  get isFleeting() {
    return this.#store.isFleeting("outbox") || this.#store.isFleeting("starts");
  }

  /** @param {string} game */
  lettersOf(game) {
    return this.letters.filter((letter) => letter.game === game);
  }

  /** @param {string} game */
  startOf(game) {
    return this.starts.find((start) => start.id === game);
  }

  /**
   * Returns the server's id for a game that was begun here, once it has one.
   * @param {string} id
   */
  addressOf(id) {
    return this.#addresses.find(([local]) => local === id)?.[1] ?? id;
  }

  get #addresses() {
    return this.#store.get("addresses", /** @type {[local: string, real: string][]} */ ([]));
  }

  /** @param {Start} start */
  begin(start) {
    if (this.addressOf(start.id) === start.id && !this.startOf(start.id))
      this.#save(this.#letters, [...this.#starts, { ...start, sender: this.#sender }]);
  }

  /**
   * @param {Game} game
   * @param {Played} turn
   * @param {Pick<Letter, "withdrawn" | "undo">} [withdrawal]
   */
  post(game, turn, withdrawal) {
    const about = { game: game.id, names: names(game.players).slice(0, namesKept), sender: this.#sender };
    this.#save([...this.#letters, { id: randomID(), ...about, turn, ...withdrawal, untried: true }]);
  }

  /**
   * Takes back a turn, be it waiting or scored.
   * @param {Game} game
   * @param {Turn} turn
   */
  takeBack(game, turn) {
    const letter = turn.id ? undefined : this.waitingFor(game.id, turn);
    if (letter) this.#save(this.#letters.flatMap((other) => (other.id === letter.id ? withdrawn(other, turn) : other)));
    else this.post(game, turn, { withdrawn: true, undo: turn });
  }

  /**
   * Gives waiting turns other moves, all in one step.
   * @param {{letter: Letter, seen: Turn, move: Move}[]} changes
   */
  rewrite(changes) {
    this.#save(
      this.#letters.flatMap((letter) => {
        const change = changes.find((other) => other.letter.id === letter.id);
        if (!change) return letter;
        const { player, round, at } = letter.turn;
        const turn = { player, round, at, ...entered(change.move) };
        return [
          ...withdrawn(letter, change.seen),
          { id: randomID(), game: letter.game, names: letter.names, sender: letter.sender, turn, untried: true },
        ];
      }),
    );
  }

  /**
   * @param {string} game
   * @param {Played} turn
   */
  waitingFor(game, { player, round }) {
    return this.lettersOf(game).find(
      ({ turn, withdrawn, refusal }) => !withdrawn && !refusal && turn.player === player && turn.round === round,
    );
  }

  /**
   * @param {string} id Of a letter or a start.
   * @param {Partial<Pick<Letter, "untried" | "refusal" | "code" | "undo"> & Pick<Start, "after" | "starts">>} change
   */
  amend(id, change) {
    this.#save(
      this.#letters.map((letter) => (letter.id === id ? { ...letter, ...change } : letter)),
      this.#starts.map((start) => (start.id === id ? { ...start, ...change } : start)),
    );
  }

  /**
   * A refusal leaves an idempotency key unused, so what was refused may go again as it is.
   * @param {(refused: Letter | Start) => boolean} which
   */
  sendAgain(which) {
    for (const refused of [...this.starts, ...this.letters].filter((item) => item.refusal && which(item))) {
      this.amend(refused.id, { refusal: undefined, code: undefined });
    }
  }

  /**
   * Gives a game whose household is not known to the one in use.
   * @param {string} game
   */
  claim(game) {
    const sender = this.#sender;
    this.#save(
      this.#letters.map((letter) => (letter.game === game ? { ...letter, sender } : letter)),
      this.#starts.map((start) => (start.id === game ? { ...start, sender } : start)),
    );
  }

  /**
   * Drops a letter, or all that waits of a game. The rematch of a game that was never sent becomes a game of its own.
   * @param {string} id
   */
  discard(id) {
    const isUnsent = this.#starts.some((start) => start.id === id);
    this.#save(
      this.#letters.filter((letter) => letter.id !== id && letter.game !== id),
      this.#starts
        .filter((start) => start.id !== id)
        .map((start) => (isUnsent && start.after === id ? { ...start, after: undefined } : start)),
    );
  }

  /**
   * Gives all that waits the ids which the server chose for a game and its players.
   * @param {Start} start
   * @param {Game} game
   */
  readdress(start, game) {
    const ids = new Map(start.after ? [] : start.players.map(({ id }, seat) => [id, game.players[seat]?.id ?? id]));
    const real = (/** @type {string} */ id) => (id === start.id ? game.id : (ids.get(id) ?? id));
    const isAlongside = (/** @type {Letter | Start} */ { sender }) => sender?.household === start.sender?.household;
    // A letter that may have arrived must be sent again exactly as it was.
    const letters = this.#letters.map((letter) =>
      letter.untried && isAlongside(letter)
        ? { ...letter, game: real(letter.game), turn: { ...letter.turn, player: real(letter.turn.player) } }
        : letter,
    );
    const starts = this.#starts
      .filter(({ id }) => id !== start.id)
      .map((other) => {
        const players = other.players.map((player) => ({ ...player, id: real(player.id) }));
        return isAlongside(other) ? { ...other, after: other.after && real(other.after), players } : other;
      });
    this.#store.set("addresses", [[start.id, game.id], ...this.#addresses].slice(0, addressesKept));
    this.#save(letters, starts);
  }

  /**
   * @param {Letter[]} letters
   * @param {Start[]} [starts]
   */
  #save(letters, starts) {
    this.#store.set("outbox", letters);
    if (starts) this.#store.set("starts", starts);
    this.#changed();
  }
}

/**
 * A letter that may have arrived stays, so that the server can be made to undo it.
 * @param {Letter} letter
 * @param {Turn} seen
 * @returns {Letter[]}
 */
function withdrawn(letter, seen) {
  return letter.untried ? [] : [{ ...letter, withdrawn: true, undo: seen }];
}
