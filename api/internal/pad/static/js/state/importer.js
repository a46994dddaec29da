// Importing a file: a preview first, and then the real thing.

import { reasonFor, Refused, Trouble, Unanswered } from "./errors.js";
import { Pages } from "./pages.js";
import { say } from "./words.js";

/**
 * @typedef {{kind: "idle"}
 *   | {kind: "sending", fraction: number, storing: boolean}
 *   | {kind: "preview" | "done", result: Schemas["Import"]}
 *   | {kind: "failed", why: Message, faults: Fault[], mayRetry: boolean}} Step
 */

const longestName = 60;

/**
 * How the API names a column.
 * @param {Pick<Schemas["ImportColumn"], "sheet" | "column">} column
 */
export function addressOf({ sheet, column }) {
  return sheet ? `${sheet}!${column}` : column;
}

export class Importer {
  /** @type {File | null} */
  file = null;
  options = { date_order: "", rules: "", encoding: "", skip_invalid: "" };
  /** @type {Map<string, string>} The roles that the user gave, by the columns' addresses. */
  roles = new Map();
  /** @type {Schemas["ImportColumn"][]} As last read, so that a role which spoils the file can be put back. */
  columns = [];
  /** @type {Step} */
  step = { kind: "idle" };
  #pad;

  /** @param {Pad} pad */
  constructor(pad) {
    this.#pad = pad;
  }

  /**
   * The same file chosen again, once it is mended, keeps its roles.
   * @param {File} file
   */
  choose(file) {
    if (file.name !== this.file?.name) this.#forgetColumns();
    this.file = file;
    return this.preview();
  }

  preview() {
    return this.#send(false);
  }

  store() {
    return this.#send(true);
  }

  guessAgain() {
    this.#forgetColumns();
    return this.preview();
  }

  #forgetColumns() {
    this.roles.clear();
    this.columns = [];
  }

  /** @param {boolean} storing */
  async #send(storing) {
    const { file } = this;
    if (!file || this.step.kind === "sending") return;
    const progress = (/** @type {number} */ fraction) => this.#moveTo({ kind: "sending", fraction, storing });
    progress(0);
    try {
      const result = await this.#pad.api.upload(file, this.#query(file, storing), progress);
      this.columns = result.columns;
      if (storing) this.file = null;
      this.#moveTo({ kind: storing ? "done" : "preview", result });
    } catch (failure) {
      // A browser will not send a file that was saved again after it was chosen, and calls that a network error.
      const changed =
        failure instanceof Unanswered &&
        !(await file
          .slice(0, 1)
          .arrayBuffer()
          .catch(() => null));
      const error = changed ? new Trouble(say("import.file_changed")) : failure;
      const faults = (error instanceof Refused && error.problem.errors) || [];
      const mayRetry = error instanceof Unanswered || (error instanceof Refused && error.problem.status === 409);
      this.#moveTo({ kind: "failed", why: reasonFor(error), faults, mayRetry });
    }
  }

  /**
   * @param {File} file
   * @param {boolean} storing
   */
  #query(file, storing) {
    const name = [...file.name.replace(/[\p{Cc}\p{Zl}\p{Zp}]/gu, " ")].slice(0, longestName).join("");
    const options = Object.entries({ ...this.options, name, dry_run: String(!storing) }).filter(([, value]) => value);
    return new URLSearchParams([...options, ...[...this.roles].map((role) => ["column", role.join(":")])]);
  }

  /** @param {Step} step */
  #moveTo(step) {
    this.step = step;
    this.#pad.changes.tell();
  }
}

/**
 * @param {Pad} pad
 * @returns {Pages<Schemas["PastImport"]>}
 */
export function pastImports({ api }) {
  return new Pages(api, "imports", {}, 10);
}

/**
 * @param {Pad} pad
 * @param {string} id
 */
export function takeImportBack({ api }, id) {
  return api.call("DELETE", `imports/${id}`, { slow: true });
}
