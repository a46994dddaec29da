// Turns and games on their way to the server.

import assert from "node:assert/strict";
import test from "node:test";

import { NewGame } from "../static/js/state/new-game.js";
import { atTable, eventually, Household, newStorage, Phone, refuses } from "./phone.js";

function begin(phone, ...names) {
  const setup = new NewGame(phone.pad);
  for (const name of names) setup.seatByName(name);
  return setup;
}

function finish(phone) {
  for (let seat; (seat = phone.table.seat);) phone.play(seat.seat === 1 ? "23456" : "11223", seat.open_boxes[0]);
}

test("a turn whose answer is lost counts once, and those behind it outlast a reload", async (t) => {
  const { home, game, phone } = await atTable(t, ["Ann", "Bo"]);
  phone.losesAnswerTo = /POST .*turns/;
  phone.play("66612", "sixes");
  await eventually(() => phone.pad.offline);
  phone.play(40, "large_straight");

  const again = await phone.reloaded();
  await again.open(game);
  assert.deepEqual(again.totals, [18, 40]);
  await again.mend();
  await again.hasSent();
  assert.deepEqual(await home.turns(game), ["Ann:sixes:18", "Bo:large_straight:40"]);
});

test("an evening with no signal is begun, finished and sent later", async (t) => {
  const home = await Household.signUp(t);
  const ann = await home.call("POST", "players", { name: "Ann" });
  const phone = await home.phone();
  await phone.cut();
  phone.now = () => new Date("2026-07-04T22:30:00Z");
  await phone.open(begin(phone, "ann ", "Zoë").start());
  finish(phone);
  const totals = phone.totals;
  await phone.open(phone.table.playAgain());
  phone.play(25, "full_house");

  const again = await phone.reloaded();
  again.losesAnswerTo = /POST games$/;
  again.isDown = false;
  again.pad.reconnect();
  await eventually(() => again.isDown);
  await again.mend();
  await again.hasSent();
  const {
    items: [rematch, first, ...others],
  } = await home.call("GET", "games");
  assert.deepEqual(others, []);
  assert.deepEqual(
    first.players.map((seat) => seat.totals.total),
    totals,
  );
  assert.deepEqual([first.status, first.players[0].id, first.next_game], ["finished", ann.id, rematch.id]);
  assert.deepEqual(
    [first.finished_at, first.played_on, rematch.played_on],
    ["2026-07-04T22:30:00Z", "2026-07-05", "2026-07-05"],
  );
  assert.deepEqual(await home.turns(rematch), ["Ann:full_house:25"]);
});

test("a game is begun once, and keeps the dice in the tray when the server names it", async (t) => {
  const home = await Household.signUp(t);
  const phone = await home.phone();
  await phone.cut();
  const setup = begin(phone, "Ann", "Bo");
  await refuses(() => setup.seatByName("ANN"), /Ann has a seat already/);
  await phone.open(setup.start());
  setup.start();
  phone.table.choose(phone.seat("Bo"));
  phone.table.entry.hold([4, 4]);
  await phone.mend();
  await phone.hasSent();
  setup.start();
  await phone.hasSent();
  const { items } = await home.call("GET", "games");
  assert.deepEqual(
    items.map(({ id, players }) => [id, players.length]),
    [[phone.table.game.id, 2]],
  );
  assert.deepEqual([phone.table.seat.id, phone.table.entry.dice, phone.news], [items[0].players[1].id, [4, 4], []]);
  await refuses(() => begin(phone, "p_abcdefghijkl"), /looks like an id/);
});

test("a game goes by its players' names if one was deleted meanwhile", async (t) => {
  const home = await Household.signUp(t);
  await home.call("POST", "players", { name: "Ann" });
  const phone = await home.phone();
  await phone.cut();
  await phone.open(begin(phone, "Ann").start());
  phone.play(9, "threes");
  await home.call("DELETE", "players/Ann");
  await phone.mend();
  await phone.hasSent();
  assert.deepEqual(await home.turns(phone.table.game), ["Ann:threes:9"]);
});

test("with a phone each and no signal, every roll goes on its own card", async (t) => {
  const { home, game, phone: anns } = await atTable(t, ["Ann", "Bo"]);
  const bos = await home.phone();
  await bos.open(game);
  for (const [phone, name] of [
    [anns, "Ann"],
    [bos, "Bo"],
  ]) {
    await phone.cut();
    phone.table.choose(phone.seat(name));
    for (const box of ["ones", "twos", "threes"]) phone.play(name === "Ann" ? "11223" : "12333", box);
  }
  assert.deepEqual(
    [anns.totals, bos.totals],
    [
      [9, 0],
      [0, 12],
    ],
  );

  await bos.mend();
  assert.deepEqual([bos.refusals, bos.totals, bos.table.seat.name], [[], [0, 12], "Bo"]);
  await anns.mend();
  await Promise.all([anns.hasSent(), bos.hasSent()]);
  assert.deepEqual(await home.turns(game), [
    "Ann:ones:2",
    "Bo:ones:1",
    "Ann:twos:4",
    "Bo:twos:2",
    "Ann:threes:3",
    "Bo:threes:9",
  ]);
  await bos.sees(7);
  assert.equal(bos.table.seat.name, "Ann");
});

test("a turn that another phone entered the same needs no word, be it as dice or as points", async (t) => {
  const { home, game, phone } = await atTable(t, ["Ann", "Bo"]);
  await phone.cut();
  for (const box of ["ones", "ones", "twos", "twos", "threes", "threes"]) phone.play("12333", box);
  for (const [box, points] of [
    ["ones", 1],
    ["twos", 2],
    ["threes", 9],
  ]) {
    await home.play(game, "Ann", "33321", box);
    await home.play(game, "Bo", points, box);
  }
  await phone.mend();
  await phone.hasSent();
  assert.equal((await home.turns(game)).length, 6);
});

test("a turn that differs from another phone's is kept and shown, if only by its Yahtzee bonus", async (t) => {
  const { home, game, phone } = await atTable(t, ["Ann"], { joker: "free" });
  await home.play(game, "Ann", 50, "yahtzee");
  await phone.sees(2);
  await phone.cut();
  phone.play("44444", "chance");
  phone.play("11123", "ones");
  phone.play(4, "twos");
  await home.play(game, "Ann", 20, "chance");
  await phone.mend();
  await eventually(() => phone.pad.outbox.letters.length === 1);
  assert.deepEqual(phone.refusals, [
    "Another device entered this turn first: Ann, 20 in Chance. If that is wrong, tap it on the card.",
  ]);
  assert.deepEqual(await home.turns(game), ["Ann:yahtzee:50", "Ann:chance:20", "Ann:ones:3", "Ann:twos:4"]);
});

test("the turns behind a refused one wait for it to be entered again", async (t) => {
  const { home, game, phone } = await atTable(t, ["Ann"]);
  await home.play(game, "Ann", "11123", "chance");
  await phone.sees(2);
  await phone.cut();
  phone.play("11123", "ones");
  phone.play(4, "twos");
  await home.call("PATCH", `games/${game.id}/turns/1`, { box: "ones" });
  await phone.mend();
  await eventually(() => phone.refusals.length > 0);
  assert.deepEqual(phone.refusals, ["Ones is already filled, with 3."]);

  phone.table.enterAgain(phone.pad.outbox.letters[0]);
  assert.deepEqual(phone.table.entry.dice, [1, 1, 1, 2, 3]);
  phone.play("11123", "chance");
  await phone.hasSent();
  assert.deepEqual(await home.turns(game), ["Ann:ones:3", "Ann:chance:8", "Ann:twos:4"]);
});

test("with no signal, turns are undone and corrected, whether or not they have arrived", async (t) => {
  const { home, game, phone } = await atTable(t, ["Ann"]);
  phone.play("66612", "sixes");
  await phone.hasSent();
  await phone.cut();
  await phone.table.undo.next.run();
  assert.deepEqual([phone.totals, phone.table.entry.dice], [[0], [6, 6, 6, 1, 2]]);
  phone.play("66612", "chance");
  await phone.mend();
  await phone.hasSent();

  phone.losesAnswerTo = /POST .*turns/;
  phone.play("11122", "ones");
  await eventually(() => phone.pad.offline);
  phone.play("11222", "twos");
  phone.play(30, "small_straight");
  await phone.table.undo.next.run();
  const swap = await phone.correct("Ann", "ones");
  await swap.entry.play({ box: "twos", dice: [1, 1, 1, 2, 2] });
  assert.deepEqual(phone.totals, [21 + 4 + 2]);
  await phone.mend();
  await phone.hasSent();
  assert.deepEqual(await home.turns(game), ["Ann:chance:21", "Ann:twos:4", "Ann:ones:2"]);
});

test("what release 1 left on a device is sent", async (t) => {
  const home = await Household.signUp(t);
  const [game, { role, household }] = [await home.start(["Ann"]), await home.call("GET", "me")];
  const letter = (round, box, more) => ({
    id: `old-${box}`,
    game: game.id,
    key: home.key,
    delayed: true,
    ...more,
    turn: { player: game.players[0].id, round, dice: [1, 1, 2, 2, 3], box, scratch: false },
  });
  const device = newStorage(
    new Map(
      Object.entries({
        "dicepad.pass": JSON.stringify({ key: home.key, me: { role, game: null, household } }),
        "dicepad.rules": JSON.stringify([{ id: "yahtzee" }]),
        "dicepad.outbox": JSON.stringify([
          letter(1, "threes", { withdrawn: true }),
          letter(1, "ones"),
          letter(2, "twos"),
        ]),
      }),
    ),
  );
  const phone = new Phone(t, device);
  await phone.pad.enter();
  await phone.hasSent();
  assert.deepEqual(await home.turns(game), ["Ann:ones:2", "Ann:twos:4"]);
});

test("a browser that stores nothing still sends, and can say so", async (t) => {
  const home = await Household.signUp(t);
  const game = await home.start(["Ann"]);
  const phone = new Phone(t, { ...newStorage(), setItem: () => assert.fail("the quota is used up") });
  await phone.pad.enter({ key: home.key });
  await phone.open(game);
  phone.play(9, "threes");
  assert(phone.pad.outbox.isFleeting);
  await phone.hasSent();
  assert.deepEqual(await home.turns(game), ["Ann:threes:9"]);
});

test("a game whose house rules were deleted meanwhile is not lost from sight", async (t) => {
  const home = await Household.signUp(t);
  const rules = await home.call("POST", "rules", { name: "Ours" });
  const phone = await home.phone();
  await phone.cut();
  const setup = begin(phone, "Ann");
  setup.chooseRules(rules.id);
  const id = setup.start();
  await home.call("DELETE", `rules/${rules.id}`);
  await phone.mend();
  await eventually(() => phone.pad.outbox.startOf(id).refusal);
  assert.deepEqual([phone.pad.gamesNow(), phone.pad.strays.starts.map((start) => start.id)], [[], [id]]);
});

test("a correction reckons with the turns that wait, and not with one that was undone", async (t) => {
  const { home, game, phone } = await atTable(t, ["Ann"]);
  phone.play("11223", "ones");
  phone.play("11223", "twos");
  await phone.hasSent();
  phone.holdsBack = /POST|DELETE/;
  await phone.table.undo.next.run();
  phone.play("11223", "threes");
  const { entry } = await phone.correct("Ann", "ones");
  const into = (box) => () => entry.play({ box, dice: [1, 1, 2, 2, 3] });
  await refuses(into("threes"), /round 2 \(Threes\) is in the way/);
  await refuses(into("twos"), /Twos/);
  phone.holdsBack = null;
  await phone.hasSent();
  assert.deepEqual(await home.turns(game), ["Ann:ones:2", "Ann:threes:3"]);
});
