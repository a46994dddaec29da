// Who is using the pad. A tab uses the link that opened it, and the device keeps the broadest link that it has seen.

import { nullIfRefused } from "./errors.js";

/** @typedef {import("./storage.js").Store} Store */
/** @typedef {{key: string, me: Me}} Pass */

const roles = ["watch", "play", "owner"];

/** What is kept of a household, so that the pad opens with no network. */
const shelves = /** @type {const} */ (["rules", "players", "games"]);

/** @param {Me} me */
function breadth(me) {
  return me.game ? 0 : 1 + roles.indexOf(me.role);
}

/**
 * @param {Me} own
 * @param {Me} invited
 */
function covers(own, invited) {
  return (
    own.household.id === invited.household.id && !own.game && roles.indexOf(own.role) >= roles.indexOf(invited.role)
  );
}

export class Session {
  /** A link was wrong, revoked or expired. */
  turnedDown = false;
  /** @type {Pass | null} */
  #pass = null;
  #isTheDevices = false;
  #api;
  #device;
  #tab;
  #keyless;

  /**
   * @param {import("./api.js").Api} api
   * @param {{device: Store, tab: Store, local: boolean}} surroundings On the server's own machine, no key may do.
   */
  constructor(api, { device, tab, local }) {
    this.#api = api;
    this.#device = device;
    this.#tab = tab;
    this.#keyless = local ? [""] : [];
  }

  get me() {
    return this.#pass?.me ?? null;
  }

  /** Differs whenever what the pad may see does. */
  get scope() {
    return this.#pass ? `${this.#pass.me.household.id} ${this.#pass.key}` : "";
  }

  /** @param {Role} role */
  may(role) {
    return this.me !== null && roles.indexOf(this.me.role) >= roles.indexOf(role);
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

  /** A kept pass is trusted until the server says otherwise, so that a bad signal costs no wait. */
  async enter() {
    this.#adopt(this.#kept()[0] ?? (this.#keyless.length > 0 ? await this.#check("") : null));
  }

  /**
   * Opens a link. Whoever already has more than it grants keeps that.
   * @param {string} key
   * @returns {Promise<Me | null>} what the link grants
   */
  async openLink(key) {
    const invited = this.#kept().find((pass) => pass.key === key) ?? (await this.#check(key));
    this.turnedDown = !invited;
    if (!invited) return this.enter().then(() => null);
    const others = new Set(
      [...this.#kept().map((pass) => pass.key), ...this.#keyless].filter((other) => other !== key),
    );
    const own = await Promise.all([...others].map((other) => this.#check(other).catch(() => null)));
    this.#adopt(own.find((pass) => pass && covers(pass.me, invited.me)) ?? invited);
    return invited.me;
  }

  /** Reads again what the key grants. */
  async refresh() {
    const pass = this.#pass && (await this.#check(this.#pass.key));
    if (!pass || pass.key !== this.#pass?.key) return;
    this.#pass = pass;
    for (const store of this.#holding(pass.key)) store.set("pass", pass);
  }

  /** Forgets the key in use, and all that was read with it. */
  leave() {
    if (this.#pass) this.#forget(this.#pass.key);
    this.#adopt(null);
  }

  /** Another tab has signed the device out. */
  get isOrphaned() {
    return this.#isTheDevices && !passIn(this.#device);
  }

  /**
   * @template T
   * @param {typeof shelves[number]} name
   * @returns {T[]}
   */
  recall(name) {
    const shelf = this.#shelf.get(name, { scope: "", items: /** @type {T[]} */ ([]) });
    return shelf.scope === this.scope ? shelf.items : [];
  }

  /**
   * @param {typeof shelves[number]} name
   * @param {unknown[]} items
   */
  keep(name, items) {
    if (this.#pass) this.#shelf.set(name, { scope: this.scope, items });
  }

  get #shelf() {
    return passIn(this.#device)?.key === this.#pass?.key ? this.#device : this.#tab;
  }

  #kept() {
    return [this.#tab, this.#device].flatMap((store) => passIn(store) ?? []);
  }

  /** @param {string} key */
  #holding(key) {
    return [this.#tab, this.#device].filter((store) => passIn(store)?.key === key);
  }

  /** @param {string} key */
  #forget(key) {
    for (const store of this.#holding(key)) for (const name of ["pass", ...shelves]) store.set(name, null);
  }

  /**
   * @param {string} key
   * @returns {Promise<Pass | null>}
   */
  async #check(key) {
    /** @type {Me | null} */
    const me = await this.#api.call("GET", "me", { key }).catch(nullIfRefused);
    if (!me) this.#forget(key);
    return me && { key, me };
  }

  /** @param {Pass | null} pass */
  #adopt(pass) {
    const devices = passIn(this.#device);
    this.#pass = pass;
    this.#api.key = pass?.key ?? "";
    this.#isTheDevices = pass !== null && (!devices || breadth(pass.me) >= breadth(devices.me));
    this.#tab.set("pass", pass);
    if (this.#isTheDevices) this.#device.set("pass", pass);
  }
}

/** @param {Store} store */
function passIn(store) {
  const pass = store.get("pass", /** @type {Pass | null} */ (null));
  return pass?.me ? pass : null;
}
