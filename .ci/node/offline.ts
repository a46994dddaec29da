// Walks through an evening with no signal, as the manual does, with a client generated from /openapi.json.

import assert from "node:assert/strict";
import createClient from "openapi-fetch";
import type { components, paths } from "./generated/api.js";

type Schemas = components["schemas"];

const api = createClient<paths>({
  baseUrl: process.env.DICEPAD_URL,
  headers: { Authorization: `Bearer ${process.env.DICEPAD_KEY}` },
});

// While there was a signal, the app fetched the rules.
const rules = await api.GET("/api/v1/rules/{id}", { params: { path: { id: "yahtzee" } } });
assert.ok(rules.data, rules.error?.detail);
const boxes = rules.data.boxes;

function keptAt(hour: number): Schemas["NewGame"] {
  const at = (minute: number) => new Date(Date.UTC(2026, 6, 4, hour, minute)).toISOString();
  const turns = boxes.map((box, i) => ({ box: box.id, points: box.values[1], at: at(i + 1) }));
  return { client_id: `phone-7/${hour}`, players: ["Cy"], joker: "none", started_at: at(0), turns };
}

async function* events(stream: ReadableStream<Uint8Array>): AsyncGenerator<Schemas["HouseholdEvent"], void> {
  const reader = stream.pipeThrough(new TextDecoderStream() as ReadableWritablePair<string, Uint8Array>).getReader();
  let text = "";
  for (let part = await reader.read(); !part.done; part = await reader.read()) {
    const blocks = (text + part.value).split("\n\n");
    text = blocks.pop() ?? "";
    for (const block of blocks) {
      const [, event, data] = /^event: (.*)\n(?:id: .*\n)?data: (.*)/.exec(block) ?? [];
      if (event) yield { event, data: JSON.parse(data) };
    }
  }
}

// The signal is back. The games go up in any order, and one is sent twice because its reply was lost.
const statuses = [];
for (const hour of [20, 18, 19, 18])
  statuses.push((await api.POST("/api/v1/games", { body: keptAt(hour) })).response.status);
assert.deepEqual(statuses, [201, 201, 201, 200]);

const listed = await api.GET("/api/v1/games", { params: { query: { q: "cy", view: "summary" } } });
assert.ok(listed.data, listed.error?.detail);
assert.deepEqual(
  listed.data.items.map((game) => game.finished_at),
  [20, 19, 18].map((hour) => `2026-07-04T${hour}:13:00Z`),
);
const last = listed.data.items[0];

// A television follows the evening from the last game on.
const link = await api.POST("/api/v1/keys", { body: { role: "watch", game: last.id, follows: true } });
assert.ok(link.data, link.error?.detail);
const switchedOff = new AbortController();
const stream = await api.GET("/api/v1/events", {
  headers: { Authorization: null },
  params: { query: { key: link.data.key } },
  parseAs: "stream",
  signal: switchedOff.signal,
});
assert.ok(stream.data, stream.error?.detail);
const television = events(stream.data);
assert.equal((await television.next()).value?.event, "ready");

// Two phones ask to play again.
const playAgain = () => api.POST("/api/v1/games/{id}/rematch", { params: { path: { id: last.id } } });
const [one, other] = await Promise.all([playAgain(), playAgain()]);
assert.ok(one.data, one.error?.detail);
assert.equal(other.data?.id, one.data.id);
assert.equal((await television.next()).value?.data.next_game, one.data.id);
assert.equal((await television.next()).value?.data.id, one.data.id);
switchedOff.abort();
console.log("The generated client kept an evening with no signal.");
