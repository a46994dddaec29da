// Bringing games in, taking them out, and getting them back.

import { exportFile, findGames } from "../../state/history.js";
import { Importer, pastImports, takeImportBack } from "../../state/importer.js";
import { names } from "../../state/seats.js";
import { Server } from "../../state/server.js";
import { restoreGame } from "../../state/settings.js";
import { day, moment, t, text } from "../../state/words.js";
import { confirmThen } from "../dialog.js";
import { saveFile } from "../download.js";
import { div, list, panel, row } from "../layout.js";
import { go, reload } from "../navigate.js";
import { button, resume } from "../widgets.js";
import { historyPage } from "./frame.js";
import { importPanel } from "./import.js";
import { backupsPanel } from "./safety.js";

/** @type {LoadedPage} */
export async function filesScreen(pad, visit) {
  const importer = new Importer(pad);
  const deleted = findGames(pad, { status: "deleted" });
  let imports = pastImports(pad);
  const rereadImports = async () => {
    const pages = pastImports(pad);
    await pad.household.load(); // the next file's names may be matched to this one's
    [moreImports, imports] = [await resume(pages, visit, "imports"), pages];
  };
  let moreImports = await resume(imports, visit, "imports");
  const moreDeleted = await resume(deleted, visit, "deleted");
  const { about } = await new Server(pad).load();
  return () =>
    historyPage(
      { tab: "games", title: t("history.files"), isTitleShown: true },
      about && backupsPanel(pad, about),
      div(
        "columns",
        importPanel(pad, importer, rereadImports),
        div(
          "stack",
          imports.items.length > 0 &&
            panel(t("import.past"), list(imports.items.map((made) => importRow(pad, made))), moreImports()),
          panel(
            t("export.title"),
            button(t("export.json"), () => download(pad, "json")),
            button(t("export.csv"), () => download(pad, "csv")),
          ),
          deleted.items.length > 0 &&
            panel(t("history.deleted"), list(deleted.items.map((game) => deletedRow(pad, game))), moreDeleted()),
        ),
      ),
    );
}

/**
 * A plain link could not carry the key.
 * @param {Pad} pad
 * @param {"json" | "csv"} format
 */
async function download(pad, format) {
  const { name, content } = await exportFile(pad, format);
  saveFile(name, content);
}

/**
 * @param {Pad} pad
 * @param {Schemas["PastImport"]} made
 */
function importRow(pad, { id, name: given, games: count, changed, created_at: at }) {
  const name = given ?? t("import.unnamed");
  const undo = () =>
    confirmThen(
      {
        question: t("import.undo_question"),
        consequence: [
          t("import.undo_consequence", { count: count - changed, name }),
          changed > 0 ? t("import.undo_keeps", { count: changed }) : "",
        ].join(" "),
        verb: t("import.undo_it"),
      },
      () => takeImportBack(pad, id).then(reload),
    );
  return row(
    name,
    [t("history.count_games", { count }), moment(at)],
    button(t("undo.button"), undo, { "aria-label": t("import.undo_named", { name }), "data-name": id }),
  );
}

/**
 * @param {Pad} pad
 * @param {Game} game
 */
function deletedRow(pad, game) {
  return row(
    text(names(game.players)),
    [game.name, day(game.played_on)],
    button(t("game.restore"), () => restoreGame(pad, game).then(() => go(`game/${game.id}`)), { "data-name": game.id }),
  );
}
