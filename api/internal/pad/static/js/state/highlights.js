import { Inquiry } from "./inquiry.js";

/**
 * Returns what tells a finished game's highlights, as far as they are known. It asks once for each version.
 * @param {Pad} pad
 * @param {AbortSignal} signal
 */
export function highlighter(pad, signal) {
  /** @type {Inquiry<Schemas["Highlight"]>} */
  const inquiry = new Inquiry(pad);
  // The answer may have been lost with the connection.
  pad.rereads.watch(() => inquiry.items.length === 0 && void (inquiry.question = ""), signal);
  return (/** @type {Game} */ { id }) => {
    const known = pad.games.get(id);
    if (known?.status !== "finished") return [];
    const question = `${id} ${known.version} ${pad.api.language}`;
    if (!pad.offline) inquiry.ask(question, () => pad.api.all(`games/${id}/highlights`));
    return question === inquiry.question ? inquiry.items : [];
  };
}
