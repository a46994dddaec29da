// The list of players, and a page for each.

import { may } from "../access.js";
import { all, call, page } from "../api.js";
import { lineChart } from "../chart.js";
import { h } from "../dom.js";
import { count, day, decimal, percent } from "../format.js";
import { go, redraw } from "../navigate.js";
import { button, confirmThen, field, form, panel, select, table } from "../widgets.js";
import { chosenRules, historyPage, nothingYet, playerLink, rulesChooser } from "./frame.js";

export async function playersScreen() {
  /** @type {Player[]} */
  const players = await all("players");
  return historyPage("players", "Players", null, h("div", { class: "panel" },
    players.length === 0 && h("p", {}, "No players yet."),
    h("ul", { class: "list" }, players.map(({ id, name }) => h("li", {}, playerLink({ player: id, name }))))));
}

/** @param {Visit} visit */
export async function playerScreen({ id }) {
  const rules = chosenRules();
  /** @type {Schemas["Stats"]} */
  const stats = await call("GET", `players/${id}/stats?rules=${rules.id}`);
  /** @type {[{items: Game[]}, Player[]]} */
  const [games, players] = await Promise.all([
    page("games", { player: stats.player, rules: rules.id, status: "finished", limit: "200" }),
    all("players"),
  ]);
  const averages = rules.boxes.map((box) => [box.label, decimal(stats.box_averages[box.id])]);
  return historyPage("players", stats.name, rulesChooser(),
    stats.games === 0 ? nothingYet() : tiles(stats),
    h("div", { class: "columns" },
      scoresOverTime(stats, games.items),
      stats.head_to_head.length > 0 && panel("Head to head", table("Head to head", ["Against", "Won", "Lost", "Tied"],
        stats.head_to_head.map((rival) => [playerLink(rival), rival.wins, rival.losses, rival.ties]))),
      stats.upper_bonus_rate !== null && panel("Boxes", table("Box averages", ["Box", "Average"], averages)),
      may("owner") && manage(stats, players)));
}

/** @param {Schemas["Stats"]} stats */
function tiles(stats) {
  return h("dl", { class: "tiles" }, [
    ["Games", stats.games], ["Wins", stats.wins], ["Average", decimal(stats.average)],
    ["Best", stats.best], ["Median", stats.median], ["Worst", stats.worst],
    ["Bonus rate", percent(stats.upper_bonus_rate)], [`${chosenRules().name}s`, stats.yahtzees], ["Best streak", stats.longest_win_streak],
  ].map(([label, value]) => h("div", { class: "tile" }, h("dt", {}, label), h("dd", {}, h("b", {}, value)))));
}

/**
 * @param {Schemas["Stats"]} stats
 * @param {Game[]} games Newest first.
 */
function scoresOverTime(stats, games) {
  const scores = games.flatMap((game) =>
    game.players.filter((seat) => seat.id === stats.player && !seat.left).map((seat) => ({ total: seat.totals.total, on: game.played_on })),
  ).reverse();
  if (scores.length === 0) return null;
  const ends = new Map([0, scores.length - 1].map((place) => [place, day(scores[place].on)]));
  const which = scores.length < stats.games ? `the latest ${scores.length} games` : count(scores.length, "game");
  return panel(`Scores in ${which}`,
    lineChart(`${stats.name}'s totals, oldest first.`, [{ name: stats.name, values: scores.map(({ total }) => total) }], ends));
}

/**
 * @param {Schemas["Stats"]} stats
 * @param {Player[]} players
 */
function manage(stats, players) {
  const path = `players/${stats.player}`;
  const name = h("input", { value: stats.name, required: true, maxlength: 60, "data-name": "Name" });
  const heir = select(players.filter(({ id }) => id !== stats.player).map((player) => [player.id, player.name]));
  const merge = () => confirmThen("Merge these players?",
    `All of ${stats.name}'s games become ${heir.selectedOptions[0].text}'s. This cannot be undone.`, "Merge them", () =>
      call("POST", `${path}/merge`, { body: { into: heir.value } }).then(() => go(`player/${heir.value}`)));
  return panel("Rename or merge",
    form(() => call("PATCH", path, { body: { name: name.value } }).then(redraw), "row bottom",
      field("Name", name), h("button", { "data-name": "Rename" }, "Rename")),
    players.length > 1 && form(merge, "row bottom", field("Is the same person as", heir), h("button", { "data-name": "Merge" }, "Merge")),
    stats.games === 0 && button("Delete this player", () => call("DELETE", path).then(() => go("players")), { class: "danger" }));
}
