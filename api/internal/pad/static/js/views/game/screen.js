// The screen of one game.

import { Ending } from "../../state/ending.js";
import { Hints } from "../../state/hints.js";
import { bonusOutlook } from "../../state/scorer.js";
import { hasTurns, isPlaying, roundOf, seatOf } from "../../state/seats.js";
import { restoreGame, setGame } from "../../state/settings.js";
import { Table } from "../../state/table.js";
import { day, t, text } from "../../state/words.js";
import { colourOf } from "../colours.js";
import { confirmThen, dialogsClosed } from "../dialog.js";
import { h } from "../dom.js";
import { invite } from "../invite.js";
import { tell } from "../messages.js";
import { go, readdress } from "../navigate.js";
import { ignoreLateTaps } from "../taps.js";
import { button, scroller } from "../widgets.js";
import { card } from "./card.js";
import { openCorrection } from "./correction.js";
import { endingView, playAgainView } from "./ending.js";
import { entryView } from "./entry.js";
import { pressKey } from "./keyboard.js";
import { openMenu } from "./menu.js";
import { gameNotices } from "./notices.js";
import { printedCards } from "./print.js";
import { outcome } from "./summary.js";

/** @type {LoadedPage} */
export async function gameScreen(pad, { id, signal }) {
  const table = await Table.open(pad, id, signal);
  const [ending, hints] = [new Ending(pad, table, signal), new Hints(pad)];
  const plays = pad.session.may("play");
  table.onNews = (news) => setTimeout(tell, 0, news); // once a dialog that the news closes is gone
  table.onShift = ignoreLateTaps;
  table.onRematch = async (rematch) => {
    await dialogsClosed(); // or a note or a correction would be lost
    if (!signal.aborted) go(`game/${rematch}`);
  };
  addEventListener(
    "keydown",
    (event) => {
      if (!document.querySelector("dialog[open]")) pressKey(event, table.entry, document);
    },
    { signal },
  );
  const keepUp = keepingUp(table, id, signal);

  return () => {
    const { game, rules, seat, entry, card: own } = table;
    keepUp();
    return [
      h(
        "div",
        { class: `game screen-only ${plays ? "" : "watching"} ${seat ? "" : "over"}` },
        h(
          "div",
          { class: "status" },
          status(pad, table),
          plays &&
            game.status !== "deleted" &&
            h(
              "div",
              { class: "row" },
              hasTurns(game) && button(t("undo.button"), () => undo(table), { disabled: !table.undoable }),
              button(t("menu.button"), () => openMenu(pad, table, hints)),
            ),
        ),
        h(
          "div",
          { class: "side stack" },
          plays && seat && game.players.length > 1 && chooser(table),
          plays &&
            seat &&
            own &&
            entryView({ entry, seat, card: own, hints: hints.on(own, entry.dice), awaitsHints: hints.areComing }),
          gameNotices(pad, table),
          wayOn(pad, table),
          game.status === "abandoned" && playAgainView(table, ending),
          game.status === "finished" && endingView(pad, table, ending),
        ),
        sheet(pad, table),
      ),
      printedCards(game, rules),
    ];
  };
}

/**
 * Returns what keeps the address, and the scrolled parts, in step with the game.
 * @param {Table} table
 * @param {string} id
 * @param {AbortSignal} signal
 */
function keepingUp(table, id, signal) {
  let player = "";
  return () => {
    if (signal.aborted) return;
    if (table.game.id !== id) readdress(`game/${(id = table.game.id)}`);
    if (player === table.seat?.id || !table.seat) return;
    player = table.seat.id;
    requestAnimationFrame(() => {
      for (const active of document.querySelectorAll(
        /** @type {"div"} */ (".game :is(thead tr:first-child, .seats) > .active"),
      )) {
        const scrolled = active.closest(".scroller, .seats");
        if (scrolled) scrolled.scrollLeft = active.offsetLeft + active.offsetWidth + 24 - scrolled.clientWidth;
      }
    });
  };
}

/**
 * @param {Pad} pad
 * @param {Table} table
 */
function status(pad, { game, rules, seat, card: own, keepsOrder }) {
  const offline = pad.offline && t("offline.short");
  /** @type {(title: string, details: (string | false | null)[]) => Child} */
  const lines = (title, details) => [
    h("h1", { "aria-live": "polite" }, title),
    h("p", { "aria-live": "polite" }, [offline, ...details].filter(Boolean).join(" · ")),
  ];
  if (!seat || !own) return lines(outcome(game), [game.name, day(game.played_on)]);
  const next = seatOf(game, game.next_player) ?? seat;
  const round = t("status.round", { round: roundOf(seat), rounds: rules.boxes.length });
  if (keepsOrder && next !== seat)
    return lines(t("status.for", { name: seat.name }), [round, t("status.next", { name: next.name })]);
  return lines(t("status.turn", { name: seat.name }), [round, rules.upper_bonus > 0 && text(bonusOutlook(own))]);
}

/** @param {Table} table */
function chooser(table) {
  return h(
    "div",
    { class: "seats", role: "group", "aria-label": t("status.choose") },
    table.game.players
      .filter((seat) => !seat.left)
      .map((seat) =>
        button([h("span", {}, seat.name), h("b", {}, seat.totals.total)], () => table.choose(seat), {
          class: `chip ${seat === table.seat ? "active" : ""} ${seat === table.stayingWith ? "staying" : ""}`,
          "--colour": colourOf(seat),
          "aria-pressed": seat === table.seat,
          "data-name": seat.name,
          disabled: !isPlaying(seat),
        }),
      ),
  );
}

/** @param {Table} table */
async function undo({ undoable }) {
  if (!undoable) return;
  if (!undoable.doubt) return tell(await undoable.run());
  confirmThen(
    { question: text(undoable.doubt), consequence: text(undoable.what), verb: t("undo.anyway") },
    undoable.run,
  );
}

/**
 * @param {Pad} pad
 * @param {Table} table
 */
function wayOn(pad, { game, mayChange }) {
  if (game.status === "abandoned" && mayChange) {
    return button(t("game.resume"), () => setGame(pad, game, { abandoned: false }), { class: "primary" });
  }
  return (
    game.status === "deleted" &&
    pad.session.may("owner") &&
    button(t("game.restore"), () => restoreGame(pad, game), { class: "primary" })
  );
}

/**
 * @param {Pad} pad
 * @param {Table} table
 */
function sheet(pad, table) {
  const { game, rules, seat, waiting, undoable, isSent } = table;
  const { session } = pad;
  const isOpen = session.may("play") && hasTurns(game) && game.status !== "deleted";
  const correct =
    isOpen && table.mayChange
      ? (/** @type {Seat} */ whose, /** @type {Box} */ box) => table.correct(whose, box).then(openCorrection)
      : undefined;
  return h(
    "div",
    { class: "sheet" },
    h(
      "div",
      { class: "caption muted" },
      h("p", {}, undoable ? text(undoable.what) : game.name),
      isOpen && isSent && session.mayInHousehold("play") && button(t("invite.title"), () => invite(pad, game)),
      !session.may("play") && hasTurns(game) && h("a", { class: "aside", href: `#/tv/${game.id}` }, t("tv.open")),
    ),
    game.note && h("p", { class: "game-note" }, game.note),
    game.players.some(({ entry }) => entry !== "total") &&
      scroller(t("card.label"), card(rules, game.players, { active: seat, last: game.last_turn, waiting, correct })),
  );
}
