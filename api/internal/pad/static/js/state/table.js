// One game at this device: whose turn is being entered, and what other devices do meanwhile.

import { boxName } from "./boxes.js";
import { Correction } from "./correction.js";
import { Entry } from "./entry.js";
import { nullIfRefused, Trouble } from "./errors.js";
import { currentGame } from "./evening.js";
import { cardOf, play } from "./scorer.js";
import { entered, hasTurns, isPlaying, roundOf, seatOf, withoutLeavers } from "./seats.js";
import { Undo } from "./undo.js";
import { say } from "./words.js";

/** @typedef {NonNullable<ReturnType<Pad["gameAt"]>>} View */

/** A game that is over is closed to all but owners this long after its last change. */
const openFor = 24 * 60 * 60 * 1000;

export class Table {
  /** @type {(message: Message) => void} Tells the player of something that they did not do themselves. */
  onNews = () => {};
  /** @type {() => void} Another device has made it somebody else's turn here. */
  onShift = () => {};
  /** @type {(id: string) => void} The table has gone on to another game. */
  onRematch = () => {};

  #pad;
  #view;
  /** The turn that is being entered. If it is held, it stays that player's, whoever is next. */
  #turn = { player: "", round: 0, held: false };
  /** @type {string | null | undefined} The rematch, since the server was first heard on it. */
  #rematch;

  /**
   * Opens a game as it was last known, if it was, and follows it until the signal.
   * @param {Pad} pad
   * @param {string} wanted
   * @param {AbortSignal} signal
   */
  static async open(pad, wanted, signal) {
    const id = pad.outbox.addressOf(wanted);
    if (!pad.gameAt(id)) await pad.household.learnRules((await pad.games.load(id)).rules);
    const view = pad.gameAt(id);
    if (!view) throw new Trouble(say("game.gone"));
    const table = new Table(pad, view);
    pad.changes.watch(() => table.#notice(), signal);
    const isStale = () => table.isSent && !pad.games.fresh(table.game.id);
    pad.rereads.watch(() => isStale() && pad.games.load(table.game.id).catch(nullIfRefused), signal);
    return table;
  }

  /**
   * @param {Pad} pad
   * @param {View} view
   */
  constructor(pad, view) {
    this.#pad = pad;
    this.#view = view;
    this.undo = new Undo(pad, this);
    this.entry = new Entry(view.rules, {
      judge: (move) => play(this.#cardOfSeat(), move),
      play: (move) => this.#play(move),
      changed: () => {
        this.#settle();
        pad.session.keepDraft("roll", { turn: this.#turnName, dice: this.entry.dice });
      },
    });
    const { turn, dice } = pad.session.draft("roll", { turn: "", dice: /** @type {number[]} */ ([]) });
    this.#notice();
    if (turn === this.#turnName) this.entry.hold(dice);
  }

  /** The id of a game that was begun here changes once it is sent, and so may that of a player. */
  get #turnName() {
    return `${this.game.started_at.slice(0, "2006-01-02T15:04".length)} ${this.seat?.name} ${this.#turn.round}`;
  }

  get game() {
    return this.#view.game;
  }

  get rules() {
    return this.#view.rules;
  }

  /** The turns on the card that the server does not have. */
  get waiting() {
    return this.#view.waiting.map(({ turn }) => turn);
  }

  /** The server has this game. */
  get isSent() {
    return this.game.version > 0;
  }

  /** The player whose turn is being entered. */
  get seat() {
    return this.#playing(this.#turn.player);
  }

  get card() {
    return this.seat && this.#cardOfSeat();
  }

  /** Whether the pad can tell whose turn it is. Others may have scored while this device, or theirs, has no network. */
  get keepsOrder() {
    return this.game.turn_order === "seats" && !this.#pad.offline && !this.#isAhead(this.#chosen);
  }

  /** The player at this device has a turn that waits for somebody else's. */
  get isAhead() {
    return this.#isAhead(this.seat);
  }

  /** The player whom this device stays with, where there is no order to follow. */
  get stayingWith() {
    return this.#playing(this.owner) ?? (this.keepsOrder ? undefined : this.#chosen);
  }

  /** The player whose own phone this is, in this game and the next ones, or "" if it is the table's. */
  get owner() {
    return seatOf(this.game, this.#pad.device.get("owner", ""))?.id ?? "";
  }

  set owner(player) {
    this.#pad.device.set("owner", player || null);
    this.#turn.held = false;
    this.#settle();
  }

  get #chosen() {
    const own = this.#playing(this.owner);
    if (own) return own;
    const { game, player } = this.#pad.tab.get("staying", { game: "", player: "" });
    return this.#pad.outbox.addressOf(game) === this.game.id ? this.#playing(player) : undefined;
  }

  /**
   * Reports whether a player's turns wait for one that this device has not seen.
   * @param {Seat | undefined} seat
   */
  #isAhead(seat) {
    const next = this.#playing(this.game.next_player);
    if (!seat || !next || !this.waiting.some(({ player }) => player === seat.id)) return false;
    return roundOf(seat) - roundOf(next) > (seat.seat < next.seat ? 1 : 0);
  }

  /**
   * Gives the turn that is being entered, dice and all, to a player. Choosing them again lets the pad go round.
   * @param {Seat} seat
   */
  choose(seat) {
    const again = seat === this.seat && (seat === this.stayingWith || this.keepsOrder);
    if (!this.keepsOrder) this.#pad.tab.set("staying", again ? null : { game: this.game.id, player: seat.id });
    this.#turn = { player: seat.id, round: roundOf(seat), held: !again };
    this.#settle();
  }

  get mayChange() {
    return this.#pad.session.may("play") && this.game.status !== "deleted" && !this.isClosed;
  }

  get mayInvite() {
    const isOpen = this.isSent && hasTurns(this.game) && this.game.status !== "deleted";
    return isOpen && this.#pad.session.mayInHousehold("play");
  }

  /** Only an owner may change the game, and this is none. The server also knows of games that closed sooner. */
  get isClosed() {
    const { status, updated_at: updated } = this.#view.base;
    const age = this.#pad.now().getTime() - Date.parse(updated);
    return status !== "in_progress" && age >= openFor && !this.#pad.session.may("owner");
  }

  /**
   * @param {Seat} seat
   * @param {Box} box
   */
  correct(seat, box) {
    return Correction.open(this.#pad, this.#view, seat, box, (wayBack) => this.undo.remember(wayBack));
  }

  /**
   * Puts the dice of a refused turn back in the tray, for another box.
   * @param {import("./outbox.js").Letter} letter
   */
  enterAgain({ id, turn }) {
    this.#pad.outbox.discard(id);
    this.handTo(turn);
  }

  get mayPlayAgain() {
    const { session } = this.#pad;
    if (this.game.status === "abandoned") return session.mayInHousehold("play");
    return this.game.status === "finished" && session.may("play") && session.reachesRematches;
  }

  /**
   * Returns the rematch. If two phones ask, they get the same one.
   * @param {string} [starts] Who goes first, in place of the one who did.
   */
  playAgain(starts) {
    const { id, players, rules, joker, turn_order, tag } = this.game;
    const staying = withoutLeavers(players).map(({ id: who, name, colour }) => ({ id: who, name, colour }));
    const first = staying.findIndex((seat) => seat.id === starts);
    if (first > 0) staying.push(...staying.splice(0, first));
    const begun = this.#pad.outbox.starts.find(({ after }) => after === id);
    return (
      begun?.id ?? this.#pad.begin({ players: staying, rules, joker, turn_order, tag: tag ?? "", after: id, starts })
    );
  }

  /** @param {Move} move */
  #play(move) {
    const { seat } = this;
    const { why } = play(this.#cardOfSeat(), move);
    if (why) throw new Trouble(why);
    if (!seat) return;
    const turn = { player: seat.id, round: roundOf(seat), ...entered(move), at: this.#pad.now().toISOString() };
    this.entry.hold([], false);
    this.#pad.outbox.post(this.game, turn);
  }

  /**
   * Makes a turn the one that is being entered again, with its dice.
   * @param {Played} turn
   */
  handTo({ player, dice = [], points = 0, scratch = false }) {
    const seat = this.#playing(player);
    if (!seat) return;
    this.#turn = { player: seat.id, round: roundOf(seat), held: true };
    this.entry.hold(dice, scratch && dice.length > 0, dice.length === 0 && !scratch && points > 0 ? points : null);
  }

  #notice() {
    const { outbox, games } = this.#pad;
    const { game: before, base } = this.#view;
    this.#view = this.#pad.gameAt(outbox.addressOf(before.id)) ?? this.#view;
    this.entry.rules = this.rules;
    if (!games.isWriting) this.undo.notice(before);
    if (!games.isWriting && base.version !== this.game.version) this.#tellOfOverwriting(base);
    const { player } = this.#turn;
    this.#settle();
    const isAnotherSeat = seatOf(this.game, player) !== seatOf(this.game, this.#turn.player);
    if (base.version !== this.game.version && !games.isWriting && isAnotherSeat) this.onShift();
    // A guest has no other way off a game that the host has deleted.
    const latest = this.game.status === "deleted" && this.#pad.session.me?.game && currentGame(this.#pad);
    if (latest) this.onRematch(latest.id);
    if (latest && before.status !== "deleted") this.onNews(say("changed.deleted"));
    if (!games.fresh(this.game.id) && this.#rematch === undefined) return;
    const [earlier, rematch] = [this.#rematch, this.game.next_game];
    this.#rematch = rematch;
    if (rematch && earlier !== undefined && rematch !== earlier && !this.entry.isBegun) this.#follow(rematch);
  }

  /**
   * A phone that has slept may be several games behind.
   * @param {string} rematch
   */
  async #follow(rematch) {
    const { session, outbox, games } = this.#pad;
    if (!session.reachesRematches || outbox.startOf(rematch)) return;
    const last = (await games.loadChain(rematch).catch(() => [])).at(-1);
    if (last) this.onRematch(last.id);
  }

  /**
   * A total that falls with no word looks like a fault.
   * @param {Game} before
   */
  #tellOfOverwriting(before) {
    for (const { id, name, boxes, totals } of this.#view.base.players) {
      const old = seatOf(before, id);
      const box = Object.keys(boxes).find((other) => old?.boxes[other] != null && old.boxes[other] !== boxes[other]);
      if (!old || !box) continue;
      const change = { box: boxName(this.rules, box), before: old.totals.total, after: totals.total };
      this.onNews(say("changed.card", { name, ...change }));
    }
  }

  /** Decides whose turn is being entered. */
  #settle() {
    const { entry } = this;
    const holder = this.#playing(this.#turn.player);
    const stillOpen = holder !== undefined && roundOf(holder) <= this.#turn.round;
    if (stillOpen && (entry.isBegun || this.#turn.held)) {
      this.#turn = { ...this.#turn, player: holder.id, round: roundOf(holder) };
      return;
    }
    const [overtaken, former] = [entry.isBegun, seatOf(this.game, this.#turn.player)];
    const scored = former !== undefined && roundOf(former) > this.#turn.round;
    const seat = this.stayingWith ?? this.#playing(this.game.next_player);
    this.#turn = { player: seat?.id ?? "", round: seat ? roundOf(seat) : 0, held: false };
    if (!overtaken) return;
    entry.hold([], false);
    this.onNews(scored ? say("entry.overtaken", { name: former.name }) : say("entry.closed"));
  }

  /** @param {string | null} player */
  #playing(player) {
    const seat = seatOf(this.game, player);
    return this.game.status === "in_progress" && seat && isPlaying(seat) ? seat : undefined;
  }

  #cardOfSeat() {
    return cardOf(this.rules, this.game.joker, this.seat ?? this.game.players[0]);
  }
}
