// The server itself, as the owner of its home household sees it.

/** @param {string} url */
export function isOnlyForThisComputer(url) {
  return /^http:\/\/(localhost|127\.[\d.]+|\[::1])(:|\/|$)/.test(url);
}

export class Server {
  /** @type {Schemas["Server"] | null} It stays null for anyone else. */
  about = null;
  #pad;

  /** @param {Pad} pad */
  constructor(pad) {
    this.#pad = pad;
  }

  async load() {
    if (this.#pad.session.runsTheServer) this.about = await this.#pad.api.call("GET", "server");
    return this;
  }

  /** No phone can reach it, and that is the owner's to change. */
  get isOutOfPhonesReach() {
    return this.about?.lan_fixed === false && isOnlyForThisComputer(this.about.url);
  }

  /** @param {boolean} lan */
  async letNetworkIn(lan) {
    this.about = await this.#pad.api.call("PATCH", "server", { body: { lan } });
  }
}
