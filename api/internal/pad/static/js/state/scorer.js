// Scoring a card as the server does, so that points show at once and with no network. The server's word is final.

import { boxName, boxOf, impliedRoll, kindOf, pays, sum, yahtzeeBoxes } from "./boxes.js";
import { say } from "./words.js";

/** The settings under which an extra Yahtzee may pay a box's joker_points, and follows a 0 in the Yahtzee box too. */
const givingJokerValues = ["forced", "free"];

/**
 * @param {Rules} rules
 * @param {string} joker
 * @returns {Card}
 */
export function blankCard(rules, joker) {
  const boxes = Object.fromEntries(rules.boxes.map((box) => [box.id, null]));
  return { rules, joker, boxes, bonuses: rules.columns.map(() => 0) };
}

/**
 * @param {Rules} rules
 * @param {string} joker
 * @param {Seat} seat
 * @returns {Card}
 */
export function cardOf(rules, joker, seat) {
  return { rules, joker, boxes: seat.boxes, bonuses: seat.columns.map((column) => column.totals.yahtzee_bonus ?? 0) };
}

/** @param {Card} card */
export function openBoxes({ rules, boxes }) {
  return rules.boxes.filter((box) => boxes[box.id] === null);
}

/** @param {Card} card */
export function columnsOf({ rules, boxes, bonuses }) {
  return rules.columns.map((multiplier, place) => {
    const [upper, lower] = ["upper", "lower"].map((section) =>
      sum(
        rules.boxes
          .filter((box) => box.column === place + 1 && box.section === section)
          .map((box) => boxes[box.id] ?? 0),
      ),
    );
    const parts = {
      upper: multiplier * upper,
      upper_bonus: upper >= rules.upper_threshold ? multiplier * rules.upper_bonus : 0,
      lower: multiplier * lower,
      yahtzee_bonus: bonuses[place],
    };
    const totals = { ...parts, total: sum(Object.values(parts)) };
    return { multiplier, upper_needed: Math.max(0, rules.upper_threshold - upper), totals };
  });
}

/** @param {Card} card */
export function totalsOf(card) {
  const columns = columnsOf(card);
  const all = (/** @type {keyof Seat["totals"]} */ part) => sum(columns.map(({ totals }) => totals[part]));
  return {
    upper: all("upper"),
    upper_bonus: all("upper_bonus"),
    lower: all("lower"),
    yahtzee_bonus: all("yahtzee_bonus"),
    total: all("total"),
  };
}

/**
 * Says how the upper bonus stands: the least that a column needs, of those that can still get it.
 * @param {Card} card
 */
export function bonusOutlook(card) {
  const open = openBoxes(card).filter((box) => box.section === "upper");
  const needs = columnsOf(card).map((column) => column.upper_needed);
  const within = needs.filter(
    (needed, place) =>
      needed > 0 && needed <= sum(open.filter((box) => box.column === place + 1).map((box) => Math.max(...box.values))),
  );
  if (within.length > 0) return say("bonus.needed", { points: Math.min(...within) });
  return needs.includes(0) ? say("bonus.won") : say("bonus.lost");
}

/**
 * Reports whether all dice alike would now be an extra Yahtzee.
 * @param {Card} card
 */
export function takesExtraYahtzee(card) {
  if (card.joker === "none") return false;
  return givingJokerValues.includes(card.joker)
    ? yahtzeeBoxes(card.rules).every((box) => card.boxes[box.id] !== null)
    : earnsYahtzeeBonus(card);
}

/** @param {Card} card */
function earnsYahtzeeBonus({ rules, boxes }) {
  return yahtzeeBoxes(rules).every((box) => boxes[box.id]);
}

/**
 * @param {Card} card
 * @param {Move} move
 * @returns {Verdict}
 */
export function play(card, move) {
  const { rules } = card;
  const box = boxOf(rules, move.box);
  const given = move.dice ?? [];
  const dice = given.length > 0 || move.scratch ? given : impliedRoll(rules, box, move.points ?? 0);
  const jokerFace = dice.length > 0 && dice.every((die) => die === dice[0]) && takesExtraYahtzee(card) ? dice[0] : 0;
  const refusal = objection(card, box, jokerFace);
  if (refusal) return refusal;

  if (move.scratch) return write(card, box, 0, jokerFace > 0);
  const points = jokerFace ? jokerPays(card, box, dice) : dice.length > 0 ? pays(rules, box, dice) : move.points;
  const possible = given.length > 0 || (points === move.points && box.values.includes(points ?? NaN));
  if (points !== undefined && possible) return write(card, box, points, jokerFace > 0);
  return {
    code: "invalid_points",
    why: say("refusal.points", { points: move.points ?? 0, box: boxName(rules, box.id) }),
  };
}

/**
 * Plays moves in order, up to the first that is refused.
 * @param {Card} card
 * @param {Move[]} moves
 * @returns {Verdict[]}
 */
export function replay(card, moves) {
  const verdicts = [];
  for (const move of moves) {
    const verdict = play(card, move);
    verdicts.push(verdict);
    if (!verdict.earned) break;
    card = verdict.card;
  }
  return verdicts;
}

/**
 * @param {Card} card
 * @param {Box} box
 * @param {number} jokerFace 0 for an ordinary roll.
 * @returns {Verdict | null}
 */
function objection(card, box, jokerFace) {
  const { rules } = card;
  const open = openBoxes(card);
  if (!open.includes(box)) return { code: "box_filled", why: say("refusal.filled", { box: boxName(rules, box.id) }) };
  const first = open.find((other) => other.column === box.column) ?? box;
  if (rules.order === "top_down" && first !== box) {
    return { code: "box_out_of_order", why: say("refusal.order", { box: boxName(rules, first.id) }) };
  }
  if (!jokerFace || card.joker !== "forced") return null;
  const code = "joker_box_required";
  const own = ownBoxes(card, jokerFace);
  if (own.length > 0)
    return own.includes(box) ? null : { code, why: say("refusal.joker_upper", { box: own[0].label }) };
  const lowerFirst = box.section === "upper" && open.some((other) => other.section === "lower");
  return lowerFirst ? { code, why: say("refusal.joker_lower") } : null;
}

/**
 * Returns the open upper boxes of a face.
 * @param {Card} card
 * @param {number} face
 */
function ownBoxes(card, face) {
  return openBoxes(card).filter((box) => kindOf(card.rules, box).face === face);
}

/**
 * @param {Card} card
 * @param {Box} box
 * @param {number[]} dice
 */
function jokerPays(card, box, dice) {
  if (card.joker === "best_value") return Math.max(...box.values);
  const jokerValues = givingJokerValues.includes(card.joker) && ownBoxes(card, dice[0]).length === 0;
  return (jokerValues ? kindOf(card.rules, box).lower?.joker_points : null) ?? pays(card.rules, box, dice);
}

/**
 * @param {Card} before
 * @param {Box} box
 * @param {number} points
 * @param {boolean} joker
 * @returns {Verdict}
 */
function write(before, box, points, joker) {
  const { rules } = before;
  const bonus = joker && earnsYahtzeeBonus(before) ? rules.columns[box.column - 1] * rules.yahtzee_bonus : 0;
  const card = withBox(before, box, points, bonus);
  const totals = totalsOf(card);
  const upperBonus = totals.upper_bonus - totalsOf(before).upper_bonus;
  return { card, earned: { points, joker, upper_bonus: upperBonus, yahtzee_bonus: bonus, total: totals.total } };
}

/**
 * @param {Card} card
 * @param {Box} box
 * @param {number | null} points
 * @param {number} bonus To add to the box's column.
 * @returns {Card}
 */
export function withBox(card, box, points, bonus) {
  const bonuses = card.bonuses.map((earlier, place) => (place === box.column - 1 ? earlier + bonus : earlier));
  return { ...card, boxes: { ...card.boxes, [box.id]: points }, bonuses };
}
