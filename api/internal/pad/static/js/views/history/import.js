// Importing a file: its options, its preview, and what went wrong.

import { nameKey } from "../../state/seats.js";
import { day, nameOf, percent, t, text } from "../../state/words.js";
import { h } from "../dom.js";
import { div, foldout, list, muted, panel, row } from "../layout.js";
import { acting, button, byName, field, selectField, toggle } from "../widgets.js";
import { columnsView, questionView } from "./import-columns.js";

/** @typedef {import("../../state/importer.js").Importer} Importer */

const dateOrders = ["dmy", "mdy"];
const encodings = [
  "utf-8",
  "windows-1252",
  "windows-1250",
  "windows-1257",
  "windows-1251",
  "windows-1253",
  "windows-1254",
  "macintosh",
  "utf-16le",
];
const namesShown = 60;

/**
 * @param {Pad} pad
 * @param {Importer} importer
 * @param {() => Promise<void>} imported
 */
export function importPanel(pad, importer, imported) {
  const { options, step, file } = importer;
  /** @type {(name: keyof typeof options) => (value: string) => unknown} */
  const change = (name) => (value) => {
    options[name] = value;
    return importer.preview();
  };
  /** @type {(label: MessageID, name: keyof typeof options, choices: string[][]) => Child} */
  const option = (label, name, choices) =>
    selectField(t(label), [["", t("import.automatic")], ...choices], options[name], change(name));
  const choose = acting((/** @type {HTMLInputElement} */ picker) => {
    const chosen = picker.files?.[0];
    picker.value = ""; // or choosing the same file again, once it is mended, would go unnoticed
    return chosen && importer.choose(chosen);
  });
  const whileIdle = (/** @type {Child[]} */ ...controls) =>
    h("fieldset", { class: "stack", disabled: step.kind === "sending" }, controls);
  const named = (/** @type {string} */ kind, /** @type {string[]} */ values) =>
    values.map((value) => [value, nameOf(kind, value)]);
  return panel(
    t("import.title"),
    muted(t("import.kinds")),
    whileIdle(
      h("input", { type: "file", accept: ".csv,.tsv,.txt,.xlsx,.json", hidden: true, onchange: choose }),
      button(t("import.choose"), openPicker, { class: file ? null : "primary" }),
      file && h("strong", {}, file.name),
    ),
    h("div", { class: "stack outcome", "aria-live": "polite" }, outcome(pad, importer, imported)),
    file &&
      whileIdle(
        columnsView(pad, importer),
        div(
          "fields",
          option("form.rules", "rules", byName(pad.household.ruleSets)),
          option("import.dates", "date_order", named("date_order", dateOrders)),
          option("import.letters", "encoding", named("encoding", encodings)),
        ),
        toggle(t("import.skip"), options.skip_invalid !== "", (on) => change("skip_invalid")(on ? "true" : "")),
      ),
  );
}

function openPicker() {
  document.querySelector(/** @type {"input"} */ ("input[type=file]"))?.click();
}

/**
 * @param {Pad} pad
 * @param {Importer} importer
 * @param {() => Promise<void>} imported
 */
function outcome(pad, importer, imported) {
  const { step } = importer;
  switch (step.kind) {
    case "idle":
      return null;
    case "sending": {
      const isSent = step.fraction === 1;
      const stage = !isSent ? "import.sending" : step.storing ? "import.storing" : "import.checking";
      const doing = t(stage, { share: percent(step.fraction) });
      return field(doing, h("progress", { max: 1, value: isSent ? null : step.fraction }));
    }
    case "failed":
      if (importer.questions.length > 0) return questionView(importer);
      return [
        h("p", { class: "notice refused" }, inThePadsWords(text(step.why))),
        faultList(step.faults.filter(({ detail }) => detail !== text(step.why))),
        step.mayRetry
          ? button(t("failure.retry"), () => importer.preview())
          : button(t("import.choose_again"), openPicker),
      ];
    case "preview": {
      const { imported: count, new_players: newcomers, preview } = step.result;
      const store = () => importer.store().then(imported);
      return [
        h("h3", {}, t("import.preview", { count })),
        rulesNotice(pad, preview),
        step.result.remembered && h("p", {}, t("import.remembered")),
        findings(step.result),
        namesView(pad, importer, step.result.players),
        (count > 0 || newcomers.length > 0) &&
          button(t("import.store", { count }), store, { class: "primary", "data-name": "import" }),
        list(
          preview.map((game) => previewRow(pad, game)),
          "preview",
        ),
      ];
    }
    case "done":
      return [h("h3", {}, t("import.done", { count: step.result.imported })), findings(step.result)];
  }
}

/**
 * Games under the wrong rules look right in a list of totals.
 * @param {Pad} pad
 * @param {Schemas["PreviewGame"][]} preview
 */
function rulesNotice({ household }, preview) {
  const rules = [...new Set(preview.flatMap((game) => household.rules(game.rules)?.name ?? []))];
  return rules.length > 0 && h("p", { class: "notice rules" }, h("strong", {}, t("import.played_as", { rules })));
}

/**
 * @param {Pad} pad
 * @param {Importer} importer
 * @param {Schemas["ImportPlayer"][]} names
 */
function namesView({ household: { players } }, importer, names) {
  const isTaken = (/** @type {string} */ name) => players.some((other) => nameKey(other.name) === nameKey(name));
  const nameField = (/** @type {Schemas["ImportPlayer"]} */ { name, player }) => {
    const newcomers = [...new Set([name, player])].filter((other) => !isTaken(other));
    const choices = [...newcomers.map((other) => [other, t("import.as_new", { name: other })]), ...byName(players)];
    const match = (/** @type {string} */ who) => {
      importer.matches.set(name, who);
      return importer.preview();
    };
    return selectField(name, choices, players.find((other) => other.name === player)?.id ?? player, match);
  };
  const isOpen = importer.matches.size > 0 || names.some((name) => name.new);
  return (
    players.length > 0 && foldout(t("import.names"), div("fields", names.slice(0, namesShown).map(nameField)), isOpen)
  );
}

/**
 * @param {Pad} pad
 * @param {Schemas["PreviewGame"]} game
 */
function previewRow({ household }, { played_on: playedOn, rules, duplicate, players }) {
  return row(players.map(({ name, total }) => `${name} ${text(total)}`).join(" · "), [
    day(playedOn),
    household.rules(rules)?.name,
    duplicate && t("import.duplicate"),
  ]);
}

/** @param {Schemas["Import"]} result */
function findings({ duplicates, differing, skipped, new_players: newcomers, warnings }) {
  return [
    duplicates > 0 && h("p", {}, t("import.duplicates", { count: duplicates })),
    differing > 0 && h("p", {}, t("import.differing", { count: differing })),
    skipped > 0 && h("p", {}, t("import.skipped", { count: skipped })),
    newcomers.length > 0 && h("p", {}, t("import.new_players", { names: newcomers })),
    faultList(warnings),
  ];
}

/** @param {Fault[]} faults */
function faultList(faults) {
  return (
    faults.length > 0 &&
    list(
      faults.map(({ detail, sheet, row: number, column, pointer }) =>
        row(inThePadsWords(detail), [
          sheet,
          number !== null && t("import.row", { row: String(number) }),
          column,
          pointer,
        ]),
      ),
      "faults",
    )
  );
}

/**
 * The server's advice names the API's parameters, in every language. Here each has a control.
 * @param {string} detail
 */
function inThePadsWords(detail) {
  if (detail.includes("skip_invalid")) return t("import.has_faults", { control: t("import.skip") });
  const named = (/** @type {string} */ control) => t("import.control", { control });
  const setTo = (/** @type {string} */ control, /** @type {string} */ value) =>
    t("import.control_set", { control, value });
  const dates = detail.includes("date_order")
    ? detail
        .replace("date_order", () => named(t("import.dates")))
        .replace(/\b(dmy|mdy)\b/g, (order) => named(nameOf("date_order", order)))
    : detail;
  return dates
    .replace(/ \(i_\w+\)/, "")
    .replace(/\bcolumn=([A-Z]+):(\w+)/, (_, column, role) =>
      setTo(t("import.column", { column }), nameOf("column", role)),
    )
    .replace(
      /\bencoding\b(.*)\bencoding=([\w-]+)/,
      (_, between, label) => named(t("import.letters")) + between + named(nameOf("encoding", label)),
    );
}
