// Reading a household's history, and looking after its players.

import { noAnswer } from "./api.js";
import { checkUnchanged } from "./games.js";
import { Pages } from "./pages.js";
import { say } from "./words.js";

/**
 * What narrows the list of games and every figure down. It stands in the address, so that Back returns to it.
 * @typedef {{rules: string, from: string, to: string, tag: string, with: string[]}} Filter
 */

/**
 * @param {URLSearchParams} query
 * @returns {Filter}
 */
export function filterIn(query) {
  const [rules, from, to, tag] = ["rules", "from", "to", "tag"].map((name) => query.get(name) ?? "");
  return { rules, from, to, tag, with: query.getAll("with") };
}

/**
 * @param {Pad} pad
 * @param {Query} query
 * @returns {Pages<Game>}
 */
export function findGames({ api }, query, size = 30) {
  return new Pages(api, "games", { ...query, view: "summary" }, size);
}

/**
 * @param {Pad} pad
 * @param {Query} query
 */
async function firstGame(pad, query) {
  const games = findGames(pad, query, 1);
  await games.more();
  return games.items.at(0);
}

/**
 * Any game keeps a player from being deleted, whatever its rules or its status.
 * @param {Pad} pad
 * @param {string} player
 */
export async function hasAnyGame(pad, player) {
  return Boolean((await firstGame(pad, { player })) ?? (await firstGame(pad, { player, status: "deleted" })));
}

/**
 * @param {Pad} pad
 * @returns {Promise<Schemas["Tag"][]>}
 */
export function listTags({ api }) {
  return api.all("tags");
}

/** The figures of one rule set: the one in the filter, that of its tag, the one chosen last, or the one played most. */
export class Figures {
  #pad;

  /**
   * @param {Pad} pad
   * @param {URLSearchParams} query
   */
  static async open(pad, query) {
    const filter = filterIn(query);
    /** @type {[Schemas["PlayedRules"][], Schemas["Tag"][], Game | undefined]} */
    const [played, tags, tagged] = await Promise.all([
      pad.api.all("played-rules"),
      listTags(pad),
      filter.tag ? firstGame(pad, { tag: filter.tag }) : undefined,
    ]);
    if (filter.rules) pad.device.set("history rules", filter.rules);
    const wanted = filter.rules || (tagged?.rules ?? pad.device.get("history rules", ""));
    const chosen = played.find(({ rules }) => rules === wanted) ?? played[0];
    const rules = chosen ? await pad.household.learnRules(chosen.rules) : pad.household.ruleSets[0];
    return new Figures(pad, { played, tags, filter, rules });
  }

  /**
   * @param {Pad} pad
   * @param {{played: Schemas["PlayedRules"][], tags: Schemas["Tag"][], filter: Filter, rules: Rules}} subject
   */
  constructor(pad, { played, tags, filter, rules }) {
    this.#pad = pad;
    this.played = played;
    this.tags = tags;
    this.filter = filter;
    this.rules = rules;
  }

  /** Finds the games that the figures count. */
  get query() {
    return { ...this.filter, rules: this.rules.id };
  }

  /**
   * @param {string} leastGames
   * @returns {Promise<Schemas["Standing"][]>}
   */
  leaderboard(leastGames) {
    return this.#pad.api.all("leaderboard", { query: { ...this.query, min_games: leastGames } });
  }

  /** @returns {Promise<Schemas["HeldRecord"][]>} */
  records() {
    return this.#pad.api.all("records", { query: this.query });
  }

  /**
   * @template Period
   * @param {"nights" | "seasons"} kind
   * @returns {Pages<Period>}
   */
  periods(kind) {
    return new Pages(this.#pad.api, kind, this.query, 12);
  }

  /**
   * Returns a player's figures and all their scores, the oldest first.
   * @param {string} idOrName
   */
  async ofPlayer(idOrName) {
    const [{ api }, path] = [this.#pad, `players/${encodeURIComponent(idOrName)}`];
    /** @type {[Player, Schemas["Stats"], Schemas["Score"][]]} */
    const [player, stats, scores] = await Promise.all([
      api.call("GET", path),
      api.call("GET", `${path}/stats`, { query: this.query }),
      api.all(`${path}/scores`, { query: this.query }),
    ]);
    return { player, stats, scores: scores.reverse() };
  }
}

/**
 * Those with equal wins and an equal average share a rank.
 * @param {Schemas["Standing"][]} standings
 */
export function ranked(standings) {
  return standings.map((line) => ({
    ...line,
    rank: 1 + standings.findIndex(({ wins, average }) => wins === line.wins && average === line.average),
  }));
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
