// This device: its link, and its language.

import { revokeLink } from "../state/links.js";
import { nameOf, t } from "../state/words.js";
import { confirmThen, openDialog } from "./dialog.js";
import { h } from "./dom.js";
import { pasteForm } from "./door.js";
import { languageField } from "./language.js";
import { linkField, reach } from "./links.js";
import { button, panel, small } from "./widgets.js";

/** @type {Page} */
export function deviceScreen(pad) {
  const { api, session } = pad;
  const show = () =>
    openDialog(t("device.own_link"), () => [
      h("p", {}, t("device.carry")),
      linkField(`${location.origin}/#key=${api.key}`),
    ]);
  return () =>
    session.me &&
    h(
      "div",
      { class: "page narrow" },
      h("h1", {}, t("device.title")),
      panel(
        session.me.household.name,
        small([nameOf("role", session.me.role), reach(session.me)]),
        api.key
          ? [button(t("device.show_link"), show), button(t("device.sign_out"), () => signOut(pad))]
          : h("p", {}, t("device.keyless")),
        pasteForm(),
      ),
      h("div", { class: "panel" }, languageField(pad)),
    );
}

/** @param {Pad} pad */
function signOut(pad) {
  const unsent = () => pad.outbox.turnCount;
  const revoke = () =>
    confirmThen(
      { question: t("link.revoke_question"), consequence: t("device.revoke_consequence"), verb: t("link.revoke_it") },
      () => revokeLink(pad, pad.session.me?.key ?? ""),
    );
  openDialog(t("device.sign_out"), () => [
    h("p", {}, t("device.sign_out_consequence")),
    unsent() > 0 && h("p", { class: "notice" }, t("device.unsent", { count: unsent() })),
    button(t("device.sign_out_here"), () => pad.signOut(), { class: "danger" }),
    button(t("device.sign_out_everywhere"), revoke),
  ]);
}
