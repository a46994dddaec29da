// The game as the table sees it: what the server has, and after it whatever is still in the outbox.

import { boxOf } from "./boxes.js";
import { blankCard, cardOf, columnsOf, openBoxes, play, totalsOf, withBox } from "./scorer.js";
import { isPlaying, roundOf, seatOf, withoutLeavers } from "./seats.js";

/** @typedef {import("./outbox.js").Letter} Letter */

/**
 * @typedef {object} Projection
 * @property {Game} game
 * @property {Game} base The game without the waiting turns.
 * @property {{letter: Letter, turn: Turn}[]} waiting Those that it shows, in order.
 */

/**
 * Returns the game that the server will make of a start.
 * @param {import("./outbox.js").Start} start
 * @param {Rules} rules
 * @param {Player[]} known
 * @returns {Game}
 */
export function gameFrom({ id, players, joker, turn_order, at, day, tag = "" }, rules, known) {
  let newcomers = known.length;
  const card = figuresOf(blankCard(rules, joker));
  return settled({
    id,
    rules: rules.id,
    joker,
    turn_order,
    version: 0,
    name: null,
    note: null,
    tag: tag || null,
    client_id: null,
    next_game: null,
    played_on: day,
    started_at: at,
    created_at: at,
    updated_at: at,
    finished_at: null,
    status: "in_progress",
    round: null,
    next_player: null,
    winners: [],
    last_turn: null,
    turns: null,
    players: players.map((player, place) => ({
      ...player,
      colour: player.colour ?? known.find((other) => other.id === player.id)?.colour ?? newcomers++,
      seat: place + 1,
      rank: 1,
      left: false,
      entry: "dice",
      ...card,
    })),
  });
}

/**
 * A turn that the game already has is left out, and so is one that lacks the turn before it.
 * @param {Game} known
 * @param {Rules} rules
 * @param {Letter[]} letters
 * @returns {Projection}
 */
export function project(known, rules, letters) {
  const standing = known.status === "deleted" ? [] : letters.filter((letter) => !letter.refusal);
  const base = standing.reduce((game, { undo }) => (undo ? without(game, rules, undo) : game), known);
  /** @type {Projection} */
  const projection = { game: base, base, waiting: [] };
  // By round, since a turn that fills a gap is entered after those that wait for it.
  for (const letter of standing.filter(({ withdrawn }) => !withdrawn).sort((a, b) => a.turn.round - b.turn.round)) {
    const game = played(projection.game, rules, letter.turn);
    if (!game?.last_turn) continue;
    projection.game = game;
    projection.waiting.push({ letter, turn: game.last_turn });
  }
  return projection;
}

/**
 * @param {Game} game
 * @param {Rules} rules
 * @param {Played} move
 */
function played(game, rules, move) {
  const seat = seatOf(game, move.player);
  if (game.status !== "in_progress" || !seat || !isPlaying(seat) || roundOf(seat) !== move.round) return null;
  const verdict = play(cardOf(rules, game.joker, seat), move);
  if (!verdict.earned) return null;
  const { round, box, dice = [], scratch = false, at = game.updated_at } = move;
  const turn = { id: 0, player: seat.id, round, dice, box, scratch, ...verdict.earned, at };
  return withCard({ ...game, last_turn: turn }, seat, verdict.card);
}

/**
 * @param {Game} game
 * @param {Rules} rules
 * @param {Turn} turn
 */
function without(game, rules, turn) {
  const seat = seatOf(game, turn.player);
  if (!seat || roundOf(seat) !== turn.round + 1 || seat.boxes[turn.box] !== turn.points) return game;
  const card = withBox(cardOf(rules, game.joker, seat), boxOf(rules, turn.box), null, -turn.yahtzee_bonus);
  // Which turn came before it, only the server knows.
  return withCard({ ...game, last_turn: null }, seat, card);
}

/**
 * @param {Game} game
 * @param {Seat} changed
 * @param {Card} card
 */
function withCard(game, changed, card) {
  return settled({
    ...game,
    players: game.players.map((seat) => (seat === changed ? { ...seat, ...figuresOf(card) } : seat)),
  });
}

/** @param {Card} card */
function figuresOf(card) {
  const columns = columnsOf(card);
  const needs = columns.map((column) => column.upper_needed).filter(Boolean);
  return {
    boxes: card.boxes,
    open_boxes: openBoxes(card).map((box) => box.id),
    upper_needed: needs.length > 0 ? Math.min(...needs) : 0,
    totals: totalsOf(card),
    columns,
  };
}

/**
 * Works out what follows from the cards.
 * @param {Game} game
 * @returns {Game}
 */
function settled(game) {
  const staying = withoutLeavers(game.players);
  const rankOf = (/** @type {Seat} */ seat) =>
    1 + staying.filter((other) => other.totals.total > seat.totals.total).length;
  const players = game.players.map((seat) => ({ ...seat, rank: seat.left ? null : rankOf(seat) }));
  if (game.status === "abandoned") return { ...game, players };
  const [next] = players.filter(isPlaying).sort((a, b) => roundOf(a) - roundOf(b));
  return {
    ...game,
    players,
    status: next ? "in_progress" : "finished",
    next_player: next?.id ?? null,
    round: next ? roundOf(next) : null,
    winners: next ? [] : players.filter((seat) => seat.rank === 1).map((seat) => seat.id),
    finished_at: next ? null : (game.last_turn?.at ?? null),
  };
}
