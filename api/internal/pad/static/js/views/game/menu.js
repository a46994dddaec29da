// What is needed only now and then during a game.

import { reasonFor } from "../../state/errors.js";
import { GameTexts } from "../../state/game-texts.js";
import { hasTurns, names, roundOf } from "../../state/seats.js";
import { changeSeat, deleteGame, handOver, join, restoreGame, setGame } from "../../state/settings.js";
import { say, t } from "../../state/words.js";
import { dialogsClosed, openDialog } from "../dialog.js";
import { h } from "../dom.js";
import { invite } from "../invite.js";
import { classes, div, list, muted, panel, row } from "../layout.js";
import { hush, tell } from "../messages.js";
import { go } from "../navigate.js";
import {
  button,
  byName,
  field,
  form,
  input,
  lineForm,
  rowButton,
  selectField,
  suggestions,
  toggle,
} from "../widgets.js";
import { openChanges } from "./changes.js";
import { askToDiscard } from "./notices.js";

/** @typedef {import("../../state/table.js").Table} Table */
/** @typedef {import("../../state/hints.js").Hints} Hints */
/** @typedef {import("../dom.js").Attributes} Attributes */

/**
 * @param {Pad} pad
 * @param {Table} table
 * @param {Hints} hints
 */
export function openMenu(pad, table, hints) {
  const texts = new GameTexts(pad, table.game);
  const dialog = openDialog(t("menu.title"), (close) => {
    const { game, isSent } = table;
    const isPlaying = game.status === "in_progress";
    return [
      shortcuts(pad, table, close),
      isPlaying && deviceSettings(table, hints),
      !isSent && muted(t("menu.unsent")),
      table.isClosed && muted(t("game.closed")),
      isSent && table.mayChange && [hasTurns(game) && seating(pad, game), description(texts, close)],
      div(
        "row even wrap",
        isPlaying && isSent && button(t("menu.abandon"), () => setGame(pad, game, { abandoned: true }).then(close)),
        (pad.session.may("owner") || !isSent) &&
          button(t("form.delete"), () => (isSent ? deleteWithUndo(pad, game) : askToDiscard(pad, game.id)), {
            class: "danger",
          }),
      ),
    ];
  });
  dialog.addEventListener("close", () => texts.isTouched && texts.save().catch(tellOfUnsaved));
}

/** @param {unknown} error */
function tellOfUnsaved(error) {
  tell(say("menu.not_saved", { why: reasonFor(error) }), null, true);
}

/**
 * @param {Pad} pad
 * @param {Table} table
 * @param {() => void} close
 */
function shortcuts(pad, table, close) {
  const { game } = table;
  function printCard() {
    close();
    print();
  }
  return div(
    "row wrap shortcuts",
    table.mayInvite && button(t("invite.title"), () => invite(pad, game).then(close)),
    hasTurns(game) && button(t("tv.open"), () => go(`tv/${game.id}`)),
    !hasTurns(game) && pad.session.may("owner") && button(t("menu.edit_results"), () => go(`past/${game.id}`)),
    table.isSent && button(t("changes.title"), () => openChanges(pad, table).then(close), { "data-name": "changes" }),
    button(t("menu.print"), printCard),
  );
}

/**
 * @param {Table} table
 * @param {Hints} hints
 */
function deviceSettings(table, hints) {
  const { game, rules } = table;
  const owners = [["", t("menu.everybody")], ...byName(game.players)];
  const settings = [
    rules.advice && toggle(t("menu.hints"), hints.areOn, (on) => (hints.areOn = on)),
    game.players.length > 1 && selectField(t("menu.owner"), owners, table.owner, (player) => (table.owner = player)),
  ];
  return settings.some(Boolean) && panel(t("device.title"), settings);
}

/**
 * @param {Pad} pad
 * @param {Game} game
 */
function seating(pad, game) {
  const isPlaying = game.status === "in_progress";
  const anyOrder = (/** @type {boolean} */ on) => setGame(pad, game, { turn_order: on ? "any" : "seats" });
  return panel(
    t("menu.seats"),
    isPlaying && toggle(t("menu.any_order"), game.turn_order === "any", anyOrder),
    list(
      game.players.map((seat) => seatRow(pad, game, seat)),
      "seating",
    ),
    isPlaying &&
      pad.session.mayInHousehold("play") &&
      playerForm(pad, game, [t("menu.latecomer"), t("menu.join")], (player) => join(pad, game, player)),
  );
}

/**
 * @param {GameTexts} texts
 * @param {() => void} close
 */
function description(texts, close) {
  /** @type {(name: keyof GameTexts["values"], attributes: Attributes, tag?: "textarea") => Child} */
  const control = (name, attributes, tag) =>
    input(texts.values[name], (text) => texts.type(name, text), attributes, tag);
  return panel(
    t("menu.description"),
    form(
      () => texts.save().then(close),
      "stack",
      field(t("menu.name"), control("name", { maxlength: 60 })),
      field(t("form.tag"), control("tag", { maxlength: 60 })),
      field(t("form.note"), control("note", { maxlength: 2000, rows: 2 }, "textarea")),
      h("button", { class: classes(texts.isUnsaved && "primary") }, t("form.save")),
      texts.isUnsaved && h("small", {}, t("menu.unsaved")),
    ),
  );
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
 * Asks for somebody who has no seat in the game.
 * @param {Pad} pad
 * @param {Game} game
 * @param {[label: string, verb: string]} words
 * @param {(player: string) => Promise<void>} action
 */
function playerForm(pad, game, words, action) {
  const others = pad.household.players.filter(
    ({ id, archived }) => !archived && !game.players.some((seat) => seat.id === id),
  );
  return [
    lineForm(words, (player, element) => action(player).then(() => element.reset()), { list: "players" }),
    suggestions("players", names(others)),
  ];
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
  const action = (label, change) => rowButton(label, seat, () => changeSeat(pad, game, seat, change));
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
    pad.session.mayInHousehold("play") && rowButton("seat.hand_over", seat, askWho),
  );
}
