// Asking the server what a link, a code or a key is good for.

import { nullIfRefused, Refused } from "./errors.js";
import { hasRole } from "./keyring.js";

/** @typedef {import("./keyring.js").Pass} Pass */
/** @typedef {{key: string, code?: undefined} | {code: string, key?: undefined}} Link */

/**
 * Reads what was typed or pasted. A messaging app adds words and punctuation around a link.
 * @param {string} text
 * @returns {Link}
 */
export function linkIn(text) {
  // A header takes only ASCII, and an empty key would be no key at all.
  const key = text.match(/dpk_\w+/)?.[0] ?? (text.includes("key=") ? "none" : undefined);
  return key ? { key } : { code: (text.match(/code=([\w-]+)/)?.[1] ?? text).replace(/[\W_]/g, "") };
}

export class Door {
  /** @type {{code: string, key: Promise<string | undefined>} | null} A code works only once. */
  #redeeming = null;
  #api;
  #keyring;
  #tab;
  #local;

  /**
   * @param {import("./api.js").Api} api
   * @param {import("./keyring.js").Keyring} keyring
   * @param {Pick<import("./pad.js").Surroundings, "tab" | "local">} surroundings
   */
  constructor(api, keyring, { tab, local }) {
    this.#api = api;
    this.#keyring = keyring;
    this.#tab = tab;
    this.#local = local;
  }

  /**
   * @param {string} key
   * @returns {Promise<Pass | null>}
   */
  async check(key) {
    /** @type {Me | null} */
    const me = await this.#api.call("GET", "me", { key }).catch(nullIfRefused);
    return me && { key, me };
  }

  /** A server that is run for developing an app needs no key from its own machine. */
  async withNoKey() {
    return this.#local ? this.check("") : null;
  }

  /**
   * Returns null for a link that is wrong, used or late.
   * @param {Link} link
   */
  async examine(link) {
    const key = link.key ?? (await this.#keyFor(link.code ?? ""));
    return key ? (this.#keyring.find(key) ?? this.check(key)) : null;
  }

  /**
   * Finds a key of the device's that works, and grants all that another does.
   * @param {Pass} invited
   */
  async passThatCovers(invited) {
    const rivals = this.#keyring
      .passesTo(invited.me.household.id)
      .filter(({ key, me }) => key !== invited.key && hasRole(me, invited.me.role));
    for (const own of rivals) if (await this.#reaches(own, invited.me)) return own;
    return invited.me.home ? this.withNoKey() : null;
  }

  /** Call it once the key of a code has been dealt with. */
  forgetCode() {
    this.#redeeming = null;
    this.#tab.set("redeemed", null);
  }

  /** @returns {Promise<boolean>} */
  async takesSignUps() {
    /** @type {Schemas["SignupState"]} */
    const { open } = await this.#api.call("GET", "signup", { key: null });
    return open;
  }

  /**
   * Makes a household.
   * @param {string} name
   * @param {string | null} timeZone
   * @returns {Promise<Pass>}
   */
  async signUp(name, timeZone = new Intl.DateTimeFormat().resolvedOptions().timeZone) {
    try {
      const body = { name, time_zone: timeZone, recovery: true };
      /** @type {Schemas["SignedUp"]} */
      const made = await this.#api.call("POST", "households", { body, key: null });
      // Asking the server what the key grants could fail, and lose it. Its id comes with the first reading.
      const owner = { game: null, key: null, follows: false, expires_at: null, home: false };
      const recoveryKey = made.recovery_key ?? undefined;
      return { key: made.key, me: { role: "owner", household: made.household, ...owner }, recoveryKey };
    } catch (error) {
      const zoneIsUnknown = error instanceof Refused && error.problem.errors?.[0].pointer === "/time_zone";
      if (zoneIsUnknown) return this.signUp(name, null);
      throw error;
    }
  }

  /**
   * @param {Pass} own
   * @param {Me} invited
   */
  async #reaches({ key, me }, { game, follows }) {
    if (!me.game) return (await this.check(key)) !== null;
    if (!game || (follows && !me.follows)) return false;
    return (await this.#api.call("GET", `games/${game}`, { key }).catch(nullIfRefused)) !== null;
  }

  /** @param {string} code */
  #keyFor(code) {
    if (this.#redeeming?.code !== code) this.#redeeming = { code, key: this.#redeem(code) };
    return this.#redeeming.key;
  }

  /**
   * The tab keeps the key at once, so that no failure or reload after this can lose it.
   * @param {string} code
   */
  async #redeem(code) {
    const kept = this.#tab.get("redeemed", { code: "", key: "" });
    if (kept.code === code) return kept.key;
    try {
      /** @type {Schemas["CreatedKey"]} */
      const { key } = await this.#api.call("POST", "invitations/redeem", { body: { code }, key: null });
      this.#tab.set("redeemed", { code, key });
      return key;
    } catch (error) {
      this.#redeeming = null;
      return nullIfRefused(error) ?? undefined;
    }
  }
}
