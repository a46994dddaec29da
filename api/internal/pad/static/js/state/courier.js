// Taking what is in the outbox to the server. If two tabs both do, the idempotency keys see that each counts once.

import { nullIfRefused, Refused, Trouble, Unanswered } from "./errors.js";
import { checkUnchanged } from "./games.js";
import { keyFinder } from "./held.js";
import { blankCard, replay } from "./scorer.js";
import { aboutTurn, entered, isPlaying, roundOf, seatOf, withoutLeavers } from "./seats.js";
import { say, t, text } from "./words.js";

/** @typedef {import("./outbox.js").Letter & {key: string}} Letter With the key to send it with. */
/** @typedef {import("./outbox.js").Start & {key: string}} Start */

const retryAfter = 2000;

/**
 * Says where a turn stands. An early one waits for another, which may be on another phone.
 * @param {Game} game
 * @param {Played} turn
 */
export function timing(game, turn) {
  const seat = seatOf(game, turn.player);
  if (game.status !== "in_progress" || !seat || !isPlaying(seat) || turn.round < roundOf(seat)) return "late";
  return turn.round > roundOf(seat) || (game.turn_order === "seats" && game.next_player !== seat.id) ? "early" : "due";
}

/**
 * @param {Start} start
 * @param {Game} game
 */
function hasTheSamePlayers({ players }, game) {
  const staying = withoutLeavers(game.players);
  return staying.length === players.length && staying.every((seat) => players.some(({ id }) => id === seat.id));
}

export class Courier {
  /** The last try got no answer. */
  stalled = false;
  #sending = false;
  #stopped = false;
  /** @type {ReturnType<typeof setTimeout> | undefined} */
  #timer;
  #pad;

  /** @param {Pad} pad */
  constructor(pad) {
    this.#pad = pad;
  }

  async send() {
    if (this.#sending || this.#stopped) return;
    this.#sending = true;
    clearTimeout(this.#timer);
    try {
      for (let errand; (errand = this.#nextErrand()); this.stalled = false) await errand();
      this.stalled = false;
    } catch (error) {
      if (!(error instanceof Unanswered)) throw error;
      this.stalled = true;
      this.#timer = setTimeout(() => this.send(), Math.max(retryAfter, error.retryAfter));
    } finally {
      this.#sending = false;
      this.#pad.changes.tell();
    }
  }

  stop() {
    this.#stopped = true;
    clearTimeout(this.#timer);
  }

  /** Turns go before new games, since a rematch may need the game before it finished. */
  #nextErrand() {
    const { outbox, games } = this.#pad;
    const keyFor = keyFinder(this.#pad);
    /** @type {<Item extends Parameters<typeof keyFor>[0]>(items: Item[]) => (Item & {key: string})[]} */
    const sendable = (items) =>
      items.flatMap((item) => {
        const key = keyFor(item);
        return item.refusal || key === undefined ? [] : { ...item, key };
      });
    const unsent = new Set(outbox.starts.map(({ id }) => id));
    const letter = sendable(outbox.letters).find(({ game: id, turn, withdrawn }) => {
      const game = games.fresh(id);
      return !unsent.has(id) && (withdrawn || !game || timing(game, turn) !== "early");
    });
    if (letter) return () => this.#unlessRefused(letter, letter.withdrawn ? this.#undo(letter) : this.#score(letter));
    const start = sendable(outbox.starts).find(({ after }) => !unsent.has(after ?? ""));
    return start && (() => this.#unlessRefused(start, this.#begin(start)));
  }

  /**
   * @param {Letter | Start} item
   * @param {Promise<void>} errand
   */
  async #unlessRefused({ id }, errand) {
    try {
      await errand;
    } catch (error) {
      if (error instanceof Unanswered || !(error instanceof Refused || error instanceof Trouble)) throw error;
      const [refusal, code] =
        error instanceof Refused ? [error.message, error.problem.code] : [text(error.why), "changed"];
      // A key that was turned down has been forgotten, so this goes with another, or waits for one.
      if (code !== "unauthorized")
        this.#pad.outbox.amend(id, { refusal: code === "not_found" ? t("game.gone") : refusal, code });
    }
  }

  /** @param {Letter} letter */
  #post({ id, game, key, turn }) {
    return this.#pad.games.request("POST", `games/${game}/turns`, {
      body: turn,
      key,
      headers: { "Idempotency-Key": id },
    });
  }

  /** @param {Letter} letter */
  async #score(letter) {
    const { outbox, games } = this.#pad;
    const isWithdrawn = () => outbox.letters.some(({ id, withdrawn }) => id === letter.id && withdrawn);
    outbox.amend(letter.id, { untried: false });
    try {
      await this.#post(letter);
    } catch (error) {
      if (!(error instanceof Refused) || error.problem.status !== 409) throw error;
      const game = await games.load(letter.game, letter.key);
      const rival = await this.#rivalOf(game, letter);
      if (rival?.isSame || isWithdrawn()) return outbox.discard(letter.id);
      if (rival) return outbox.amend(letter.id, { refusal: text(rival.what), code: "round_mismatch" });
      const outOfTurn = ["not_your_turn", "round_mismatch"].includes(error.problem.code);
      if (outOfTurn && timing(game, letter.turn) !== "late") return outbox.amend(letter.id, { untried: true });
      throw error;
    }
    if (!isWithdrawn()) outbox.discard(letter.id);
  }

  /**
   * Finds what another phone has entered for this turn. It may be the same, be it as dice or as points.
   * @param {Game} game
   * @param {Letter} letter
   */
  async #rivalOf(game, { turn, key }) {
    const { games, household } = this.#pad;
    const own = (await games.turns(game.id, key)).filter(({ player }) => player === turn.player);
    const [theirs, rules] = [own[turn.round - 1], await household.learnRules(game.rules).catch(nullIfRefused)];
    if (!theirs || !rules) return null;
    const ours = replay(blankCard(rules, game.joker), [...own.slice(0, turn.round - 1), turn]).at(-1)?.earned;
    // Their bonus stands if this phone was only told the points.
    const isSame =
      theirs.box === turn.box && ours?.points === theirs.points && ours.yahtzee_bonus <= theirs.yahtzee_bonus;
    return { isSame, what: say("refused.taken", aboutTurn(game, rules, theirs)) };
  }

  /** @param {Letter} letter */
  async #undo(letter) {
    const { outbox, games, household, api } = this.#pad;
    const { game: id, key, turn: seen } = letter;
    const turnID = letter.undo?.id || (await this.#findTurn(letter));
    const path = `games/${id}/turns/${turnID}`;
    try {
      if (turnID)
        await games.change(
          id,
          async (game) => {
            /** @type {Turn} */
            const now = await api.call("GET", path, { key });
            checkUnchanged(
              entered(seen),
              entered(now),
              say("changed.turn", aboutTurn(game, household.rules(game.rules), now)),
            );
            return { method: "DELETE", path };
          },
          key,
        );
    } catch (error) {
      // If it is gone, another phone took it back first.
      if (!(error instanceof Refused) || error.problem.status !== 404) throw error;
    }
    outbox.discard(letter.id);
  }

  /**
   * Returns the id of a withdrawn turn, or 0 if it is not on the card. Whether or not it had arrived, sending it tells.
   * @param {Letter} letter
   */
  async #findTurn(letter) {
    const { game, key, turn, untried } = letter;
    if (untried) {
      // it was delivered while the player was asked whether to undo it
      const turns = await this.#pad.games.turns(game, key);
      return turns.find(({ player, round }) => player === turn.player && round === turn.round)?.id ?? 0;
    }
    try {
      return Number((await this.#post(letter)).headers.get("Location")?.split("/").at(-1));
    } catch (error) {
      if (error instanceof Refused && error.problem.status === 409) return 0;
      throw error;
    }
  }

  /** @param {Start} start */
  async #begin(start) {
    const { outbox, session } = this.#pad;
    const game = await (start.after ? this.#rematch(start) : this.#create(start));
    if (!start.after || !this.#isAnotherGame(start, game)) return outbox.readdress(start, game);
    // A guest can start a game only as a rematch, which seats the players of the game before.
    const goesAfterTheirs = !session.mayInHousehold("play") && hasTheSamePlayers(start, game);
    outbox.amend(start.id, { after: goesAfterTheirs ? game.id : undefined, starts: start.players[0].id });
  }

  /**
   * Others may have played a rematch of their own meanwhile. It is another game
   * if it has other rules, or if most of the turns that both games have differ.
   * @param {Start} start
   * @param {Game} theirs
   */
  #isAnotherGame({ id, rules }, theirs) {
    const ours = this.#pad.gameAt(id)?.waiting.map(({ turn }) => turn) ?? [];
    if (theirs.client_id === id || ours.length === 0) return false;
    const late = ours.filter((turn) => timing(theirs, turn) === "late");
    const differing = late.filter(({ player, box, points }) => seatOf(theirs, player)?.boxes[box] !== points);
    const isOver = theirs.status !== "in_progress";
    return theirs.rules !== rules || differing.length > (isOver ? 0 : Math.max(1, late.length / 2));
  }

  /**
   * @param {Start} start
   * @param {"id" | "name"} by
   * @returns {Promise<Game>}
   */
  async #create(start, by = "id") {
    const { id, key, players, rules, joker, turn_order, tag, at } = start;
    const body = {
      client_id: id,
      players: players.map((player) => player[by]),
      rules,
      joker,
      turn_order,
      tag,
      started_at: at,
    };
    try {
      return (await this.#pad.games.request("POST", "games", { body, key })).game;
    } catch (error) {
      const playerWasDeleted = by === "id" && error instanceof Refused && error.problem.code === "unknown_player";
      if (playerWasDeleted) return this.#create(start, "name");
      throw error;
    }
  }

  /** @param {Start} start */
  async #rematch({ id, after, key, at, starts, rules, joker, turn_order }) {
    const body = { client_id: id, started_at: at, starts, rules, joker, turn_order };
    return (await this.#pad.games.request("POST", `games/${after}/rematch`, { body, key })).game;
  }
}
