// The dialog in which a turn is corrected.

import { boxName } from "../../state/boxes.js";
import { t } from "../../state/words.js";
import { openDialog } from "../dialog.js";
import { h } from "../dom.js";
import { entryView } from "./entry.js";
import { pressKey } from "./keyboard.js";

/** @param {import("../../state/correction.js").Correction} correction */
export function openCorrection(correction) {
  const { entry, seat, turn, card } = correction;
  const dialog = openDialog(t("correction.title", { name: seat.name, round: turn.round }), () =>
    correction.isDone
      ? null
      : [
          h("p", { class: "muted" }, t("correction.now", { points: turn.points, box: boxName(entry.rules, turn.box) })),
          entryView({ entry, seat, card, correcting: turn.box }),
        ],
  );
  // On the window, because the focus leaves the dialog when the die that had it goes.
  const open = new AbortController();
  dialog.addEventListener("close", () => open.abort());
  addEventListener("keydown", (event) => pressKey(event, entry, dialog), { signal: open.signal });
}
