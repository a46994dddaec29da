// What is needed only now and then during a game.

import { hasTurns, roundOf } from "../../state/seats.js";
import { changeSeat, deleteGame, describing, handOver, join, restoreGame, setGame } from "../../state/settings.js";
import { say, t } from "../../state/words.js";
import { confirmThen, dialogsClosed, openDialog } from "../dialog.js";
import { h } from "../dom.js";
import { complain, hush, tell } from "../messages.js";
import { go } from "../navigate.js";
import { button, byName, field, form, row, select, toggle } from "../widgets.js";
import { openChanges } from "./changes.js";

/**
 * @param {Pad} pad
 * @param {import("../../state/table.js").Table} table
 * @param {import("../../state/hints.js").Hints} hints
 */
export function openMenu(pad, table, hints) {
  const { session } = pad;
  const draftName = `texts ${table.game.id}`;
  const { name, tag, note } = { ...table.game, ...session.draft(draftName, {}) };
  const describe = describing(pad, table.game);
  /** @type {Record<string, string> | null} What is typed and not saved. */
  let typed = null;
  /** @param {Event} event */
  function noteTyping({ currentTarget }) {
    const fields = new FormData(/** @type {HTMLElement} */ (currentTarget).querySelector("form") ?? undefined);
    typed = /** @type {Record<string, string>} */ (Object.fromEntries(fields));
    session.keepDraft(draftName, typed);
  }
  /** @param {Record<string, string>} texts */
  async function save(texts) {
    await describe(texts);
    session.keepDraft(draftName, (typed = null));
  }
  const dialog = openDialog(t("menu.title"), (close) => {
    const { game, rules, isSent } = table;
    const playing = game.status === "in_progress";
    const anyOrder = (/** @type {boolean} */ on) => setGame(pad, game, { turn_order: on ? "any" : "seats" });
    return [
      playing && rules.advice && toggle(t("menu.hints"), hints.areOn, (on) => (hints.areOn = on)),
      playing &&
        game.players.length > 1 &&
        field(
          t("menu.owner"),
          select([["", t("menu.everybody")], ...byName(game.players)], table.owner, (player) => (table.owner = player)),
        ),
      !isSent && h("p", { class: "muted" }, t("menu.unsent")),
      table.isClosed && h("p", { class: "muted" }, t("game.closed")),
      isSent &&
        table.mayChange && [
          playing && toggle(t("menu.any_order"), game.turn_order === "any", anyOrder),
          hasTurns(game) &&
            h(
              "ul",
              { class: "list" },
              game.players.map((seat) => seatRow(pad, game, seat)),
            ),
          playing &&
            session.mayInHousehold("play") &&
            playerForm(pad, game, [t("menu.latecomer"), t("menu.join")], (player) => join(pad, game, player)),
          h(
            "div",
            { oninput: noteTyping },
            form(
              (texts) => save(texts).then(close),
              "stack",
              field(t("menu.name"), h("input", { name: "name", value: name, maxlength: 60, autocomplete: "off" })),
              field(t("form.tag"), h("input", { name: "tag", value: tag, maxlength: 60, autocomplete: "off" })),
              field(t("form.note"), h("textarea", { name: "note", value: note, maxlength: 2000, rows: 2 })),
              h("button", {}, t("form.save")),
            ),
          ),
        ],
      h(
        "div",
        { class: "row wrap" },
        button(t("menu.print"), () => {
          close();
          print();
        }),
        isSent && button(t("changes.title"), () => openChanges(pad, table).then(close), { "data-name": "changes" }),
        hasTurns(game) && button(t("tv.open"), () => go(`tv/${game.id}`)),
        !hasTurns(game) && session.may("owner") && button(t("menu.edit_results"), () => go(`past/${game.id}`)),
        playing && isSent && button(t("menu.abandon"), () => setGame(pad, game, { abandoned: true }).then(close)),
        (session.may("owner") || !isSent) &&
          button(t("form.delete"), () => (isSent ? deleteWithUndo : askToDiscard)(pad, game), { class: "danger" }),
      ),
    ];
  });
  dialog.addEventListener("close", () => typed && save(typed).catch(complain));
}

/**
 * @param {Pad} pad
 * @param {Game} game
 */
async function deleteWithUndo(pad, game) {
  await deleteGame(pad, game);
  go("");
  await dialogsClosed();
  const undo = () =>
    restoreGame(pad, game)
      .then(hush)
      .then(() => go(`game/${game.id}`));
  tell(say("menu.deleted"), button(t("undo.button"), undo));
}

/**
 * @param {Pad} pad
 * @param {Game} game
 */
function askToDiscard(pad, game) {
  const consequence = t("menu.discard_consequence");
  confirmThen({ question: t("menu.delete_question"), consequence, verb: t("form.delete_it") }, () =>
    deleteGame(pad, game).then(() => go("")),
  );
}

/**
 * Asks for somebody who has no seat in the game.
 * @param {Pad} pad
 * @param {Game} game
 * @param {[label: string, verb: string]} words
 * @param {(player: string) => Promise<void>} action
 */
function playerForm(pad, game, [label, verb], action) {
  const others = pad.household.players.filter(
    ({ id, archived }) => !archived && !game.players.some((seat) => seat.id === id),
  );
  return form(
    ({ player }, element) => action(player).then(() => element.reset()),
    "row bottom wrap",
    field(label, h("input", { name: "player", required: true, maxlength: 60, list: "players", autocomplete: "off" })),
    h(
      "datalist",
      { id: "players" },
      others.map(({ name }) => h("option", { value: name })),
    ),
    h("button", {}, verb),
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
  const askWho = () =>
    openDialog(t("seat.hand_over_title", { name }), (close) =>
      playerForm(pad, game, [t("seat.hand_over_to"), t("seat.hand_over_now")], (player) =>
        handOver(pad, game, seat, player).then(close),
      ),
    );
  return row(
    name,
    [seat.left && t("seat.left")],
    withOthers && seat.seat > 1 && action("seat.up", { seat: seat.seat - 1 }),
    seat.left ? action("seat.come_back", { left: false }) : withOthers && leave,
    pad.session.mayInHousehold("play") &&
      button(t("seat.hand_over"), askWho, { "aria-label": t("seat.action", { action: t("seat.hand_over"), name }) }),
  );
}
