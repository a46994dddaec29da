// The first screen: games in progress, and a new one.

import { may, ruleSets, rulesNamed } from "./access.js";
import { all, page, write } from "./api.js";
import { fill, h } from "./dom.js";
import { day, names, outcome } from "./format.js";
import { go } from "./navigate.js";
import { letters } from "./outbox.js";
import { poll } from "./poll.js";
import { button, field, form, panel, select } from "./widgets.js";

/** @type {Record<string, string>} */
const jokerLabels = { forced: "Forced (official)", free: "Free choice", best_value: "Best value", bonus_only: "Bonus only", none: "No Joker" };

/** @param {Partial<Schemas["NewGame"]>} settings */
async function start(settings) {
  go(`game/${(await write("POST", "games", settings)).id}`);
}

/** @param {Game} game */
export function playAgain(game) {
  const players = game.players.filter((seat) => !seat.left);
  const { rules, joker, turn_order } = game;
  return button(`Play again with ${names(players)}`, () => start({ players: players.map((seat) => seat.id), rules, joker, turn_order }), {
    class: "primary",
    "data-name": "Play again",
  });
}

/** @param {Game[]} games */
export function gameList(games) {
  return h("ul", { class: "list" }, games.map((game) => {
    const unsent = letters().some((letter) => letter.game === game.id) && "A turn is not scored yet";
    const details = [game.name, outcome(game), day(game.played_on), unsent].filter(Boolean).join(" · ");
    return h("li", {}, h("a", { href: `#/game/${game.id}` }, h("strong", {}, names(game.players)), h("small", {}, details)));
  }));
}

/** @param {Visit} visit */
export async function homeScreen({ signal }) {
  const [inProgress, latest] = [h("div", { class: "stack" }), h("div", { class: "stack" })];
  let shown = "";
  async function drawLists() {
    /** @type {{items: Game[]}[]} */
    const [playing, recent] = await Promise.all([page("games", { status: "in_progress" }), page("games", { limit: "8" })]);
    const versions = [...playing.items, ...recent.items].map((game) => `${game.id} ${game.version}`).join() + letters().length;
    if (versions === shown) return recent.items;
    shown = versions;
    const over = recent.items.filter((game) => game.status !== "in_progress").slice(0, 4);
    fill(inProgress, playing.items.length > 0 && panel("In progress", gameList(playing.items)));
    fill(latest,
      over.length > 0 && panel("Latest games", may("play") && playAgain(over[0]), gameList(over)),
      !may("play") && recent.items.length === 0 && h("p", {}, "No games yet. They will show here."));
    return recent.items;
  }
  /** @type {[Game[], Player[]]} */
  const [recent, players] = await Promise.all([drawLists(), all("players")]);
  poll(signal, drawLists);
  return h("div", { class: "page columns home" }, h("h1", { class: "unseen" }, "Games"), inProgress, may("play") && newGame(players, recent), latest);
}

/**
 * @param {Player[]} players
 * @param {Game[]} recent Whoever played lately is offered first.
 */
function newGame(players, recent) {
  const known = new Set([...recent.flatMap((game) => game.players), ...players].map((player) => player.name));
  /** @type {string[]} */
  let seated = [];
  const chips = h("div", { class: "row wrap" });
  const typed = h("input", { maxlength: 60, autocomplete: "off", autocapitalize: "words", enterkeyhint: "next", "data-name": "New player" });
  const rules = select(ruleSets.filter((set) => !set.archived).map((set) => [set.id, set.name]));
  const joker = select([]);
  const order = select([["seats", "In seat order"], ["any", "Any order"]]);

  function drawChips() {
    fill(chips, [...known].map((name) => {
      const seat = seated.indexOf(name) + 1;
      const flip = () => {
        seated = seat ? seated.filter((other) => other !== name) : [...seated, name];
        drawChips();
      };
      return button([seat > 0 && h("b", { class: "badge" }, seat), name], flip, { class: "chip", "aria-pressed": seat > 0, "data-name": name });
    }));
  }
  function seatTyped() {
    const text = typed.value.trim();
    const name = [...known].find((other) => other.toLowerCase() === text.toLowerCase()) ?? text;
    if (name && !seated.includes(name)) seated.push(name);
    if (name) known.add(name);
    typed.value = "";
    drawChips();
  }
  function drawJokers() {
    fill(joker, rulesNamed(rules.value).jokers.map((value) => h("option", { value }, jokerLabels[value] ?? value)));
  }
  function begin() {
    seatTyped();
    if (seated.length === 0) throw new Error("Tap or type at least one player.");
    return start({ players: seated, rules: rules.value, joker: joker.value, turn_order: order.value === "any" ? "any" : "seats" });
  }
  rules.addEventListener("change", drawJokers);
  drawChips();
  drawJokers();

  return panel("New game",
    h("p", { class: "muted" }, players.length > 0 ? "Tap the players in seat order." : "Type each player's name, in seat order."),
    chips,
    form(seatTyped, "row bottom", field("New player", typed), h("button", { "data-name": "Add" }, "Add")),
    h("details", {}, h("summary", {}, "Rules and Joker"),
      h("div", { class: "stack" }, field("Rules", rules), field("Joker", joker), field("Turns", order))),
    button("Start game", begin, { class: "primary" }),
    h("a", { class: "aside", href: "#/blank" }, "Print a blank card"),
  );
}
