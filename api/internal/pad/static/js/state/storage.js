const prefix = "dicepad.";

/** What the device, or one tab, remembers. If the browser stores nothing, it lasts as long as the page. */
export class Store {
  #storage;
  /** @type {Map<string, string>} */
  #unstored = new Map();

  /** @param {() => Pick<Storage, "getItem" | "setItem" | "removeItem">} storage Even asking for it may throw. */
  constructor(storage) {
    this.#storage = storage;
  }

  /**
   * Reads afresh each time, since another tab may have written.
   * @template T
   * @param {string} name
   * @param {T} fallback
   * @returns {T}
   */
  get(name, fallback) {
    try {
      return JSON.parse(this.#unstored.get(name) ?? this.#storage().getItem(prefix + name) ?? "null") ?? fallback;
    } catch {
      return fallback;
    }
  }

  /**
   * @param {string} name
   * @param {unknown} value Null forgets it.
   */
  set(name, value) {
    this.#unstored.delete(name);
    try {
      if (value === null) this.#storage().removeItem(prefix + name);
      else this.#storage().setItem(prefix + name, JSON.stringify(value));
    } catch {
      this.#unstored.set(name, JSON.stringify(value));
    }
  }

  /**
   * Reports whether a value would go with the page.
   * @param {string} name
   */
  isFleeting(name) {
    return this.#unstored.has(name);
  }
}
