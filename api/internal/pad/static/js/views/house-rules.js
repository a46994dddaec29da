// The form for house rules, and the list of those that there are.

import { rowsOf, yahtzeeName } from "../state/boxes.js";
import { archiveRules, deleteRules, HouseRules, renameRules } from "../state/house-rules.js";
import { t } from "../state/words.js";
import { confirmThen, openDialog } from "./dialog.js";
import { h } from "./dom.js";
import { div, foldout, list, muted, panel, row, small } from "./layout.js";
import { go } from "./navigate.js";
import { button, byName, field, form, input, lineForm, rowButton, selectField, textField, toggle } from "./widgets.js";

/** One comma with no space may be a decimal point, but two cannot. */
const columnsPattern = String.raw`\s*(10|[1-9])(([,;]?\s+(10|[1-9])){0,5}|(,(10|[1-9])){2,5})\s*`;

/** @type {Page} */
export function houseRulesScreen(pad, { id }) {
  const { household, session } = pad;
  let draft = new HouseRules(pad, household.rules(id) ?? household.ruleSets[0]);
  function rebase(/** @type {string} */ base) {
    draft = Object.assign(new HouseRules(pad, household.rules(base) ?? draft.base), { name: draft.name });
  }
  const save = async () => go(`?rules=${(await draft.save()).id}`);
  return () => {
    const own = household.ruleSets.filter((rules) => rules.base);
    return div(
      "page columns",
      h("h1", {}, t("rules.title")),
      session.may("play") &&
        panel(
          t("rules.new"),
          form(
            save,
            "stack",
            textField(t("form.name"), draft.name, (name) => (draft.name = name), { required: true, maxlength: 60 }),
            selectField(t("rules.base"), byName(household.ruleSets), draft.base.id, rebase),
            h("div", { class: "stack", "data-name": draft.base.id }, settings(draft)),
            muted(t("rules.final")),
            h("button", { class: "primary" }, t("rules.save")),
          ),
        ),
      own.length > 0 && panel(t("rules.own"), list(own.map((rules) => rulesRow(pad, rules)))),
    );
  };
}

/**
 * @param {number | null} value
 * @param {(value: number) => void} change
 * @param {import("./dom.js").Attributes} limits
 */
function numberInput(value, change, limits) {
  const attributes = { type: "number", inputmode: "numeric", required: true, min: 0, max: 1000, ...limits };
  return input(Number.isNaN(value) ? "" : value, (typed) => change(typed === "" ? NaN : Number(typed)), attributes);
}

/** @param {HouseRules} draft */
function settings(draft) {
  const { numbers, base } = draft;
  const number = (/** @type {keyof typeof numbers} */ name, max = 1000) =>
    numberInput(numbers[name], (value) => (numbers[name] = value), { max });
  const columns = input(base.columns.join(" "), (text) => draft.setColumns(text), {
    required: true,
    pattern: columnsPattern,
  });
  return [
    div(
      "fields",
      field(t("rules.upper_bonus"), number("upper_bonus")),
      field(t("rules.threshold"), number("upper_threshold", draft.highestThreshold)),
      draft.hasJokers && field(t("card.extra_bonus", { yahtzee: yahtzeeName(base) }), number("yahtzee_bonus")),
    ),
    foldout(
      t("rules.boxes"),
      div(
        "stack",
        field(t("rules.columns"), columns),
        small([multipliers(draft.columns), t("rules.columns_format")]),
        toggle(t("rules.top_down"), draft.topDown, (on) => (draft.topDown = on)),
        list(draft.lower.map(boxLine)),
      ),
    ),
  ];
}

/** @param {HouseRules["lower"][number]} line */
function boxLine(line) {
  const limits = { min: 1, class: "points", "aria-label": t("rules.points_for", { box: line.box.label }) };
  return h(
    "li",
    {},
    toggle(line.box.label, line.included, (on) => (line.included = on)),
    line.included && line.points !== null && numberInput(line.points, (points) => (line.points = points), limits),
  );
}

/**
 * @param {Pad} pad
 * @param {Rules} rules
 */
function rulesRow(pad, rules) {
  const { name, archived } = rules;
  const remove = () =>
    confirmThen(
      {
        question: t("rules.delete_question"),
        consequence: t("rules.delete_consequence", { name }),
        verb: t("form.delete_it"),
      },
      () => deleteRules(pad, rules),
    );
  const edit = () =>
    openDialog(name, (close) =>
      pad.household.rules(rules.id)
        ? [
            lineForm([t("form.name"), t("form.rename")], (text) => renameRules(pad, rules, text).then(close), {
              value: name,
            }),
            toggle(t("rules.archive"), archived, (on) => archiveRules(pad, rules, on).then(close)),
            button(t("form.delete"), remove, { class: "danger" }),
          ]
        : null,
    );
  const base = pad.household.rules(rules.base ?? "")?.name;
  return row(
    name,
    [base && t("rules.based_on", { name: base }), archived && t("form.archived")],
    rowButton("rules.show", rules, () => openDialog(name, () => description(rules))),
    pad.session.may("owner") &&
      button(t("form.edit"), edit, { "aria-label": t("form.edit_named", { name }), "data-name": rules.id }),
  );
}

/** @param {number[]} columns */
function multipliers(columns) {
  return columns.map((multiplier) => `×${multiplier}`).join(" ");
}

/** @param {Rules} rules */
function description(rules) {
  const { upper_bonus: bonus, upper_threshold: threshold, yahtzee_bonus: extra, columns } = rules;
  return h(
    "ul",
    { class: "list" },
    bonus > 0 && row(t("card.bonus_at", { points: threshold }), [], bonus),
    extra > 0 && row(t("card.extra_bonus", { yahtzee: yahtzeeName(rules) }), [], extra),
    row(t("rules.boxes"), [rules.order === "top_down" && t("rules.top_down")], multipliers(columns)),
    rowsOf(rules).map(([box]) => row(box.label, [box.description])),
  );
}
