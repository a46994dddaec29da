// Narrowing the games and the figures down: to a period, a tag, a rule set, or those who sat at the table.

import { searchOf } from "../../state/api.js";
import { day, t } from "../../state/words.js";
import { nameWithColour } from "../colours.js";
import { h } from "../dom.js";
import { div, dotted } from "../layout.js";
import { replace } from "../navigate.js";
import { button, field, selectField } from "../widgets.js";

/** @typedef {import("../../state/history.js").Filter} Filter */

/**
 * @typedef {object} Narrowing
 * @property {Filter} filter
 * @property {Schemas["Tag"][]} tags
 * @property {string[][]} ruleSets The choices, each a value and its label.
 * @property {string} rules The one that is chosen.
 * @property {Child} [more] The screen's own controls.
 * @property {(string | false)[]} [also] What those are set to.
 */

const playersOffered = 30;
const yearsOffered = 12;

/**
 * Loads the screen on show again, with some of its parameters changed.
 * @param {Query} change
 */
export function narrow(change) {
  const [path, search] = location.hash.slice("#/".length).split("?");
  const query = new URLSearchParams(search);
  const kept = Object.fromEntries([...query.keys()].map((name) => [name, query.getAll(name)]));
  return replace(`${path}?${searchOf({ ...kept, ...change })}`);
}

/**
 * @param {Pad} pad
 * @returns {[period: string, label: string][]} A period is its first and last day.
 */
function periods(pad) {
  const today = pad.dayOf(pad.now());
  const year = Number(today.slice(0, 4));
  const aYearAgo = pad.dayOf(new Date(pad.now().getTime() - 364 * 24 * 60 * 60 * 1000));
  const years = Array.from({ length: yearsOffered }, (_, back) => String(year - back));
  return [
    [" ", t("filter.all_time")],
    [`${aYearAgo} `, t("filter.last_year")],
    ...years.map((other) => /** @type {[string, string]} */ ([`${other}-01-01 ${other}-12-31`, other])),
  ];
}

/** @param {Filter} filter */
function daysOf({ from, to }) {
  return from === to ? day(from) : `${from && day(from)} – ${to && day(to)}`;
}

/**
 * @param {Pad} pad
 * @param {Narrowing} narrowing
 */
export function filterView(pad, { filter, tags, ruleSets, rules, more, also = [] }) {
  const [period, choices] = [`${filter.from} ${filter.to}`, periods(pad)];
  if (!choices.some(([value]) => value === period)) choices.push([period, daysOf(filter)]);
  const choosePeriod = (/** @type {string} */ value) => {
    const [from, to] = value.split(" ");
    return narrow({ from, to, undated: "" });
  };
  const date = (/** @type {"from" | "to"} */ name) =>
    h("input", {
      type: "date",
      value: filter[name],
      onchange: ({ target }) => narrow({ [name]: /** @type {HTMLInputElement} */ (target).value, undated: "" }),
    });
  const isChosen = (/** @type {Player} */ { id }) => filter.with.includes(id);
  const players = [...pad.household.players]
    .sort((a, b) => a.colour - b.colour)
    .filter((player, place) => isChosen(player) || (!player.archived && place < playersOffered));
  const chip = (/** @type {Player} */ player) => {
    const others = filter.with.filter((id) => id !== player.id);
    return button(nameWithColour(player), () => narrow({ with: isChosen(player) ? others : [...others, player.id] }), {
      class: "chip",
      "aria-pressed": isChosen(player),
      "data-name": `with ${player.name}`,
    });
  };
  const company = players.filter(isChosen).map(({ name }) => name);
  const summary = [
    ruleSets.length > 1 && rules && ruleSets.find(([value]) => value === rules)?.[1],
    choices.find(([value]) => value === period)?.[1],
    filter.tag,
    company.length > 0 ? t("filter.with", { names: company }) : t("filter.everyone"),
    ...also,
  ];
  const isNarrowed = Boolean(filter.from || filter.to || filter.tag || filter.with.length > 0 || also.some(Boolean));
  return h(
    "details",
    { class: isNarrowed ? "filter narrowed" : "filter" },
    h("summary", { "data-name": "filter" }, dotted(...summary)),
    div(
      "stack",
      div(
        "fields",
        selectField(t("filter.period"), choices, period, choosePeriod),
        field(t("search.from"), date("from")),
        field(t("search.to"), date("to")),
        tags.length > 0 &&
          selectField(t("form.tag"), [["", t("search.any")], ...tags.map(({ tag }) => [tag, tag])], filter.tag, (tag) =>
            narrow({ tag, rules: "" }),
          ),
        ruleSets.length > 1 && selectField(t("form.rules"), ruleSets, rules, (id) => narrow({ rules: id })),
      ),
      div("field", h("span", {}, t("filter.at_table")), div("row wrap", players.map(chip))),
      more,
      isNarrowed && button(t("filter.clear"), () => replace(location.hash.slice("#/".length).split("?")[0])),
    ),
  );
}
