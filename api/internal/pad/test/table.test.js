// One game at several devices.

import assert from "node:assert/strict";
import test from "node:test";

import { boxOf } from "../static/js/state/boxes.js";
import { Ending } from "../static/js/state/ending.js";
import { currentGame, tonight } from "../static/js/state/evening.js";
import { Hints } from "../static/js/state/hints.js";
import { GameTexts } from "../static/js/state/game-texts.js";
import { NewGame } from "../static/js/state/new-game.js";
import { changeSeat, join } from "../static/js/state/settings.js";
import { text } from "../static/js/state/words.js";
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

test("one link follows the evening, and two phones get one rematch", async (t) => {
  const { home, game, phone } = await atTable(t, ["Ann", "Bo"]);
  const guest = await home.phone((await home.link({ role: "play", game: game.id, follows: true })).key);
  const television = await home.phone((await home.link({ role: "watch", game: game.id, follows: true })).key);
  let followed;
  (await television.open(game)).onRematch = (id) => (followed = id);
  await guest.open(game);
  const { version } = await home.finish(game);
  await Promise.all([phone.sees(version), guest.sees(version)]);
  await Promise.all([phone.open(phone.table.playAgain()), guest.open(guest.table.playAgain())]);
  await Promise.all([phone.hasSent(), guest.hasSent(), eventually(() => followed)]);
  assert.deepEqual([phone.table.game.id, guest.table.game.id], [followed, followed]);

  await home.finish({ id: followed });
  const late = await home.phone(television.pad.api.key);
  const current = currentGame(late.pad, game.id);
  assert.equal(current.id, followed);
  assert.deepEqual(tonight(late.pad, current), {
    games: 2,
    standings: [
      { name: "Ann", colour: 0, wins: 2, points: 220 },
      { name: "Bo", colour: 1, wins: 0, points: 36 },
    ],
  });
});

test("tonight leaves out other rules and earlier evenings", async (t) => {
  const { home, game, phone } = await atTable(t, ["Ann", "Bo"]);
  const turns = game.players[0].open_boxes.map((box) => ({ box, scratch: true, at: "2026-07-04T18:00:00Z" }));
  const old = await home.start(["Ann"], { started_at: "2026-07-04T18:00:00Z", turns });
  await home.finish(await home.start(["Cy"], { rules: "yatzy" }));
  await phone.sees((await home.finish(game)).version);
  assert.deepEqual([tonight(phone.pad, game).games, tonight(phone.pad, old).games], [1, 0]);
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

test("a guest's rematch that came too early goes by itself once the game has ended", async (t) => {
  const { home, game } = await atTable(t, ["Ann"]);
  const finished = await home.finish(game);
  const guest = await home.phone((await home.link({ role: "play", game: game.id, follows: true })).key);
  await guest.open(game);
  await guest.cut();
  guest.table.playAgain();
  await home.call("DELETE", `games/${game.id}/turns/${finished.last_turn.id}`);
  await guest.mend();
  await eventually(() => guest.pad.outbox.starts[0].refusal);
  await home.finish(game);
  await guest.hasSent();
  assert.ok((await home.call("GET", `games/${game.id}`)).next_game);
});

test("the evening's game is the last rematch, whatever the clocks said", async (t) => {
  const { home, game } = await atTable(t, ["Ann"]);
  const rematch = await home.call("POST", `games/${game.id}/rematch`);
  const { pad } = await home.phone((await home.link({ role: "watch", game: game.id, follows: true })).key);
  pad.games.hear([{ ...pad.games.get(game.id), started_at: rematch.started_at }]);
  assert.equal(currentGame(pad, game.id).id, rematch.id);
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

test("a phone that slept follows to the last rematch, and one with a link to one game stays", async (t) => {
  const { home, game, phone } = await atTable(t, ["Ann"]);
  const guest = await home.phone((await home.link({ role: "play", game: game.id })).key);
  const followed = [];
  phone.table.onRematch = (await guest.open(game)).onRematch = (id) => followed.push(id);
  await phone.cut();
  const second = await home.call("POST", `games/${game.id}/rematch`);
  const third = await home.call("POST", `games/${second.id}/rematch`);
  await eventually(() => guest.table.game.next_game);
  await phone.mend();
  await eventually(() => followed.length > 0);
  assert.deepEqual(followed, [third.id]);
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

test("a rematch that was played with no signal is stored beside the one that the others played", async (t) => {
  const { home, game, phone } = await atTable(t, ["Ann", "Bo"]);
  await phone.sees((await home.finish(game)).version);
  await phone.cut();
  await phone.open(phone.table.playAgain(phone.seat("Bo").id));
  for (const box of ["chance", "chance", "sixes"]) phone.play("66651", box);
  await home.finish(await home.call("POST", `games/${game.id}/rematch`));
  await phone.mend();
  await phone.hasSent();
  assert.deepEqual(await home.turns(phone.table.game), ["Bo:chance:24", "Ann:chance:24", "Bo:sixes:18"]);
  assert.equal((await home.call("GET", "games")).items.length, 3);
});

for (const theirs of [{}, { rules: "yatzy", starts: "Bo" }]) {
  test(`a guest's rematch with no signal is stored after the others' own: ${JSON.stringify(theirs)}`, async (t) => {
    const { home, game } = await atTable(t, ["Ann", "Bo"]);
    await home.finish(game);
    const guest = await home.phone((await home.link({ role: "play", game: game.id, follows: true })).key);
    await guest.open(game);
    await guest.cut();
    await guest.open(guest.table.playAgain());
    for (const box of ["chance", "chance", "sixes"]) guest.play("66651", box);
    const second = await home.call("POST", `games/${game.id}/rematch`, theirs);
    await home.finish(second);
    const third = await home.call("POST", `games/${second.id}/rematch`);
    for (const name of third.players.map((seat) => seat.name)) await home.play(third, name, "11111", "ones");
    for (const name of third.players.map((seat) => seat.name)) await home.play(third, name, "22222", "twos");
    await guest.mend();
    await eventually(() => guest.pad.outbox.starts[0].refusal);
    await home.finish(third);
    await guest.hasSent();
    const stored = await home.call("GET", `games/${(await home.call("GET", `games/${third.id}`)).next_game}`);
    assert.deepEqual([stored.id, stored.rules], [guest.table.game.id, "yahtzee"]);
    assert.deepEqual(await home.turns(stored), ["Ann:chance:24", "Bo:chance:24", "Ann:sixes:18"]);
  });
}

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

test("a guest is led off a rematch that the host deletes", async (t) => {
  const home = await Household.signUp(t);
  const game = await home.finish(await home.start(["Ann"]));
  const guest = await home.phone((await home.link({ role: "play", game: game.id, follows: true })).key);
  const rematch = await home.call("POST", `games/${game.id}/rematch`);
  let led;
  (await guest.open(rematch)).onRematch = (id) => (led = id);
  await home.call("DELETE", `games/${rematch.id}`);
  await eventually(() => led === game.id);
  assert.deepEqual(guest.news, ["That game was deleted."]);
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

test("a swap that no points can mend says why at once", async (t) => {
  const { phone } = await atTable(t, ["Ann"]);
  phone.play(9, "threes");
  phone.play(22, "three_of_a_kind");
  await phone.hasSent();
  const { entry } = await phone.correct("Ann", "threes");
  await refuses(() => entry.pickUp(boxOf(entry.rules, "three_of_a_kind")), /22/);
  assert.equal(entry.box, null);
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
