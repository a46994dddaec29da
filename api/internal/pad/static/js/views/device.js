// This device: its links, and its language.

import { makeCode } from "../state/links.js";
import { nameOf, t } from "../state/words.js";
import { openDialog } from "./dialog.js";
import { h } from "./dom.js";
import { entryForm } from "./door.js";
import { linkField, offer } from "./invite.js";
import { languageField } from "./language.js";
import { div, list, panel, row, small } from "./layout.js";
import { reach } from "./links.js";
import { signOut } from "./sign-out.js";
import { signUpPanel } from "./sign-up.js";
import { button } from "./widgets.js";

/** @type {Page} */
export function deviceScreen(pad) {
  const { api, session } = pad;
  const signUp = signUpPanel(pad);
  return () =>
    session.me &&
    div(
      "page narrow",
      h("h1", {}, t("device.title")),
      panel(
        session.me.household.name,
        small([nameOf("role", session.me.role), reach(session.me)]),
        // Only an owner can make a key to the whole household.
        session.may("owner")
          ? button(t("device.code"), () => offerCode(pad))
          : button(t("device.show_link"), () => showOwnLink(pad)),
        api.key ? button(t("device.sign_out"), () => signOut(pad)) : h("p", {}, t("device.keyless")),
      ),
      panel(
        t("device.other_links"),
        session.otherPasses.length > 0 && list(session.otherPasses.map((pass) => passRow(pad, pass))),
        entryForm(pad),
      ),
      signUp(),
      div("panel", languageField(pad)),
    );
}

/** @param {Pad} pad */
function offerCode(pad) {
  const label = t("device.another");
  return offer(
    pad,
    { title: t("code.title"), meaning: t("device.code_meaning") },
    /** @type {const} */ (["watch", "play", "owner"]).map((role) => [
      nameOf("role", role),
      () => makeCode(pad, { role, label }),
    ]),
  );
}

/** @param {Pad} pad */
function showOwnLink({ api }) {
  openDialog(t("device.own_link"), () => [
    h("p", {}, t("device.carry")),
    linkField(`${location.origin}/#key=${api.key}`),
  ]);
}

/**
 * @param {Pad} pad
 * @param {import("../state/keyring.js").Pass} pass
 */
function passRow(pad, pass) {
  const { household, role, key } = pass.me;
  const details = [nameOf("role", role), reach(pass.me)];
  const label = t("device.use_named", { household: household.name, details: details.join(", ") });
  return row(
    household.name,
    details,
    button(t("device.use"), () => pad.switchTo(pass), { "aria-label": label, "data-name": `use ${key}` }),
  );
}
