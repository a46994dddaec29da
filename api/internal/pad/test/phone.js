// A pad with no page, its own storage and a network that can fail, against the real server that DICEPAD_URL names.

import assert from "node:assert/strict";
import { webcrypto } from "node:crypto";
import { readFileSync } from "node:fs";
import { setTimeout as sleep } from "node:timers/promises";

import { Pad } from "../static/js/state/pad.js";
import { boxOf } from "../static/js/state/boxes.js";
import { Store } from "../static/js/state/storage.js";
import { Table } from "../static/js/state/table.js";
import { speak, text } from "../static/js/state/words.js";

globalThis.crypto ??= webcrypto; // Node.js 18 lacks it

const origin = process.env.DICEPAD_URL;
assert(origin, "These tests need a server: run them with go test ./api/internal/dev/e2e -run State");
speak({ en: JSON.parse(readFileSync(new URL("../static/js/locales/en.json", import.meta.url), "utf8")) }, []);

/** It only ends a test that would otherwise hang. */
const patience = 30_000;

export async function eventually(happened) {
  for (const deadline = Date.now() + patience; !(await happened()); await sleep(3)) {
    assert(Date.now() < deadline, `gave up waiting for ${happened}`);
  }
}

export async function refuses(action, words) {
  const error = await (async () => action())().then(
    () => assert.fail("it was not refused"),
    (failure) => failure,
  );
  assert.match(error.why ? text(error.why) : error.message, words);
}

export function newStorage(items = new Map()) {
  return {
    getItem: (name) => items.get(name) ?? null,
    setItem: (name, value) => items.set(name, value),
    removeItem: (name) => items.delete(name),
    items,
  };
}

/** A household of one test's own, reached with its owner key and none of the pad's code. */
export class Household {
  static async signUp(test) {
    const household = new Household(test);
    household.key = (await household.call("POST", "households", { name: "Test", time_zone: "Europe/Oslo" })).key;
    return household;
  }

  constructor(test) {
    this.test = test;
  }

  async try(method, path, body) {
    const headers = this.key ? { Authorization: `Bearer ${this.key}` } : {};
    const response = await fetch(`${origin}/api/v1/${path}`, { method, headers, body: JSON.stringify(body) });
    return response.status === 204 ? {} : response.json();
  }

  async call(method, path, body) {
    const reply = await this.try(method, path, body);
    assert.equal(reply.detail, undefined, `${method} ${path} ${JSON.stringify(body)}: ${reply.detail}`);
    return reply;
  }

  start(players, settings) {
    return this.call("POST", "games", { players, ...settings });
  }

  /** What is entered is dice as digits, or points. */
  play(game, player, entered, box) {
    const what = typeof entered === "string" ? { dice: [...entered].map(Number) } : { points: entered };
    return this.call("POST", `games/${game.id}/turns`, { player, box, ...what });
  }

  async finish({ id }) {
    let game = await this.call("GET", `games/${id}`);
    while (game.next_player) {
      const seat = game.players.find((other) => other.id === game.next_player);
      game = await this.play(game, seat.id, seat.seat === 1 ? "23456" : "11223", seat.open_boxes[0]);
    }
    return game;
  }

  /** Lists a game's turns in a word each, as in "Ann:threes:9". */
  async turns({ id }) {
    const [game, { items }] = [
      await this.call("GET", `games/${id}`),
      await this.call("GET", `games/${id}/turns?limit=200`),
    ];
    return items.map(
      (turn) => `${game.players.find((seat) => seat.id === turn.player).name}:${turn.box}:${turn.points}`,
    );
  }

  async link(wanted) {
    return this.call("POST", "keys", wanted);
  }

  async code(wanted) {
    return { code: (await this.call("POST", "invitations", wanted)).code };
  }

  async phone(key = this.key) {
    const phone = new Phone(this.test);
    await phone.pad.enter({ key });
    await eventually(() => phone.rereads > 0);
    return phone;
  }
}

export class Phone {
  isDown = false;
  /** @type {RegExp | null} A request like this arrives, and then the network goes down. */
  losesAnswerTo = null;
  /** @type {RegExp | null} A request like this is on its way until this is null again. */
  holdsBack = null;
  /** @type {string | null} A request with this key does not arrive. */
  cannotAskWith = null;
  now = () => new Date();
  requests = [];
  rereads = 0;
  news = [];
  #connections = [];

  constructor(test, device = newStorage(), tab = newStorage()) {
    Object.assign(this, { test, device, tab });
    this.pad = new Pad({
      origin,
      fetch: (url, options) => this.#fetch(url, options),
      device: new Store(() => device),
      tab: new Store(() => tab),
      local: false,
      now: () => this.now(),
    });
    this.pad.rereads.watch(() => void this.rereads++);
    test.after(() => this.pad.close());
  }

  async #fetch(url, options) {
    const request = `${options.method} ${url.split("/api/v1/")[1]}`;
    if (this.isDown || options.headers.Authorization === `Bearer ${this.cannotAskWith}`)
      throw new TypeError("the network is down");
    this.requests.push(request);
    if (this.holdsBack?.test(request)) await eventually(() => !this.holdsBack);
    if (this.losesAnswerTo?.test(request)) {
      this.losesAnswerTo = null;
      this.#disconnect();
      await fetch(url, options);
      throw new TypeError("the answer was lost");
    }
    const link = new AbortController();
    options.signal?.addEventListener("abort", () => link.abort());
    this.#connections.push(link);
    return fetch(url, { ...options, signal: link.signal });
  }

  #disconnect() {
    this.isDown = true;
    for (const link of this.#connections.splice(0)) link.abort();
  }

  async cut() {
    this.#disconnect();
    await eventually(() => this.pad.offline);
  }

  async mend() {
    this.isDown = false;
    this.pad.reconnect();
    await eventually(() => !this.pad.offline);
  }

  /** Returns the same device after its page was closed and opened again. */
  async reloaded() {
    this.pad.close();
    const phone = Object.assign(new Phone(this.test, this.device, this.tab), { isDown: this.isDown });
    await phone.pad.enter();
    return phone;
  }

  async open(game) {
    this.table = await Table.open(this.pad, game.id ?? game, new AbortController().signal);
    this.table.onNews = (message) => this.news.push(text(message));
    return this.table;
  }

  /** Enters dice, given as digits, or points. */
  play(entered, box) {
    const { entry, rules } = this.table;
    if (typeof entered === "number") return entry.play({ box, points: entered });
    entry.hold([...entered].map(Number));
    return entry.play(entry.moveInto(boxOf(rules, box)));
  }

  seat(name) {
    return this.table.game.players.find((seat) => seat.name === name);
  }

  correct(name, box) {
    return this.table.correct(this.seat(name), boxOf(this.table.rules, box));
  }

  get totals() {
    return this.table.game.players.map((seat) => seat.totals.total);
  }

  get refusals() {
    return this.pad.outbox.letters.flatMap((letter) => letter.refusal ?? []);
  }

  sees(version) {
    return eventually(() => this.table.game.version >= version);
  }

  hasSent() {
    return eventually(() => this.pad.outbox.letters.length + this.pad.outbox.starts.length === 0);
  }
}

export async function atTable(t, players, settings) {
  const home = await Household.signUp(t);
  const [game, phone] = [await home.start(players, settings), await home.phone()];
  await phone.open(game);
  return { home, game, phone };
}
