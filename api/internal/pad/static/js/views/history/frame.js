// What the history screens share.

import { searchOf } from "../../state/api.js";
import { filterIn } from "../../state/history.js";
import { t } from "../../state/words.js";
import { coloured, nameWithColour } from "../colours.js";
import { h } from "../dom.js";
import { div, muted } from "../layout.js";
import { filterView } from "./filter.js";

/** @typedef {import("../../state/history.js").Figures} Figures */

/**
 * The address of a history screen. The filter of the one on show goes along.
 * @param {string} path
 * @param {Query} change
 */
export function addressOf(path, change = {}) {
  const search = searchOf({ ...filterIn(new URLSearchParams(location.hash.split("?")[1])), ...change });
  return `#/${path}${search && `?${search}`}`;
}

/**
 * @param {string} className
 * @param {string} label
 * @param {[path: string, label: string][]} links
 * @param {string} current
 */
export function tabs(className, label, links, current) {
  const link = (/** @type {[string, string]} */ [path, words]) =>
    h("a", { href: addressOf(path), "aria-current": path === current ? "page" : null }, words);
  return h("nav", { class: className, "aria-label": label }, links.map(link));
}

/**
 * @param {{tab: string, title: Child, isTitleShown?: boolean}} heading The tab says what most screens are.
 * @param {Child[]} children
 */
export function historyPage({ tab, title, isTitleShown = false }, ...children) {
  /** @type {[string, string][]} */
  const links = [
    ["games", t("history.games")],
    ["leaderboard", t("history.leaders")],
    ["records", t("history.records")],
    ["players", t("history.players")],
  ];
  return div(
    "page history",
    tabs("tabs", t("tab.history"), links, tab),
    h("h1", { class: isTitleShown ? null : "unseen" }, title),
    children,
  );
}

/**
 * @param {Pad} pad
 * @param {Figures} figures
 * @param {Pick<import("./filter.js").Narrowing, "more" | "also">} [own]
 */
export function figuresFilter(pad, { filter, tags, played, rules }, own) {
  return filterView(pad, {
    filter,
    tags,
    ruleSets: played.map((set) => [set.rules, set.name]),
    rules: rules.id,
    ...own,
  });
}

/**
 * @param {Pad} pad
 * @param {{player: string, name: string}} who
 */
export function playerLink(pad, who) {
  return h("a", { href: addressOf(`player/${who.player}`) }, h("span", {}, nameWithColour(coloured(pad, who))));
}

/**
 * Leads to exactly the games that a figure counts.
 * @param {string} label
 * @param {Figures} figures
 * @param {Query} change
 */
export function gamesLink(label, figures, change = {}) {
  return h(
    "a",
    { class: "aside", href: addressOf("games", { ...figures.query, status: "finished", ...change }) },
    label,
  );
}

/** @param {Figures} figures */
export function nothingYet({ rules }) {
  return muted(t("history.nothing_yet", { rules: rules.name }));
}
