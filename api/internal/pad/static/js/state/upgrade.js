// What releases 1 and 2 left on a device: one key in each store, and a copy of it in every unsent turn and game.

import { Keyring } from "./keyring.js";
import { senderOf } from "./outbox.js";

/** @typedef {import("./keyring.js").Pass} Pass */
/** @typedef {import("./storage.js").Store} Store */

/**
 * @param {Store} device
 * @param {Store} tab
 */
export function upgradeStorage(device, tab) {
  const keyring = new Keyring(device);
  for (const store of [device, tab]) {
    const pass = store.get("pass", /** @type {Pass | null} */ (null));
    if (!pass?.me) continue;
    keyring.add(pass);
    tab.set("key", pass.key);
    for (const name of ["pass", "invite.play", "invite.watch"]) store.set(name, null);
  }
  for (const name of ["outbox", "starts"]) {
    const items = device.get(name, /** @type {{key?: string, code?: string}[]} */ ([]));
    if (items.every(({ key }) => key === undefined)) continue;
    const upgraded = items.map(({ key, ...item }) => {
      const pass = keyring.find(key);
      const reprieve = item.code === "unauthorized" && { refusal: undefined, code: undefined };
      return { ...item, ...reprieve, ...(pass ? { sender: senderOf(pass.me) } : { keyless: key === "" }) };
    });
    device.set(name, upgraded);
  }
}

/**
 * What was entered with no key is the home household's.
 * @param {import("./outbox.js").Outbox} outbox Of the home household.
 */
export function claimKeylessGames(outbox) {
  const { starts, letters } = outbox.ofAllHouseholds;
  const isKeyless = (/** @type {{sender?: object, keyless?: boolean}} */ { sender, keyless }) => !sender && keyless;
  const games = [...starts.filter(isKeyless).map(({ id }) => id), ...letters.filter(isKeyless).map(({ game }) => game)];
  for (const game of new Set(games)) outbox.claim(game);
}
