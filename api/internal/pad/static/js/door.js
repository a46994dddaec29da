// What the pad shows to someone with no key.

import { h } from "./dom.js";
import { field, form, panel } from "./widgets.js";

/** @param {boolean} turnedDown */
export function door(turnedDown) {
  const link = h("input", { required: true, autocomplete: "off", autocapitalize: "none", spellcheck: "false" });
  const open = () => (location.hash = `#key=${encodeURIComponent(link.value.trim().replace(/.*key=/, ""))}`);
  return h("div", { class: "page narrow" },
    h("h1", {}, "You need a link to get in"),
    turnedDown && h("p", { class: "notice refused" }, "Your link is wrong, or was revoked."),
    panel("At the table",
      h("p", {}, "Scan the QR code on the computer that runs dicepad, or ask someone in the game to tap Invite."),
      form(open, "row bottom", field("Or paste a link or key", link), h("button", { class: "primary" }, "Open"))),
    panel("If you run this server",
      h("p", {}, "Run ", h("code", {}, "dicepad key"), " where its database is, and paste the key above.")),
  );
}
