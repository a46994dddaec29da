// Entering a game from a paper card, or editing one.

import { boxName, yahtzeeName } from "../../state/boxes.js";
import { reasonFor } from "../../state/errors.js";
import { listTags } from "../../state/history.js";
import { PastGame } from "../../state/past-game.js";
import { names } from "../../state/seats.js";
import { day, t, text } from "../../state/words.js";
import { confirmThen } from "../dialog.js";
import { h } from "../dom.js";
import { div } from "../layout.js";
import { replace } from "../navigate.js";
import { button, byName, form, selectField, suggestions, tagField, textField, toggle } from "../widgets.js";
import { historyPage } from "./frame.js";

/** @type {LoadedPage} */
export async function pastGameScreen(pad, { id }) {
  const { household } = pad;
  const draft = await PastGame.open(pad, id);
  const tags = await listTags(pad).catch(() => []);
  /** @type {Message | null} It stands above Save, where a message at the foot of the screen would cover that. */
  let failure = null;
  async function save() {
    failure = null;
    const game = await draft.save().catch((error) => void (failure = reasonFor(error)));
    if (game) await replace(`game/${game.id}`);
  }
  const saveUnlessFuture = () =>
    !draft.isInTheFuture
      ? save()
      : confirmThen(
          {
            question: t("past.future_question"),
            consequence: t("past.future", { day: day(draft.day) }),
            verb: t("past.save_anyway"),
          },
          save,
        );
  const chooseRules = (/** @type {string} */ chosen) => (draft.rules = household.rules(chosen) ?? draft.rules);
  return () => {
    draft.keep();
    return historyPage(
      { tab: "games", title: t(id ? "past.edit" : "past.enter"), isTitleShown: true },
      form(
        saveUnlessFuture,
        "stack",
        div(
          "fields",
          textField(t("past.day"), draft.day, (value) => (draft.day = value), { type: "date" }),
          selectField(t("form.rules"), byName(household.ruleSets), draft.rules.id, chooseRules),
        ),
        tagField(
          draft.tag,
          (tag) => (draft.tag = tag),
          tags.map(({ tag }) => tag),
        ),
        div(
          "columns",
          draft.results.map((result) => resultFields(draft, result)),
        ),
        suggestions("players", names(household.players)),
        textField(
          t("form.note"),
          draft.note,
          (value) => (draft.note = value),
          { maxlength: 2000, rows: 2 },
          "textarea",
        ),
        failure && h("p", { class: "notice refused", role: "alert" }, text(failure)),
        div(
          "row wrap",
          button(t("past.another"), () => draft.addPlayer()),
          h("button", { class: "primary" }, t("past.save")),
        ),
      ),
    );
  };
}

/**
 * @param {PastGame} draft
 * @param {import("../../state/past-game.js").Result} result
 */
function resultFields(draft, result) {
  const [{ rules }, required, fault] = [draft, draft.isUsed(result), draft.faultOf(result)];
  /** @type {(label: string, value: string, change: (value: string) => void) => Child} */
  const number = (label, value, change) =>
    textField(label, value, change, { type: "number", inputmode: "numeric", min: 0, required });
  const box = (/** @type {Box} */ { id }) =>
    number(text(boxName(rules, id)), result.boxes[id] ?? "", (value) => (result.boxes[id] = value));
  return div(
    "panel",
    div(
      "fields",
      textField(t("figure.player"), result.name, (name) => (result.name = name), {
        list: "players",
        maxlength: 60,
        required,
      }),
      !result.byBoxes && number(t("card.total"), result.total, (total) => (result.total = total)),
    ),
    toggle(t("past.by_boxes"), result.byBoxes, (on) => draft.enterByBoxes(result, on)),
    result.byBoxes &&
      div(
        "tiles",
        rules.boxes.map(box),
        rules.yahtzee_bonus > 0 &&
          number(
            t("card.extra_bonus", { yahtzee: yahtzeeName(rules) }),
            result.bonus,
            (bonus) => (result.bonus = bonus),
          ),
      ),
    fault && h("p", { class: "notice refused" }, text(fault)),
    result.byBoxes && h("p", { class: "row spread running" }, t("card.total"), h("b", {}, draft.totalOf(result))),
  );
}
