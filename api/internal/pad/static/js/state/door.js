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
  /** @type {Map<string, Promise<Schemas["CreatedKey"] | null>>} A code works once, but may be asked about twice. */
  #redeemed = new Map();
  #api;
  #keyring;
  #local;

  /**
   * @param {import("./api.js").Api} api
   * @param {import("./keyring.js").Keyring} keyring
   * @param {boolean} local The pad is on the server's own machine.
   */
  constructor(api, keyring, local) {
    this.#api = api;
    this.#keyring = keyring;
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
    const key = link.key ?? (await this.#redeem(link.code ?? ""))?.key;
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
    for (const own of rivals) {
      // With no signal, what the device knows must do.
      if (await this.#reaches(own, invited.me).catch(() => !own.me.game)) return own;
    }
    return invited.me.home ? this.withNoKey().catch(() => null) : null;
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
      const { key, recovery_key: recoveryKey } = await this.#api.call("POST", "households", { body, key: null });
      return { key, me: await this.#api.call("GET", "me", { key }), recoveryKey: recoveryKey ?? undefined };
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
  #redeem(code) {
    const asked =
      this.#redeemed.get(code) ??
      this.#api.call("POST", "invitations/redeem", { body: { code }, key: null }).catch((error) => {
        this.#redeemed.delete(code);
        return nullIfRefused(error);
      });
    this.#redeemed.set(code, asked);
    return asked;
  }
}
