// All that the pad knows and does, with no page. The views draw it.

import { Api, briefly, randomID } from "./api.js";
import { Changes } from "./changes.js";
import { Courier } from "./courier.js";
import { nullIfRefused } from "./errors.js";
import { Games } from "./games.js";
import { Household } from "./household.js";
import { Outbox } from "./outbox.js";
import { gameFrom, project } from "./projection.js";
import { Session } from "./session.js";
import { Stream } from "./stream.js";
import { claimKeylessGames, upgradeStorage } from "./upgrade.js";

/**
 * @typedef {object} Surroundings
 * @property {string} origin
 * @property {typeof fetch} fetch
 * @property {import("./storage.js").Store} device
 * @property {import("./storage.js").Store} tab
 * @property {() => Date} now
 * @property {boolean} local The pad is on the server's own machine.
 */

export class Pad {
  /** Anything that is on show may have changed. */
  changes = new Changes();
  /** Much may have been missed: a screen reads again what it shows. */
  rereads = new Changes();
  /** The key or the household is another now. */
  arrivals = new Changes();
  household = new Household(this);
  games = new Games(this);
  #courier = new Courier(this);
  #stream;
  #awake = true;
  #scope = "";

  /** @param {Surroundings} surroundings */
  constructor(surroundings) {
    this.device = surroundings.device;
    this.tab = surroundings.tab;
    this.now = surroundings.now;
    upgradeStorage(this.device, this.tab);
    this.api = new Api(surroundings.origin, surroundings.fetch);
    this.session = new Session(this.api, surroundings);
    this.outbox = new Outbox(this.device, this.session, () => this.#moved());
    this.#stream = new Stream(this.api, {
      readAgain: (pass) => this.#readAgain(pass),
      game: (game) => {
        this.games.hear([game]);
        const awaitedItsEnd = (/** @type {object} */ item) => "after" in item && item.after === game.id;
        if (game.status === "finished") this.outbox.sendAgain(awaitedItsEnd);
        this.#courier.send(); // a turn may have waited for this one
      },
      connection: () => this.changes.tell(),
    });
    this.api.onShutOut = (key) => {
      if (key && key === this.api.key) this.session.turnedDown = true;
      this.session.forget(key);
      this.#arrive();
    };
  }

  get offline() {
    return !this.#stream.connected || this.#courier.stalled;
  }

  /**
   * Gets in with a link, or else with what the device has.
   * @param {import("./door.js").Link} [link]
   * @returns {Promise<Me | null>} what the link grants
   */
  async enter(link) {
    const granted = link ? await this.session.openLink(link) : await this.session.enter();
    this.#arrive();
    if (granted) this.#moved(); // its key may reach what no other did
    // The stream reads all as it opens. But a hidden tab has none, and a proxy may hold it back.
    if (this.#knowsNothing) await briefly(new Promise((read) => this.rereads.watch(() => read(null))));
    if (this.#knowsNothing) await this.#readAgain();
    return granted ?? null;
  }

  get #knowsNothing() {
    return this.session.me !== null && this.household.ruleSets.length === 0;
  }

  /** @param {import("./keyring.js").Pass} pass */
  switchTo(pass) {
    this.session.use(pass);
    this.#arrive();
  }

  signOut() {
    this.session.leave();
    this.session.turnedDown = false;
    this.#arrive();
  }

  /**
   * A hidden tab gives up its stream: a browser has only six connections to a server, for all its tabs.
   * @param {boolean} awake
   */
  setAwake(awake) {
    this.#awake = awake;
    this.reconnect();
  }

  reconnect() {
    if (this.#awake && this.session.me) this.#stream.open();
    else this.#stream.close();
    this.#courier.send();
  }

  /** Another tab has written to the device's storage. */
  noticeOtherTab() {
    this.session.noticeOtherTab();
    this.#arrive();
    this.changes.tell();
  }

  close() {
    this.#awake = false; // or an answer that is still on its way would open the stream again
    this.#stream.close();
    this.#courier.stop();
  }

  /**
   * Returns a game as the table sees it.
   * @param {string} id
   */
  gameAt(id) {
    const { outbox, games, household } = this;
    const start = outbox.startOf(id);
    const rules = household.rules((start ?? games.get(id))?.rules ?? "");
    const known = start && rules ? gameFrom(start, rules, household.players) : games.get(id);
    if (!known || !rules) return null;
    const rematch = outbox.starts.find(({ after }) => after === id);
    return { rules, ...project(rematch ? { ...known, next_game: rematch.id } : known, rules, outbox.lettersOf(id)) };
  }

  /** Lists the games of the moment as the table sees them, the newest first. */
  gamesNow() {
    return [...this.games.all(), ...this.outbox.starts]
      .flatMap(({ id }) => this.gameAt(id)?.game ?? [])
      .sort((a, b) => Date.parse(a.started_at) - Date.parse(b.started_at))
      .reverse();
  }

  /** What was refused and has no game to be shown in, since the game or its rules are gone or out of reach. */
  get strays() {
    return {
      starts: this.outbox.starts.filter(({ id, refusal }) => refusal && !this.gameAt(id)),
      letters: this.outbox.letters.filter(({ game, refusal }) => refusal && !this.gameAt(game)),
    };
  }

  /**
   * Begins a game, which can be played at once. Under one id, it is begun once.
   * @param {Omit<import("./outbox.js").Start, "id" | "at" | "day">} setup
   */
  begin(setup, id = randomID()) {
    const at = this.now();
    this.outbox.begin({ ...setup, id, at: at.toISOString(), day: this.dayOf(at) });
    return id;
  }

  /**
   * Returns the day that it is in the household at some time.
   * @param {Date} time
   */
  dayOf(time) {
    // Sweden writes its dates as the API does.
    const write = (/** @type {string | undefined} */ timeZone) => time.toLocaleDateString("sv-SE", { timeZone });
    try {
      return write(this.session.me?.household.time_zone);
    } catch {
      return write(undefined); // the browser does not know the zone
    }
  }

  #moved() {
    this.changes.tell();
    queueMicrotask(() => this.#courier.send());
  }

  #arrive() {
    if (this.#scope === this.session.scope) return;
    this.#scope = this.session.scope;
    this.household.recall();
    this.games.recall();
    if (this.session.me?.home) claimKeylessGames(this.outbox);
    this.reconnect();
    this.arrivals.tell();
  }

  /** @param {import("./keyring.js").Pass} [pass] What the key grants, if the server has just said so. */
  async #readAgain(pass) {
    const { session, household, games } = this;
    try {
      await Promise.all([session.refresh(pass).then(() => this.#arrive()), household.load(), games.readAgain()]);
      await Promise.all(this.rereads.tell());
      games.forgetTheRest();
    } catch (error) {
      nullIfRefused(error);
    }
    this.#courier.send();
  }
}
