// The screen of one game.

import { learnRules, may, mayInHousehold, rulesNamed } from "../access.js";
import { call, page, Unanswered, write } from "../api.js";
import { fill, h } from "../dom.js";
import { boxLabel, day, outcome } from "../format.js";
import { playAgain } from "../home.js";
import { invite } from "../links.js";
import { go, redraw } from "../navigate.js";
import * as outbox from "../outbox.js";
import { poll } from "../poll.js";
import { recall, remember } from "../storage.js";
import { button, explain, guarded, scroller, toast } from "../widgets.js";
import { card } from "./card.js";
import { openCorrection } from "./correction.js";
import { Entry } from "./entry.js";
import { raceAndReview } from "./finish.js";
import { follow } from "./live.js";
import { hintsAreOn, openMenu } from "./menu.js";
import { outboxNotices, positions, waitingIn } from "./waiting.js";

/** @typedef {import("./waiting.js").Position} Position */

const doubleTap = 500;

/** @param {Visit} visit */
export async function gameScreen({ id, signal }) {
  /** @type {Game} */
  const game = await call("GET", `games/${id}`).catch((error) => {
    const last = recall("game", /** @type {Game | null} */ (null));
    if (error instanceof Unanswered && last?.id === id) return last;
    throw error;
  });
  await learnRules(game.rules);
  return new GameScreen(game, signal).element;
}

class GameScreen {
  #game;
  #rules;
  #entry;
  #connected = true;
  /** With turns in any order: the player whom this device scores for. */
  #chosen = "";
  /** The player whose dice are in the tray. They stay that player's, whoever else scores meanwhile. */
  #pinned = "";
  #reviewedVersion = 0;
  #shownPlayer = "";

  #status = h("div", { class: "whose", "aria-live": "polite" });
  #actions = h("div", { class: "row" });
  #notices = h("div", { class: "stack notices", "aria-live": "polite" });
  #chooser = h("div", { class: "row wrap", role: "group", "aria-label": "Whose turn to enter" });
  #next = h("div", { class: "stack" });
  #ending = h("div", { class: "stack" });
  #caption = h("p", { class: "caption muted" });
  #card = scroller("Score card");
  // The pause makes a double tap take back one turn, not two.
  #undo = guarded(() => this.#undoLast().then(() => new Promise((resolve) => setTimeout(resolve, doubleTap))));
  /** @type {((game: Game) => void) | undefined} */
  #updateMenu;

  /**
   * @param {Game} game
   * @param {AbortSignal} signal
   */
  constructor(game, signal) {
    this.#game = game;
    this.#rules = rulesNamed(game.rules);
    this.#entry = new Entry(this.#rules, (move) => this.#play(move));
    this.element = h("div", { class: may("play") ? "game" : "game watching" },
      h("div", { class: "status" }, this.#status, this.#actions),
      h("div", { class: "side stack" }, may("play") && [this.#chooser, this.#entry.element], this.#notices, this.#next, this.#ending),
      h("div", { class: "sheet" }, this.#caption, this.#card));

    follow(game.id, signal, { game: (next) => this.#hear(next), connection: (is) => this.#setConnected(is), refused: redraw });
    outbox.changes.addEventListener("change", (event) => this.#accept(/** @type {CustomEvent<Game?>} */ (event).detail), { signal });
    addEventListener("keydown", (event) => {
      if (may("play") && !this.#entry.element.hidden && !document.querySelector("dialog[open]")) this.#entry.press(event);
    }, { signal });
    if (mayInHousehold("watch")) poll(signal, () => this.#offerNextGame());
    this.#accept(game);
  }

  /** Another phone may have tapped Play again. */
  async #offerNextGame() {
    const { finished_at: finished, players } = this.#game;
    if (!finished) return;
    /** @type {{items: Game[]}} */
    const { items } = await page("games", { status: "in_progress", player: players[0].id, limit: "1" });
    const next = items.find((game) => game.created_at >= finished && game.id !== this.#game.id);
    if (next) fill(this.#next, button("Go to the next game", () => go(`game/${next.id}`), { class: "primary" }));
  }

  /** @param {Game} game */
  #hear(game) {
    if (game.status === "deleted") redraw();
    if (game.status === "deleted" || game.version <= this.#game.version) return;
    const entering = this.#entry.dice.length > 0;
    this.#accept(game);
    this.#updateMenu?.(game);
    if (entering && this.#entry.dice.length === 0) toast("Another device moved the game on, so your dice were cleared.");
  }

  /**
   * A reply can come after a newer event, so versions decide.
   * @param {Game | null} game
   */
  #accept = (game) => {
    if (game?.id === this.#game.id && game.version >= this.#game.version) remember("game", (this.#game = game));
    this.#draw();
  };

  /** @param {boolean} connected */
  #setConnected(connected) {
    if (connected === this.#connected) return;
    this.#connected = connected;
    if (connected) outbox.send();
    this.#draw();
  }

  /** @returns {Position | undefined} */
  get #position() {
    const all = positions(this.#game, this.#rules);
    return all.find(({ seat }) => this.#game.turn_order === "any" && seat.id === (this.#pinned || this.#chosen)) ?? all[0];
  }

  /** @param {import("./entry.js").Move} move */
  #play(move) {
    const position = this.#position;
    this.#entry.setDice([], false);
    if (position) outbox.post(this.#game.id, { player: position.seat.id, round: position.round, ...move });
  }

  async #undoLast() {
    const unsent = waitingIn(this.#game, this.#rules).at(-1);
    const turn = unsent?.turn ?? this.#game.last_turn;
    if (!turn) return;
    if (unsent) outbox.withdraw(unsent.id);
    else this.#accept(await write("DELETE", `games/${this.#game.id}/turns/${this.#game.last_turn?.id}`));
    // With the dice back in the tray, another box is one tap away.
    this.#handTo(turn.player, turn.dice);
    const name = this.#game.players.find((seat) => seat.id === turn.player)?.name;
    toast(`Took back ${name}'s ${turn.dice.join(" ")} in ${boxLabel(this.#rules, turn.box)}.`);
  }

  /**
   * Puts dice in the tray for a player, if that player may score now.
   * @param {string} player
   * @param {number[]} dice
   */
  #handTo(player, dice) {
    this.#draw(player);
    if (this.#position?.seat.id === player) this.#entry.setDice(dice, false);
  }

  /** @param {string} pinned */
  #draw(pinned = this.#entry.dice.length > 0 ? this.#shownPlayer : "") {
    this.#pinned = pinned;
    const position = this.#position;
    this.#drawStatus(position);
    this.#drawCard(position);
    this.#drawEnding();
    if (may("play")) this.#drawControls(position);
    fill(this.#notices,
      !this.#connected && h("p", { class: "notice offline" }, `No connection. ${may("play") ? "Play on: turns are sent later." : "Trying again…"}`),
      may("play") && outboxNotices(this.#game, this.#rules));
  }

  /** @param {Position | undefined} position */
  #drawStatus(position) {
    const game = this.#game;
    let [title, details] = [game.status === "abandoned" ? "Abandoned" : outcome(game), day(game.played_on)];
    if (position) {
      const needed = position.seat.upper_needed;
      const upperOpen = this.#rules.boxes.some((box) => box.section === "upper" && position.seat.open_boxes.includes(box.id));
      title = `${position.seat.name}'s turn`;
      details = `Round ${position.round} of ${this.#rules.boxes.length}`;
      if (this.#rules.upper_bonus > 0) details += ` · ${!needed ? "bonus won" : upperOpen ? `${needed} to bonus` : "no bonus"}`;
    } else if (game.status === "in_progress") {
      title = "Sending the last turn";
    }
    if (this.#status.textContent !== title + details) fill(this.#status, h("h1", {}, title), h("p", {}, details));
    this.element.classList.toggle("over", game.status !== "in_progress");
  }

  /** @param {Position | undefined} position */
  #drawControls(position) {
    const game = this.#game;
    const undoable = game.last_turn !== null || waitingIn(game, this.#rules).length > 0;
    fill(this.#actions,
      game.players[0].entry === "dice" && h("button", { type: "button", "data-name": "Undo", disabled: !undoable, onclick: this.#undo }, "Undo"),
      button("More", () => (this.#updateMenu = openMenu(this.#game, this.#accept))));
    fill(this.#chooser, game.turn_order === "any" && positions(game, this.#rules).sort((a, b) => a.seat.seat - b.seat.seat).map(({ seat }) =>
      button(seat.name, () => this.#handTo((this.#chosen = seat.id), this.#entry.dice), { class: "chip", "aria-pressed": seat.id === position?.seat.id })));

    this.#entry.element.hidden = !position;
    if (!position) return this.#entry.setSubject({ id: "", open: [], boxes: {}, options: async () => [] });
    const { seat, open, round, exact } = position;
    this.#entry.setSubject({
      id: `${seat.id} ${round}`, open, boxes: seat.boxes,
      options: async (dice) => {
        if (!exact || !this.#connected) throw new Unanswered();
        const query = new URLSearchParams({ dice: dice.join(""), player: seat.id, advice: String(hintsAreOn() && this.#rules.advice) });
        return /** @type {Schemas["PlayerOptions"]} */ (await call("GET", `games/${game.id}/options?${query}`)).options;
      },
    });
  }

  /** @param {Position | undefined} position */
  #drawCard(position) {
    const game = this.#game;
    const last = game.last_turn;
    const lastName = game.players.find((seat) => seat.id === last?.player)?.name;
    fill(this.#caption,
      h("span", { class: "print-only" }, [game.name, day(game.played_on)].filter(Boolean).join(" · ")),
      h("span", { class: "screen-only" }, last ? `Last: ${lastName}, ${last.points} in ${boxLabel(this.#rules, last.box)}` : game.name),
      mayInHousehold("play") && button("Invite", () => invite(this.#game), { class: "screen-only" }));
    fill(this.#card, card(this.#rules, game.players, {
      active: position?.seat.id, last, waiting: waitingIn(game, this.#rules).map(({ turn }) => turn),
      correct: may("play") && game.players[0].entry === "dice"
        ? (seat, box) => guarded(() => openCorrection(game, this.#rules, seat, box, this.#accept)) : undefined,
    }));
    if (this.#shownPlayer === (this.#shownPlayer = position?.seat.id ?? "")) return;
    // With many players, bring the column of the one to play into view.
    requestAnimationFrame(() => {
      const column = this.#card.querySelector("th.active");
      if (column instanceof HTMLElement) this.#card.scrollLeft = column.offsetLeft + column.offsetWidth * 1.5 - this.#card.clientWidth;
    });
  }

  async #drawEnding() {
    const game = this.#game;
    if (game.version === this.#reviewedVersion) return;
    this.#reviewedVersion = game.version;
    const resume = async () => this.#accept(await write("PATCH", `games/${game.id}`, { abandoned: false }));
    const next = game.status === "finished" ? mayInHousehold("play") && playAgain(game)
      : game.status === "abandoned" && may("play") && button("Resume", resume, { class: "primary" });
    fill(this.#next, next);
    fill(this.#ending);
    if (game.status !== "finished" || !game.last_turn) return;
    const panels = await raceAndReview(game, this.#rules).catch((error) => {
      this.#reviewedVersion = 0;
      return h("p", { class: "notice" }, explain(error));
    });
    if (game.version === this.#game.version) fill(this.#ending, panels);
  }
}
