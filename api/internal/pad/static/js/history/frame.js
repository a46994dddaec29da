// What the history screens share.

import { may, ruleSets, rulesNamed } from "../access.js";
import { h } from "../dom.js";
import { redraw } from "../navigate.js";
import { recall, remember } from "../storage.js";
import { select } from "../widgets.js";

/** The rule set whose figures are on show. */
export function chosenRules() {
  return rulesNamed(recall("history rules", ""));
}

export function rulesChooser() {
  const chooser = select(ruleSets.map((rules) => [rules.id, rules.name]), chosenRules().id);
  chooser.setAttribute("aria-label", "Rules");
  chooser.addEventListener("change", () => {
    remember("history rules", chooser.value);
    redraw();
  });
  return chooser;
}

/**
 * @param {string} tab
 * @param {string} title
 * @param {Child} beside What stands beside the title.
 * @param {Child[]} children
 */
export function historyPage(tab, title, beside, ...children) {
  const tabs = [["leaderboard", "Leaders"], ["records", "Records"], ["nights", "Nights"], ["players", "Players"]];
  if (may("owner")) tabs.push(["files", "Files"]);
  return h("div", { class: "page" },
    h("nav", { class: "tabs", "aria-label": "History" }, tabs.map(([name, label]) =>
      h("a", { href: `#/${name}`, "aria-current": name === tab ? "page" : null }, label))),
    h("div", { class: "row spread" }, h("h1", {}, title), beside),
    children);
}

/** @param {{player: string, name: string}} who */
export function playerLink({ player, name }) {
  return h("a", { href: `#/player/${player}` }, name);
}

export function nothingYet() {
  return h("p", { class: "muted" }, `No finished games of ${chosenRules().name} yet.`);
}
