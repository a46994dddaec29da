// Every game, month by month, and the search for one.

import { reasonFor, Refused } from "../../state/errors.js";
import { filterIn, findGames, listTags } from "../../state/history.js";
import { periodIn } from "../../state/typed-date.js";
import { locale, month, t, text } from "../../state/words.js";
import { h } from "../dom.js";
import { gameList } from "../game/summary.js";
import { div, muted, panel } from "../layout.js";
import { byName, form, resume, toggle } from "../widgets.js";
import { filterView, narrow } from "./filter.js";
import { historyPage } from "./frame.js";
import { damagedNotices } from "./safety.js";

/** @type {LoadedPage} */
export async function gamesScreen(pad, visit) {
  const [q, status, undated] = ["q", "status", "undated"].map((name) => visit.query.get(name) ?? "");
  const typedDays = periodIn(q, locale);
  const filter = { ...filterIn(visit.query), ...typedDays };
  const games = findGames(pad, { ...filter, status, undated, q: typedDays ? "" : q });
  const [tags, more] = await Promise.all([
    listTags(pad),
    resume(games, visit, "games").catch((error) => {
      if (!(error instanceof Refused)) throw error;
      return () => h("p", { class: "notice refused" }, text(reasonFor(error))); // beside the search that caused it
    }),
  ]);
  const switches = () => [
    toggle(t("search.finished"), status !== "", (on) => narrow({ status: on ? "finished" : "" })),
    toggle(t("search.undated"), undated !== "", (on) => narrow({ undated: on ? "true" : "", from: "", to: "" })),
  ];
  return () =>
    historyPage(
      { tab: "games", title: t("history.games") },
      pad.session.may("owner") &&
        div(
          "row wrap even",
          h("a", { class: "button", href: "#/past" }, t("past.enter")),
          h("a", { class: "button", href: "#/files" }, t("history.files")),
        ),
      form(
        narrow,
        "row search",
        h("input", {
          type: "search",
          name: "q",
          value: q,
          maxlength: 200,
          placeholder: t("search.words"),
          "aria-label": t("search.words"),
        }),
        h("button", { class: "primary" }, t("search.find")),
      ),
      filterView(pad, {
        filter,
        tags,
        ruleSets: [["", t("search.any")], ...byName(pad.household.ruleSets)],
        rules: filter.rules,
        more: switches(),
        also: [status && t("search.finished"), undated && t("search.undated")],
      }),
      damagedNotices(pad, games),
      byMonth(games.items).map(([title, some]) => panel(title, gameList(pad, some))),
      games.items.length === 0 && !games.hasMore && muted(t("search.none")),
      more(),
    );
}

/** @param {Game[]} games */
function byMonth(games) {
  /** @type {Map<string, Game[]>} */
  const months = new Map();
  for (const game of games) {
    const title = month(game.played_on);
    months.set(title, [...(months.get(title) ?? []), game]);
  }
  return [...months];
}
