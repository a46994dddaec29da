// Sharing a result, as text and as a picture.

import { t } from "../state/words.js";
import { colourOf } from "./colours.js";
import { openDialog } from "./dialog.js";
import { h } from "./dom.js";
import { saveFile } from "./download.js";
import { div } from "./layout.js";
import { button, copyButton } from "./widgets.js";

/**
 * @typedef {object} Result
 * @property {string} title
 * @property {string} subtitle
 * @property {{rank: number | null, name: string, colour?: number, figure: string}[]} lines
 * @property {string[]} notes
 */

const size = { width: 1080, margin: 64, head: 240, line: 104, note: 56 };
const mostPictured = { lines: 20, notes: 8 };

/** @param {Result} result */
function asText({ title, subtitle, lines, notes }) {
  const ranks = lines.map(({ rank, name, figure }) => `${rank ? `${rank}.` : "–"} ${name}: ${figure}`);
  return [title, subtitle, "", ...ranks, "", ...notes].join("\n").trim();
}

/** @param {Result} result */
function asPicture(result) {
  const [lines, notes] = [result.lines.slice(0, mostPictured.lines), result.notes.slice(0, mostPictured.notes)];
  const { width, margin, head, line, note } = size;
  const notesTop = head + margin / 2 + lines.length * line;
  const canvas = Object.assign(document.createElement("canvas"), {
    width,
    height: notesTop + notes.length * note + 1.5 * margin,
  });
  const pen = /** @type {CanvasRenderingContext2D} */ (canvas.getContext("2d"));
  const style = getComputedStyle(document.body);
  const use = (/** @type {string} */ colour) =>
    (pen.fillStyle = style.getPropertyValue(colour.match(/--[\w-]+/)?.[0] ?? ""));
  /** @type {(words: string, font: string, x: number, y: number, room: number, align?: CanvasTextAlign) => void} */
  const write = (words, font, x, y, room, align = "left") => {
    Object.assign(pen, { font: `${font} ${style.fontFamily}`, textAlign: align, textBaseline: "middle" });
    pen.fillText(words, x, y, room);
  };

  use("--paper");
  pen.fillRect(0, 0, width, canvas.height);
  use("--felt");
  pen.fillRect(0, 0, width, head);
  use("--on-felt");
  write(result.title, "700 68px", margin, 0.4 * head, width - 2 * margin);
  write(result.subtitle, "40px", margin, 0.73 * head, width - 2 * margin);
  lines.forEach((player, place) => {
    const y = head + margin / 2 + (place + 0.5) * line;
    use(player.rank === 1 ? "--gold" : "--paper");
    pen.fillRect(margin / 2, y - line / 2 + 4, width - margin, line - 8);
    use(colourOf(player));
    pen.fillRect(margin / 2, y - line / 2 + 4, 14, line - 8);
    use("--ink");
    write(String(player.rank ?? "–"), "48px", margin + 40, y, 70, "center");
    write(player.name, "700 56px", margin + 100, y, 560);
    write(player.figure, "700 56px", width - margin, y, 260, "right");
  });
  notes.forEach((words, place) => write(words, "34px", margin, notesTop + (place + 0.8) * note, width - 2 * margin));
  use("--muted");
  write("dicepad", "30px", width - margin, canvas.height - margin / 2, width, "right");
  return canvas;
}

/**
 * A page on a plain-HTTP address has no share sheet, so the text can also be copied, and the picture saved.
 * @param {Result} result
 */
export async function share(result) {
  const [words, canvas] = [asText(result), asPicture(result)];
  /** @type {Blob | null} */
  const blob = await new Promise((done) => canvas.toBlob(done));
  const picture = new File([blob ?? ""], "dicepad.png", { type: "image/png" });
  const address = canvas.toDataURL();
  const offer = (/** @type {string} */ label, /** @type {ShareData} */ data) =>
    // It is refused when the sheet is closed with nothing chosen.
    navigator.canShare?.(data) && button(label, () => navigator.share(data).catch(() => {}), { class: "primary" });
  openDialog(t("share.button"), () => [
    h("img", { class: "shared", src: address, alt: words }),
    div(
      "row wrap even",
      offer(t("share.picture"), { files: [picture] }),
      offer(t("share.text"), { text: words }),
      button(t("share.save"), () => saveFile(picture.name, picture)),
      copyButton(t("share.copy"), words),
    ),
  ]);
}
