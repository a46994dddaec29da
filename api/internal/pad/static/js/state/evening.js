// The games of an evening, and how it stands.

import { sum } from "./boxes.js";
import { hasTurns, withoutLeavers } from "./seats.js";

/** A longer break between two games ends an evening. */
const longestBreak = 5 * 60 * 60 * 1000;

/** @param {Pad} pad */
function playedLive(pad) {
  return pad.gamesNow().filter((game) => hasTurns(game) && game.status !== "deleted");
}

/**
 * Returns the game that the table has come to: the last rematch after some game, or else after the newest.
 * @param {Pad} pad
 * @param {string} from
 */
export function currentGame(pad, from = "") {
  const games = playedLive(pad);
  const find = (/** @type {string | null} */ id) => games.find((game) => game.id === id);
  // All that a tied key reaches is one evening, and a deleted game would break a walk from its first.
  let game = !from || pad.session.me?.game ? games.at(0) : find(pad.outbox.addressOf(from));
  for (let next; (next = game && find(game.next_game));) game = next;
  return game;
}

/**
 * Ranks the players of the latest evening, by wins and then by points.
 * It has none if the game belongs to an earlier one. Like every figure, it keeps to one rule set.
 * @param {Pad} pad
 * @param {Game} game
 */
export function tonight(pad, game) {
  const games = playedLive(pad);
  const end = games.findIndex(
    (earlier, place) =>
      place > 0 &&
      Date.parse(games[place - 1].started_at) - Date.parse(earlier.finished_at ?? earlier.started_at) > longestBreak,
  );
  const evening = end < 0 ? games : games.slice(0, end);
  const counted = evening.some(({ id }) => id === game.id)
    ? evening.filter(({ status, rules }) => status === "finished" && rules === game.rules)
    : [];
  const results = counted.flatMap(({ players }) => {
    const ranked = withoutLeavers(players);
    return ranked.map((seat) => ({ ...seat, won: ranked.length > 1 && seat.rank === 1 }));
  });
  const standings = [...new Set(results.map(({ id }) => id))].map((id) => {
    const own = results.filter((result) => result.id === id);
    return {
      name: own[0].name,
      colour: own[0].colour,
      wins: own.filter(({ won }) => won).length,
      points: sum(own.map(({ totals }) => totals.total)),
    };
  });
  return { games: counted.length, standings: standings.sort((a, b) => b.wins - a.wins || b.points - a.points) };
}
