// Importing a file: a preview first, and then the real thing.

import { reasonFor, Refused, Trouble, Unanswered } from "./errors.js";
import { Pages } from "./pages.js";
import { asOneLine } from "./seats.js";
import { say } from "./words.js";

/**
 * @typedef {{kind: "idle"}
 *   | {kind: "sending", fraction: number, storing: boolean}
 *   | {kind: "preview" | "done", result: Schemas["Import"]}
 *   | {kind: "failed", why: Message, faults: Fault[], mayRetry: boolean}} Step
 */

const longestName = 60;

/**
 * @typedef {object} SheetGroup Sheets with the same header, for which one answer serves.
 * @property {string[]} sheets
 * @property {Schemas["ImportColumn"][]} columns Those of the first.
 */

const noOptions = { date_order: "", rules: "", encoding: "", skip_invalid: "" };

/**
 * @param {Schemas["ImportColumn"][]} columns
 * @returns {SheetGroup[]}
 */
function groupSheets(columns) {
  /** @type {Map<string, SheetGroup>} */
  const groups = new Map();
  for (const sheet of new Set(columns.map((column) => column.sheet))) {
    const own = columns.filter((column) => column.sheet === sheet);
    const header = JSON.stringify(own.map(({ column, header: title, answers }) => [column, title, answers]));
    groups.set(header, groups.get(header) ?? { sheets: [], columns: own });
    groups.get(header)?.sheets.push(sheet ?? "");
  }
  return [...groups.values()];
}

export class Importer {
  /** @type {File | null} */
  file = null;
  options = { ...noOptions };
  /** @type {Map<string, string>} The roles that the user gave, by the columns' addresses. */
  roles = new Map();
  /** @type {Map<string, string>} Who the user says that each name in the file is. */
  matches = new Map();
  /** @type {SheetGroup[]} As last read, so that a role which spoils the file can be put back. */
  groups = [];
  /** @type {Step} */
  step = { kind: "idle" };
  #pad;

  /** @param {Pad} pad */
  constructor(pad) {
    this.#pad = pad;
  }

  /**
   * The same file chosen again, once it is mended, keeps what was said of it.
   * @param {File} file
   */
  choose(file) {
    if (file.name !== this.file?.name) this.#forgetChoices();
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
    this.#forgetChoices();
    return this.preview();
  }

  /** The questions that have no answer yet. */
  get questions() {
    return this.groups.flatMap((group) =>
      group.columns
        .filter(({ column, question }) => question && !this.roleGiven(group, column))
        .map((column) => ({ group, column })),
    );
  }

  /**
   * @param {SheetGroup} group
   * @param {string} letter
   */
  roleGiven(group, letter) {
    return this.roles.get(this.#addresses(group, letter)[0]);
  }

  /**
   * The file is sent again once no question is left, since sending it may take long.
   * @param {SheetGroup} group
   * @param {string} letter
   * @param {string} role
   */
  giveRole(group, letter, role) {
    const before = this.questions.length;
    for (const address of this.#addresses(group, letter)) this.roles.set(address, role);
    const left = this.questions.length;
    return left > 0 && left < before ? undefined : this.preview();
  }

  /**
   * Where all sheets are alike, none is named, so that the role also holds for those that are added later.
   * @param {SheetGroup} group
   * @param {string} letter
   */
  #addresses({ sheets }, letter) {
    return this.groups.length > 1 ? sheets.map((sheet) => `${sheet}!${letter}`) : [letter];
  }

  #forgetChoices() {
    [this.options, this.roles, this.matches, this.groups] = [{ ...noOptions }, new Map(), new Map(), []];
  }

  /** @param {boolean} storing */
  async #send(storing) {
    const { file } = this;
    if (!file || this.step.kind === "sending") return;
    const progress = (/** @type {number} */ fraction) => this.#moveTo({ kind: "sending", fraction, storing });
    progress(0);
    try {
      const result = await this.#pad.api.upload(file, this.#query(file, storing), progress);
      this.groups = groupSheets(result.columns);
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
      if (error instanceof Refused && error.problem.columns) this.groups = groupSheets(error.problem.columns);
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
    const name = [...asOneLine(file.name)].slice(0, longestName).join("");
    const options = Object.entries({ ...this.options, name, dry_run: String(!storing) }).filter(([, value]) => value);
    const each = (/** @type {string} */ parameter, /** @type {Map<string, string>} */ choices) =>
      [...choices].map((choice) => [parameter, choice.join(":")]);
    return new URLSearchParams([...options, ...each("column", this.roles), ...each("player", this.matches)]);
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
