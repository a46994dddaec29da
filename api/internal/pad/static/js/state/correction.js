// Correcting a turn, be it scored or still waiting.

import { boxName, yahtzeeName } from "./boxes.js";
import { Entry } from "./entry.js";
import { Trouble } from "./errors.js";
import { checkUnchanged } from "./games.js";
import { blankCard, cardOf, replay, totalsOf } from "./scorer.js";
import { checkAllSent, restoreRevision } from "./revisions.js";
import { aboutTurn, entered, roundOf, seatOf } from "./seats.js";
import { say } from "./words.js";

/** @typedef {{seen: Turn, move: Move}} Rewrite A turn as the player saw it, and the move that it is to have. */
/** @typedef {{total: number, change: number, warnings: Message[]}} Effect What becomes of the player's total. */

/**
 * @typedef {object} WayBack What would put a correction back.
 * @property {Turn} turn As it is now, or as it was if it was erased.
 * @property {Rewrite[]} [rewrites]
 * @property {{version: number, cards: Seat["boxes"][]}} [erasure] The game before it, and the cards after.
 */

/**
 * @param {Move} move
 * @param {Move | undefined} other
 */
function isSameMove(move, other) {
  return other !== undefined && JSON.stringify(entered(move)) === JSON.stringify(entered(other));
}

export class Correction {
  /** @type {Message | null} What it did, once it is done. */
  outcome = null;
  #pad;
  #game;
  #start;
  #turns;
  #done;

  /**
   * @param {Pad} pad
   * @param {import("./table.js").View} view
   * @param {Seat} seat
   * @param {Box} box
   * @param {(wayBack: WayBack) => void} done
   */
  static async open(pad, { game, base, rules, waiting }, seat, box, done) {
    const own = (/** @type {Turn[]} */ turns) => turns.filter(({ player }) => player === seat.id);
    const unsent = own(waiting.map(({ turn }) => turn));
    const isUnsent = unsent.some((turn) => turn.box === box.id);
    const before = seatOf(base, seat.id) ?? seat;
    const start = isUnsent ? cardOf(rules, game.joker, before) : blankCard(rules, game.joker);
    // The server may still have a turn that was undone here.
    const sent = isUnsent ? [] : own(await pad.games.turns(game.id)).filter(({ round }) => round < roundOf(before));
    const turns = [...sent, ...unsent];
    const turn = turns.find((other) => other.box === box.id);
    if (!turn) throw new Trouble(say("changed.turn_gone"));
    return new Correction(pad, { game, seat, start, turns, turn }, done);
  }

  /**
   * @param {Pad} pad
   * @param {{game: Game, seat: Seat, start: Card, turns: Turn[], turn: Turn}} subject The card before some of
   *   the seat's turns, and the one of them to correct.
   * @param {(wayBack: WayBack) => void} done
   */
  constructor(pad, { game, seat, start, turns, turn }, done) {
    this.#pad = pad;
    this.#game = game;
    this.#start = start;
    this.#turns = turns;
    this.#done = done;
    this.turn = turn;
    this.seat = seat;
    this.entry = new Entry(start.rules, {
      judge: (move) => this.#judge(move),
      effect: (move) => this.#effect(this.#movesWith(move)),
      play: (move) => this.#play(move),
    });
    this.entry.hold(turn.dice, turn.scratch && turn.dice.length > 0);
  }

  /** The card as it stood before the turn. */
  get card() {
    const verdict = replay(this.#start, this.#turns.slice(0, this.#turns.indexOf(this.turn))).at(-1);
    return verdict?.earned ? verdict.card : this.#start;
  }

  /**
   * A box that another turn holds is swapped: that turn gets this one's.
   * A turn that waits, and so has no id, cannot swap with one that the server has.
   * @param {Move} move
   * @returns {Rewrite[]}
   */
  #rewrites(move) {
    const holder = this.#turns.find(
      (other) => other !== this.turn && other.box === move.box && !other.id === !this.turn.id,
    );
    return [
      { seen: this.turn, move },
      ...(holder ? [{ seen: holder, move: { ...entered(holder), box: this.turn.box } }] : []),
    ];
  }

  /** @param {Move} move */
  #movesWith(move) {
    const rewrites = this.#rewrites(move);
    return this.#turns.map((turn) => rewrites.find(({ seen }) => seen === turn)?.move ?? turn);
  }

  /**
   * The whole card must come out legal.
   * @param {Move} move
   * @returns {Verdict}
   */
  #judge(move) {
    const verdicts = replay(this.#start, this.#movesWith(move));
    const [last, stoppedAt] = [verdicts[verdicts.length - 1], this.#turns[verdicts.length - 1]];
    if (last.earned || stoppedAt === this.turn) return verdicts[this.#turns.indexOf(this.turn)];
    const values = { round: stoppedAt.round, box: boxName(this.#start.rules, stoppedAt.box), why: last.why };
    return { code: "correction_conflict", why: say("correction.in_the_way", values) };
  }

  /**
   * Returns null unless the moves make a legal card.
   * @param {Move[]} moves
   * @returns {Effect | null}
   */
  #effect(moves) {
    const [was, verdicts] = [replay(this.#start, this.#turns), replay(this.#start, moves)];
    if (verdicts.some(({ why }) => why)) return null;
    const totalsAfter = (/** @type {Verdict[]} */ all) => {
      const last = all.at(-1);
      return totalsOf(last?.earned ? last.card : this.#start);
    };
    const [before, after] = [totalsAfter(was), totalsAfter(verdicts)];
    const change = after.total - before.total;
    const warnings = moves.flatMap((move, place) => {
      const [old, now] = [was[this.#turns.findIndex((turn) => turn === move)]?.earned, verdicts[place].earned];
      if (!old || !now || (old.joker === now.joker && old.points === now.points)) return [];
      const values = { box: boxName(this.#start.rules, move.box), points: now.points };
      return say(old.joker === now.joker ? "effect.points" : now.joker ? "effect.joker" : "effect.no_joker", values);
    });
    if (before.upper_bonus !== after.upper_bonus)
      warnings.push(say("effect.upper_bonus", { before: before.upper_bonus, after: after.upper_bonus }));
    const yahtzee = yahtzeeName(this.#start.rules) ?? "";
    if (before.yahtzee_bonus !== after.yahtzee_bonus)
      warnings.push(say("effect.extra_bonus", { yahtzee, before: before.yahtzee_bonus, after: after.yahtzee_bonus }));
    if (this.#game.status === "finished" && !this.seat.left) {
      if (moves.length < this.#turns.length) warnings.push(say("effect.reopens"));
      else if (`${this.#leaders(0)}` !== `${this.#leaders(change)}`)
        warnings.push(say("effect.winner", { names: this.#leaders(change) }));
    }
    return { total: this.seat.totals.total + change, change, warnings };
  }

  /** @param {number} change Of this seat's total. */
  #leaders(change) {
    const total = (/** @type {Seat} */ seat) => seat.totals.total + (seat.id === this.seat.id ? change : 0);
    const staying = this.#game.players.filter(({ left }) => !left);
    const highest = Math.max(...staying.map(total));
    return staying.filter((seat) => total(seat) === highest).map(({ name }) => name);
  }

  /** @param {Move} move */
  async #play(move) {
    const { why } = this.#judge(move);
    if (why) throw new Trouble(why);
    const effect = this.entry.effectOf(move);
    if (!isSameMove(move, this.turn)) {
      const rewrites = await rewrite(this.#pad, this.#game.id, this.#rewrites(move));
      this.#done({ turn: rewrites[0].seen, rewrites });
    }
    this.#finish(effect);
  }

  /** It is null if a later turn is in the way, which erase then names. */
  get effectOfErasing() {
    return this.#effect(this.#turns.filter((turn) => turn !== this.turn));
  }

  /** Opens the turn's box again. */
  async erase() {
    const [pad, turn, effect] = [this.#pad, this.turn, this.effectOfErasing];
    const id = pad.outbox.addressOf(this.#game.id);
    if (!turn.id && turn === this.#turns.at(-1)) {
      pad.outbox.takeBack(pad.gameAt(id)?.game ?? this.#game, turn);
      return this.#finish(effect);
    }
    checkAllSent(pad, id);
    let version = 0;
    const game = await pad.games.change(id, async (before) => {
      const now = (await pad.games.turns(id)).find(
        ({ player, round }) => player === seatOf(before, turn.player)?.id && round === turn.round,
      );
      if (!now) throw new Trouble(say("changed.turn_gone"));
      checkUnchanged(entered(turn), entered(now), say("changed.turn", aboutTurn(before, this.#start.rules, now)));
      version = before.version;
      return { method: "DELETE", path: `games/${id}/turns/${now.id}?earlier=true` };
    });
    this.#done({ turn, erasure: { version, cards: cardsOf(game) } });
    this.#finish(effect);
  }

  /** @param {Effect | null} effect */
  #finish(effect) {
    const { name, totals } = this.seat;
    this.entry.putBoxDown();
    this.outcome = say("correction.done", { name, before: totals.total, after: effect?.total ?? totals.total });
  }
}

/** @param {Game} game */
function cardsOf({ players }) {
  return players.map(({ boxes }) => boxes);
}

/**
 * Puts a correction back, unless someone else has changed what it is about.
 * @param {Pad} pad
 * @param {string} gameID
 * @param {WayBack} wayBack
 */
export async function goBack(pad, gameID, { rewrites = [], erasure }) {
  if (!erasure) return void (await rewrite(pad, gameID, rewrites));
  await restoreRevision(pad, gameID, erasure.version, (game) =>
    checkUnchanged(erasure.cards, cardsOf(game), say("undo.just_changed")),
  );
}

/**
 * Gives one turn, or the two of a swap, other moves, unless someone else has changed them.
 * @param {Pad} pad
 * @param {string} gameID
 * @param {Rewrite[]} rewrites
 * @returns {Promise<Rewrite[]>} what would put them back
 */
async function rewrite(pad, gameID, rewrites) {
  const id = pad.outbox.addressOf(gameID);
  const view = pad.gameAt(id);
  if (!view) throw new Trouble(say("game.gone"));
  const player = seatOf(view.game, rewrites[0].seen.player)?.id;
  const among = (/** @type {Turn[]} */ turns, /** @type {Turn} */ seen) =>
    turns.find((turn) => turn.player === player && turn.round === seen.round);
  const check = (/** @type {Turn[]} */ turns) =>
    rewrites.map(({ seen }) => {
      const now = among(turns, seen);
      if (!now) throw new Trouble(say("changed.turn_gone"));
      checkUnchanged(entered(seen), entered(now), say("changed.turn", aboutTurn(view.game, view.rules, now)));
      return now;
    });
  const unsent = () => pad.gameAt(id)?.waiting.map(({ turn }) => turn) ?? [];

  if (rewrites.every(({ seen }) => among(unsent(), seen))) {
    const letters = check(unsent()).map((turn) => pad.outbox.waitingFor(id, turn));
    pad.outbox.rewrite(letters.flatMap((letter, place) => (letter ? { letter, ...rewrites[place] } : [])));
  } else {
    await pad.games.change(id, async () => {
      const turns = await pad.games.turns(id);
      if (rewrites.every(({ seen, move }) => isSameMove(move, among(turns, seen)))) return null;
      const [{ id: turnID }] = check(turns);
      const body = { ...entered(rewrites[0].move), swap: rewrites.length > 1 };
      return { method: "PATCH", path: `games/${id}/turns/${turnID}`, body };
    });
  }
  const written = (/** @type {Rewrite} */ { seen, move }) => {
    const points = pad.gameAt(id)?.game.players.find((seat) => seat.id === player)?.boxes[move.box] ?? 0;
    return { ...seen, dice: [], ...entered(move), points };
  };
  return rewrites.map((change) => ({ seen: written(change), move: entered(change.seen) }));
}
