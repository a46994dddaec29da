// The pad's start, and its routes.

import { enter, may, me, takeKeyFromAddress } from "./access.js";
import { Refused } from "./api.js";
import { fill, h } from "./dom.js";
import { door } from "./door.js";
import { blankScreen } from "./game/blank.js";
import { gameScreen } from "./game/screen.js";
import { filesScreen } from "./history/files.js";
import { leaderboardScreen, nightsScreen, recordsScreen } from "./history/overview.js";
import { pastGameScreen } from "./history/past-game.js";
import { playerScreen, playersScreen } from "./history/player.js";
import { homeScreen } from "./home.js";
import { linksScreen } from "./links.js";
import { send } from "./outbox.js";
import { button, explain, toast } from "./widgets.js";

/** @type {Record<string, {screen: (visit: Visit) => Child | Promise<Child>, tab: string}>} */
const routes = {
  "": { screen: homeScreen, tab: "Play" },
  game: { screen: gameScreen, tab: "Play" },
  blank: { screen: blankScreen, tab: "Play" },
  leaderboard: { screen: leaderboardScreen, tab: "History" },
  records: { screen: recordsScreen, tab: "History" },
  nights: { screen: nightsScreen, tab: "History" },
  players: { screen: playersScreen, tab: "History" },
  player: { screen: playerScreen, tab: "History" },
  past: { screen: pastGameScreen, tab: "History" },
  files: { screen: filesScreen, tab: "History" },
  links: { screen: linksScreen, tab: "Links" },
};

const main = /** @type {HTMLElement} */ (document.querySelector("main"));
const nav = /** @type {HTMLElement} */ (document.querySelector("nav"));
let visit = new AbortController();

/** @param {string} current */
function drawTabs(current) {
  const tabs = [["Play", "#/"], ["History", "#/leaderboard"], [may("owner") ? "Links" : "Access", "#/links"]];
  fill(nav, me && !me.game && tabs.map(([label, href]) => {
    const isCurrent = routes[href.slice(2)].tab === current;
    return h("a", { href, "aria-current": isCurrent ? "page" : null }, label);
  }));
}

/**
 * @param {AbortSignal} signal
 * @param {boolean} keyIsDoubtful
 * @returns {Promise<Child>}
 */
async function screenFor(signal, keyIsDoubtful) {
  const turnedDown = (keyIsDoubtful || !me) && (await enter());
  const [, name = "", id = ""] = me?.game ? ["", "game", me.game] : location.hash.split("/");
  const route = Object.hasOwn(routes, name) ? routes[name] : routes[""];
  drawTabs(route.tab);
  if (!me) return door(turnedDown);
  if (turnedDown) toast("That link no longer works.");
  return route.screen({ id, signal });
}

/** @param {boolean} keyIsDoubtful */
async function show(keyIsDoubtful) {
  visit.abort();
  const { signal } = (visit = new AbortController());
  document.querySelectorAll("dialog").forEach((dialog) => dialog.close());
  const content = await screenFor(signal, keyIsDoubtful).catch((error) => {
    if (error instanceof Refused && error.problem.status === 401 && !keyIsDoubtful) return void show(true);
    return h("div", { class: "page narrow" },
      h("h1", {}, "That did not work"), h("p", {}, explain(error)), button("Try again", () => show(true), { class: "primary" }));
  });
  if (signal.aborted) return;
  fill(main, content);
  main.focus({ preventScroll: true });
  scrollTo(0, 0);
}

addEventListener("hashchange", () => show(takeKeyFromAddress()));
// A screen asks for this when what it shows, or the key, is no longer good.
addEventListener("redraw", () => show(true));
takeKeyFromAddress();
show(true);
send();
