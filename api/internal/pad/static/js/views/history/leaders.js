// Who leads: in all, on each night, in each season, and under each tag.

import { Figures, listTags, ranked } from "../../state/history.js";
import { day, decimal, percent, t, text } from "../../state/words.js";
import { coloured, colourOf, nameWithColour } from "../colours.js";
import { h } from "../dom.js";
import { div, list, muted, panel, small } from "../layout.js";
import { share } from "../share.js";
import { button, resume, selectField } from "../widgets.js";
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
      div("wins", h("b", {}, t("history.count_wins", { count: line.wins })), h("small", {}, percent(line.win_rate))),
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
    selectField(
      t("history.least_games"),
      [["", t("search.any")], ...leastGames.map((count) => [String(count), text(count)])],
      least,
      (count) => narrow({ min_games: count }),
    );
  return () =>
    leadersPage(
      "leaderboard",
      title(),
      figuresFilter(pad, figures, { more: leastField(), also: [least && t("filter.least", { count: least })] }),
      standings.length === 0
        ? least
          ? muted(t("history.nobody", { count: least }))
          : nothingYet(figures)
        : [
            panel(
              title(),
              standingsList(pad, standings, true),
              div(
                "row spread",
                gamesLink(t("history.these_games"), figures),
                shareButton(pad, title(), figures, standings),
              ),
            ),
            muted(t("history.rating")),
          ],
    );
}

/**
 * @template {Results} Item
 * @param {Pad} pad
 * @param {Visit} visit
 * @param {"nights" | "seasons"} view
 * @param {(item: Item) => {title: string, from: string, to: string, lead?: Child}} periodOf
 */
async function periodsScreen(pad, visit, view, periodOf) {
  const figures = await Figures.open(pad, visit.query);
  /** @type {import("../../state/pages.js").Pages<Item>} */
  const periods = figures.periods(view);
  const more = await resume(periods, visit, view);
  /** @param {Item} item */
  function periodPanel(item) {
    const { title, from, to, lead } = periodOf(item);
    const { filter } = figures;
    const days = { from: filter.from > from ? filter.from : from, to: filter.to && filter.to < to ? filter.to : to };
    const games = gamesLink(t("history.count_games", { count: item.games }), figures, days);
    return panel(
      title,
      lead,
      standingsList(pad, item.standings),
      div("row spread", games, shareButton(pad, title, figures, item.standings)),
    );
  }
  return () =>
    leadersPage(
      view,
      t(`history.${view}`),
      figuresFilter(pad, figures),
      periods.items.length === 0 && nothingYet(figures),
      div("columns", periods.items.map(periodPanel)),
      more(),
    );
}

/** @type {LoadedPage} */
export function nightsScreen(pad, visit) {
  const night = (/** @type {Schemas["Night"]} */ { played_on: on }) => ({ title: day(on), from: on, to: on });
  return periodsScreen(pad, visit, "nights", night);
}

/** @type {LoadedPage} */
export function seasonsScreen(pad, visit) {
  return periodsScreen(pad, visit, "seasons", (/** @type {Schemas["Season"]} */ season) => {
    const year = String(season.year).padStart(4, "0");
    const best = ranked(season.standings).filter(({ rank, wins }) => rank === 1 && wins > 0);
    const isOver = year < pad.dayOf(pad.now()).slice(0, 4);
    const champions = best.map((line) => h("strong", {}, nameWithColour(coloured(pad, line))));
    const title = h("small", {}, t(isOver ? "history.champion" : "history.leading"));
    const lead = best.length > 0 && h("p", { class: "champion" }, title, champions);
    return { title: year, from: `${year}-01-01`, to: `${year}-12-31`, lead };
  });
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
      muted(t("history.tags_meaning")),
      tags.length > 0 && div("panel", list(tags.map(item))),
    );
}
