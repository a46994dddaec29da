// What the history screens share.

import { t } from "../../state/words.js";
import { h } from "../dom.js";
import { reload } from "../navigate.js";
import { select } from "../widgets.js";

/** @typedef {import("../../state/history.js").Figures} Figures */

/**
 * @param {Pad} pad
 * @param {{tab: string, title: string, figures?: Figures}} heading With figures, it offers the other rule sets.
 * @param {Child[]} children
 */
export function historyPage(pad, { tab, title, figures }, ...children) {
  const tabs = [
    ["games", t("history.games")],
    ["leaderboard", t("history.leaders")],
    ["records", t("history.records")],
    ["nights", t("history.nights")],
    ["seasons", t("history.seasons")],
    ["players", t("history.players")],
    ...(pad.session.may("owner") ? [["files", t("history.files")]] : []),
  ];
  return h(
    "div",
    { class: "page" },
    h(
      "nav",
      { class: "tabs", "aria-label": t("tab.history") },
      tabs.map(([name, label]) => h("a", { href: `#/${name}`, "aria-current": name === tab ? "page" : null }, label)),
    ),
    h("div", { class: "row spread wrap" }, h("h1", {}, title), figures && rulesChooser(figures)),
    children,
  );
}

/** @param {Figures} figures */
function rulesChooser(figures) {
  const choose = (/** @type {string} */ id) => {
    figures.choose(id);
    return reload();
  };
  const choices = figures.played.map(({ rules, name }) => [rules, name]);
  return choices.length > 0 && select(choices, figures.rules.id, choose, { "aria-label": t("form.rules") });
}

/** @param {{player: string, name: string}} who */
export function playerLink({ player, name }) {
  return h("a", { href: `#/player/${player}` }, name);
}

/**
 * @param {string} label
 * @param {Partial<Record<typeof import("../../state/history.js").gameFilters[number], string>>} filter
 */
export function gamesLink(label, filter) {
  return h("a", { class: "aside", href: `#/games?${new URLSearchParams(filter)}` }, label);
}

/** @param {Figures} figures */
export function nothingYet({ rules }) {
  return h("p", { class: "muted" }, t("history.nothing_yet", { rules: rules.name }));
}
