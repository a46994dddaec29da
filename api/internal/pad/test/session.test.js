// Getting in, staying in step, and being shut out.

import assert from "node:assert/strict";
import test from "node:test";

import { invitation, keyIn } from "../static/js/state/links.js";
import { atTable, eventually, Household, Phone } from "./phone.js";

const streams = (phone) => phone.requests.filter((request) => request === "GET events").length;

test("whoever opens an invitation keeps the broader link that they had", async (t) => {
  const { home, game, phone } = await atTable(t, ["Ann"]);
  const link = await invitation(phone.pad, game, "play", "Ann");
  assert.equal((await invitation(phone.pad, game, "play", "Ann")).id, link.id);
  const newTab = new Phone(t, phone.device);
  assert.equal((await newTab.pad.enter(link.key)).game, game.id);
  assert.equal(newTab.pad.api.key, home.key);

  // As a guest of another household, only that tab changes hands.
  const hosts = await Household.signUp(t);
  const visit = await hosts.link({ role: "play", game: (await hosts.start(["Bo"])).id });
  await newTab.pad.enter(visit.key);
  const third = new Phone(t, phone.device);
  await third.pad.enter();
  assert.deepEqual([newTab.pad.api.key, third.pad.api.key], [visit.key, home.key]);
  assert.deepEqual(
    newTab.pad.gamesNow().map(({ id }) => id),
    [visit.game],
  );
});

test("a revoked phone is told, forgets what it read, and stops asking", async (t) => {
  const home = await Household.signUp(t);
  await home.start(["Ann"]);
  const link = await home.link({ role: "watch" });
  const phone = await home.phone(link.key);
  await home.call("DELETE", `keys/${link.id}`);
  await eventually(() => !phone.pad.session.me);
  const asked = phone.requests.length;
  phone.pad.reconnect();
  await phone.pad.enter();
  assert.deepEqual(
    [phone.pad.session.turnedDown, phone.requests.length, [...phone.device.items.keys()]],
    [true, asked, []],
  );
});

test("signing out reaches the device's other tabs, and leaves the link to others", async (t) => {
  const home = await Household.signUp(t);
  const phone = await home.phone();
  const otherTab = new Phone(t, phone.device);
  await otherTab.pad.enter();
  await phone.pad.signOut();
  otherTab.pad.noticeOtherTab();
  assert.deepEqual([phone.pad.session.me, otherTab.pad.session.me, phone.pad.session.turnedDown], [null, null, false]);
  await home.call("GET", "me");
});

test("a hidden tab has no stream, and catches up when it is shown", async (t) => {
  const { home, game, phone } = await atTable(t, ["Ann"]);
  phone.pad.setAwake(false);
  const witness = await home.phone();
  await witness.open(game);
  await witness.sees((await home.play(game, "Ann", 9, "threes")).version);
  assert.deepEqual([phone.totals, streams(phone), phone.pad.offline], [[0], 1, false]);
  phone.pad.setAwake(true);
  await phone.sees(2);
  assert.equal(streams(phone), 2);
});

test("the server's card replaces the one that was kept, even with a lower version", async (t) => {
  const { home, game, phone } = await atTable(t, ["Ann"]);
  const gone = { ...game, id: "g_restoredaway" };
  phone.pad.games.hear([{ ...game, version: 40, name: "Before the restore" }, gone]);
  phone.pad.reconnect();
  await eventually(() => phone.table.game.name === null && phone.pad.gamesNow().length === 1);
  await home.play(game, "Ann", 9, "threes");
  await eventually(() => phone.totals[0] === 9);

  // An event that comes late does not.
  phone.pad.games.hear([game]);
  assert.deepEqual(phone.totals, [9]);
  await home.call("DELETE", `games/${game.id}`);
  await eventually(() => phone.table.game.status === "deleted");
});

test("a key is found in a link as it is pasted", () => {
  for (const pasted of [
    "dpk_A-1",
    " http://pad.test/#key=dpk_A-1).\n",
    "Join us: http://pad.test/#key=dpk_A-1 tonight",
  ]) {
    assert.equal(keyIn(pasted), "dpk_A-1");
  }
});
