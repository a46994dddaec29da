// What the pad shows to someone with no key.

import { keyIn } from "../state/links.js";
import { t } from "../state/words.js";
import { h } from "./dom.js";
import { languageField } from "./language.js";
import { field, form, panel } from "./widgets.js";

/** @param {Pad} pad */
export function doorScreen(pad) {
  return () =>
    h(
      "div",
      { class: "page narrow" },
      h("h1", {}, t("door.title")),
      pad.session.turnedDown && h("p", { class: "notice refused" }, t("door.turned_down")),
      pad.outbox.turnCount > 0 && h("p", { class: "notice" }, t("door.kept", { count: pad.outbox.turnCount })),
      panel(t("door.table"), h("p", {}, t("door.scan")), pasteForm()),
      panel(t("door.operator"), h("p", {}, t("door.command")), h("code", {}, "dicepad key")),
      languageField(pad),
    );
}

export function pasteForm() {
  const link = h("input", {
    name: "link",
    required: true,
    autocomplete: "off",
    autocapitalize: "none",
    spellcheck: "false",
  });
  return form(
    (values) => (location.hash = `#key=${keyIn(values.link)}`),
    "row bottom wrap",
    field(t("door.paste"), link),
    h("button", { class: "primary" }, t("door.open")),
  );
}
