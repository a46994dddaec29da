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
  return letters().filter(({ game: id, turn, refusal }) => {
    const seat = game.players.find((player) => player.id === turn.player);
    return id === game.id && !refusal && seat && turn.round >= roundWith(rules, seat.open_boxes);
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
      const open = seat.open_boxes.filter((box) => !waiting.some(({ turn }) => turn.player === seat.id && turn.box === box));
      return { seat, open, round: roundWith(rules, open), exact: open.length === seat.open_boxes.length };
    })
    .filter(({ seat, open }) => !seat.left && open.length > 0)
    .sort((a, b) => a.round - b.round);
}

/**
 * @param {Game} game
 * @param {Rules} rules
 * @param {(turn: Letter["turn"]) => void} reenter
 */
export function outboxNotices(game, rules, reenter) {
  return letters().filter((letter) => letter.game === game.id).map(({ id, turn, delayed, refusal }) => {
    const name = game.players.find((seat) => seat.id === turn.player)?.name ?? "A player";
    const what = `${name}'s ${turn.dice.join(" ")} in ${boxLabel(rules, turn.box)}`;
    if (!refusal) return delayed && h("p", { class: "notice waiting" }, `Waiting to be sent: ${what}.`);
    const pickAgain = () => {
      discard(id);
      reenter(turn);
    };
    const stillDue = positions(game, rules).some(({ seat, round }) => seat.id === turn.player && round === turn.round);
    return h("div", { class: "notice refused stack" },
      h("p", {}, h("strong", {}, `Not scored: ${what}. `), refusal),
      h("div", { class: "row wrap" },
        stillDue && button("Pick another box", pickAgain), button("Send again", () => sendAgain(id)), button("Discard", () => discard(id))));
  });
}
