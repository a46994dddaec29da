// Importing a file: a preview first, and then the real thing.

import { ruleSets } from "../access.js";
import { call, Refused, upload } from "../api.js";
import { fill, h } from "../dom.js";
import { count, names } from "../format.js";
import { button, confirmThen, explain, field, panel, select, toggle } from "../widgets.js";

/** @param {Fault[]} faults */
function faultList(faults) {
  return faults.length > 0 && h("ul", { class: "list" }, faults.map(({ detail, sheet, row, column, pointer }) =>
    h("li", {}, h("div", {}, detail, h("small", {}, [sheet, row && `row ${row}`, column, pointer].filter(Boolean).join(" · "))))));
}

/** @param {Schemas["Import"]} result */
function findings({ duplicates, skipped, new_players: newcomers, warnings }) {
  return [
    duplicates > 0 && h("p", {}, `Already here: ${count(duplicates, "game")}.`),
    skipped > 0 && h("p", {}, `Left out: ${count(skipped, "game")}.`),
    newcomers.length > 0 && h("p", {}, `New players: ${names(newcomers.map((name) => ({ name })))}.`),
    faultList(warnings),
  ];
}

export function importPanel() {
  const picker = h("input", { type: "file", accept: ".csv,.tsv,.txt,.xlsx,.json" });
  const order = select([["", "Automatic"], ["dmy", "Day first"], ["mdy", "Month first"]]);
  const rules = select([["", "Automatic"], ...ruleSets.map((set) => /** @type {[string, string]} */ ([set.id, set.name]))]);
  let skipInvalid = false;
  const controls = h("fieldset", { class: "stack", onchange: () => send(true) },
    field("A spreadsheet (.xlsx, CSV) or a dicepad export", picker),
    h("div", { class: "row" }, field("Dates", order), field("Rules", rules)),
    toggle("Leave out games with faults", false, (on) => (skipInvalid = on)));
  const outcome = h("div", { class: "stack outcome", "aria-live": "polite" });

  /** @param {boolean} preview */
  async function send(preview) {
    const file = picker.files?.[0];
    if (!file) return fill(outcome);
    const bar = h("progress", { max: 1, value: 0 });
    const step = h("span", {}, "Sending the file…");
    fill(outcome, h("label", { class: "field" }, step, bar));
    controls.disabled = true;
    try {
      const query = { dry_run: String(preview), skip_invalid: String(skipInvalid), date_order: order.value, rules: rules.value };
      const result = await upload(file, query, (fraction) => {
        bar.value = fraction;
        if (fraction < 1) return;
        bar.removeAttribute("value");
        fill(step, preview ? "Checking…" : "Storing the games…");
      });
      fill(outcome, preview ? previewOf(result) : receiptOf(result));
    } catch (error) {
      const faults = (error instanceof Refused && error.problem.errors) || [];
      fill(outcome, h("p", { class: "notice refused" }, explain(error)), faultList(faults), button("Try again", () => send(true)));
    } finally {
      controls.disabled = false;
    }
  }

  /** @param {Schemas["Import"]} result */
  function previewOf(result) {
    const brings = result.imported > 0 || result.new_players.length > 0;
    return [
      h("h3", {}, `Preview: ${count(result.imported, "new game")}`), findings(result),
      brings && button(`Import ${count(result.imported, "game")}`, () => send(false), { class: "primary", "data-name": "Import" }),
    ];
  }

  /** @param {Schemas["Import"]} result */
  function receiptOf(result) {
    const undo = () => confirmThen("Take this import back?", "Its games are erased again.", "Take it back", async () => {
      await call("DELETE", `imports/${result.id}`, { signal: undefined });
      fill(outcome, h("p", {}, "The import was taken back."));
    });
    picker.value = "";
    return [h("h3", {}, `Imported ${count(result.imported, "game")}`), findings(result), button("Undo the import", undo)];
  }

  return panel("Import", controls, outcome);
}
