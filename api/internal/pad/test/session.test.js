// Getting in, staying in step, and being shut out.

import assert from "node:assert/strict";
import test from "node:test";

import { linkIn } from "../static/js/state/door.js";
import { eveningLink, linksThatGoWith, listLinks, otherOwners, revokeLink } from "../static/js/state/links.js";
import { atTable, eventually, Household, Phone } from "./phone.js";

const keysOf = (phone) => phone.pad.session.keyring.passes.map(({ key }) => key);
const streams = (phone) => phone.requests.filter((request) => request === "GET events?me=true").length;

test("whoever opens an invitation keeps the broader link that they had", async (t) => {
  const { home, game, phone } = await atTable(t, ["Ann"]);
  const link = await eveningLink(phone.pad, game, "play", "Ann");
  assert.equal((await eveningLink(phone.pad, game, "play", "Ann")).id, link.id);
  const newTab = new Phone(t, phone.device);
  assert.equal((await newTab.pad.enter(link)).game, game.id);
  assert.equal(newTab.pad.api.key, home.key);

  // As a guest of another household, only that tab changes hands.
  const hosts = await Household.signUp(t);
  const visit = await hosts.link({ role: "play", game: (await hosts.start(["Bo"])).id });
  await newTab.pad.enter(visit);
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
  phone.pad.signOut();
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

test("a key or a code is found as it is pasted or typed", () => {
  for (const pasted of [
    "dpk_A1",
    "Bearer dpk_A1",
    " http://pad.test/#key=dpk_A1).\n",
    "Join us: http://pad.test/#key=dpk_A1 tonight",
  ]) {
    assert.deepEqual(linkIn(pasted), { key: "dpk_A1" });
  }
  for (const typed of [" K7M2P X4WD9", "K7M2P–X4WD9", "Open http://pad.test/#code=K7M2PX4WD9 in a browser."]) {
    assert.deepEqual(linkIn(typed), { code: "K7M2PX4WD9" });
  }
  assert.deepEqual(linkIn("http://pad.test/#key=ü"), { key: "none" });
});

test("a phone keeps its own link beside another household's, and signs out of one household", async (t) => {
  const [home, friends] = [await Household.signUp(t), await Household.signUp(t)];
  const phone = await home.phone();
  const spare = await friends.link({ role: "play" });
  await phone.pad.enter(spare);
  await phone.pad.enter(friends);
  assert.deepEqual([phone.pad.api.key, keysOf(phone)], [friends.key, [friends.key, home.key, spare.key]]);
  phone.pad.signOut();
  assert.deepEqual([phone.pad.api.key, keysOf(phone)], [home.key, [home.key]]);
  assert.doesNotMatch(JSON.stringify([...phone.device.items, ...phone.tab.items]), new RegExp(friends.key));
});

test("a watch link does not replace a play link, and is there when that is revoked", async (t) => {
  const home = await Household.signUp(t);
  const first = await home.start(["Ann"]);
  const play = await home.link({ role: "play", game: first.id, follows: true });
  const rematch = await home.call("POST", `games/${first.id}/rematch`);
  const watch = await home.link({ role: "watch", game: rematch.id, follows: true });
  const phone = await home.phone(play.key);
  await phone.pad.enter(watch);
  assert.equal((await phone.reloaded()).pad.api.key, play.key);

  const later = await phone.reloaded();
  await home.call("DELETE", `keys/${play.id}`);
  await eventually(() => later.pad.api.key === watch.key);
  assert.deepEqual([later.pad.session.turnedDown, keysOf(later)], [true, [watch.key]]);
});

test("links that have expired are forgotten without asking the server", async (t) => {
  const home = await Household.signUp(t);
  const evening = async () => home.link({ role: "play", game: (await home.start(["Ann"])).id, follows: true });
  const phone = await home.phone((await evening()).key);
  phone.now = () => new Date(Date.now() + 25 * 60 * 60 * 1000);
  const tonight = await evening();
  await phone.pad.enter(tonight);
  assert.deepEqual(keysOf(phone), [tonight.key]);
});

test("a code lets a device in once, and an owner's leaves no second key", async (t) => {
  const home = await Household.signUp(t);
  const [code, television] = [await home.code({ role: "watch" }), new Phone(t)];
  const [granted] = await Promise.all([television.pad.enter(code), television.pad.enter(code)]);
  assert.deepEqual([granted.role, television.pad.session.turnedDown], ["watch", false]);
  assert.equal(await new Phone(t).pad.enter(code), null);

  const [owner, startUp] = [await home.phone(), await home.code({ role: "owner" })];
  await owner.pad.enter(startUp);
  assert.deepEqual([keysOf(owner), owner.pad.session.turnedDown], [[home.key], false]);
  assert.equal((await home.try("POST", "invitations/redeem", startUp)).code, "unauthorized");
  assert.equal((await listLinks(owner.pad)).length, 2);
});

test("a code whose key could not be checked at once is not lost", async (t) => {
  const home = await Household.signUp(t);
  const [code, phone] = [await home.code({ role: "play" }), new Phone(t)];
  phone.losesAnswerTo = /GET me/;
  await assert.rejects(phone.pad.enter(code));
  const reloaded = new Phone(t, phone.device, phone.tab);
  assert.equal((await reloaded.pad.enter(code)).role, "play");

  reloaded.pad.signOut();
  assert.equal(await reloaded.pad.enter(code), null);
});

test("a new owner key is not given up for one that could not be checked", async (t) => {
  const home = await Household.signUp(t);
  const old = await home.link({ role: "owner" });
  const phone = await home.phone(old.key);
  phone.pad.setAwake(false);
  await home.call("DELETE", `keys/${old.id}`);
  const code = await home.code({ role: "owner" });
  phone.cannotAskWith = old.key;
  const granted = await phone.pad.enter(code);
  assert.equal((await phone.pad.api.call("GET", "me")).key, granted.key);
});

test("signing out forgets all of a household's keys in one write, which no other tab undoes", async (t) => {
  const home = await Household.signUp(t);
  const phone = await home.phone((await home.link({ role: "play" })).key);
  const otherTab = new Phone(t, phone.device);
  await otherTab.pad.enter(home);
  assert.deepEqual([phone.pad.session.ownerPass.key, await otherOwners(phone.pad)], [home.key, []]);
  const written = [];
  const { setItem } = phone.device;
  phone.device.setItem = (name, value) => (written.push(name), setItem(name, value));
  phone.pad.signOut();
  otherTab.pad.noticeOtherTab();
  assert.deepEqual([written.includes("dicepad.passes"), keysOf(phone), otherTab.pad.session.me], [false, [], null]);
});

test("a new household's recovery key is kept until it has been put away", async (t) => {
  const first = new Phone(t);
  first.pad.switchTo(await first.pad.session.door.signUp("Us", "Mars/Olympus"));
  await eventually(() => first.pad.session.me.key);
  const phone = await first.reloaded();
  const { recoveryKey } = phone.pad.session;
  assert.equal((await phone.pad.enter({ key: recoveryKey })).role, "owner"); // only to try it
  assert.equal((await otherOwners(phone.pad))[0].label, "Recovery key");
  phone.pad.session.forgetRecoveryKey();
  assert.doesNotMatch(JSON.stringify([...phone.device.items]), new RegExp(recoveryKey));
});

test("the links that are said to go with one are those that do", async (t) => {
  const home = await Household.signUp(t);
  const madeBy = (maker, label) => Object.assign(new Household(t), { key: maker.key }).link({ role: "owner", label });
  const lost = await madeBy(home, "lost");
  const [thief, own] = [await madeBy(lost, "thief"), await madeBy(lost, "own")];
  await Promise.all([madeBy(thief, "thief's"), madeBy(own, "own's")]);
  const { pad } = await home.phone(own.key);
  const labels = (keys) => keys.map(({ label }) => label);
  const keys = await listLinks(pad);
  assert.deepEqual(labels(linksThatGoWith(pad, keys, lost.id)), ["thief", "thief's"]);
  assert.deepEqual(linksThatGoWith(pad, keys, own.id), []);
  await revokeLink(pad, lost.id);
  assert.deepEqual(labels(await listLinks(pad)), ["own's", "own", null]);
});
