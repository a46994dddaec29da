// Writing values for people.

const lists = new Intl.ListFormat("en");

/** @param {{name: string}[]} people */
export function names(people) {
  return lists.format(people.map((person) => person.name));
}

/** @param {string | null} playedOn */
export function day(playedOn) {
  if (!playedOn) return "No date";
  // With a time and no zone, a date is local, and so stays on its day.
  return new Date(`${playedOn}T12:00`).toLocaleDateString(undefined, { dateStyle: "medium" });
}

/** @param {number | null} value */
export function decimal(value) {
  return value === null ? "–" : value.toFixed(1);
}

/** @param {number | null} rate */
export function percent(rate) {
  return rate === null ? "–" : `${Math.round(rate * 100)}%`;
}

/**
 * @param {number} amount
 * @param {string} thing
 */
export function count(amount, thing) {
  return `${amount} ${thing}${amount === 1 ? "" : "s"}`;
}

/**
 * @param {Rules} rules
 * @param {string} id
 */
export function boxLabel(rules, id) {
  return rules.boxes.find((box) => box.id === id)?.label ?? id;
}

/** @param {Game} game */
export function outcome(game) {
  const winners = game.players.filter((seat) => game.winners.includes(seat.id));
  if (winners.length === 0) return game.round ? `Round ${game.round}` : "Not finished";
  const verb = game.players.length === 1 ? "scored" : winners.length === 1 ? "wins with" : "tie at";
  return `${names(winners)} ${verb} ${winners[0].totals.total}`;
}
