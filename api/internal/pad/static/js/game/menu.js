// What is needed only now and then during a game.

import { may, mayInHousehold } from "../access.js";
import { all, write } from "../api.js";
import { fill, h } from "../dom.js";
import { go } from "../navigate.js";
import { recall, remember } from "../storage.js";
import { button, confirmThen, field, form, openDialog, toggle } from "../widgets.js";

/** @typedef {(method: string, path: string, body?: object) => Promise<void>} Change */

export function hintsAreOn() {
  return recall("hints", false);
}

/**
 * @param {Game} first
 * @param {(game: Game) => void} changed
 * @returns {(game: Game) => void} Shows a change from another device.
 */
export function openMenu(first, changed) {
  const body = h("div", { class: "stack" });
  const dialog = openDialog("This game", body);
  const name = h("input", { value: first.name, maxlength: 60, autocomplete: "off", "data-name": "Name" });
  const newcomer = h("input", { required: true, maxlength: 60, list: "players", autocomplete: "off", "data-name": "Latecomer" });
  const players = h("datalist", { id: "players" });
  if (mayInHousehold("play")) {
    /** @type {Promise<Player[]>} */
    const known = all("players");
    known.then((list) => fill(players, list.map(({ name }) => h("option", { value: name }))), () => {}); // typing works without them
  }

  /** @param {Game} game */
  function draw(game) {
    /** @type {Change} */
    async function change(method, path, request) {
      try {
        game = await write(method, `games/${game.id}${path}`, request);
        changed(game);
      } finally {
        draw(game); // which also puts back a switch that was refused
      }
    }
    const playing = game.status === "in_progress";
    const past = game.players[0].entry !== "dice";
    const erase = () => confirmThen("Delete this game?", "You can restore it under History, Files.", "Delete it", () =>
      write("DELETE", `games/${game.id}`).then(() => go("")));

    fill(body,
      playing && toggle("Hints: mark the best box", hintsAreOn(), (on) => {
        remember("hints", on);
        changed(game);
      }),
      playing && toggle("Score in any order", game.turn_order === "any", (on) => change("PATCH", "", { turn_order: on ? "any" : "seats" })),
      !past && h("ul", { class: "list" }, game.players.map((seat) => seatRow(game, seat, change))),
      playing && mayInHousehold("play") && form(() => change("POST", "/players", { player: newcomer.value }).then(() => (newcomer.value = "")), "row bottom",
        field("Someone joins late", newcomer), players, h("button", { "data-name": "Join" }, "Join")),
      form(() => change("PATCH", "", { name: name.value }), "row bottom", field("Name of the game", name), h("button", {}, "Save")),
      h("div", { class: "row wrap" },
        button("Print the card", () => {
          dialog.close();
          print();
        }),
        past && may("owner") && button("Edit the results", () => go(`past/${game.id}`)),
        playing && button("Abandon", () => change("PATCH", "", { abandoned: true }).then(() => dialog.close())),
        may("owner") && button("Delete", erase, { class: "danger" })));
  }
  draw(first);
  return draw;
}

/**
 * @param {Game} game
 * @param {Seat} seat
 * @param {Change} change
 */
function seatRow(game, seat, change) {
  const path = `/players/${seat.id}`;
  const others = game.status === "in_progress" && game.players.length > 1;
  const unscored = Object.values(seat.boxes).every((points) => points === null);
  /** @type {(label: string, method: string, body?: object) => HTMLElement} */
  const action = (label, method, body) =>
    button(label, () => change(method, path, body), { "aria-label": `${label}: ${seat.name}`, "data-name": `${label} ${seat.name}` });
  return h("li", {},
    h("div", {}, h("strong", {}, seat.name), seat.left && h("small", {}, "has left")),
    others && seat.seat > 1 && action("Up", "PATCH", { seat: seat.seat - 1 }),
    seat.left ? action("Come back", "PATCH", { left: false })
      : others && (unscored ? action("Remove", "DELETE") : action("Leave", "PATCH", { left: true })));
}
