// Reading a game's seats and turns.

import { boxName } from "./boxes.js";

/**
 * Is equal for names that the server takes for one.
 * @param {string} name
 */
export function nameKey(name) {
  const visible = name
    .replace(/[\u00ad\u200b\u200e\u200f\u2060\ufeff]/g, "")
    .replaceAll("\u00a0", " ")
    .trim();
  return visible.toLowerCase().replaceAll("ß", "ss").replaceAll("ς", "σ").normalize("NFC");
}

/**
 * Finds somebody as the server would: by the very name, or else whatever its apostrophes and spaces.
 * @template {{name: string}} Somebody
 * @param {Somebody[]} people
 * @param {string} name
 */
export function findByName(people, name) {
  const spelling = (/** @type {string} */ text) =>
    nameKey(text)
      .replace(/[’‘‚`´ʼ′]/g, "'")
      .replace(/\s+/g, " ");
  const by = (/** @type {typeof nameKey} */ key) => people.find((other) => key(other.name) === key(name));
  return by(nameKey) ?? by(spelling);
}

/**
 * Reads one name, or several between commas. A player who has a comma in theirs is still one.
 * @param {string} typed
 * @param {{name: string}[]} known
 */
export function namesIn(typed, known) {
  const parts = findByName(known, typed) ? [typed] : typed.split(/[,;]/);
  return parts.map(asOneLine).filter((name) => /[^\s\p{Cf}]/u.test(name));
}

/** @param {string} typed */
export function asOneLine(typed) {
  return typed.replace(/[\p{Cc}\p{Zl}\p{Zp}]/gu, " ").trim();
}

/**
 * @param {Game} game
 * @param {string | null | undefined} player An id, or the name of someone who had none yet.
 */
export function seatOf({ players }, player) {
  return players.find((seat) => seat.id === player) ?? players.find((seat) => seat.name === player);
}

/**
 * The round that a seat's next turn belongs to.
 * @param {Seat} seat
 */
export function roundOf(seat) {
  return Object.keys(seat.boxes).length - seat.open_boxes.length + 1;
}

/** @param {Seat[]} seats */
export function withoutLeavers(seats) {
  return seats.filter((seat) => !seat.left);
}

/** @param {Seat} seat */
export function isPlaying(seat) {
  return !seat.left && seat.open_boxes.length > 0;
}

/**
 * Reports whether a game was scored turn by turn, and not copied from paper.
 * @param {Game} game
 */
export function hasTurns(game) {
  return game.players[0].entry === "dice";
}

/** @param {{name: string}[]} people */
export function names(people) {
  return people.map((person) => person.name);
}

/**
 * Returns what was entered for a turn, and not what it earned.
 * @param {Move} move
 * @returns {Move}
 */
export function entered({ box, dice = [], points = 0, scratch = false }) {
  return dice.length > 0 ? { box, dice, scratch } : { box, points: scratch ? 0 : points, scratch };
}

/**
 * The values that a message about a turn takes.
 * @param {Game | undefined} game
 * @param {Rules | undefined} rules
 * @param {Played} turn
 */
export function aboutTurn(game, rules, { player, box, points, dice, scratch }) {
  const name = (game && seatOf(game, player)?.name) ?? "?";
  return { name, box: boxName(rules, box), points: scratch ? 0 : (points ?? dice?.join(" ") ?? 0) };
}
