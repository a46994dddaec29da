// The list of players, and a page for each.

import { boxName, yahtzeeName } from "../../state/boxes.js";
import { changePlayer, Figures, hasAnyGame, undoMerge } from "../../state/history.js";
import { findByName } from "../../state/seats.js";
import { decimal, percent, say, t, text } from "../../state/words.js";
import { coloured, colourOf, nameWithColour } from "../colours.js";
import { confirmThen, dialogsClosed } from "../dialog.js";
import { h } from "../dom.js";
import { div, list, panel, row, table } from "../layout.js";
import { tell } from "../messages.js";
import { readdress, reload, replace } from "../navigate.js";
import { button, byName, field, form, lineForm, options, rowButton, toggle } from "../widgets.js";
import { addressOf, figuresFilter, gamesLink, historyPage, nothingYet, playerLink } from "./frame.js";
import { trendPanel } from "./trend.js";

/** @type {LoadedPage} */
export async function playersScreen(pad) {
  await pad.household.load();
  const listed = (/** @type {Player[]} */ players) =>
    list(players.map(({ id, name }) => h("li", { class: "leads" }, playerLink(pad, { player: id, name }))));
  return () => {
    const { players } = pad.household;
    const archived = players.filter((player) => player.archived);
    return historyPage(
      { tab: "players", title: t("history.players") },
      div(
        "panel",
        players.length === 0 && h("p", {}, t("player.none")),
        listed(players.filter((player) => !player.archived)),
      ),
      archived.length > 0 && panel(t("form.archived"), listed(archived)),
    );
  };
}

/** @type {LoadedPage} */
export async function playerScreen(pad, { id, query, signal, place }) {
  const figures = await Figures.open(pad, query);
  const { rules } = figures;
  const { player, stats, scores } = await figures.ofPlayer(id);
  const hasGames = stats.games > 0 || (await hasAnyGame(pad, player.id));
  // A name in the address would not outlast a rename.
  if (!signal.aborted) readdress(addressOf(`player/${player.id}`).slice("#/".length));
  const trend = scores.length > 0 && trendPanel(player, scores, place);
  const averages = () => rules.boxes.map((box) => [text(boxName(rules, box.id)), decimal(stats.box_averages[box.id])]);
  return () =>
    historyPage(
      { tab: "players", title: nameWithColour(player), isTitleShown: true },
      figuresFilter(pad, figures),
      stats.games === 0 ? nothingYet(figures) : tiles(stats, rules),
      div(
        "columns",
        trend && trend(),
        stats.head_to_head.length > 0 && rivals(pad, player, stats.head_to_head),
        stats.cards > 0 &&
          panel(
            t("entry.boxes"),
            restingOn(stats),
            table(t("entry.boxes"), [t("figure.box"), t("figure.average")], averages()),
          ),
        player.merged.length > 0 && mergedNames(pad, player),
        pad.session.may("owner") && manage(pad, player, hasGames),
      ),
      stats.games > 0 && gamesLink(t("history.these_games"), figures, { with: [...figures.filter.with, player.id] }),
    );
}

/**
 * Says so if a figure rests on only some of the games.
 * @param {Schemas["Stats"]} stats
 */
function restingOn({ cards, games }) {
  return cards < games && h("small", {}, t("player.from_cards", { count: cards }));
}

/**
 * @param {Schemas["Stats"]} stats
 * @param {Rules} rules
 */
function tiles(stats, rules) {
  /** @type {(label: string, value: Child, aside?: Child) => Child} */
  const tile = (label, value, aside) => div("tile", h("dt", {}, label), h("dd", {}, h("b", {}, value), aside));
  const yahtzee = yahtzeeName(rules);
  return h(
    "dl",
    { class: "tiles" },
    tile(t("figure.games"), stats.games),
    tile(t("figure.wins"), stats.wins),
    tile(t("figure.win_rate"), percent(stats.win_rate)),
    tile(t("figure.rating"), stats.rating),
    tile(t("figure.average"), decimal(stats.average)),
    tile(t("figure.median"), stats.median),
    tile(t("figure.best"), stats.best),
    tile(t("figure.worst"), stats.worst),
    tile(t("figure.streak"), stats.longest_win_streak),
    stats.cards > 0 && [
      rules.upper_bonus > 0 && tile(t("figure.bonus_rate"), percent(stats.upper_bonus_rate), restingOn(stats)),
      yahtzee && tile(yahtzee, stats.yahtzees, restingOn(stats)),
    ],
  );
}

/**
 * @param {Pad} pad
 * @param {Player} player
 * @param {Schemas["Rivalry"][]} rivalries
 */
function rivals(pad, player, rivalries) {
  const item = (/** @type {Schemas["Rivalry"]} */ rival) =>
    h(
      "li",
      {},
      playerLink(pad, rival),
      h("span", {}, t(rival.ties > 0 ? "player.duel_with_ties" : "player.duel", { ...rival })),
      h(
        "div",
        { class: "duel", "aria-hidden": true },
        h("i", { "--colour": colourOf(player), "--share": rival.wins }),
        h("i", { "--colour": colourOf(undefined), "--share": rival.ties }),
        h("i", { "--colour": colourOf(coloured(pad, rival)), "--share": rival.losses }),
      ),
    );
  return panel(t("player.rivals"), list(rivalries.map(item)));
}

/**
 * @param {Pad} pad
 * @param {Player} player
 */
function mergedNames(pad, player) {
  /** @param {Player["merged"][number]} merged */
  async function undo({ id, name }) {
    await undoMerge(pad, player, id);
    replace(`player/${id}`);
    tell(say("player.unmerged", { name }));
  }
  const line = (/** @type {Player["merged"][number]} */ merged) =>
    row(merged.name, [], pad.session.may("owner") && rowButton("player.unmerge", merged, () => undo(merged)));
  return panel(t("player.merged_names", { name: player.name }), list(player.merged.map(line)));
}

/**
 * @param {Pad} pad
 * @param {Player} player
 * @param {boolean} hasGames
 */
function manage(pad, player, hasGames) {
  const others = pad.household.players.filter(({ id }) => id !== player.id);
  // Whether or not it is refused, the page then shows what is so.
  const change = (/** @type {Parameters<typeof changePlayer>[2]} */ wanted) =>
    changePlayer(pad, player, wanted).finally(reload);
  /** @param {Record<string, string>} values */
  function merge({ into, question = t("player.merge_question") }) {
    const heir = others.find(({ id }) => id === into)?.name ?? "";
    const consequence = t("player.merge_consequence", { name: player.name, heir });
    confirmThen({ question, consequence, verb: t("player.merge_them") }, async () => {
      await changePlayer(pad, player, { into });
      replace(`player/${into}`);
      dialogsClosed().then(() => tell(say("player.merged", { name: player.name, heir })));
    });
  }
  /** @param {string} name */
  async function rename(name) {
    const names = others.flatMap(({ id, merged, ...other }) =>
      [other, ...merged].map((who) => ({ name: who.name, id })),
    );
    const bearer = !findByName([player], name) && findByName(names, name);
    await (bearer
      ? merge({ into: bearer.id, question: t("player.same_question", { name: bearer.name }) })
      : change({ name }));
  }
  const remove = () => changePlayer(pad, player, null).then(() => replace("players"));
  return panel(
    t("form.edit"),
    lineForm([t("form.name"), t("form.rename")], rename, { value: player.name }),
    others.length > 0 &&
      form(
        merge,
        "row bottom wrap",
        field(
          t("player.same_as"),
          h("select", { name: "into", required: true }, options([["", ""], ...byName(others)])),
        ),
        h("button", {}, t("player.merge")),
      ),
    toggle(t("player.archive"), player.archived, (archived) => change({ archived })),
    !hasGames && button(t("player.delete"), remove, { class: "danger" }),
  );
}
