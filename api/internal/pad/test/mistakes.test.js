// Undo and corrections, while other devices play on.

import assert from "node:assert/strict";
import test from "node:test";

import { boxOf } from "../static/js/state/boxes.js";
import { text } from "../static/js/state/words.js";
import { atTable, eventually, refuses } from "./phone.js";

test("undo brings the dice back, to a player who is not next and from a turn under way", async (t) => {
  const { home, game, phone } = await atTable(t, ["Ann", "Bo", "Cy"], { turn_order: "any" });
  phone.table.choose(phone.seat("Cy"));
  phone.table.entry.hold([1, 2, 3, 4, 6], true);
  phone.table.entry.play(phone.table.entry.moveInto(boxOf(phone.table.rules, "chance")));
  phone.table.choose(phone.seat("Bo"));
  await eventually(() => phone.requests.some((request) => /POST .*turns/.test(request)));
  assert.equal(text(await phone.table.undo.next.run()), "Took back Cy's 0 in Chance.");
  await phone.hasSent();
  const { seat, entry } = phone.table;
  assert.deepEqual([seat.name, entry.dice, entry.scratch, phone.news], ["Cy", [1, 2, 3, 4, 6], true, []]);
  assert.deepEqual(await home.turns(game), []);
});

test("undo on two phones takes back one turn", async (t) => {
  const { home, game, phone } = await atTable(t, ["Ann", "Bo"]);
  for (const box of ["ones", "twos", "threes"]) phone.play("11223", box);
  await phone.hasSent();
  const [other, third] = [await home.phone(), await home.phone()];
  await Promise.all([other.open(game), third.open(game)]);
  await Promise.all([phone.table.undo.next.run(), other.table.undo.next.run()]);
  await Promise.all([phone.hasSent(), other.hasSent(), third.sees(5)]);
  assert.deepEqual(await home.turns(game), ["Ann:ones:2", "Bo:twos:4"]);

  // The third was about to tap when its screen changed.
  assert.equal(text(third.table.undo.next.doubt), "Another device has already taken back Ann's 3 in Threes.");
  assert.equal(phone.table.undo.next.doubt, null);
});

test("undo leaves a turn that was corrected elsewhere, and says so", async (t) => {
  const { home, game, phone } = await atTable(t, ["Ann"]);
  phone.play(9, "threes");
  await phone.hasSent();
  await phone.cut();
  await phone.table.undo.next.run();
  await home.call("PATCH", `games/${game.id}/turns/1`, { points: 12 });
  await phone.mend();
  await eventually(() => phone.refusals.length > 0);
  assert.deepEqual(
    [phone.refusals, phone.totals],
    [["Another device has changed that turn. Ann now has 12 in Threes."], [12]],
  );
});

test("a correction goes through while others score, swaps two boxes, and can be undone", async (t) => {
  const { home, game, phone } = await atTable(t, ["Ann"]);
  phone.play("11122", "ones");
  phone.play(22, "chance");
  await phone.hasSent();
  const correction = await phone.correct("Ann", "ones");
  await home.play(game, "Ann", 30, "small_straight");
  await refuses(
    () => correction.entry.play({ box: "chance", dice: [1, 1, 1, 2, 2] }),
    /round 2 \(Chance\).*22 in Ones/,
  );
  await correction.entry.play({ box: "three_of_a_kind", points: 25 });
  await (await phone.correct("Ann", "chance")).entry.play({ box: "three_of_a_kind", points: 22 });
  assert.deepEqual(await home.turns(game), ["Ann:chance:25", "Ann:three_of_a_kind:22", "Ann:small_straight:30"]);
  assert.equal(text(phone.table.undo.next.what), "Corrected: Ann, 22 in Three of a kind");

  await phone.table.undo.next.run();
  assert.deepEqual(await home.turns(game), ["Ann:three_of_a_kind:25", "Ann:chance:22", "Ann:small_straight:30"]);
});

test("a correction does not overwrite another's", async (t) => {
  const { home, game, phone } = await atTable(t, ["Ann"]);
  phone.play(9, "threes");
  await phone.hasSent();
  const correction = await phone.correct("Ann", "threes");
  await home.call("PATCH", `games/${game.id}/turns/1`, { points: 12 });
  await refuses(() => correction.entry.play({ box: "threes", points: 6 }), /Ann now has 12 in Threes/);
  await home.call("DELETE", `games/${game.id}/turns/1`);
  await refuses(() => correction.entry.play({ box: "threes", points: 6 }), /taken it back/);
});

test("once another device has scored, Undo is about that turn and not an earlier correction", async (t) => {
  const { home, game, phone } = await atTable(t, ["Ann", "Bo"]);
  phone.play(9, "threes");
  await phone.hasSent();
  await (await phone.correct("Ann", "threes")).entry.play({ box: "threes", points: 12 });
  await phone.sees((await home.play(game, "Bo", 8, "fours")).version);
  assert.equal(text(phone.table.undo.next.doubt), "Another device has just changed the card.");
  await phone.table.undo.next.run();
  await phone.hasSent();
  assert.deepEqual(await home.turns(game), ["Ann:threes:12"]);
});

test("a correction that is so already needs no word, as after a lost answer", async (t) => {
  const { home, game, phone } = await atTable(t, ["Ann"]);
  phone.play("11122", "ones");
  phone.play("12222", "twos");
  await phone.hasSent();
  const { entry } = await phone.correct("Ann", "ones");
  phone.losesAnswerTo = /PATCH/;
  await refuses(() => entry.play(entry.moveInto(boxOf(entry.rules, "twos"))), /cannot be reached/);
  await phone.mend();
  await entry.play(entry.moveInto(boxOf(entry.rules, "twos")));
  assert.deepEqual(await home.turns(game), ["Ann:twos:4", "Ann:ones:1"]);
  await phone.table.undo.next.run();
  assert.deepEqual(await home.turns(game), ["Ann:ones:3", "Ann:twos:8"]);
});

test("a box that another device erases is told of, and Undo still takes the latest turn first", async (t) => {
  const { home, game, phone } = await atTable(t, ["Ann", "Bo"]);
  phone.play(9, "threes");
  phone.play(8, "fours");
  phone.play(10, "fives");
  await phone.hasSent();
  await (await phone.correct("Ann", "threes")).entry.play({ box: "threes", points: 12 });
  await phone.sees((await home.call("DELETE", `games/${game.id}/turns/2?earlier=true`)).version);
  assert.deepEqual(phone.news, ["Another device changed Bo's Fours. The total was 8, and is 0."]);
  phone.play(17, "chance");
  await phone.hasSent();
  assert.equal(text(await phone.table.undo.next.run()), "Took back Bo's 17 in Chance.");
  await phone.hasSent();
  assert.equal(text(await phone.table.undo.next.run()), "Took back the change to Ann's Threes.");
  assert.deepEqual([await home.turns(game), phone.news.length], [["Ann:threes:9", "Ann:fives:10"], 1]);
});

test("with no network, Undo says why it cannot go further back", async (t) => {
  const { phone } = await atTable(t, ["Ann"]);
  phone.play(9, "threes");
  phone.play(8, "fours");
  await phone.hasSent();
  await phone.cut();
  await phone.table.undo.next.run();
  assert.equal(text(await phone.table.undo.next.run()), "Taking back an earlier turn needs a connection.");
  assert.deepEqual(phone.totals, [9]);
});

test("a swap that no points can mend says why at once", async (t) => {
  const { phone } = await atTable(t, ["Ann"]);
  phone.play(9, "threes");
  phone.play(22, "three_of_a_kind");
  await phone.hasSent();
  const { entry } = await phone.correct("Ann", "threes");
  await refuses(() => entry.pickUp(boxOf(entry.rules, "three_of_a_kind")), /22/);
  assert.equal(entry.box, null);
});
