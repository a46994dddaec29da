// The screen of one game. A phone shows the boxes or the card, and a wider screen both.

import { Ending } from "../../state/ending.js";
import { Hints } from "../../state/hints.js";
import { hasTurns } from "../../state/seats.js";
import { restoreGame, setGame } from "../../state/settings.js";
import { Table } from "../../state/table.js";
import { t, text } from "../../state/words.js";
import { dialogsClosed } from "../dialog.js";
import { h } from "../dom.js";
import { invite } from "../invite.js";
import { classes, div, muted, scroller } from "../layout.js";
import { hush, tell } from "../messages.js";
import { go, readdress } from "../navigate.js";
import { ignoreLateTaps } from "../taps.js";
import { button } from "../widgets.js";
import { card } from "./card.js";
import { cheering } from "./cheer.js";
import { openCorrection } from "./correction.js";
import { endingView, playAgainView } from "./ending.js";
import { entryView } from "./entry.js";
import { pressKey } from "./keyboard.js";
import { refusalNotices, waitingNotices } from "./notices.js";
import { printedCards } from "./print.js";
import { iconButton, seatsView, statusView } from "./status.js";

/** @type {LoadedPage} */
export async function gameScreen(pad, { id, signal }) {
  const table = await Table.open(pad, id, signal);
  const [ending, hints] = [new Ending(pad, table, signal), new Hints(pad)];
  const plays = pad.session.may("play");
  const cheer = cheering();
  /** @type {string | null} The card is put away when the game ends or goes on, and when dice come into the tray. */
  let cardShownAt = null;
  table.onNews = (news) => setTimeout(tell, 0, news); // once a dialog that the news closes is gone
  table.onShift = () => {
    hush();
    ignoreLateTaps();
  };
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
    const stage = `${game.status} ${entry.isBegun}`;
    const showsCard = cardShownAt === stage;
    if (!showsCard) cardShownAt = null;
    const hasCard = game.players.some((player) => player.entry !== "total");
    const look = [!seat && "over", seat && !plays && "watching", showsCard && "shows-card", !hasCard && "cardless"];
    const last = table.undo.next?.what;
    keepUp();
    return [
      div(
        classes("game screen-only", ...look),
        statusView(pad, table, hints),
        div(
          "totals",
          seatsView(table, plays),
          iconButton("card", t("card.short"), () => (cardShownAt = showsCard ? null : stage), {
            "aria-pressed": showsCard,
          }),
        ),
        h(
          "div",
          { class: "side", "data-name": game.status },
          plays &&
            seat &&
            own &&
            entryView({ entry, seat, card: own, hints: hints.on(own, entry.dice), awaitsHints: hints.areComing, last }),
          wayOn(pad, table),
          game.status === "abandoned" && playAgainView(table, ending),
          game.status === "finished" && endingView(pad, table, ending),
          div("remarks stack", caption(pad, table, last), waitingNotices(pad, table)),
        ),
        hasCard && sheet(table),
        refusalNotices(pad, table),
        cheer(game, rules),
      ),
      printedCards(game, rules),
    ];
  };
}

/**
 * Returns what keeps the address, the site's tabs and the scrolled parts in step with the game.
 * @param {Table} table
 * @param {string} id
 * @param {AbortSignal} signal
 */
function keepingUp(table, id, signal) {
  let player = "";
  return () => {
    if (signal.aborted) return;
    if (table.game.id !== id) readdress(`game/${(id = table.game.id)}`);
    document.body.dataset.screen = table.seat ? "play" : "game";
    if (player === table.seat?.id || !table.seat) return;
    player = table.seat.id;
    requestAnimationFrame(() => {
      for (const active of document.querySelectorAll(".game :is(thead tr:first-child, .seats) > .active")) {
        active.scrollIntoView({ block: "nearest", inline: "nearest" });
      }
    });
  };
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
 * Once there are no dice to stand above, it says what Undo would take back.
 * @param {Pad} pad
 * @param {Table} table
 * @param {Message} [last]
 */
function caption(pad, { game, seat, mayInvite }, last) {
  return [
    div(
      "caption row spread",
      muted(last && !seat ? text(last) : game.name),
      mayInvite && button(t("invite.title"), () => invite(pad, game)),
      !pad.session.may("play") && hasTurns(game) && h("a", { class: "aside", href: `#/tv/${game.id}` }, t("tv.open")),
    ),
    game.note && h("p", { class: "game-note" }, game.note),
  ];
}

/** @param {Table} table */
function sheet(table) {
  const { game, rules, seat, waiting } = table;
  const correct =
    hasTurns(game) && table.mayChange
      ? (/** @type {Seat} */ whose, /** @type {Box} */ box) => table.correct(whose, box).then(openCorrection)
      : undefined;
  const marks = { active: seat, last: game.last_turn, waiting, correct };
  return div("sheet", scroller(t("card.label"), card(rules, game.players, marks)));
}
