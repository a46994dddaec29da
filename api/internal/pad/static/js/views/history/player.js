// The list of players, and a page for each.

import { boxName, yahtzeeName } from "../../state/boxes.js";
import { changePlayer, Figures, undoMerge } from "../../state/history.js";
import { day, decimal, percent, say, t, text } from "../../state/words.js";
import { lineChart } from "../chart.js";
import { confirmThen, dialogsClosed } from "../dialog.js";
import { h } from "../dom.js";
import { tell } from "../messages.js";
import { readdress, reload, replace } from "../navigate.js";
import { button, byName, field, form, options, panel, row, table, toggle } from "../widgets.js";
import { gamesLink, historyPage, nothingYet, playerLink } from "./frame.js";

/** @type {LoadedPage} */
export async function playersScreen(pad) {
  await pad.household.load();
  const list = (/** @type {Player[]} */ players) =>
    h(
      "ul",
      { class: "list" },
      players.map(({ id, name }) => h("li", { class: "leads" }, playerLink({ player: id, name }))),
    );
  return () => {
    const { players } = pad.household;
    const archived = players.filter((player) => player.archived);
    return historyPage(
      pad,
      { tab: "players", title: t("history.players") },
      h(
        "div",
        { class: "panel" },
        players.length === 0 && h("p", {}, t("player.none")),
        list(players.filter((player) => !player.archived)),
      ),
      archived.length > 0 && panel(t("form.archived"), list(archived)),
    );
  };
}

/** @type {LoadedPage} */
export async function playerScreen(pad, { id, signal }) {
  const figures = await Figures.open(pad);
  const { rules } = figures;
  const { player, stats, scores } = await figures.ofPlayer(id);
  if (!signal.aborted) readdress(`player/${player.id}`); // a name in the address would not outlast a rename
  const rivals = stats.head_to_head.map((rival) => [playerLink(rival), rival.wins, rival.losses, rival.ties]);
  const averages = () => rules.boxes.map((box) => [text(boxName(rules, box.id)), decimal(stats.box_averages[box.id])]);
  return () =>
    historyPage(
      pad,
      { tab: "players", title: player.name, figures },
      stats.games === 0 ? nothingYet(figures) : tiles(stats, rules),
      gamesLink(t("player.games"), { player: player.id }),
      h(
        "div",
        { class: "columns" },
        scores.length > 0 && scoresOverTime(player, scores),
        rivals.length > 0 &&
          panel(
            t("player.rivals"),
            table(
              t("player.rivals"),
              [t("figure.against"), t("figure.won"), t("figure.lost"), t("figure.tied")],
              rivals,
            ),
          ),
        Object.values(stats.box_averages).some((average) => average !== null) &&
          panel(t("entry.boxes"), table(t("entry.boxes"), [t("figure.box"), t("figure.average")], averages())),
        player.merged.length > 0 && mergedNames(pad, player),
        pad.session.may("owner") && manage(pad, player, stats.games > 0),
      ),
    );
}

/**
 * @param {Schemas["Stats"]} stats
 * @param {Rules} rules
 */
function tiles(stats, rules) {
  const tile = (/** @type {string} */ label, /** @type {Child} */ value) =>
    h("div", { class: "tile" }, h("dt", {}, label), h("dd", {}, h("b", {}, value)));
  const yahtzee = yahtzeeName(rules);
  return h(
    "dl",
    { class: "tiles" },
    tile(t("figure.games"), stats.games),
    tile(t("figure.wins"), stats.wins),
    tile(t("figure.rating"), stats.rating),
    tile(t("figure.average"), decimal(stats.average)),
    tile(t("figure.median"), stats.median),
    tile(t("figure.best"), stats.best),
    tile(t("figure.worst"), stats.worst),
    tile(t("figure.streak"), stats.longest_win_streak),
    rules.upper_bonus > 0 && tile(t("figure.bonus_rate"), percent(stats.upper_bonus_rate)),
    yahtzee && tile(yahtzee, stats.yahtzees),
  );
}

/**
 * @param {Player} player
 * @param {Schemas["Score"][]} scores
 */
function scoresOverTime({ name }, scores) {
  const ends = new Map([0, scores.length - 1].map((place) => [place, day(scores[place].played_on)]));
  return panel(
    t("player.scores", { count: scores.length }),
    lineChart(t("player.scores_described", { name }), [{ name, values: scores.map(({ total }) => total) }], ends),
  );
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
  const line = (/** @type {Player["merged"][number]} */ { id, name }) =>
    row(
      name,
      [],
      pad.session.may("owner") &&
        button(t("player.unmerge"), () => undo({ id, name }), {
          "aria-label": t("seat.action", { action: t("player.unmerge"), name }),
        }),
    );
  return panel(t("player.merged_names", { name: player.name }), h("ul", { class: "list" }, player.merged.map(line)));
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
  function merge({ into }) {
    const heir = others.find(({ id }) => id === into)?.name ?? "";
    const consequence = t("player.merge_consequence", { name: player.name, heir });
    confirmThen({ question: t("player.merge_question"), consequence, verb: t("player.merge_them") }, async () => {
      await changePlayer(pad, player, { into });
      replace(`player/${into}`);
      dialogsClosed().then(() => tell(say("player.merged", { name: player.name, heir })));
    });
  }
  const remove = () => changePlayer(pad, player, null).then(() => replace("players"));
  return panel(
    t("form.edit"),
    form(
      ({ name }) => change({ name }),
      "row bottom wrap",
      field(
        t("form.name"),
        h("input", { name: "name", value: player.name, required: true, maxlength: 60, autocomplete: "off" }),
      ),
      h("button", {}, t("form.rename")),
    ),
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
