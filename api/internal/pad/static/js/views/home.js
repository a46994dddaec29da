// The first screen: a new game, and the games of the moment.

import { NewGame } from "../state/new-game.js";
import { hasTurns, names, withoutLeavers } from "../state/seats.js";
import { nameOf, t } from "../state/words.js";
import { colourOf } from "./colours.js";
import { h } from "./dom.js";
import { connectionNotice, strayNotices } from "./game/notices.js";
import { gameList } from "./game/summary.js";
import { div, dotted, foldout, muted, panel } from "./layout.js";
import { go } from "./navigate.js";
import { button, byName, lineForm, selectField, tagField } from "./widgets.js";

const latestShown = 4;
const newPlayers = { id: "new-player", required: false, maxlength: null, autocapitalize: "words" };

/** @type {Page} */
export function homeScreen(pad, { query }) {
  const setup = new NewGame(pad, query.get("rules") ?? "");
  return () => {
    setup.keep();
    const games = pad.gamesNow();
    const isUnsent = (/** @type {Game} */ { id }) => pad.outbox.lettersOf(id).length > 0 || pad.outbox.startOf(id);
    const unsent = games.filter(isUnsent);
    const sent = games.filter((game) => !unsent.includes(game) && game.status !== "deleted");
    const playing = sent.filter(({ status }) => status === "in_progress");
    const over = sent.filter((game) => !playing.includes(game) && hasTurns(game)).slice(0, latestShown);
    const current = setup.lastGame?.status === "in_progress" && setup.lastGame;
    return div(
      "page columns",
      h("h1", { class: "unseen" }, t("home.title")),
      pad.session.may("play") &&
        div(
          "stack",
          current &&
            h(
              "a",
              { class: "banner", href: `#/game/${current.id}` },
              t("home.continue", { names: names(current.players) }),
            ),
          newGame(
            setup,
            games.flatMap(({ tag }) => tag ?? []),
          ),
        ),
      div(
        "stack",
        connectionNotice(pad),
        strayNotices(pad),
        unsent.length > 0 && panel(t("home.unsent"), gameList(pad, unsent)),
        playing.length > 0 && panel(t("home.in_progress"), gameList(pad, playing)),
        over.length > 0 && panel(t("home.latest"), gameList(pad, over)),
        games.length === 0 && !pad.session.may("play") && h("p", {}, t("home.none")),
        div(
          "row wrap asides",
          h("a", { class: "aside", href: "#/tv" }, t("tv.open")),
          h("a", { class: "aside", href: `#/blank/${setup.settings.rules.id}` }, t("blank.open")),
        ),
      ),
    );
  };
}

/**
 * @param {NewGame} setup
 * @param {string[]} recentTags
 */
function newGame(setup, recentTags) {
  const { candidates, lastGame } = setup;
  const { rules, joker, turnOrder } = setup.settings;
  const typed = () => /** @type {HTMLInputElement} */ (document.querySelector("#new-player"));
  function seatTyped() {
    setup.seatByName(typed().value);
    typed().value = "";
  }
  function start() {
    seatTyped();
    go(`game/${setup.start()}`);
  }
  const chip = (/** @type {import("../state/new-game.js").Candidate} */ player) => {
    const seat = setup.seatOf(player);
    // The badge's room is always kept, so that a tap moves no other name.
    return button([h("b", { class: "badge" }, seat || null), player.name], () => setup.flip(player), {
      class: "chip",
      "--colour": colourOf(setup.playerOf(player)),
      "aria-pressed": seat > 0,
      "data-name": player.name,
    });
  };
  const jokers = rules.jokers.map((value) => [value, nameOf("joker", value)]);
  const orders = ["seats", "any"].map((value) => [value, nameOf("order", value)]);
  return panel(
    t("new.title"),
    muted(t(candidates.length > 0 ? "new.tap" : "new.type")),
    lastGame &&
      button(t("new.same_players", { names: names(withoutLeavers(lastGame.players)) }), () => setup.seatLastPlayers(), {
        class: "clamped",
        "data-name": "same players",
      }),
    div("row wrap", candidates.map(chip)),
    lineForm([t("new.player"), t("new.add")], seatTyped, newPlayers),
    selectField(t("form.rules"), byName(setup.ruleSets), rules.id, (id) => setup.chooseRules(id)),
    foldout(
      dotted(jokers.length > 1 && nameOf("joker", joker), nameOf("order", turnOrder)),
      div(
        "stack",
        jokers.length > 1 && selectField(t("new.joker"), jokers, joker, (value) => (setup.chosen.joker = value)),
        selectField(
          t("new.order"),
          orders,
          turnOrder,
          (value) => (setup.chosen.turn_order = value === "any" ? "any" : "seats"),
        ),
      ),
    ),
    tagField(setup.tag, (tag) => (setup.tag = tag), recentTags),
    button(t("new.start"), start, { class: "primary" }),
    h("a", { class: "aside", href: `#/rules/${rules.id}` }, t("rules.title")),
  );
}
