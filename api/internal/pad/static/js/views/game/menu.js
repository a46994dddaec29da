// What is needed only now and then during a game.

import { hasTurns, roundOf } from "../../state/seats.js";
import { changeSeat, deleteGame, describing, join, setGame } from "../../state/settings.js";
import { t } from "../../state/words.js";
import { confirmThen, openDialog } from "../dialog.js";
import { h } from "../dom.js";
import { go } from "../navigate.js";
import { button, field, form, row, toggle } from "../widgets.js";

/**
 * @param {Pad} pad
 * @param {import("../../state/table.js").Table} table
 * @param {import("../../state/hints.js").Hints} hints
 */
export function openMenu(pad, table, hints) {
  const { session } = pad;
  const { name, note } = table.game;
  const describe = describing(pad, table.game);
  openDialog(t("menu.title"), (close) => {
    const { game, rules, isSent } = table;
    const playing = game.status === "in_progress";
    const anyOrder = (/** @type {boolean} */ on) => setGame(pad, game, { turn_order: on ? "any" : "seats" });
    return [
      playing && rules.advice && toggle(t("menu.hints"), hints.areOn, (on) => (hints.areOn = on)),
      isSent
        ? [
            playing && toggle(t("menu.any_order"), game.turn_order === "any", anyOrder),
            hasTurns(game) &&
              h(
                "ul",
                { class: "list" },
                game.players.map((seat) => seatRow(pad, game, seat)),
              ),
            playing && session.mayInHousehold("play") && joinForm(pad, game),
            form(
              (texts) => describe(texts).then(close),
              "stack",
              field(t("menu.name"), h("input", { name: "name", value: name, maxlength: 60, autocomplete: "off" })),
              field(t("form.note"), h("textarea", { name: "note", value: note, maxlength: 2000, rows: 2 })),
              h("button", {}, t("form.save")),
            ),
          ]
        : h("p", { class: "muted" }, t("menu.unsent")),
      h(
        "div",
        { class: "row wrap" },
        button(t("menu.print"), () => {
          close();
          print();
        }),
        hasTurns(game) && button(t("tv.open"), () => go(`tv/${game.id}`)),
        !hasTurns(game) && session.may("owner") && button(t("menu.edit_results"), () => go(`past/${game.id}`)),
        playing && isSent && button(t("menu.abandon"), () => setGame(pad, game, { abandoned: true }).then(close)),
        (session.may("owner") || !isSent) &&
          button(t("form.delete"), () => askToDelete(pad, table), { class: "danger" }),
      ),
    ];
  });
}

/**
 * @param {Pad} pad
 * @param {import("../../state/table.js").Table} table
 */
function askToDelete(pad, table) {
  const consequence = t(table.isSent ? "menu.delete_consequence" : "menu.discard_consequence");
  confirmThen({ question: t("menu.delete_question"), consequence, verb: t("form.delete_it") }, () =>
    deleteGame(pad, table.game).then(() => go("")),
  );
}

/**
 * @param {Pad} pad
 * @param {Game} game
 */
function joinForm(pad, game) {
  const others = pad.household.players.filter(
    ({ id, archived }) => !archived && !game.players.some((seat) => seat.id === id),
  );
  return form(
    ({ player }, element) => join(pad, game, player).then(() => element.reset()),
    "row bottom wrap",
    field(
      t("menu.latecomer"),
      h("input", { name: "player", required: true, maxlength: 60, list: "players", autocomplete: "off" }),
    ),
    h(
      "datalist",
      { id: "players" },
      others.map(({ name }) => h("option", { value: name })),
    ),
    h("button", {}, t("menu.join")),
  );
}

/**
 * @param {Pad} pad
 * @param {Game} game
 * @param {Seat} seat
 */
function seatRow(pad, game, seat) {
  const { name } = seat;
  const withOthers = game.status === "in_progress" && game.players.length > 1;
  /** @type {(label: MessageID, change: Parameters<typeof changeSeat>[3]) => Child} */
  const action = (label, change) =>
    button(t(label), () => changeSeat(pad, game, seat, change), {
      "aria-label": t("seat.action", { action: t(label), name }),
      "data-name": `${label} ${seat.id}`,
    });
  const leave = roundOf(seat) === 1 ? action("seat.remove", null) : action("seat.leave", { left: true });
  return row(
    name,
    [seat.left && t("seat.left")],
    withOthers && seat.seat > 1 && action("seat.up", { seat: seat.seat - 1 }),
    seat.left ? action("seat.come_back", { left: false }) : withOthers && leave,
  );
}
