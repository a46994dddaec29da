// Where the visitor was on each screen of the browser's history, so that Back returns there.

import { randomID } from "../state/api.js";

const placesKept = 50;

export class Places {
  /** @type {Visit["place"]} */
  #place = {};
  #entry = "";
  #isOnShow = false;
  #store;

  /** @param {import("../state/storage.js").Store} store */
  constructor(store) {
    this.#store = store;
    history.scrollRestoration = "manual"; // the browser would scroll before the screen has loaded
    addEventListener("pagehide", () => this.#leave());
  }

  /** Call it when the address may have changed, while the old screen is still on show. */
  arrive() {
    this.#leave();
    if (!history.state?.entry) history.replaceState({ entry: randomID() }, "");
    this.#entry = history.state.entry;
    this.#place = this.#kept.find(([entry]) => entry === this.#entry)?.[1] ?? {};
    return this.#place;
  }

  /** Call it once the screen is drawn. */
  scroll() {
    scrollTo(0, this.#place.scroll ?? 0);
    this.#isOnShow = true;
  }

  get #kept() {
    return this.#store.get("places", /** @type {[string, Visit["place"]][]} */ ([]));
  }

  #leave() {
    if (!this.#isOnShow) return;
    this.#isOnShow = false;
    const others = this.#kept.filter(([entry]) => entry !== this.#entry);
    this.#store.set("places", [[this.#entry, { ...this.#place, scroll: scrollY }], ...others].slice(0, placesKept));
  }
}
