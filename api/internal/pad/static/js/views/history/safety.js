// How the backups stand, and games that are damaged.

import { deleteDamagedGame } from "../../state/settings.js";
import { moment, t } from "../../state/words.js";
import { confirmThen } from "../dialog.js";
import { h } from "../dom.js";
import { div, notice, panel } from "../layout.js";
import { button } from "../widgets.js";

/**
 * @param {Pad} pad
 * @param {Schemas["Server"]} server
 */
export function backupsPanel(pad, server) {
  const { backups: folder, backed_up_at: at, backup_failure: failure } = server;
  if (!folder) return panel(t("backups.title"), h("p", {}, t("backups.off")));
  return panel(
    t("backups.title"),
    failure && div("notice refused stack", h("strong", {}, t("backups.failing")), h("small", { lang: "en" }, failure)),
    damagedNotices(pad, server),
    h("p", {}, at ? t("backups.last", { time: moment(at) }) : t("backups.none")),
    h("small", {}, t("backups.where", { folder })),
  );
}

/**
 * @param {Pad} pad
 * @param {{damaged: string[]}} list A game that is deleted is taken off it.
 */
export function damagedNotices(pad, list) {
  const remove = (/** @type {string} */ id) =>
    confirmThen(
      { question: t("menu.delete_question"), consequence: t("damaged.consequence"), verb: t("form.delete_it") },
      () => deleteDamagedGame(pad, id).then(() => (list.damaged = list.damaged.filter((other) => other !== id))),
    );
  return list.damaged.map((id) =>
    notice(
      "refused",
      id,
      h("p", {}, t("damaged.game", { id })),
      pad.session.may("owner") && button(t("form.delete"), () => remove(id), { "data-name": `delete ${id}` }),
    ),
  );
}
