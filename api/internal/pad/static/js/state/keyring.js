// The keys that a device holds. One goes only when it no longer works, or when the user says so.

/**
 * @typedef {object} Pass
 * @property {string} key Empty for a server that needs none.
 * @property {Me} me What the key grants.
 * @property {string} [recoveryKey] Of a new household, until the user has put it away.
 */

const roles = ["watch", "play", "owner"];

/**
 * @param {Me} me
 * @param {Role} role
 */
export function hasRole(me, role) {
  return roles.indexOf(me.role) >= roles.indexOf(role);
}

/** @param {Pass} pass */
function breadth({ me }) {
  return roles.indexOf(me.role) + (me.game ? 0 : roles.length);
}

export class Keyring {
  #store;

  /** @param {import("./storage.js").Store} store */
  constructor(store) {
    this.#store = store;
  }

  /** The broadest comes first, and of equals the one that was taken up last. */
  get passes() {
    return this.#store.get("passes", /** @type {Pass[]} */ ([]));
  }

  /** @param {string | null | undefined} key */
  find(key) {
    return this.passes.find((pass) => pass.key === key);
  }

  /** @param {string | undefined} household */
  passesTo(household) {
    return this.passes.filter(({ me }) => me.household.id === household);
  }

  /** @param {Pass} pass */
  add(pass) {
    this.#save([pass, ...this.passes.filter(({ key }) => key !== pass.key)].sort((a, b) => breadth(b) - breadth(a)));
  }

  /**
   * @param {string} key
   * @param {Partial<Pass>} change
   */
  amend(key, change) {
    this.#save(this.passes.map((pass) => (pass.key === key ? { ...pass, ...change } : pass)));
  }

  /** @param {string[]} keys */
  drop(keys) {
    this.#save(this.passes.filter(({ key }) => !keys.includes(key)));
  }

  /**
   * It writes only a change, since a tab may not yet see another's, and would undo it.
   * @param {Pass[]} passes
   */
  #save(passes) {
    if (JSON.stringify(passes) !== JSON.stringify(this.passes))
      this.#store.set("passes", passes.length ? passes : null);
  }
}
