// Setting games up, house rules, and history.

import assert from "node:assert/strict";
import test from "node:test";

import { changePlayer, Figures, findGames } from "../static/js/state/history.js";
import { HouseRules } from "../static/js/state/house-rules.js";
import { NewGame } from "../static/js/state/new-game.js";
import { PastGame } from "../static/js/state/past-game.js";
import { names } from "../static/js/state/seats.js";
import { eventually, Household, refuses } from "./phone.js";

test("a new game offers what was last played, and nobody who is archived", async (t) => {
  const home = await Household.signUp(t);
  await home.call("POST", "players", { name: "Ann" });
  await home.start(["Zoë", "Bo", "Old Tom"], { rules: "kniffel", joker: "bonus_only", turn_order: "any" });
  await home.call("PATCH", "players/Old Tom", { archived: true });
  const setup = new NewGame((await home.phone()).pad);
  const settings = () => [setup.settings.rules.id, setup.settings.joker, setup.settings.turnOrder];
  assert.deepEqual(
    [names(setup.candidates), settings()],
    [
      ["Zoë", "Bo", "Ann"],
      ["kniffel", "bonus_only", "any"],
    ],
  );
  setup.chooseRules("yahtzee");
  assert.deepEqual(settings(), ["yahtzee", "forced", "any"]);
  await refuses(() => setup.start(), /at least one player/);
});

test("the form for house rules makes a playable rule set of every base", async (t) => {
  const home = await Household.signUp(t);
  const [{ pad }, other] = [await home.phone(), await home.phone()];
  for (const base of [...pad.household.ruleSets]) {
    const same = await Object.assign(new HouseRules(pad, base), { name: `Like ${base.name}` }).save();
    assert.deepEqual({ ...same, id: base.id, name: base.name, base: null }, base);

    const draft = Object.assign(new HouseRules(pad, base), { name: `All of ${base.name}`, topDown: true });
    for (const line of draft.lower) line.included = true;
    draft.setColumns("×1, ×4");
    const all = await draft.save();
    assert.deepEqual([all.lower.length, all.columns, all.jokers], [draft.lower.length, [1, 4], ["none"]]);
  }
  await eventually(() => other.pad.household.ruleSets.length === pad.household.ruleSets.length);
});

test("a past game is saved once, and an edit does not overwrite another's", async (t) => {
  const home = await Household.signUp(t);
  const phone = await home.phone();
  const draft = await PastGame.open(phone.pad, "");
  Object.assign(draft.results[0], { name: "Ann", total: "200" });
  draft.day = "2999-01-01";
  assert(draft.isInTheFuture);
  draft.day = "2019-03-02";
  phone.losesAnswerTo = /POST past-games/;
  await refuses(() => draft.save(), /cannot be reached/);
  await phone.mend();
  const { id } = await draft.save();
  assert.equal((await home.call("GET", "games")).items.length, 1);

  const edit = await PastGame.open(phone.pad, id);
  edit.results[0].total = "210";
  await home.call("PUT", `past-games/${id}`, { players: [{ player: "Ann", total: 250 }] });
  await refuses(() => edit.save(), /now has Ann 250/);
  assert.equal((await edit.save()).players[0].totals.total, 210);
});

test("history is paged, shows the rules played most, and a stale rename is refused", async (t) => {
  const home = await Household.signUp(t);
  const past = () => home.call("POST", "past-games", { rules: "yatzy", players: [{ player: "Ann", total: 200 }] });
  await Promise.all(Array.from({ length: 35 }, past));
  const { pad } = await home.phone();
  const games = findGames(pad, { undated: "true", q: "ann" });
  await games.more();
  assert.deepEqual([games.items.length, games.hasMore], [30, true]);
  await games.more();
  assert.deepEqual([new Set(games.items.map(({ id }) => id)).size, games.hasMore], [35, false]);

  const figures = await Figures.open(pad, new URLSearchParams());
  const { player, scores } = await figures.ofPlayer("Ann");
  assert.deepEqual([figures.rules.id, scores.length], ["yatzy", 35]);
  await home.call("PATCH", "players/Ann", { name: "Annie" });
  await refuses(() => changePlayer(pad, player, { name: "Anna" }), /now Annie/);
});

test("a past game whose answer was lost can be changed before it is saved again", async (t) => {
  const home = await Household.signUp(t);
  const phone = await home.phone();
  const draft = await PastGame.open(phone.pad, "");
  phone.losesAnswerTo = /POST past-games/;
  for (const total of ["150", "155"]) {
    Object.assign(draft.results[0], { name: "Ann", total });
    await refuses(() => draft.save(), /cannot be reached/);
  }
  await phone.mend();
  draft.results[0].total = "160";
  await draft.save();
  const { items } = await home.call("GET", "games");
  assert.deepEqual(
    items.map(({ players }) => players[0].totals.total),
    [160],
  );
});

test("house rules whose answer was lost are made once", async (t) => {
  const phone = await (await Household.signUp(t)).phone();
  const { household } = phone.pad;
  const draft = Object.assign(new HouseRules(phone.pad, household.ruleSets[0]), { name: "Ours" });
  phone.losesAnswerTo = /POST rules/;
  await refuses(() => draft.save(), /cannot be reached/);
  await phone.mend();
  const { id } = await draft.save();
  assert.deepEqual(
    household.ruleSets.filter((rules) => rules.base).map((rules) => rules.id),
    [id],
  );
});
