// How each column of a spreadsheet was read, and the means to say otherwise.

import { boxName } from "../../state/boxes.js";
import { addressOf } from "../../state/importer.js";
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
  "rules",
  "box_name",
  "points",
  "bonus",
  "yahtzee_bonus",
  "subtotal",
];
/** Any further column can be named by its letter. */
const columnsShown = 60;

/**
 * @param {Pad} pad
 * @param {import("../../state/importer.js").Importer} importer
 */
export function columnsView({ household }, importer) {
  const { columns, step } = importer;
  if (importer.file?.name.toLowerCase().endsWith(".json")) return null;
  const read = "result" in step ? step.result.preview[0]?.rules : undefined;
  const rules = household.rules(importer.options.rules || (read ?? "")) ?? household.ruleSets[0];
  const choices = [
    ...roles.map((role) => [role, nameOf("column", role)]),
    ...rules.boxes.map(({ id }) => [`box:${id}`, text(boxName(rules, id))]),
  ];
  const give = (/** @type {string} */ address, /** @type {string} */ role) => {
    importer.roles.set(address, role);
    return importer.preview();
  };
  const columnField = (/** @type {Schemas["ImportColumn"]} */ column) => {
    // After a preview, it shows what came of a wish: a layout cannot use every role.
    const role = (step.kind !== "preview" && importer.roles.get(addressOf(column))) || column.role;
    const known = choices.some(([value]) => value === role) ? choices : [...choices, [role, role]];
    const label = [column.sheet, column.column, column.header].filter(Boolean).join(" · ");
    return field(
      label,
      select(known, role, (chosen) => give(addressOf(column), chosen)),
    );
  };
  const letter = h("input", { name: "letter", required: true, pattern: "[A-Za-z]{1,3}", autocomplete: "off" });
  return h(
    "details",
    { open: true },
    h("summary", {}, t("import.columns")),
    h(
      "div",
      { class: "stack" },
      h("div", { class: "fields" }, columns.slice(0, columnsShown).map(columnField)),
      (columns.length === 0 || columns.length > columnsShown) &&
        step.kind !== "sending" &&
        form(
          (values) => give(values.letter.toUpperCase(), values.role),
          "row bottom wrap",
          field(t("import.letter"), letter),
          field(t("import.holds"), h("select", { name: "role" }, options(choices))),
          h("button", {}, t("import.give_role")),
        ),
      importer.roles.size > 0 && button(t("import.guess_again"), () => importer.guessAgain()),
    ),
  );
}
