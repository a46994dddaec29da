// Correcting a turn, be it scored or still waiting.

import { boxName } from "./boxes.js";
import { Entry } from "./entry.js";
import { Trouble } from "./errors.js";
import { checkUnchanged } from "./games.js";
import { blankCard, cardOf, replay } from "./scorer.js";
import { aboutTurn, entered, roundOf, seatOf } from "./seats.js";
import { say } from "./words.js";

/** @typedef {{seen: Turn, move: Move}} Rewrite A turn as the player saw it, and the move that it is to have. */

/**
 * @param {Move} move
 * @param {Move | undefined} other
 */
function isSameMove(move, other) {
  return other !== undefined && JSON.stringify(entered(move)) === JSON.stringify(entered(other));
}

export class Correction {
  isDone = false;
  #start;
  #turns;
  #apply;

  /**
   * @param {Pad} pad
   * @param {import("./table.js").View} view
   * @param {Seat} seat
   * @param {Box} box
   * @param {(wayBack: Rewrite[]) => void} done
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
    return new Correction(start, turns, turn, (rewrites) => rewrite(pad, game.id, rewrites).then(done), seat);
  }

  /**
   * @param {Card} start The card before the turns.
   * @param {Turn[]} turns
   * @param {Turn} turn The one of them to correct.
   * @param {(rewrites: Rewrite[]) => Promise<void>} apply
   * @param {Seat} seat
   */
  constructor(start, turns, turn, apply, seat) {
    this.#start = start;
    this.#turns = turns;
    this.#apply = apply;
    this.turn = turn;
    this.seat = seat;
    this.entry = new Entry(start.rules, { judge: (move) => this.#judge(move), play: (move) => this.#play(move) });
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

  /**
   * The whole card must come out legal.
   * @param {Move} move
   * @returns {Verdict}
   */
  #judge(move) {
    const rewrites = this.#rewrites(move);
    const verdicts = replay(
      this.#start,
      this.#turns.map((turn) => rewrites.find(({ seen }) => seen === turn)?.move ?? turn),
    );
    const [last, stoppedAt] = [verdicts[verdicts.length - 1], this.#turns[verdicts.length - 1]];
    if (last.earned || stoppedAt === this.turn) return verdicts[this.#turns.indexOf(this.turn)];
    const values = { round: stoppedAt.round, box: boxName(this.#start.rules, stoppedAt.box), why: last.why };
    return { code: "correction_conflict", why: say("correction.in_the_way", values) };
  }

  /** @param {Move} move */
  async #play(move) {
    const { why } = this.#judge(move);
    if (why) throw new Trouble(why);
    if (!isSameMove(move, this.turn)) await this.#apply(this.#rewrites(move));
    this.entry.putBoxDown();
    this.isDone = true;
  }
}

/**
 * Gives one turn, or the two of a swap, other moves, unless someone else has changed them.
 * @param {Pad} pad
 * @param {string} gameID
 * @param {Rewrite[]} rewrites
 * @returns {Promise<Rewrite[]>} what would put them back
 */
export async function rewrite(pad, gameID, rewrites) {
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
