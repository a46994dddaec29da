// The leaderboard, the records and the nights.

import { all, page } from "../api.js";
import { fill, h } from "../dom.js";
import { count, day, decimal, percent } from "../format.js";
import { gameList } from "../home.js";
import { button, guarded, panel, table } from "../widgets.js";
import { chosenRules, historyPage, nothingYet, playerLink, rulesChooser } from "./frame.js";

/** @type {Record<string, string>} */
const recordLabels = {
  highest_total: "Highest total",
  lowest_total: "Lowest total",
  most_yahtzees: "Most Yahtzees in a game",
  widest_win: "Widest win",
  narrowest_win: "Narrowest win",
  longest_win_streak: "Most wins in a row",
};
const holdersShown = 3;

/**
 * @param {string} label
 * @param {Schemas["Standing"][]} standings
 */
function standingsTable(label, standings) {
  return table(label, ["Player", "Wins", "Games", "Won", "Avg", "Best"],
    standings.map((line) => [playerLink(line), h("b", {}, line.wins), line.games, percent(line.win_rate), decimal(line.average), line.best]));
}

export async function leaderboardScreen() {
  /** @type {Schemas["Standing"][]} */
  const standings = await all("leaderboard", { rules: chosenRules().id });
  return historyPage("leaderboard", "Leaderboard", rulesChooser(),
    standings.length > 0 ? h("div", { class: "panel" }, standingsTable("Leaderboard", standings)) : nothingYet());
}

export async function recordsScreen() {
  const records = /** @type {Schemas["HeldRecord"][]} */ (await all("records", { rules: chosenRules().id })).filter(({ value }) => value !== null);
  return historyPage("records", "Records", rulesChooser(), records.length === 0 && nothingYet(),
    h("div", { class: "tiles wide" }, records.map(({ id, value, holders }) =>
      h("section", { class: "tile" },
        h("h2", {}, recordLabels[id] ?? id), h("b", {}, value),
        holders.slice(0, holdersShown).map((holder) =>
          h("a", { class: "aside", href: `#/game/${holder.game}` }, `${holder.name} · ${day(holder.played_on)}`)),
        holders.length > holdersShown && h("small", {}, `and ${holders.length - holdersShown} more`)))));
}

/** @param {Schemas["Night"]} night */
function nightPanel({ played_on: playedOn, games, standings }) {
  const list = h("div");
  const load = guarded(async () =>
    fill(list, gameList(await all("games", { from: playedOn, to: playedOn, status: "finished", rules: chosenRules().id }))));
  return panel(day(playedOn), standingsTable(`Standings on ${day(playedOn)}`, standings),
    h("details", { ontoggle: load }, h("summary", {}, count(games, "game")), list));
}

export async function nightsScreen() {
  const nights = h("div", { class: "columns" });
  const more = h("div");
  /** @param {string} cursor */
  async function load(cursor) {
    /** @type {Schemas["NightList"]} */
    const { items, next_cursor: next } = await page("nights", { rules: chosenRules().id, limit: "12", cursor });
    nights.append(...items.map(nightPanel));
    fill(more, next && button("Earlier nights", () => load(next)), nights.childElementCount === 0 && nothingYet());
  }
  await load("");
  return historyPage("nights", "Nights", rulesChooser(), nights, more);
}
