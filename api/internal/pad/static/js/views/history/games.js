// Every game, and the search for one. The search stands in the address, so that Back returns to it.

import { reasonFor, Refused } from "../../state/errors.js";
import { findGames, gameFilters } from "../../state/history.js";
import { t, text } from "../../state/words.js";
import { h } from "../dom.js";
import { gameList } from "../game/summary.js";
import { replace } from "../navigate.js";
import { byName, field, form, resume, select, toggle } from "../widgets.js";
import { historyPage } from "./frame.js";
import { damagedNotices } from "./safety.js";

/** @type {LoadedPage} */
export async function gamesScreen(pad, visit) {
  const filter = Object.fromEntries(gameFilters.map((name) => [name, visit.query.get(name) ?? ""]));
  const games = findGames(pad, filter);
  const more = await resume(games, visit, "games").catch((error) => {
    if (!(error instanceof Refused)) throw error;
    return () => h("p", { class: "notice refused" }, text(reasonFor(error))); // beside the search that caused it
  });
  return () =>
    historyPage(
      pad,
      { tab: "games", title: t("history.games") },
      searchForm(pad, filter),
      damagedNotices(pad, games),
      games.items.length > 0 && h("div", { class: "panel" }, gameList(pad, games.items)),
      games.items.length === 0 && !games.hasMore && h("p", { class: "muted" }, t("search.none")),
      more(),
    );
}

/**
 * @param {Pad} pad
 * @param {Record<string, string>} filter
 */
function searchForm({ household }, filter) {
  /** @param {Record<string, string>} change */
  function search(change) {
    const typed = new FormData(/** @type {HTMLFormElement} */ (document.querySelector("main form")));
    const wanted = {
      ...filter,
      ...Object.fromEntries([...typed].map(([name, value]) => [name, String(value)])),
      ...change,
    };
    if (wanted.undated) wanted.from = wanted.to = "";
    return replace(`games?${new URLSearchParams(Object.entries(wanted).filter(([, value]) => value))}`);
  }
  const date = (/** @type {string} */ name) =>
    h("input", { type: "date", name, value: filter[name], disabled: filter.undated !== "" });
  const choice = (/** @type {string} */ name, /** @type {{id: string, name: string}[]} */ things) =>
    select([["", t("search.any")], ...byName(things)], filter[name], (value) => search({ [name]: value }));
  const isNarrowed = gameFilters.some((name) => name !== "q" && filter[name]);
  return form(
    () => search({}),
    "stack",
    h(
      "div",
      { class: "row bottom wrap" },
      field(t("search.words"), h("input", { type: "search", name: "q", value: filter.q, maxlength: 200 })),
      h("button", { class: "primary" }, t("search.find")),
    ),
    h(
      "details",
      { open: isNarrowed },
      h("summary", {}, t("search.more")),
      h(
        "div",
        { class: "stack" },
        h(
          "div",
          { class: "fields", onchange: ({ target }) => target instanceof HTMLInputElement && search({}) },
          field(t("figure.player"), choice("player", household.players)),
          field(t("form.rules"), choice("rules", household.ruleSets)),
          field(t("search.from"), date("from")),
          field(t("search.to"), date("to")),
        ),
        toggle(t("search.undated"), filter.undated !== "", (on) => search({ undated: on ? "true" : "" })),
      ),
    ),
  );
}
