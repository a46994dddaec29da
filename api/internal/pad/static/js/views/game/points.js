// The second of a turn's two taps: the points that a box can be given.

import { boxName, yahtzeeName } from "../../state/boxes.js";
import { takesExtraYahtzee } from "../../state/scorer.js";
import { t } from "../../state/words.js";
import { openDialog } from "../dialog.js";
import { h } from "../dom.js";
import { div, muted } from "../layout.js";
import { redraw } from "../redraw.js";
import { button } from "../widgets.js";
import { die } from "./die.js";
import { changeLabel, mindingEffect } from "./effect.js";

/** @param {Verdict} verdict */
function bonusOf({ earned }) {
  const bonus = earned ? earned.upper_bonus + earned.yahtzee_bonus : 0;
  return bonus > 0 && h("small", {}, `+${bonus}`);
}

/**
 * Points that are not legal can still be tapped, and then say why.
 * @param {import("./entry.js").Desk} desk
 * @param {Box} box
 */
export function askForPoints({ entry, seat, card, correcting }, box) {
  const yahtzee = yahtzeeName(entry.rules);
  const look = (/** @type {Verdict} */ { why }) => (why ? "barred" : "pays");
  const aside = (/** @type {Move} */ move, /** @type {Verdict} */ verdict) =>
    correcting ? changeLabel(entry.effectOf(move)) : bonusOf(verdict);
  const play = (/** @type {Move} */ move) => mindingEffect(entry.effectOf(move), () => entry.play(move));
  const values = () =>
    entry
      .valuesOf(box)
      .map(({ move, verdict }) =>
        button([h("b", {}, move.points), aside(move, verdict)], () => play(move), {
          class: look(verdict),
          "data-name": `${move.points} points`,
        }),
      );
  const alike = () =>
    entry.alikeIn(box).map(({ move, verdict }, place) => {
      const face = place + 1;
      const label = [
        h("span", { class: "die" }, die(face)),
        h("b", {}, verdict.earned?.points ?? "–"),
        aside(move, verdict),
      ];
      return button(label, () => play(move), {
        class: look(verdict),
        "data-name": `all ${face}`,
        "aria-label": t("entry.all_alike", { yahtzee, face }),
      });
    });

  let isExtra = false;
  const title = t("entry.points_title", { name: seat.name, box: boxName(entry.rules, box.id) });
  const dialog = openDialog(title, () =>
    entry.box !== box
      ? null
      : [
          muted(isExtra ? t("entry.which_face") : box.description),
          div(isExtra ? "values of-faces" : "values", isExtra ? alike() : values()),
          takesExtraYahtzee(card) &&
            button(t("entry.extra", { yahtzee }), () => (isExtra = !isExtra), { "aria-pressed": isExtra }),
        ],
  );
  dialog.addEventListener("click", ({ target }) => target === dialog && dialog.close());
  dialog.addEventListener("close", () => {
    if (entry.box === box) entry.putBoxDown();
    redraw();
  });
}
