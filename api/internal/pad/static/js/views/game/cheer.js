// Confetti for a Yahtzee and for a win.

import { yahtzeeBoxes, yahtzeeName } from "../../state/boxes.js";
import { roundOf } from "../../state/seats.js";
import { colourOf } from "../colours.js";
import { h } from "../dom.js";

const scraps = 40;
/** Steps of this size spread any number of things evenly over a range. */
const goldenRatio = 0.618;

/** Returns a view that cheers what happens while it is on show, and nothing that had happened before. */
export function cheering() {
  let before = { turns: NaN, status: "" };
  /** @type {Child} */
  let cheer = null;
  let count = 0;
  return (/** @type {Game} */ game, /** @type {Rules} */ rules) => {
    const turns = game.players.reduce((sum, seat) => sum + roundOf(seat), 0);
    const isWon = before.status === "in_progress" && game.status === "finished";
    const isYahtzee = turns === before.turns + 1 && scoresAYahtzee(rules, game.last_turn);
    if (isWon || isYahtzee) cheer = confetti(++count, isYahtzee && `${yahtzeeName(rules)}!`);
    before = { turns, status: game.status };
    return cheer;
  };
}

/**
 * @param {Rules} rules
 * @param {Turn | null} turn
 */
function scoresAYahtzee(rules, turn) {
  if (!turn) return false;
  return turn.yahtzee_bonus > 0 || (turn.points > 0 && yahtzeeBoxes(rules).some(({ id }) => id === turn.box));
}

/**
 * @param {number} name A new name makes a new element, whose animation starts afresh.
 * @param {string | false} shout
 */
function confetti(name, shout) {
  return h(
    "div",
    { class: "cheer", "aria-hidden": true, "data-name": name },
    Array.from({ length: scraps }, (_, scrap) =>
      h("i", {
        "--colour": colourOf({ colour: scrap }),
        "--across": scrap / scraps,
        "--lag": (scrap * goldenRatio) % 1,
      }),
    ),
    shout && h("b", {}, shout),
  );
}
