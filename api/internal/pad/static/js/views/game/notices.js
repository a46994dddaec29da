// What has not reached the server, and why.

import { timing } from "../../state/courier.js";
import { aboutTurn, names, seatOf } from "../../state/seats.js";
import { setGame } from "../../state/settings.js";
import { t, text } from "../../state/words.js";
import { confirmThen } from "../dialog.js";
import { h } from "../dom.js";
import { heldNotices } from "../held.js";
import { div, notice } from "../layout.js";
import { go } from "../navigate.js";
import { button } from "../widgets.js";

/** @typedef {import("../../state/outbox.js").Letter} Letter */
/** @typedef {import("../../state/table.js").Table} Table */

/** These are about the turn itself. After any other refusal, the same turn may yet be taken. */
const finalCodes = [
  "changed",
  "round_mismatch",
  "player_done",
  "box_filled",
  "box_out_of_order",
  "joker_box_required",
  "invalid_points",
];

/** @param {Pad} pad */
export function connectionNotice({ offline, outbox, session }) {
  if (!offline) return null;
  const count = outbox.turnCount;
  const words = !session.may("play")
    ? t("offline.watching")
    : count > 0
      ? t("offline.kept", { count })
      : t("offline.play_on");
  return div("notice offline stack", h("p", {}, words), outbox.isFleeting && h("strong", {}, t("offline.fleeting")));
}

/** @param {Pad} pad */
export function strayNotices(pad) {
  const { starts, letters } = pad.strays;
  return [
    heldNotices(pad),
    starts.map((start) => refusedStart(pad, start)),
    letters.length > 0 && refusedTurn(pad, letters[0], undefined, letters.length - 1),
  ];
}

/**
 * @param {Pad} pad
 * @param {Table} table
 */
export function waitingNotices(pad, table) {
  const early = earlyTurns(pad, table, pad.outbox.lettersOf(table.game.id));
  return h("div", { class: "stack", "aria-live": "polite" }, connectionNotice(pad), early);
}

/**
 * @param {Pad} pad
 * @param {Table} table
 */
export function refusalNotices(pad, table) {
  const { id } = table.game;
  const [start, refused] = [pad.outbox.startOf(id), pad.outbox.lettersOf(id).filter((letter) => letter.refusal)];
  const elsewhere = pad.outbox.letters.find(({ game, refusal }) => refusal && game !== id && pad.gameAt(game));
  return h(
    "div",
    { class: "refusals", "aria-live": "polite" },
    start?.refusal && refusedStart(pad, start),
    // One at a time, since mending the first may settle the rest.
    refused.length > 0 && refusedTurn(pad, refused[0], table, refused.length - 1),
    elsewhere && h("a", { class: "aside notice refused", href: `#/game/${elsewhere.game}` }, t("refused.elsewhere")),
    // A guest has no other screen.
    pad.session.me?.game && strayNotices(pad),
  );
}

/**
 * @param {Pad} pad
 * @param {Table} table
 * @param {Letter[]} letters
 */
function earlyTurns(pad, { game, rules, waiting, mayChange }, letters) {
  const known = pad.games.fresh(game.id);
  const live = letters.filter(({ refusal, withdrawn }) => !refusal && !withdrawn);
  const isOnTheCard = (/** @type {Letter} */ { turn }) =>
    waiting.some(({ player, round }) => player === turn.player && round === turn.round);
  const isHeldUp = known && live.length > 0 && live.every(({ turn }) => timing(known, turn) === "early");
  if (!isHeldUp || (pad.offline && live.every(isOnTheCard))) return null;
  const name = seatOf(known, known.next_player)?.name ?? "";
  return div(
    "notice waiting stack",
    h("p", {}, t("waiting.for_turn", { count: live.length, name })),
    mayChange && !pad.offline && button(t("menu.any_order"), () => setGame(pad, game, { turn_order: "any" })),
    live
      .filter((letter) => !isOnTheCard(letter))
      .map(({ id, turn }) =>
        h(
          "div",
          { class: "row spread wrap", "data-name": id },
          t("waiting.turn", { ...aboutTurn(game, rules, turn), round: turn.round }),
          button(t("refused.discard"), () => pad.outbox.discard(id)),
        ),
      ),
  );
}

/**
 * @param {Pad} pad
 * @param {Letter} letter
 * @param {Table} [table]
 * @param {number} others How many more were refused.
 */
function refusedTurn({ outbox }, letter, table, others = 0) {
  const { id, game, turn, withdrawn, refusal, code = "" } = letter;
  const isFinal = (/** @type {string | undefined} */ other) => finalCodes.includes(other ?? "");
  const again = () => outbox.sendAgain((item) => "game" in item && item.game === game && !isFinal(item.code));
  const hasDice = !withdrawn && turn.dice?.length && table?.game.status === "in_progress";
  return notice(
    "refused",
    id,
    h("strong", {}, t(withdrawn ? "refused.undo" : "refused.turn", aboutTurn(table?.game, table?.rules, turn))),
    h("p", {}, refusal),
    div(
      "row wrap",
      isFinal(code)
        ? !!hasDice && button(t("refused.other_box"), () => table.enterAgain(letter))
        : button(t("refused.send_again"), again),
      button(t("refused.discard"), () => outbox.discard(id)),
    ),
    others > 0 && h("small", {}, t("refused.more", { count: others })),
  );
}

/**
 * @param {Pad} pad
 * @param {import("../../state/outbox.js").Start} start
 */
function refusedStart(pad, { id, players, refusal }) {
  return notice(
    "refused",
    id,
    h("strong", {}, t("refused.game")),
    h("small", {}, text(names(players))),
    h("p", {}, refusal),
    div(
      "row wrap",
      button(t("refused.send_again"), () => pad.outbox.sendAgain((item) => item.id === id)),
      button(t("refused.discard"), () => askToDiscard(pad, id)),
    ),
  );
}

/**
 * @param {Pad} pad
 * @param {string} id Of a game that was never sent.
 */
export function askToDiscard({ outbox }, id) {
  const consequence = t("menu.discard_consequence");
  confirmThen({ question: t("menu.delete_question"), consequence, verb: t("form.delete_it") }, () => {
    outbox.discard(id);
    go("");
  });
}
