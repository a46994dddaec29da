// Cards for the printer.

import { day, t } from "../../state/words.js";
import { h } from "../dom.js";
import { div, dotted, scroller } from "../layout.js";
import { replace } from "../navigate.js";
import { redrawNow } from "../redraw.js";
import { button, byName, selectField } from "../widgets.js";
import { card } from "./card.js";

const columnsOnAPage = 12;
const blankColumns = { plain: 6, several: 9 };

let isPrinting = false;
for (const type of ["beforeprint", "afterprint"]) {
  addEventListener(type, () => {
    isPrinting = type === "beforeprint";
    redrawNow();
  });
}

/**
 * Lays a game out on as many pages as keep its names readable.
 * @param {Game} game
 * @param {Rules} rules
 */
export function printedCards({ players, name, played_on: playedOn }, rules) {
  if (!isPrinting) return null;
  const pages = Math.ceil(players.length / Math.floor(columnsOnAPage / rules.columns.length));
  const size = Math.ceil(players.length / pages);
  return div(
    "print-only",
    Array.from({ length: pages }, (_, page) =>
      h(
        "section",
        { class: "paper" },
        h("h2", {}, dotted(name, day(playedOn))),
        card(rules, players.slice(page * size, (page + 1) * size)),
      ),
    ),
  );
}

/** @type {Page} */
export function blankScreen({ household }, { id }) {
  return () => {
    const rules = household.rules(id) ?? household.ruleSets[0];
    const { length } = rules.columns;
    const seats = Array(length === 1 ? blankColumns.plain : Math.ceil(blankColumns.several / length)).fill(null);
    const offered = household.ruleSets.filter((other) => other === rules || !other.archived);
    return div(
      "page",
      h("h1", { class: "screen-only" }, t("blank.title")),
      div(
        "row bottom wrap screen-only",
        selectField(t("form.rules"), byName(offered), rules.id, (chosen) => replace(`blank/${chosen}`)),
        button(t("blank.print"), () => print(), { class: "primary" }),
      ),
      div("sheet paper", scroller(t("card.label"), card(rules, seats))),
    );
  };
}
