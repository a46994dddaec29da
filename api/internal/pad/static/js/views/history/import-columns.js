// How each column of a spreadsheet was read, and the means to say otherwise.

import { boxName } from "../../state/boxes.js";
import { nameOf, t, text } from "../../state/words.js";
import { h } from "../dom.js";
import { div, dotted, foldout, notice } from "../layout.js";
import { button, field, form, options, selectField } from "../widgets.js";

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
  return notice(
    "question",
    `${group.sheets[0]} ${column.column}`,
    h("strong", {}, column.question),
    div(
      "row wrap even",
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
    return selectField(dotted(letter, header), known, role, (chosen) => importer.giveRole(group, letter, chosen), {
      class: role ? null : "in-doubt",
    });
  };
  const byLetter = (/** @type {SheetGroup} */ group) =>
    form(
      ({ letter, role }) => importer.giveRole(group, letter.toUpperCase(), role),
      "row bottom wrap",
      field(t("import.letter"), h("input", { name: "letter", required: true, pattern: "[A-Za-z]{1,3}" })),
      field(t("import.holds"), h("select", { name: "role" }, options(choices))),
      h("button", {}, t("import.give_role")),
    );
  const groupView = (/** @type {SheetGroup} */ group) => [
    h("small", { class: "clamped" }, group.sheets.join(", ")),
    div(
      "fields",
      group.columns.slice(0, columnsShown).map((column) => columnField(group, column)),
    ),
    group.columns.length > columnsShown && byLetter(group),
  ];
  const guessAgain = importer.roles.size > 0 && button(t("import.guess_again"), () => importer.guessAgain());
  return foldout(t("import.columns"), div("stack", groups.slice(0, groupsShown).map(groupView), guessAgain), true);
}
