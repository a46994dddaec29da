// Making a rule set of the household's own, from a base.

import { faces, needsAllAlike, sum } from "./boxes.js";
import { Trouble } from "./errors.js";
import { findByName } from "./seats.js";
import { say } from "./words.js";

export class HouseRules {
  name = "";
  #tried = { body: "", before: /** @type {string[]} */ ([]) };
  #pad;

  /**
   * @param {Pad} pad
   * @param {Rules} base
   */
  constructor(pad, base) {
    this.#pad = pad;
    this.base = base;
    this.columns = base.columns;
    this.topDown = base.order === "top_down";
    this.numbers = {
      upper_threshold: base.upper_threshold,
      upper_bonus: base.upper_bonus,
      yahtzee_bonus: base.yahtzee_bonus,
    };
    /** The base's lower boxes, and then those that the built-in rule sets of as many dice add to them. */
    this.lower = base.lower.map((box) => ({ box, included: true, points: box.points }));
    for (const other of pad.household.ruleSets.filter((rules) => !rules.base && rules.dice === base.dice)) {
      const isNew = (/** @type {Schemas["LowerBox"]} */ box) =>
        !needsAllAlike(base, box) && !this.lower.some((row) => row.box.id === box.id || row.box.label === box.label);
      this.lower.push(...other.lower.filter(isNew).map((box) => ({ box, included: false, points: box.points })));
    }
  }

  /** Whether the base's Joker settings, and so a bonus for an extra Yahtzee, still apply. */
  get hasJokers() {
    const hasYahtzeeBox = this.lower.some(({ box, included }) => included && needsAllAlike(this.base, box));
    return hasYahtzeeBox && !this.topDown && this.base.jokers.some((joker) => joker !== "none");
  }

  /** What the upper boxes of a column can come to. */
  get highestThreshold() {
    return this.base.dice * sum(faces);
  }

  /** @param {string} text Such as "1, 2, 3". */
  setColumns(text) {
    this.columns = text.match(/\d+/g)?.map(Number) ?? [];
  }

  /**
   * The server would make a repeat into a second rule set, so first see what came of the last try.
   * @returns {Promise<Rules>}
   */
  async save() {
    const [{ household }, body] = [this.#pad, this.#definition()];
    if (this.#tried.body === JSON.stringify(body)) {
      await household.load();
      const made = household.ruleSets.find(({ id, name }) => name === body.name && !this.#tried.before.includes(id));
      if (made) return made;
    }
    checkNameFree(this.#pad, body.name);
    this.#tried = { body: JSON.stringify(body), before: household.ruleSets.map(({ id }) => id) };
    return household.write("POST", "rules", body);
  }

  #definition() {
    const { name, base, columns, numbers } = this;
    const lower = this.lower
      .filter(({ included }) => included)
      .map(({ box, points }) => ({ ...(base.lower.includes(box) ? { id: box.id } : box), points }));
    return {
      ...numbers,
      name: name.trim(),
      base: base.id,
      columns,
      lower,
      order: this.topDown ? "top_down" : "any",
      yahtzee_bonus: this.hasJokers ? numbers.yahtzee_bonus : undefined,
    };
  }
}

/**
 * @param {Pad} pad
 * @param {Rules} rules
 * @param {boolean} archived
 */
export function archiveRules(pad, { id }, archived) {
  return pad.household.write("PATCH", `rules/${id}`, { archived });
}

/**
 * @param {Pad} pad
 * @param {Rules} rules
 * @param {string} name
 */
export function renameRules(pad, { id }, name) {
  checkNameFree(pad, name, id);
  return pad.household.write("PATCH", `rules/${id}`, { name });
}

/**
 * @param {Pad} pad
 * @param {Rules} rules
 */
export function deleteRules(pad, { id }) {
  return pad.household.write("DELETE", `rules/${id}`);
}

/**
 * Two rule sets of one name could not be told apart in any list.
 * @param {Pad} pad
 * @param {string} name
 * @param {string} [own] The id of the one that is to have it.
 */
function checkNameFree({ household }, name, own) {
  const bearer = findByName(
    household.ruleSets.filter(({ id }) => id !== own),
    name,
  );
  if (bearer) throw new Trouble(say("rules.name_taken", { name: bearer.name }));
}
