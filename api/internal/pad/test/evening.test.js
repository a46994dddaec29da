// Rematches, and how devices follow an evening from game to game.

import assert from "node:assert/strict";
import test from "node:test";

import { currentGame, tonight } from "../static/js/state/evening.js";
import { atTable, eventually, Household } from "./phone.js";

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
