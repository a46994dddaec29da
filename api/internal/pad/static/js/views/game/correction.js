// The dialog in which a turn is corrected.

import { boxName } from "../../state/boxes.js";
import { t } from "../../state/words.js";
import { dialogsClosed, openDialog } from "../dialog.js";
import { div, muted } from "../layout.js";
import { tell } from "../messages.js";
import { button } from "../widgets.js";
import { mindingEffect } from "./effect.js";
import { entryView } from "./entry.js";
import { pressKey } from "./keyboard.js";

/** @param {import("../../state/correction.js").Correction} correction */
export function openCorrection(correction) {
  const { entry, seat, turn, card } = correction;
  const dialog = openDialog(t("correction.title", { name: seat.name, round: turn.round }), () =>
    correction.outcome
      ? null
      : [
          div(
            "row spread",
            muted(t("correction.now", { points: turn.points, box: boxName(entry.rules, turn.box) })),
            button(t("correction.erase"), () => mindingEffect(correction.effectOfErasing, () => correction.erase())),
          ),
          entryView({ entry, seat, card, correcting: turn.box }),
        ],
  );
  // The card may be out of sight.
  dialog.addEventListener("close", () => dialogsClosed().then(() => correction.outcome && tell(correction.outcome)));
  // On the window, because the focus leaves the dialog when the die that had it goes.
  const open = new AbortController();
  dialog.addEventListener("close", () => open.abort());
  addEventListener("keydown", (event) => pressKey(event, entry, dialog), { signal: open.signal });
}
