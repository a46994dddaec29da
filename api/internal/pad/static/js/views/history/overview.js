// The leaderboard, the records, the nights and the seasons.

import { yahtzeeName } from "../../state/boxes.js";
import { Figures } from "../../state/history.js";
import { day, decimal, nameOf, percent, t } from "../../state/words.js";
import { h } from "../dom.js";
import { panel, resume, table } from "../widgets.js";
import { gamesLink, historyPage, nothingYet, playerLink } from "./frame.js";

const holdersShown = 3;

/**
 * @param {string} label
 * @param {Schemas["Standing"][]} standings
 */
function standingsTable(label, standings) {
  const headers = [
    t("figure.player"),
    t("figure.wins"),
    t("figure.games"),
    t("figure.rating"),
    t("figure.average"),
    t("figure.best"),
    t("figure.win_rate"),
  ];
  return table(
    label,
    headers,
    standings.map((line) => [
      playerLink(line),
      h("b", {}, line.wins),
      line.games,
      line.rating,
      decimal(line.average),
      line.best,
      percent(line.win_rate),
    ]),
  );
}

/** @type {LoadedPage} */
export async function leaderboardScreen(pad) {
  const figures = await Figures.open(pad);
  const standings = await figures.leaderboard();
  return () =>
    historyPage(
      pad,
      { tab: "leaderboard", title: t("history.leaderboard"), figures },
      standings.length === 0
        ? nothingYet(figures)
        : [
            h("div", { class: "panel" }, standingsTable(t("history.leaderboard"), standings)),
            h("p", { class: "muted" }, t("history.rating")),
          ],
    );
}

/** @type {LoadedPage} */
export async function recordsScreen(pad) {
  const figures = await Figures.open(pad);
  const records = (await figures.records()).filter(({ value }) => value !== null);
  const title = (/** @type {string} */ id) =>
    id === "most_yahtzees" ? t("history.most_yahtzees", { yahtzee: yahtzeeName(figures.rules) }) : nameOf("record", id);
  const tile = (/** @type {Schemas["HeldRecord"]} */ { id, value, holders, holder_count: count }) =>
    h(
      "section",
      { class: "tile" },
      h("h2", {}, title(id)),
      h("b", {}, value),
      holders
        .slice(0, holdersShown)
        .map((holder) =>
          h("a", { class: "aside", href: `#/game/${holder.game}` }, `${holder.name} · ${day(holder.played_on)}`),
        ),
      count > holdersShown && h("small", {}, t("list.and_more", { count: count - holdersShown })),
    );
  return () =>
    historyPage(
      pad,
      { tab: "records", title: t("history.records"), figures },
      records.length === 0 && nothingYet(figures),
      h("div", { class: "tiles wide" }, records.map(tile)),
    );
}

/**
 * @param {Figures} figures
 * @param {{title: string, from: string, to: string}} period
 * @param {{games: number, standings: Schemas["Standing"][]}} results
 */
function periodPanel(figures, { title, from, to }, { games, standings }) {
  return panel(
    title,
    standingsTable(title, standings),
    gamesLink(t("history.count_games", { count: games }), { from, to, rules: figures.rules.id }),
  );
}

/** @type {LoadedPage} */
export async function nightsScreen(pad, visit) {
  const figures = await Figures.open(pad);
  const nights = figures.nights();
  const more = await resume(nights, visit, "nights");
  return () =>
    historyPage(
      pad,
      { tab: "nights", title: t("history.nights"), figures },
      nights.items.length === 0 && nothingYet(figures),
      h(
        "div",
        { class: "columns wide" },
        nights.items.map((night) =>
          periodPanel(figures, { title: day(night.played_on), from: night.played_on, to: night.played_on }, night),
        ),
      ),
      more(),
    );
}

/** @type {LoadedPage} */
export async function seasonsScreen(pad, visit) {
  const figures = await Figures.open(pad);
  const seasons = figures.seasons();
  const more = await resume(seasons, visit, "seasons");
  return () =>
    historyPage(
      pad,
      { tab: "seasons", title: t("history.seasons"), figures },
      seasons.items.length === 0 && nothingYet(figures),
      h(
        "div",
        { class: "columns wide" },
        seasons.items.map((season) => {
          const year = String(season.year).padStart(4, "0");
          return periodPanel(figures, { title: year, from: `${year}-01-01`, to: `${year}-12-31` }, season);
        }),
      ),
      more(),
    );
}
