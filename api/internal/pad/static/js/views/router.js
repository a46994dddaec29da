// Which screen is on show.

import { briefly } from "../state/api.js";
import { linkIn } from "../state/door.js";
import { reasonFor } from "../state/errors.js";
import { currentGame } from "../state/evening.js";
import { say, t, text } from "../state/words.js";
import { deviceScreen } from "./device.js";
import { h } from "./dom.js";
import { doorScreen } from "./door.js";
import { blankScreen } from "./game/print.js";
import { gameScreen } from "./game/screen.js";
import { televisionScreen } from "./game/television.js";
import { filesScreen } from "./history/files.js";
import { gamesScreen } from "./history/games.js";
import { leaderboardScreen, nightsScreen, seasonsScreen, tagsScreen } from "./history/leaders.js";
import { pastGameScreen } from "./history/past-game.js";
import { playerScreen, playersScreen } from "./history/player.js";
import { recordsScreen } from "./history/records.js";
import { homeScreen } from "./home.js";
import { houseRulesScreen } from "./house-rules.js";
import { div } from "./layout.js";
import { linksScreen } from "./links.js";
import { tell } from "./messages.js";
import { readdress, reloads } from "./navigate.js";
import { Places } from "./places.js";
import { mount, unmountAll } from "./redraw.js";
import { recoveryScreen } from "./sign-up.js";
import { holdingTap } from "./taps.js";
import { button } from "./widgets.js";

/** @type {Record<string, [screen: Page | LoadedPage, tab: string, forTiedKeys?: true]>} */
const routes = {
  "": [homeScreen, ""],
  game: [gameScreen, "", true],
  tv: [televisionScreen, "", true],
  blank: [blankScreen, "", true],
  rules: [houseRulesScreen, ""],
  games: [gamesScreen, "games"],
  leaderboard: [leaderboardScreen, "games"],
  records: [recordsScreen, "games"],
  nights: [nightsScreen, "games"],
  seasons: [seasonsScreen, "games"],
  tags: [tagsScreen, "games"],
  players: [playersScreen, "games"],
  player: [playerScreen, "games"],
  past: [pastGameScreen, "games"],
  files: [filesScreen, "games"],
  links: [linksScreen, "links"],
  device: [deviceScreen, "device", true],
};

const isTelevision = () => matchMedia("(min-width: 900px) and (orientation: landscape)").matches;

/** @param {string} part Of an address, which may have been cut short or mistyped. */
function decoded(part) {
  try {
    return decodeURIComponent(part);
  } catch {
    return part;
  }
}

export class Router {
  #main = /** @type {HTMLElement} */ (document.querySelector("main"));
  #visit = new AbortController();
  #path = "";
  #isEntering = false;
  #household = "";
  #pad;
  #places;

  /** @param {Pad} pad */
  constructor(pad) {
    this.#pad = pad;
    this.#places = new Places(pad.tab);
  }

  start() {
    addEventListener("hashchange", () => this.#show());
    reloads.watch(() => this.#show());
    this.#pad.arrivals.watch(() => this.#arrive());
    this.#show();
  }

  /** An address of one household means nothing in another. */
  #arrive() {
    const [before, now] = [this.#household, this.#pad.session.me?.household.id];
    this.#household = now ?? before;
    if (this.#isEntering) return;
    if (now && now !== before) readdress("");
    this.#show();
  }

  async #show() {
    this.#visit.abort();
    const { signal } = (this.#visit = new AbortController());
    unmountAll(); // what the old screen showed may be gone
    for (const dialog of document.querySelectorAll("dialog")) dialog.close();
    this.#main.setAttribute("aria-busy", "true");
    const place = this.#places.arrive();
    const view = await holdingTap(() => this.#load(signal, place)).catch((error) => this.#failure(error, signal));
    if (signal.aborted) return;

    const path = location.hash.split("?")[0];
    const name = this.#isIn ? this.#route().name : "door";
    document.body.dataset.screen = name;
    mount(/** @type {Element} */ (document.querySelector("#tabs")), () => this.#tabs(routes[name]?.[1]));
    mount(this.#main, () => h("div", { "data-name": path }, view()));
    this.#main.removeAttribute("aria-busy");
    if (path !== this.#path) this.#main.focus({ preventScroll: true });
    this.#path = path;
    this.#places.scroll();
    if (name === "door") scrollTo(0, 0); // it takes another screen's place, and its top says why
  }

  get #isIn() {
    return this.#pad.session.me !== null && !this.#pad.session.recoveryKey;
  }

  #route() {
    const [path, query] = location.hash.split("?");
    const [, name = "", id = ""] = path.split("/");
    return { name: Object.hasOwn(routes, name) ? name : "", id: decoded(id), query: new URLSearchParams(query) };
  }

  /**
   * @param {AbortSignal} signal
   * @param {Visit["place"]} place
   */
  async #load(signal, place) {
    const pad = this.#pad;
    await this.#enter();
    const { me, recoveryKey } = pad.session;
    if (!me) return doorScreen(pad);
    if (recoveryKey) return recoveryScreen(pad, recoveryKey);
    if (me.game && !routes[this.#route().name][2]) await this.#landAt(me);
    const { name, id, query } = this.#route();
    return routes[name][0](pad, { id, query, signal, place });
  }

  /** A link's key or code leaves the address bar and the history as soon as the server has been asked about it. */
  async #enter() {
    const { session } = this.#pad;
    const link = /^#(key|code)=/.test(location.hash) ? linkIn(location.hash) : undefined;
    const before = this.#pad.api.key || session.keyring.passes.at(0)?.key;
    this.#isEntering = true;
    const granted = await this.#pad.enter(link).finally(() => (this.#isEntering = false));
    if (link) readdress("");
    if (granted && session.otherPasses.some(({ key }) => key === before)) tell(say("door.others_kept"));
    if (granted?.game) await this.#landAt(granted);
    if (!session.turnedDown || !session.me) return;
    session.turnedDown = false;
    tell(say("door.no_longer"));
  }

  /**
   * Goes to the game that a link's evening has come to.
   * @param {Me} link
   */
  async #landAt({ game, role, follows }) {
    const pad = this.#pad;
    // If this fails, what the device has kept will do.
    const chain = pad.games.loadChain(game).catch(() => {});
    await (currentGame(pad, game ?? "") ? briefly(chain) : chain);
    const latest = follows || pad.session.me?.game ? currentGame(pad, game ?? "") : undefined;
    const id = latest?.id ?? (!follows || pad.games.get(game ?? "")?.status === "finished" ? game : null);
    const watches = !id || (role === "watch" && isTelevision());
    readdress(`${watches ? "tv" : "game"}/${id ?? game}`);
  }

  /**
   * @param {unknown} error
   * @param {AbortSignal} signal
   */
  #failure(error, signal) {
    this.#pad.rereads.watch(() => void this.#show(), signal); // the network is back
    addEventListener("online", () => this.#show(), { signal });
    return () =>
      div(
        "page narrow",
        h("h1", {}, t("failure.title")),
        h("p", {}, text(reasonFor(error))),
        button(t("failure.retry"), () => this.#show(), { class: "primary" }),
      );
  }

  /** @param {string | undefined} current */
  #tabs(current) {
    const { session } = this.#pad;
    const link = (/** @type {string} */ tab, /** @type {string} */ label) =>
      h("a", { href: `#/${tab}`, "aria-current": tab === current ? "page" : null }, label);
    return (
      this.#isIn &&
      h(
        "nav",
        { "aria-label": t("tab.all") },
        link("", t("tab.play")),
        session.mayInHousehold("watch") && link("games", t("tab.history")),
        session.may("owner") && link("links", t("tab.links")),
        link("device", t("tab.device")),
      )
    );
  }
}
