// A blank card to print.

import { ruleSets, rulesNamed } from "../access.js";
import { h } from "../dom.js";
import { button, scroller } from "../widgets.js";
import { card } from "./card.js";

const columns = 6;

/** @param {Visit} visit */
export function blankScreen({ id }) {
  const rules = rulesNamed(id);
  return h("div", { class: "page" },
    h("h1", { class: "screen-only" }, "A blank card"),
    h("div", { class: "row spread screen-only" },
      h("div", { class: "tabs" }, ruleSets.map((set) => h("a", { href: `#/blank/${set.id}`, "aria-current": set === rules ? "page" : null }, set.name))),
      button("Print", () => print(), { class: "primary" })),
    scroller("Score card", card(rules, Array(columns).fill(null))));
}
