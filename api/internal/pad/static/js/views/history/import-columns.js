// How each column of a spreadsheet was read, and the means to say otherwise.

import { boxName } from "../../state/boxes.js";
import { nameOf, t, text } from "../../state/words.js";
import { h } from "../dom.js";
import { button, field, form, options, select } from "../widgets.js";

const roles = [
  "ignored",
  "date",
  "scores",
  "player",
  "total",
  "game",
  "game_name",
  "note",
  "tag",
  "rules",
  "box_name",
  "points",
  "bonus",
  "yahtzee_bonus",
  "subtotal",
];
/** Any further column can be named by its letter. */
const columnsShown = 60;
const groupsShown = 20;

/** @typedef {import("../../state/importer.js").Importer} Importer */
/** @typedef {import("../../state/importer.js").SheetGroup} SheetGroup */

/**
 * Asks one question at a time.
 * @param {Importer} importer
 */
export function questionView(importer) {
  const [{ group, column }, ...others] = importer.questions;
  return h(
    "div",
    { class: "notice question stack", "data-name": `${group.sheets[0]} ${column.column}` },
    h("strong", {}, column.question),
    h(
      "div",
      { class: "row wrap even" },
      column.answers.map((role) => button(nameOf("column", role), () => importer.giveRole(group, column.column, role))),
    ),
    group.sheets.length > 1 && h("small", {}, t("import.same_header", { count: group.sheets.length })),
    others.length > 0 && h("small", {}, t("import.more_questions", { count: others.length })),
  );
}

/**
 * @param {Pad} pad
 * @param {Importer} importer
 */
export function columnsView({ household }, importer) {
  const { groups, step } = importer;
  if (groups.length === 0) return null;
  const read = "result" in step ? step.result.preview[0]?.rules : undefined;
  const rules = household.rules(importer.options.rules || (read ?? "")) ?? household.ruleSets[0];
  const choices = [
    ...roles.map((role) => [role, nameOf("column", role)]),
    ...rules.boxes.map(({ id }) => [`box:${id}`, text(boxName(rules, id))]),
  ];
  /** @type {(group: SheetGroup, column: Schemas["ImportColumn"]) => Child} */
  const columnField = (group, { column: letter, header, role: found, question }) => {
    // After a preview, it shows what came of a wish: a layout cannot use every role.
    const role = (step.kind !== "preview" && importer.roleGiven(group, letter)) || (question ? "" : found);
    const known = choices.some(([value]) => value === role) ? choices : [[role, role || "?"], ...choices];
    return field(
      [letter, header].filter(Boolean).join(" · "),
      select(known, role, (chosen) => importer.giveRole(group, letter, chosen), { class: role ? null : "in-doubt" }),
    );
  };
  const byLetter = (/** @type {SheetGroup} */ group) =>
    form(
      ({ letter, role }) => importer.giveRole(group, letter.toUpperCase(), role),
      "row bottom wrap",
      field(t("import.letter"), h("input", { name: "letter", required: true, pattern: "[A-Za-z]{1,3}" })),
      field(t("import.holds"), h("select", { name: "role" }, options(choices))),
      h("button", {}, t("import.give_role")),
    );
  return h(
    "details",
    { open: true },
    h("summary", {}, t("import.columns")),
    h(
      "div",
      { class: "stack" },
      groups.slice(0, groupsShown).map((group) => [
        h("small", { class: "clamped" }, group.sheets.join(", ")),
        h(
          "div",
          { class: "fields" },
          group.columns.slice(0, columnsShown).map((column) => columnField(group, column)),
        ),
        group.columns.length > columnsShown && byLetter(group),
      ]),
      importer.roles.size > 0 && button(t("import.guess_again"), () => importer.guessAgain()),
    ),
  );
}
