// The game as the table sees it: what the server has, and after it the turns that are still on their way.

import { h } from "../dom.js";
import { boxLabel } from "../format.js";
import { discard, letters, sendAgain } from "../outbox.js";
import { button } from "../widgets.js";

/** @typedef {import("../outbox.js").Letter} Letter */
/** @typedef {{seat: Seat, open: string[], round: number, exact: boolean}} Position */

/**
 * @param {Rules} rules
 * @param {string[]} open
 */
function roundWith(rules, open) {
  return rules.boxes.length - open.length + 1;
}

/**
 * Leaves out a turn that the game already shows, whose reply was lost.
 * @param {Game} game
 * @param {Rules} rules
 */
export function waitingIn(game, rules) {
  return letters().filter(({ game: id, turn, refusal, legalBoxes, withdrawn }) => {
    const seat = game.players.find((player) => player.id === turn.player);
    return id === game.id && !withdrawn && (!refusal || legalBoxes) && seat && turn.round >= roundWith(rules, seat.open_boxes);
  });
}

/**
 * Lists those who still have a turn to take, the next first. A position is exact if none of its turns is waiting.
 * @param {Game} game
 * @param {Rules} rules
 * @returns {Position[]}
 */
export function positions(game, rules) {
  if (game.status !== "in_progress") return [];
  const waiting = waitingIn(game, rules);
  return game.players
    .map((seat) => {
      const own = waiting.filter(({ turn }) => turn.player === seat.id);
      const open = seat.open_boxes.filter((box) => !own.some(({ turn, refusal }) => turn.box === box && !refusal));
      return { seat, open, round: roundWith(rules, seat.open_boxes) + own.length, exact: own.length === 0 };
    })
    .filter(({ seat, round }) => !seat.left && round <= rules.boxes.length)
    .sort((a, b) => a.round - b.round);
}

/**
 * @param {Game} game
 * @param {Rules} rules
 */
export function outboxNotices(game, rules) {
  const own = letters().filter((letter) => letter.game === game.id);
  const heldUp = own.some((letter) => letter.legalBoxes);
  return own.map((letter) => {
    const { id, turn, delayed, withdrawn, refusal, legalBoxes } = letter;
    const name = game.players.find((seat) => seat.id === turn.player)?.name ?? "A player";
    const what = `${name}'s ${turn.dice.join(" ")} in ${boxLabel(rules, turn.box)}`;
    if (!refusal) return (delayed || heldUp) && h("p", { class: "notice waiting" }, `Waiting to be ${withdrawn ? "undone" : "sent"}: ${what}.`);
    const choices = legalBoxes?.map((box) => button(`Put in ${boxLabel(rules, box)}`, () => sendAgain(letter, box)));
    return h("div", { class: "notice refused stack" },
      h("p", {}, h("strong", {}, `Not ${withdrawn ? "undone" : "scored"}: ${what}. `), refusal),
      h("div", { class: "row wrap" }, choices ?? button("Send again", () => sendAgain(letter, turn.box)), button("Discard", () => discard(id))));
  });
}
