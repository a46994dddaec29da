// What the pad shows to someone with no key.

import { linkIn } from "../state/door.js";
import { Trouble } from "../state/errors.js";
import { say, t } from "../state/words.js";
import { h } from "./dom.js";
import { heldNotices } from "./held.js";
import { languageField } from "./language.js";
import { div, panel } from "./layout.js";
import { signUpPanel } from "./sign-up.js";
import { lineForm } from "./widgets.js";

/** @param {Pad} pad */
export function doorScreen(pad) {
  const signUp = signUpPanel(pad);
  return () =>
    div(
      "page narrow",
      h("h1", {}, t("door.title")),
      pad.session.turnedDown && h("p", { class: "notice refused" }, t("door.turned_down")),
      div("stack unless-empty", heldNotices(pad)),
      panel(t("door.table"), h("p", {}, t("door.scan")), entryForm(pad)),
      signUp(),
      panel(t("door.operator"), h("p", {}, t("door.command")), h("code", {}, "dicepad key")),
      languageField(pad),
    );
}

/**
 * What is wrong stays in the field, since a code is slow to type on a television.
 * @param {Pad} pad
 */
export function entryForm(pad) {
  /** @param {string} typed */
  async function open(typed) {
    const link = linkIn(typed);
    if (!(await pad.session.door.examine(link)))
      throw new Trouble(say(link.key ? "door.turned_down" : "door.wrong_code"));
    location.hash = link.key ? `#key=${link.key}` : `#code=${link.code}`;
  }
  const verbatim = { maxlength: null, autocapitalize: "none", spellcheck: "false" };
  return lineForm([t("door.paste"), t("door.open")], open, verbatim);
}
