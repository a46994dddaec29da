// What a roll pays in a box, from the rule set's definition.

import { say } from "./words.js";

export const faces = [1, 2, 3, 4, 5, 6];

/** @param {number[]} numbers */
export function sum(numbers) {
  return numbers.reduce((total, number) => total + number, 0);
}

/**
 * @param {Rules} rules
 * @param {string} id
 */
export function boxOf(rules, id) {
  return /** @type {Box} */ (rules.boxes.find((box) => box.id === id));
}

/**
 * Lists the rows of a card, each with its box in every column.
 * @param {Rules} rules
 */
export function rowsOf(rules) {
  const height = rules.boxes.length / rules.columns.length;
  return rules.boxes
    .slice(0, height)
    .map((_, row) => rules.columns.map((_, column) => rules.boxes[column * height + row]));
}

/**
 * Returns the face that an upper box counts, or else the definition of the lower one.
 * @param {Rules} rules
 * @param {Box} box
 * @returns {{face: number, lower?: undefined} | {face: 0, lower: Schemas["LowerBox"]}}
 */
export function kindOf(rules, box) {
  const row = rules.boxes.indexOf(box) % (rules.boxes.length / rules.columns.length);
  return row < faces.length ? { face: row + 1 } : { face: 0, lower: rules.lower[row - faces.length] };
}

/**
 * @param {Rules} rules
 * @param {Schemas["LowerBox"]} lower
 */
export function needsAllAlike(rules, { needs }) {
  return needs.groups.length === 1 && needs.groups[0] === rules.dice;
}

/**
 * Returns each column's Yahtzee box, or none.
 * @param {Rules} rules
 */
export function yahtzeeBoxes(rules) {
  const row = rules.lower.findIndex((lower) => needsAllAlike(rules, lower));
  return row < 0 ? [] : rowsOf(rules)[faces.length + row];
}

/**
 * What the table calls all dice alike: Kniffel, say.
 * @param {Rules} rules
 */
export function yahtzeeName(rules) {
  return yahtzeeBoxes(rules)[0]?.label ?? "";
}

/**
 * @param {Rules | undefined} rules
 * @param {string} id
 */
export function boxName(rules, id) {
  const box = rules?.boxes.find((other) => other.id === id);
  if (!rules || !box) return id;
  return rules.columns.length > 1 ? say("box.in_column", { box: box.label, column: box.column }) : box.label;
}

/**
 * What an ordinary roll writes in a box.
 * @param {Rules} rules
 * @param {Box} box
 * @param {number[]} dice
 */
export function pays(rules, box, dice) {
  const { face, lower } = kindOf(rules, box);
  if (!lower) return sum(dice.filter((die) => die === face));
  const matching = highestMatch(lower.needs, dice);
  if (matching === 0 || lower.pays === "matching_dice") return matching;
  return lower.points ?? sum(dice);
}

/**
 * The sum of the highest dice that meet a need, or 0 if none do.
 * @param {Schemas["Needs"]} needs
 * @param {number[]} dice
 */
function highestMatch({ groups, same_face: sameFace, run, run_from: runFrom }, dice) {
  const counts = [0, ...faces.map((face) => dice.filter((die) => die === face).length)];
  if (groups.length > 0) return highestGroups(groups, sameFace, counts);
  if (!run) return sum(dice);
  const runs = (runFrom ? [runFrom] : faces).map((first) => Array.from({ length: run }, (_, step) => first + step));
  return Math.max(0, ...runs.filter((wanted) => wanted.every((face) => counts[face] > 0)).map(sum));
}

/**
 * @param {number[]} sizes
 * @param {boolean} sameFace
 * @param {number[]} counts By face.
 * @returns {number}
 */
function highestGroups([size, ...others], sameFace, counts) {
  return Math.max(
    0,
    ...faces
      .filter((face) => counts[face] >= size)
      .map((face) => {
        if (others.length === 0) return face * size;
        const left = counts.map((count, other) => (other !== face ? count : sameFace ? count - size : 0));
        const rest = highestGroups(others, sameFace, left);
        return rest && face * size + rest;
      }),
  );
}

/**
 * Returns the roll that points give away, if only all dice alike can write them in that box.
 * @param {Rules} rules
 * @param {Box} box
 * @param {number} points
 * @returns {number[]}
 */
export function impliedRoll(rules, box, points) {
  const gives = (/** @type {number[]} */ dice) => pays(rules, box, dice) === points;
  const alike = faces.map((face) => Array(rules.dice).fill(face)).find(gives);
  return points > 0 && alike && distinctRolls(rules.dice).filter(gives).length === 1 ? alike : [];
}

/**
 * @param {number} dice
 * @returns {number[][]}
 */
function distinctRolls(dice, lowest = 1) {
  if (dice === 0) return [[]];
  return faces.slice(lowest - 1).flatMap((face) => distinctRolls(dice - 1, face).map((rest) => [face, ...rest]));
}
