// Entering a game from a paper card, or editing one.

import { ruleSets, rulesNamed } from "../access.js";
import { all, call, write } from "../api.js";
import { fill, h } from "../dom.js";
import { go } from "../navigate.js";
import { button, field, form, select, toggle } from "../widgets.js";
import { chosenRules, historyPage } from "./frame.js";

/** @param {number | null | undefined} value */
function numberInput(value) {
  return h("input", { type: "number", inputmode: "numeric", min: 0, required: true, value });
}

/**
 * One player's part of the form.
 * @param {() => Rules} rules
 * @param {Seat} [seat]
 */
function resultFields(rules, seat) {
  const name = h("input", { list: "players", maxlength: 60, autocomplete: "off", value: seat?.name });
  const total = numberInput(seat?.totals.total);
  const bonus = numberInput(seat?.totals.yahtzee_bonus ?? 0);
  const boxes = Object.fromEntries(ruleSets.flatMap((set) => set.boxes).map(({ id }) => [id, numberInput(seat?.boxes[id])]));
  let byBoxes = seat?.entry === "boxes";
  const element = h("div", { class: "panel" });

  function draw() {
    fill(element,
      h("div", { class: "row" }, field("Player", name), !byBoxes && field("Total", total)),
      toggle("Enter each box", byBoxes, (on) => {
        byBoxes = on;
        draw();
      }),
      byBoxes && h("div", { class: "tiles" },
        rules().boxes.map((box) => field(box.label, boxes[box.id])), rules().yahtzee_bonus > 0 && field("Extra bonus", bonus)));
  }
  // A part that is left quite empty is no player. Any other must be complete.
  function markRequired() {
    const used = [...element.querySelectorAll("input")].some((input) => input !== bonus && input.type !== "checkbox" && input.value !== "");
    for (const input of [name, total, ...Object.values(boxes)]) input.required = used;
  }
  /** @returns {Schemas["PastSeat"][]} */
  function read() {
    if (!name.value.trim()) return [];
    if (!byBoxes) return [{ player: name.value, total: total.valueAsNumber }];
    const points = Object.fromEntries(rules().boxes.map(({ id }) => [id, boxes[id].valueAsNumber]));
    return [{ player: name.value, boxes: points, yahtzee_bonus: rules().yahtzee_bonus > 0 ? bonus.valueAsNumber : 0 }];
  }
  element.addEventListener("input", markRequired);
  draw();
  markRequired();
  return { element, draw, read };
}

/** @param {Visit} visit */
export async function pastGameScreen({ id }) {
  /** @type {[Game | null, Player[]]} */
  const [game, players] = await Promise.all([id ? call("GET", `games/${id}`) : null, all("players")]);
  const playedOn = h("input", { type: "date", value: game?.played_on });
  const rules = select(ruleSets.map((set) => [set.id, set.name]), game?.rules ?? chosenRules().id);
  /** @type {ReturnType<typeof resultFields>[]} */
  const results = [];
  const list = h("div", { class: "columns" });

  /** @param {Seat} [seat] */
  function addPlayer(seat) {
    const result = resultFields(() => rulesNamed(rules.value), seat);
    results.push(result);
    list.append(result.element);
  }
  async function save() {
    const body = { name: game?.name, played_on: playedOn.value || null, rules: rules.value, players: results.flatMap((result) => result.read()) };
    go(`game/${(await (game ? write("PUT", `past-games/${id}`, body) : write("POST", "past-games", body))).id}`);
  }
  (game?.players ?? [undefined, undefined]).forEach((seat) => addPlayer(seat));
  rules.addEventListener("change", () => results.forEach((result) => result.draw()));

  return historyPage("files", game ? "Edit a past game" : "Enter a past game", null,
    form(save, "stack",
      h("div", { class: "row" }, field("Day, if known", playedOn), field("Rules", rules)),
      list,
      h("datalist", { id: "players" }, players.map(({ name }) => h("option", { value: name }))),
      h("div", { class: "row" }, button("Another player", () => addPlayer()), h("button", { class: "primary", "data-name": "Save" }, "Save the game"))));
}
