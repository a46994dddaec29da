// One game at several devices.

import assert from "node:assert/strict";
import test from "node:test";

import { boxOf } from "../static/js/state/boxes.js";
import { Ending } from "../static/js/state/ending.js";
import { Hints } from "../static/js/state/hints.js";
import { GameTexts } from "../static/js/state/game-texts.js";
import { NewGame } from "../static/js/state/new-game.js";
import { changeSeat, join } from "../static/js/state/settings.js";
import { atTable, eventually, Household, Phone, refuses } from "./phone.js";

test("a box offers its values, and an extra Yahtzee where the Joker allows", async (t) => {
  const { home, game, phone } = await atTable(t, ["Ann"]);
  phone.play(50, "yahtzee");
  const { entry, rules } = phone.table;
  const totals = (choices) => choices.map(({ verdict }) => verdict.earned?.total ?? verdict.code);
  assert.deepEqual(totals(entry.valuesOf(boxOf(rules, "sixes"))), [50, 56, 62, 68, 74, 180]);
  assert.deepEqual(totals(entry.alikeIn(boxOf(rules, "twos"))).slice(0, 2), ["joker_box_required", 160]);
  await refuses(() => phone.play(30, "chance"), /must go in Sixes/);
  entry.hold([], true);
  entry.play(entry.moveInto(boxOf(rules, "ones")));
  await phone.hasSent();
  assert.deepEqual(await home.turns(game), ["Ann:yahtzee:50", "Ann:ones:0"]);
});

test("dice stay with their player, whoever joins or scores meanwhile", async (t) => {
  const { home, game, phone } = await atTable(t, ["Ann", "Bo"]);
  for (const box of ["ones", "ones"]) phone.play("11123", box);
  await phone.hasSent();
  phone.table.entry.hold([2, 2]);
  await join(phone.pad, game, "Cy");
  assert.deepEqual([phone.table.seat.name, phone.table.entry.dice, phone.news], ["Ann", [2, 2], []]);
  phone.play("22234", "twos");
  assert.equal(phone.table.seat.name, "Cy");
  phone.play(15, "chance");
  await phone.hasSent();
  assert.deepEqual((await home.turns(game)).slice(2), ["Cy:chance:15", "Ann:twos:6"]);

  phone.table.entry.pickUp(boxOf(phone.table.rules, "sixes"));
  await phone.sees((await home.play(game, "Bo", 12, "sixes")).version);
  assert.deepEqual([phone.table.entry.box, phone.news], [null, ["Bo's turn was entered on another device."]]);
});

test("a change of seats or of a note applies to what was seen", async (t) => {
  const { home, game, phone } = await atTable(t, ["Ann", "Bo", "Cy"]);
  await home.call("PATCH", `games/${game.id}/players/Bo`, { seat: 1 });
  await home.call("PATCH", `games/${game.id}`, { note: "Theirs" });
  await refuses(() => changeSeat(phone.pad, game, game.players[2], { seat: 2 }), /changed the seats/);
  const texts = new GameTexts(phone.pad, game);
  texts.type("name", "Boxing Day");
  await texts.save();
  const stale = new GameTexts(phone.pad, game);
  stale.type("note", "Ours");
  await refuses(() => stale.save(), /“Theirs”/);
  assert.deepEqual([stale.isTouched, new GameTexts(phone.pad, game).values.note], [false, "Ours"]);
  await changeSeat(phone.pad, game, game.players[2], null);
  const { name, note, players } = await home.call("GET", `games/${game.id}`);
  assert.deepEqual([name, note, players.map((seat) => seat.name)], ["Boxing Day", "Theirs", ["Bo", "Ann"]]);
});

test("a change of seats whose answer was lost can be tried again", async (t) => {
  const { home, game, phone } = await atTable(t, ["Ann", "Bo", "Cy"]);
  for (const [place, change] of [{ seat: 2 }, { left: true }, null].entries()) {
    const attempt = () => changeSeat(phone.pad, game, game.players[place], change);
    phone.losesAnswerTo = /^(PATCH|DELETE) /;
    await assert.rejects(attempt);
    await phone.mend();
    await attempt();
  }
  const { players } = await home.call("GET", `games/${game.id}`);
  assert.equal(players.map(({ name, left }) => `${name} ${left}`).join(), "Bo true,Ann false");
});

test("dice in the tray do not go without a word when their player does", async (t) => {
  const { home, game, phone } = await atTable(t, ["Ann", "Bo"]);
  phone.table.entry.hold([2, 2]);
  await phone.sees((await home.call("DELETE", `games/${game.id}/players/Ann`)).version);
  assert.deepEqual([phone.table.entry.dice, phone.news], [[], ["The turn that you were entering is no longer open."]]);
});

test("the review can be tried again, and hints come for the card as the table sees it", async (t) => {
  const { home, game, phone } = await atTable(t, ["Ann"]);
  const hints = Object.assign(new Hints(phone.pad), { areOn: true });
  const best = () => hints.on(phone.table.card, [6, 6, 6, 6, 1]).find((option) => option.best)?.box;
  await eventually(() => best() === "sixes");

  await phone.sees((await home.finish(game)).version);
  phone.isDown = true;
  const ending = new Ending(phone.pad, phone.table, new AbortController().signal);
  await eventually(() => ending.failure);
  phone.isDown = false;
  await ending.load();
  assert.deepEqual([ending.failure, ending.review.players[0].turns.length], [null, 13]);
});

test("Scratch does not carry over to the next player when another device ends the turn", async (t) => {
  const { home, game, phone } = await atTable(t, ["Ann", "Bo"]);
  phone.table.entry.hold([], true);
  await phone.sees((await home.play(game, "Ann", 0, "yahtzee")).version);
  assert.deepEqual([phone.table.entry.scratch, phone.news], [false, ["Ann's turn was entered on another device."]]);
});

test("saving a note again overwrites only what the player was told of", async (t) => {
  const { home, game, phone } = await atTable(t, ["Ann"]);
  const texts = new GameTexts(phone.pad, game);
  const save = () => texts.save();
  texts.type("note", "Ours");
  await phone.sees((await home.call("PATCH", `games/${game.id}`, { name: "Final", note: "Theirs" })).version);
  await phone.cut();
  await refuses(save, /cannot be reached/);
  await phone.mend();
  await refuses(save, /“Theirs”/);
  await save();
  const { name, note } = await home.call("GET", `games/${game.id}`);
  assert.deepEqual([name, note], ["Final", "Ours"]);
});

test("a phone that was told whose it is stays with them, also in the rematch", async (t) => {
  const { home, game, phone } = await atTable(t, ["Ann", "Bo"]);
  phone.table.owner = phone.seat("Ann").id;
  phone.play(9, "threes");
  await phone.hasSent();
  phone.play(12, "fours");
  await home.play(game, "Bo", 5, "fives");
  await phone.hasSent();
  assert.deepEqual(await home.turns(game), ["Ann:threes:9", "Bo:fives:5", "Ann:fours:12"]);
  await phone.sees((await home.finish(game)).version);
  await phone.open(phone.table.playAgain(phone.seat("Bo").id));
  await phone.hasSent();
  assert.deepEqual([phone.table.game.players[0].name, phone.table.seat.name], ["Bo", "Ann"]);
});

test("whose phone it is outlasts the tab, and an early turn is known to wait", async (t) => {
  const { game, phone } = await atTable(t, ["Ann", "Bo"]);
  phone.table.owner = phone.seat("Bo").id;
  const again = new Phone(t, phone.device);
  await again.pad.enter();
  const table = await again.open(game);
  assert.deepEqual([table.seat.name, table.isAhead], ["Bo", false]);
  again.play(9, "threes");
  assert.deepEqual([table.seat.name, table.isAhead], ["Bo", true]);
});

test("latecomers between commas each get a seat, and a second Ann is told what to do", async (t) => {
  const { game, phone } = await atTable(t, ["Ann"]);
  await refuses(() => join(phone.pad, game, "Eve, ann"), /Give a second Ann a surname/);
  await join(phone.pad, game, "Eve, Fay; Gus,");
  assert.deepEqual(
    phone.table.game.players.map(({ name }) => name),
    ["Ann", "Eve", "Fay", "Gus"],
  );
});

test("a turn for a game that was deleted meanwhile says so in words", async (t) => {
  const { home, game, phone } = await atTable(t, ["Ann"]);
  await phone.cut();
  phone.play(9, "threes");
  await home.call("DELETE", `games/${game.id}`);
  await phone.mend();
  await eventually(() => phone.refusals.length > 0);
  assert.deepEqual(phone.refusals, ["This game is no longer there."]);
});

test("only another device's turn makes the pad wary of a tap, and a newcomer getting an id does not", async (t) => {
  const home = await Household.signUp(t);
  const phone = await home.phone();
  await phone.cut();
  const setup = new NewGame(phone.pad);
  setup.seatByName("Zoë, Bo");
  let shifts = 0;
  (await phone.open(setup.start())).onShift = () => shifts++;
  await phone.mend();
  await eventually(() => phone.table.isSent);
  assert.equal(shifts, 0);
  await home.play(phone.table.game, "Zoë", 5, "fives");
  await eventually(() => shifts === 1);
});
