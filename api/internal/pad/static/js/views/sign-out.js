// Signing a device out.

import { otherOwners, revokeLink } from "../state/links.js";
import { t } from "../state/words.js";
import { confirmThen, openDialog } from "./dialog.js";
import { h } from "./dom.js";
import { div } from "./layout.js";
import { button } from "./widgets.js";

/** @param {Pad} pad */
export async function signOut(pad) {
  const { session, outbox } = pad;
  const household = session.me?.household.name ?? "";
  const owners = session.ownerPass && (await whoIsLeft(pad, household));
  const revoke = () =>
    confirmThen(
      { question: t("link.revoke_question"), consequence: t("device.revoke_consequence"), verb: t("link.revoke_it") },
      () => revokeLink(pad, session.me?.key ?? ""),
    );
  openDialog(t("device.sign_out"), () => [
    h("p", {}, t("device.sign_out_consequence", { household })),
    owners,
    outbox.turnCount > 0 && h("p", { class: "notice" }, t("device.unsent", { count: outbox.turnCount })),
    button(t("device.sign_out_here"), () => pad.signOut(), { class: "danger" }),
    button(t("device.sign_out_everywhere"), revoke),
  ]);
}

/**
 * Says who can still let this device back in as an owner.
 * @param {Pad} pad
 * @param {string} household
 */
async function whoIsLeft(pad, household) {
  const others = await otherOwners(pad).catch(() => null);
  if (others?.length) {
    const labels = others.map(({ label }) => label ?? t("link.unnamed"));
    return h("p", { class: "notice" }, t("device.other_owners", { labels: [...new Set(labels)] }));
  }
  return div(
    "notice refused stack",
    h("strong", {}, t(others ? "device.only_owner" : "device.perhaps_only_owner", { household })),
    h("p", {}, t(pad.session.me?.home ? "device.way_back_at_home" : "device.no_way_back")),
  );
}
