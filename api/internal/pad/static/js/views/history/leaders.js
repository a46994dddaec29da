// Who leads: in all, on each night, in each season, and under each tag.

import { Figures, listTags, ranked } from "../../state/history.js";
import { day, decimal, percent, t, text } from "../../state/words.js";
import { coloured, colourOf, nameWithColour } from "../colours.js";
import { h } from "../dom.js";
import { share } from "../share.js";
import { button, field, panel, resume, select, small } from "../widgets.js";
import { narrow } from "./filter.js";
import { addressOf, figuresFilter, gamesLink, historyPage, nothingYet, tabs } from "./frame.js";

/** @typedef {{games: number, standings: Schemas["Standing"][]}} Results */

const leastGames = [5, 10, 25, 100];

/**
 * @param {string} view
 * @param {string} title
 * @param {Child[]} children
 */
function leadersPage(view, title, ...children) {
  /** @type {[string, string][]} */
  const views = [
    ["leaderboard", t("history.overall")],
    ["nights", t("history.nights")],
    ["seasons", t("history.seasons")],
    ["tags", t("history.tags")],
  ];
  return historyPage({ tab: "leaderboard", title }, tabs("segments", t("history.leaders"), views, view), children);
}

/**
 * @param {Pad} pad
 * @param {Schemas["Standing"][]} standings
 */
function standingsList(pad, standings, withRating = false) {
  const item = (/** @type {ReturnType<typeof ranked>[number]} */ line) =>
    h(
      "li",
      { "--colour": colourOf(coloured(pad, line)), "--share": line.win_rate ?? 0 },
      h("span", { class: `place ${line.rank === 1 && line.wins > 0 ? "first" : ""}` }, line.rank),
      h(
        "a",
        { href: addressOf(`player/${line.player}`) },
        h("strong", {}, line.name),
        small([
          t("history.count_games", { count: line.games }),
          t("history.average", { points: decimal(line.average) }),
          withRating && t("trend.rating", { rating: line.rating }),
        ]),
      ),
      h(
        "div",
        { class: "wins" },
        h("b", {}, t("history.count_wins", { count: line.wins })),
        h("small", {}, percent(line.win_rate)),
      ),
    );
  return h("ol", { class: "standings" }, ranked(standings).map(item));
}

/**
 * @param {Pad} pad
 * @param {string} title
 * @param {Figures} figures
 * @param {Schemas["Standing"][]} standings
 */
function shareButton(pad, title, { rules }, standings) {
  const lines = () =>
    ranked(standings).map((line) => ({
      ...coloured(pad, line),
      figure: t("history.count_wins", { count: line.wins }),
    }));
  return button(t("share.button"), () => share({ title, subtitle: rules.name, lines: lines(), notes: [] }), {
    class: "quiet",
  });
}

/** @type {LoadedPage} */
export async function leaderboardScreen(pad, { query }) {
  const [figures, least] = [await Figures.open(pad, query), query.get("min_games") ?? ""];
  const standings = await figures.leaderboard(least);
  const title = () => figures.filter.tag || t("history.leaderboard");
  const leastField = () =>
    field(
      t("history.least_games"),
      select([["", t("search.any")], ...leastGames.map((count) => [String(count), text(count)])], least, (count) =>
        narrow({ min_games: count }),
      ),
    );
  return () =>
    leadersPage(
      "leaderboard",
      title(),
      figuresFilter(pad, figures, { more: leastField(), also: [least && t("filter.least", { count: least })] }),
      standings.length === 0
        ? least
          ? h("p", { class: "muted" }, t("history.nobody", { count: least }))
          : nothingYet(figures)
        : [
            panel(
              title(),
              standingsList(pad, standings, true),
              h(
                "div",
                { class: "row spread" },
                gamesLink(t("history.these_games"), figures),
                shareButton(pad, title(), figures, standings),
              ),
            ),
            h("p", { class: "muted" }, t("history.rating")),
          ],
    );
}

/**
 * @param {Pad} pad
 * @param {Figures} figures
 * @param {{title: string, from: string, to: string}} period
 * @param {Results} results
 * @param {Child} [lead]
 */
function periodPanel(pad, figures, { title, from, to }, { games, standings }, lead) {
  const { filter } = figures;
  const days = { from: filter.from > from ? filter.from : from, to: filter.to && filter.to < to ? filter.to : to };
  return panel(
    title,
    lead,
    standingsList(pad, standings),
    h(
      "div",
      { class: "row spread" },
      gamesLink(t("history.count_games", { count: games }), figures, days),
      shareButton(pad, title, figures, standings),
    ),
  );
}

/** @type {LoadedPage} */
export async function nightsScreen(pad, visit) {
  const figures = await Figures.open(pad, visit.query);
  const nights = figures.nights();
  const more = await resume(nights, visit, "nights");
  const night = (/** @type {Schemas["Night"]} */ results) =>
    periodPanel(
      pad,
      figures,
      { title: day(results.played_on), from: results.played_on, to: results.played_on },
      results,
    );
  return () =>
    leadersPage(
      "nights",
      t("history.nights"),
      figuresFilter(pad, figures),
      nights.items.length === 0 && nothingYet(figures),
      h("div", { class: "columns" }, nights.items.map(night)),
      more(),
    );
}

/** @type {LoadedPage} */
export async function seasonsScreen(pad, visit) {
  const figures = await Figures.open(pad, visit.query);
  const seasons = figures.seasons();
  const more = await resume(seasons, visit, "seasons");
  /** @param {Schemas["Season"]} results */
  function season(results) {
    const year = String(results.year).padStart(4, "0");
    const best = ranked(results.standings).filter(({ rank, wins }) => rank === 1 && wins > 0);
    const isOver = year < pad.dayOf(pad.now()).slice(0, 4);
    const champions =
      best.length > 0 &&
      h(
        "p",
        { class: "champion" },
        h("small", {}, t(isOver ? "history.champion" : "history.leading")),
        best.map((line) => h("strong", {}, nameWithColour(coloured(pad, line)))),
      );
    return periodPanel(pad, figures, { title: year, from: `${year}-01-01`, to: `${year}-12-31` }, results, champions);
  }
  return () =>
    leadersPage(
      "seasons",
      t("history.seasons"),
      figuresFilter(pad, figures),
      seasons.items.length === 0 && nothingYet(figures),
      h("div", { class: "columns" }, seasons.items.map(season)),
      more(),
    );
}

/** @type {LoadedPage} */
export async function tagsScreen(pad) {
  const tags = await listTags(pad);
  const item = (/** @type {Schemas["Tag"]} */ { tag, games, first_on: first, last_on: last }) =>
    h(
      "li",
      { class: "leads" },
      h(
        "a",
        { href: addressOf("leaderboard", { tag, from: "", to: "", rules: "" }), "data-name": tag },
        h("strong", {}, tag),
        small([
          t("history.count_games", { count: games }),
          first === last ? day(last) : `${day(first)} – ${day(last)}`,
        ]),
      ),
    );
  return () =>
    leadersPage(
      "tags",
      t("history.tags"),
      h("p", { class: "muted" }, t("history.tags_meaning")),
      tags.length > 0 && h("div", { class: "panel" }, h("ul", { class: "list" }, tags.map(item))),
    );
}
