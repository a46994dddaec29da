// Correcting a turn that was scored.

import { all, call, write } from "../api.js";
import { h } from "../dom.js";
import { openDialog } from "../widgets.js";
import { Entry } from "./entry.js";

/**
 * @param {Game} game
 * @param {Rules} rules
 * @param {Seat} seat
 * @param {Box} box
 * @param {(game: Game) => void} changed
 */
export async function openCorrection(game, rules, seat, box, changed) {
  const turns = /** @type {Turn[]} */ (await all(`games/${game.id}/turns`)).filter((turn) => turn.player === seat.id);
  const turn = turns.find((other) => other.box === box.id);
  if (!turn) throw new Error("That turn has just been changed on another device.");

  // A correction is judged at its own place, so its options are those of the card as it then stood.
  const earlier = turns.filter((other) => other.round < turn.round);
  const cardThen = {
    rules: game.rules,
    joker: game.joker,
    boxes: Object.fromEntries(earlier.map((other) => [other.box, other.points])),
    yahtzee_bonus: earlier.reduce((sum, other) => sum + other.yahtzee_bonus, 0),
  };
  const entry = new Entry(rules, async (move) => {
    changed(await write("PATCH", `games/${game.id}/turns/${turn.id}`, move));
    dialog.close();
  });
  entry.setSubject({
    id: "correction",
    open: [box.id, ...seat.open_boxes],
    boxes: seat.boxes,
    options: async (dice) => /** @type {Schemas["Options"]} */ (await call("POST", "options", { body: { ...cardThen, dice } })).options,
  });
  entry.setDice(turn.dice, turn.scratch);

  const dialog = openDialog(`Correct ${seat.name}'s round ${turn.round}`,
    h("p", { class: "muted" }, `It is now ${turn.points} in ${box.label}. Mend the dice, then pick the box.`), entry.element);
  // On the window, because the focus leaves the dialog when the die or box that had it goes.
  const open = new AbortController();
  dialog.addEventListener("close", () => open.abort());
  addEventListener("keydown", (event) => entry.press(event), { signal: open.signal });
}
