// A player's colour, which is the same on every screen and every device.

import { h } from "./dom.js";

const palette = 10;

/**
 * The value of --colour, for an element that stands for a player.
 * @param {{colour?: number} | undefined} player
 */
export function colourOf(player) {
  return player?.colour === undefined ? "var(--edge)" : `var(--player-${player.colour % palette})`;
}

/**
 * @param {{name: string, colour?: number}} player
 */
export function nameWithColour(player) {
  return [h("i", { class: "dot", "--colour": colourOf(player) }), player.name];
}

/**
 * Gives a figure's line the colour of its player.
 * @template {{player: string}} Line
 * @param {Pad} pad
 * @param {Line} line
 */
export function coloured({ household }, line) {
  return { ...line, colour: household.players.find(({ id }) => id === line.player)?.colour };
}
