// The household's records.

import { yahtzeeName } from "../../state/boxes.js";
import { Figures } from "../../state/history.js";
import { day, nameOf, t } from "../../state/words.js";
import { coloured, colourOf, nameWithColour } from "../colours.js";
import { h } from "../dom.js";
import { div } from "../layout.js";
import { figuresFilter, historyPage, nothingYet } from "./frame.js";

const holdersShown = 3;

/** @type {LoadedPage} */
export async function recordsScreen(pad, { query }) {
  const figures = await Figures.open(pad, query);
  const records = (await figures.records()).filter(({ value }) => value !== null);
  const title = (/** @type {string} */ id) =>
    id === "most_yahtzees" ? t("history.most_yahtzees", { yahtzee: yahtzeeName(figures.rules) }) : nameOf("record", id);
  const holderLink = (/** @type {Schemas["Holder"]} */ holder) =>
    h(
      "a",
      { class: "holder", href: `#/game/${holder.game}` },
      nameWithColour(coloured(pad, holder)),
      h("small", {}, day(holder.played_on)),
    );
  const tile = (/** @type {Schemas["HeldRecord"]} */ { id, value, holders, holder_count: count }) =>
    h(
      "section",
      { class: "tile record", "--colour": colourOf(coloured(pad, holders[0])) },
      h("h2", {}, title(id)),
      h("b", {}, value),
      holders.slice(0, holdersShown).map(holderLink),
      count > holdersShown && h("small", {}, t("list.and_more", { count: count - holdersShown })),
    );
  return () =>
    historyPage(
      { tab: "records", title: t("history.records") },
      figuresFilter(pad, figures),
      records.length === 0 && nothingYet(figures),
      div("tiles wide", records.map(tile)),
    );
}
