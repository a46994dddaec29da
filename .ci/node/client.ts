// Scores a whole game with a client whose types are generated from /openapi.json.

import assert from "node:assert/strict";
import createClient from "openapi-fetch";
import type { paths } from "./generated/api.js";

const api = createClient<paths>({
  baseUrl: process.env.DICEPAD_URL,
  headers: { Authorization: `Bearer ${process.env.DICEPAD_KEY}` },
});

const created = await api.POST("/api/v1/games", { body: { players: ["Ann", "Bo"] } });
assert.ok(created.data, created.error?.detail);
let game = created.data;
const path = { id: game.id };
const dice = [2, 3, 4, 5, 6];

const refused = await api.POST("/api/v1/games/{id}/turns", {
  params: { path },
  body: { player: "Bo", dice, box: "ones" },
});
assert.equal(refused.error?.code, "not_your_turn");

while (game.next_player !== null && game.round !== null) {
  const offered = await api.GET("/api/v1/games/{id}/options", { params: { path, query: { dice: dice.join(",") } } });
  assert.ok(offered.data, offered.error?.detail);
  const scored = await api.POST("/api/v1/games/{id}/turns", {
    params: { path, header: { "Idempotency-Key": `turn-${game.version}` } },
    body: { player: game.next_player, round: game.round, dice, box: offered.data.options[0].box },
  });
  assert.ok(scored.data, scored.error?.detail);
  game = scored.data;
}

// 20 above the line, both straights, and 20 for chance.
assert.deepEqual(
  game.players.map((seat) => seat.totals.total),
  [110, 110],
);
assert.equal(game.status, "finished");
console.log("The generated client scored a game.");
