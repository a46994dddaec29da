// The dialog that shows what was overwritten in a game, and puts it back.

import { checkUnchanged } from "../../state/games.js";
import { listRevisions, restoreRevision } from "../../state/revisions.js";
import { aboutTurn } from "../../state/seats.js";
import { moment, say, t, text } from "../../state/words.js";
import { confirmThen, dialogsClosed, openDialog } from "../dialog.js";
import { h } from "../dom.js";
import { list, row } from "../layout.js";
import { tell } from "../messages.js";
import { button } from "../widgets.js";

/** @type {Record<string, MessageID | undefined>} A later server may have further ones. */
const titles = {
  undo: "changes.undo",
  correction: "changes.correction",
  seat_removed: "changes.seat_removed",
  seat_handed_over: "changes.seat_handed_over",
  replacement: "changes.replacement",
  restore: "changes.restore",
};

/**
 * @param {Pad} pad
 * @param {import("../../state/table.js").Table} table
 */
export async function openChanges(pad, table) {
  const revisions = await listRevisions(pad, table.game);
  const dialog = openDialog(t("changes.title"), () =>
    revisions.length === 0 ? h("p", {}, t("changes.none")) : list(revisions.map(line)),
  );

  /** @param {Schemas["Revision"]} revision */
  function line({ version, at, action, by, turn, players }) {
    const totals = text(players.map(({ name, total }) => `${name} ${total}`));
    const title = t(titles[action] ?? "changes.other", turn ? aboutTurn(table.game, table.rules, turn) : {});
    const who = by ? (by.label ?? t("changes.unnamed")) : t("changes.no_key");
    const ask = () => {
      const seen = table.game.version;
      const consequence = t("changes.consequence", { totals });
      confirmThen({ question: t("changes.question"), consequence, verb: t("changes.put_it_back") }, () =>
        putBack(version, seen),
      );
    };
    return row(
      title,
      [who, moment(at), t("changes.before", { totals })],
      table.mayChange &&
        (action !== "seat_handed_over" || pad.session.mayInHousehold("play")) &&
        button(t("changes.put_back"), ask, { "data-name": `version ${version}` }),
    );
  }

  /**
   * @param {number} version
   * @param {number} seen The game's, when the player was asked.
   */
  async function putBack(version, seen) {
    await restoreRevision(pad, table.game.id, version, (game) =>
      checkUnchanged(seen, game.version, say("undo.just_changed")),
    );
    table.undo.forgetCorrections();
    dialog.close();
    dialogsClosed().then(() => tell(say("changes.done")));
  }
}
