// Bringing games in and taking them out.

import { open, page, write } from "../api.js";
import { h } from "../dom.js";
import { day, names } from "../format.js";
import { go } from "../navigate.js";
import { button, panel } from "../widgets.js";
import { historyPage } from "./frame.js";
import { importPanel } from "./import.js";

/**
 * A plain link could not carry the key.
 * @param {string} format
 */
async function download(format) {
  const response = await open("GET", `export?format=${format}`);
  const name = response.headers.get("Content-Disposition")?.match(/filename="(.*)"/)?.[1];
  const address = URL.createObjectURL(await response.blob());
  h("a", { href: address, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(address), 60_000);
}

/** @param {Game} game */
function deletedRow(game) {
  return h("li", {},
    h("div", {}, h("strong", {}, names(game.players)), h("small", {}, day(game.played_on))),
    button("Restore", () => write("POST", `games/${game.id}/restore`).then(() => go(`game/${game.id}`))));
}

export async function filesScreen() {
  /** @type {{items: Game[]}} */
  const deleted = await page("games", { status: "deleted" });
  return historyPage("files", "Files", null, h("div", { class: "columns" },
    importPanel(),
    h("div", { class: "stack" },
      panel("From paper", button("Enter a past game", () => go("past"))),
      panel("Export",
        button("Everything, as JSON", () => download("json")), button("Finished games, as CSV", () => download("csv"))),
      deleted.items.length > 0 && panel("Deleted games", h("ul", { class: "list" }, deleted.items.map(deletedRow))))));
}
