// Reading a household's history, and looking after its players.

import { noAnswer } from "./api.js";
import { checkUnchanged } from "./games.js";
import { Pages } from "./pages.js";
import { say } from "./words.js";

export const gameFilters = /** @type {const} */ (["q", "player", "from", "to", "undated", "rules"]);

/**
 * @param {Pad} pad
 * @param {Record<string, string>} filter
 * @returns {Pages<Game>}
 */
export function findGames({ api }, filter) {
  return new Pages(api, "games", { ...filter, view: "summary" }, 30);
}

/** The figures of one rule set: the one chosen last, or else the one played most. */
export class Figures {
  #pad;

  /** @param {Pad} pad */
  static async open(pad) {
    /** @type {Schemas["PlayedRules"][]} */
    const played = await pad.api.all("played-rules");
    const chosen = played.find(({ rules }) => rules === pad.device.get("history rules", "")) ?? played[0];
    return new Figures(pad, played, chosen ? await pad.household.learnRules(chosen.rules) : pad.household.ruleSets[0]);
  }

  /**
   * @param {Pad} pad
   * @param {Schemas["PlayedRules"][]} played
   * @param {Rules} rules
   */
  constructor(pad, played, rules) {
    this.#pad = pad;
    this.played = played;
    this.rules = rules;
  }

  /** @param {string} id */
  choose(id) {
    this.#pad.device.set("history rules", id);
  }

  /** @returns {Promise<Schemas["Standing"][]>} */
  leaderboard() {
    return this.#pad.api.all("leaderboard", { query: this.#query });
  }

  /** @returns {Promise<Schemas["HeldRecord"][]>} */
  records() {
    return this.#pad.api.all("records", { query: this.#query });
  }

  /** @returns {Pages<Schemas["Night"]>} */
  nights() {
    return new Pages(this.#pad.api, "nights", this.#query, 12);
  }

  /** @returns {Pages<Schemas["Season"]>} */
  seasons() {
    return new Pages(this.#pad.api, "seasons", this.#query, 12);
  }

  /**
   * Returns a player's figures and latest scores, the oldest of those first.
   * @param {string} idOrName
   */
  async ofPlayer(idOrName) {
    const [{ api }, path] = [this.#pad, `players/${encodeURIComponent(idOrName)}`];
    /** @type {[Player, Schemas["Stats"], Schemas["ScoreList"]]} */
    const [player, stats, scores] = await Promise.all([
      api.call("GET", path),
      api.call("GET", `${path}/stats`, { query: this.#query }),
      api.call("GET", `${path}/scores`, { query: { ...this.#query, limit: "200" } }),
    ]);
    return { player, stats, scores: scores.items.reverse() };
  }

  get #query() {
    return { rules: this.rules.id };
  }
}

/**
 * Writes to a player, unless they were renamed or merged since they were seen.
 * @param {Pad} pad
 * @param {Player} seen
 * @param {{name: string} | {archived: boolean} | {into: string} | null} change Null deletes the player.
 * @returns {Promise<Player>}
 */
export async function changePlayer({ api, household }, seen, change) {
  const path = `players/${seen.id}`;
  /** @type {Player} */
  const { id, name } = await api.call("GET", path);
  checkUnchanged([seen.id, seen.name], [id, name], say("changed.player", { name }));
  if (!change) return household.write("DELETE", path);
  return "into" in change ? household.write("POST", `${path}/merge`, change) : household.write("PATCH", path, change);
}

/**
 * @param {Pad} pad
 * @param {"json" | "csv"} format
 */
export async function exportFile({ api }, format) {
  const response = await api.open("GET", "export", { query: { format } });
  const name = response.headers.get("Content-Disposition")?.match(/filename="(.*)"/)?.[1] ?? `dicepad.${format}`;
  return { name, content: await response.blob().catch(noAnswer) };
}

/**
 * @param {Pad} pad
 * @param {Player} heir
 * @param {string} id One of those who were merged into the heir.
 * @returns {Promise<Player>} who is back
 */
export function undoMerge({ household }, heir, id) {
  return household.write("DELETE", `players/${heir.id}/merged/${id}`);
}
