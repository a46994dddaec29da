// Who is using the pad. A tab uses one of the device's keys: that of the link which opened it, or else the broadest.

import { briefly } from "./api.js";
import { Door } from "./door.js";
import { hasRole, Keyring } from "./keyring.js";

/** @typedef {import("./storage.js").Store} Store */
/** @typedef {import("./keyring.js").Pass} Pass */

/** What is kept of what was read with a key, so that the pad opens with no network. */
const shelves = /** @type {const} */ (["rules", "players", "games", "invitations", "drafts"]);

/** @param {Pass} pass */
function scopeOf({ me, key }) {
  return `${me.household.id} ${key}`;
}

export class Session {
  /** A link was wrong, revoked or expired. */
  turnedDown = false;
  /** @type {Pass | null} */
  #pass = null;
  #api;
  #device;
  #tab;
  #now;

  /**
   * @param {import("./api.js").Api} api
   * @param {import("./pad.js").Surroundings} surroundings
   */
  constructor(api, { device, tab, local, now }) {
    this.#api = api;
    this.#device = device;
    this.#tab = tab;
    this.#now = now;
    this.keyring = new Keyring(device);
    this.door = new Door(api, this.keyring, { tab, local });
  }

  get me() {
    return this.#pass?.me ?? null;
  }

  /** Differs whenever what the pad may see does. */
  get scope() {
    return this.#pass ? scopeOf(this.#pass) : "";
  }

  /** @param {Role} role */
  may(role) {
    return this.me !== null && hasRole(this.me, role);
  }

  /**
   * Like may, for what a key that is tied to a game cannot do.
   * @param {Role} role
   */
  mayInHousehold(role) {
    return this.may(role) && !this.me?.game;
  }

  get reachesRematches() {
    return !this.me?.game || this.me.follows;
  }

  get runsTheServer() {
    return this.may("owner") && this.me?.home === true;
  }

  /** The device's keys that this tab is not using. */
  get otherPasses() {
    return this.keyring.passes.filter(({ key }) => key !== this.#pass?.key);
  }

  /** A key of the device's that owns the household in use, be it this tab's or not. */
  get ownerPass() {
    return this.keyring.passesTo(this.me?.household.id).find(({ me }) => me.role === "owner");
  }

  get recoveryKey() {
    return this.keyring.find(this.#pass?.key)?.recoveryKey;
  }

  forgetRecoveryKey() {
    this.keyring.amend(this.#api.key, { recoveryKey: undefined });
  }

  /** A kept pass is trusted until the server says otherwise, so that a bad signal costs no wait. */
  async enter() {
    const kept = this.keyring.find(this.#tab.get("key", null)) ?? this.keyring.passes.at(0);
    const keyless = kept ? null : await this.door.withNoKey();
    if (keyless) this.use(keyless);
    else this.#adopt(kept);
  }

  /**
   * Opens a link. Whoever already has more than it grants goes on with that.
   * @param {import("./door.js").Link} link
   * @returns {Promise<Me | null>} what the link grants
   */
  async openLink(link) {
    const invited = await this.door.examine(link);
    if (invited) await this.#accept(invited, link);
    else await this.enter();
    this.door.forgetCode();
    this.turnedDown = !invited;
    return invited?.me ?? null;
  }

  /** @param {Pass} pass */
  use(pass) {
    this.keyring.add(pass);
    this.turnedDown = false;
    this.#adopt(pass);
  }

  /**
   * Takes note of what the key grants now.
   * @param {Pass | null} [pass] Without it, the server is asked.
   */
  async refresh(pass) {
    pass ??= this.#pass && (await this.door.check(this.#pass.key));
    if (!pass || pass.key !== this.#pass?.key) return;
    this.#pass = pass;
    this.keyring.amend(pass.key, pass);
  }

  /** Forgets every key of the household, so that none lets the next person in. */
  leave() {
    this.forget(...this.keyring.passesTo(this.me?.household.id).map(({ key }) => key));
  }

  /**
   * Forgets keys, and all that was read with them. If the tab was using one, it takes the next best.
   * @param {string[]} keys
   */
  forget(...keys) {
    this.keyring.drop(keys);
    for (const store of [this.#tab, this.#device]) {
      for (const name of shelves) {
        const { scope } = store.get(name, { scope: "" });
        if (keys.some((key) => scope?.endsWith(` ${key}`))) store.set(name, null);
      }
    }
    if (!this.#pass || !keys.includes(this.#pass.key)) return;
    this.#adopt(this.keyring.passesTo(this.me?.household.id).at(0) ?? this.keyring.passes.at(0));
  }

  /** Another tab may have forgotten the key that this one uses. */
  noticeOtherTab() {
    if (this.#pass && !this.keyring.find(this.#pass.key)) this.forget(this.#pass.key);
  }

  /**
   * @template T
   * @param {typeof shelves[number]} name
   * @returns {T[]}
   */
  recall(name) {
    const kept = [this.#shelf, this.#tab, this.#device].map((store) =>
      store.get(name, { scope: "", items: /** @type {T[]} */ ([]) }),
    );
    return kept.find(({ scope }) => scope === this.scope)?.items ?? [];
  }

  /**
   * @param {typeof shelves[number]} name
   * @param {unknown[]} items
   */
  keep(name, items) {
    if (this.#pass) this.#shelf.set(name, { scope: this.scope, items });
  }

  /**
   * Returns what was being typed in this tab, before the page or the screen was left.
   * @template T
   * @param {string} name
   * @param {T} fallback
   * @returns {T}
   */
  draft(name, fallback) {
    return /** @type {T} */ (this.#drafts[name] ?? fallback);
  }

  /**
   * @param {string} name
   * @param {unknown} value Null forgets it.
   */
  keepDraft(name, value) {
    if (this.#pass)
      this.#tab.set("drafts", { scope: this.scope, items: { ...this.#drafts, [name]: value ?? undefined } });
  }

  get #drafts() {
    const { scope, items } = this.#tab.get("drafts", { scope: "", items: /** @type {Record<string, unknown>} */ ({}) });
    return scope === this.scope ? items : {};
  }

  /** The device has room for what one key reads: the key that a new tab starts with. */
  get #shelf() {
    return this.keyring.passes.at(0)?.key === this.#pass?.key ? this.#device : this.#tab;
  }

  /**
   * @param {Pass} invited
   * @param {import("./door.js").Link} link
   */
  async #accept(invited, { code }) {
    // Asking the server about each expired key would count as so many wrong ones.
    for (const { key, me } of this.keyring.passes) {
      if (key !== invited.key && me.expires_at && new Date(me.expires_at) < this.#now()) this.forget(key);
    }
    // If the server cannot say whether the device's own key still works, it keeps both.
    const covering = this.door.passThatCovers(invited).catch(() => null);
    const own = await (this.keyring.find(invited.key) ? briefly(covering) : covering);
    // An owner needs no other key, and a recovery key that is only being tried must not stay on the device.
    if (own?.me.role !== "owner") this.keyring.add(invited);
    else if (code) await this.#api.call("DELETE", `keys/${invited.me.key}`, { key: invited.key });
    this.use(own ?? invited);
  }

  /** @param {Pass | undefined} pass */
  #adopt(pass) {
    this.#pass = pass ?? null;
    this.#api.key = pass?.key ?? "";
    this.#tab.set("key", pass?.key ?? null);
  }
}
