// What a phone has not sent when its link stops working.

import assert from "node:assert/strict";
import test from "node:test";

import { heldGames } from "../static/js/state/held.js";
import { NewGame } from "../static/js/state/new-game.js";
import { eventually, Household, newStorage, Phone } from "./phone.js";

const writes = (phone) => phone.requests.filter((request) => request.startsWith("POST games"));
const held = (phone) => heldGames(phone.pad).map(({ players, turns, sender }) => [players, turns, sender?.name]);

async function revokeWhileOffline(home, link, phone) {
  await home.call("DELETE", `keys/${link.id}`);
  phone.isDown = false;
  phone.pad.reconnect();
  await eventually(() => !phone.pad.session.me);
}

test("kept turns are tried once with a dead key, and sent under the household's next one", async (t) => {
  const home = await Household.signUp(t);
  const [game, link] = [await home.start(["Ann", "Bo"]), await home.link({ role: "play" })];
  const phone = await home.phone(link.key);
  await phone.open(game);
  await phone.cut();
  for (let turn = 0; turn < 23; turn++) phone.play("12346", phone.table.seat.open_boxes[0]);
  await revokeWhileOffline(home, link, phone);

  await phone.pad.enter(await home.link({ role: "watch" }));
  assert.deepEqual([held(phone), writes(phone).length <= 1], [[[["Ann", "Bo"], 23, "Test"]], true]);
  await phone.pad.enter(await home.link({ role: "play", game: (await home.start(["Cy"])).id }));
  assert.deepEqual([held(phone).length, phone.refusals, writes(phone).length <= 1], [1, [], true]);
  await phone.pad.enter(await home.link({ role: "play", game: game.id }));
  await phone.hasSent();
  assert.deepEqual([(await home.turns(game)).length, held(phone)], [23, []]);
});

test("an unsent game stays out of another household, and out of its sight", async (t) => {
  const [home, friends] = [await Household.signUp(t), await Household.signUp(t)];
  const link = await home.link({ role: "play" });
  const phone = await home.phone(link.key);
  const playAs = async (name) => {
    await phone.cut();
    const setup = new NewGame(phone.pad, "");
    setup.seatByName(name);
    await phone.open(setup.start());
    phone.play(9, "threes");
  };
  await playAs("Ann");
  await revokeWhileOffline(home, link, phone);

  await phone.pad.enter(friends);
  await phone.mend();
  assert.deepEqual([held(phone), phone.pad.gamesNow()], [[[["Ann"], 1, "Test"]], []]);
  await playAs("Ann"); // a namesake, whose new id must not reach the other game
  await phone.mend();
  await phone.hasSent();

  await phone.pad.enter(await home.link({ role: "play" }));
  await phone.hasSent();
  for (const household of [home, friends]) {
    const { items } = await household.call("GET", "games");
    assert.deepEqual([items.length, await household.turns(items[0])], [1, ["Ann:threes:9"]]);
  }
});

test("what release 2 kept goes to its own household, or waits to be told which that is", async (t) => {
  const home = await Household.signUp(t);
  const start = (name, more) => ({
    id: `old-${name}`,
    players: [{ id: name, name }],
    rules: "yahtzee",
    joker: "forced",
    turn_order: "seats",
    at: "2026-07-04T18:00:00Z",
    day: "2026-07-04",
    ...more,
  });
  const stored = {
    "dicepad.pass": { key: "", me: await home.call("GET", "me") }, // on the server's own machine
    "dicepad.starts": [start("Ann", { key: "" }), start("Bo", { key: "dpk_X", refusal: "No.", code: "unauthorized" })],
  };
  const phone = new Phone(t, newStorage(new Map(Object.entries(stored).map(([k, v]) => [k, JSON.stringify(v)]))));
  const names = async () => (await home.call("GET", "players")).items.map(({ name }) => name);
  await phone.pad.enter(await home.code({ role: "owner" }));
  await phone.hasSent();
  assert.deepEqual([await names(), held(phone)], [["Ann"], [[["Bo"], 0, undefined]]]);
  phone.pad.outbox.claim("old-Bo");
  await phone.hasSent();
  assert.deepEqual(await names(), ["Ann", "Bo"]);
});

test("what release 2 kept with no key goes to the home household, even once its pad has been shut out", async (t) => {
  const [home, friends] = [new Household(t), await Household.signUp(t)];
  home.key = process.env.DICEPAD_KEY;
  const game = await home.start(["Ann"]);
  const turn = { player: game.players[0].id, round: 1, points: 9, box: "threes" };
  const letter = { id: "old", game: game.id, key: "", turn, refusal: "No.", code: "unauthorized" };
  const phone = new Phone(t, newStorage(new Map([["dicepad.outbox", JSON.stringify([letter])]])));
  await phone.pad.enter(friends);
  assert.equal(held(phone).length, 1);
  await phone.pad.enter(home);
  await phone.hasSent();
  assert.deepEqual(await home.turns(game), ["Ann:threes:9"]);
});
