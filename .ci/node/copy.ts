// Drives the manual's program for keeping a copy through a seeded run of everything that can happen to a household.
// It takes the dicepad binary, since restoring a backup means stopping the server.

import assert from "node:assert/strict";
import { execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import createClient from "openapi-fetch";
import type { components, paths } from "./generated/api.js";
import { Copy } from "./generated/manual.js";

type Schemas = components["schemas"];

const [binary, folder] = [process.argv[2], mkdtempSync(`${tmpdir()}/dicepad-copy-`)];
const dicepad = (...args: string[]) => execFileSync(binary, args, { cwd: folder, stdio: "pipe" }).toString().trim();
const headers = { Authorization: `Bearer ${dicepad("key")}` };

async function start() {
  const args = ["--addr", "127.0.0.1:0", "--rate-limit", "0", "--backups", "off"];
  const child = spawn(binary, args, { cwd: folder, stdio: ["ignore", "pipe", "ignore"] });
  const [greeting] = await once(child.stdout, "data");
  return { child, url: /http:\S+/.exec(String(greeting))?.[0] };
}
let server = await start();
process.on("exit", () => {
  server.child.kill("SIGKILL");
  rmSync(folder, { recursive: true });
});

let seed = Number(process.env.DICEPAD_SEED ?? 1);
const below = (limit: number) => (seed = (seed * 48271) % 2147483647) % limit;
const anyOf = <Item>(items: Item[]): Item | undefined => items[below(items.length || 1)];

async function send(method: string, path: string, body?: object | string) {
  const text = typeof body === "string" ? body : JSON.stringify(body);
  const response = await fetch(`${server.url}/api/v1/${path}`, { method, headers, body: text });
  assert(response.status < 500, `${method} ${path} got ${response.status}`);
  return { ok: response.ok, reply: JSON.parse((await response.text()) || "null") };
}

async function list<Item>(path: string, cursor = ""): Promise<Item[]> {
  const { reply } = await send("GET", `${path}${path.includes("?") ? "&" : "?"}limit=200&cursor=${cursor}`);
  return [...reply.items, ...(reply.next_cursor ? await list<Item>(path, reply.next_cursor) : [])];
}

const copy = new Copy();

/** Returns the status of each request. Other writes may come between any two of them. */
async function sync(between = async () => {}) {
  const statuses: number[] = [];
  const api = createClient<paths>({ baseUrl: server.url, headers });
  api.use({ onRequest: between, onResponse: ({ response }) => void statuses.push(response.status) });
  await copy.sync(api);
  return statuses;
}

async function checkTheCopy() {
  await sync();
  const games = await list<Schemas["Game"]>("games");
  for (const game of games) game.turns = game.last_turn ? await list(`games/${game.id}/turns`) : [];
  assert.deepEqual(copy.games, new Map(games.map((game) => [game.id, game])));
  assert.deepEqual(
    copy.players.flatMap(({ items }) => items),
    await list("players"),
  );
  assert.deepEqual(
    copy.rules.flatMap(({ items }) => items),
    await list("rules?house=true"),
  );
  assert.deepEqual(await sync(), [304, 304, 304]);
}

const name = () => `Player ${below(12)}`;
const dice = () => Array.from({ length: 5 }, () => 1 + below(6));
const anyGame = async (status = "in_progress") => anyOf(await list<Schemas["Game"]>(`games?status=${status}`));
const sheet = (count: number) =>
  `Game,${name()},Guest\n${Array.from({ length: count }, (_, n) => `${n + 1},${n % 500},${below(300)}`).join("\n")}`;
let backups = 0;

/** Each is tried at random, and may be refused. */
const writes: Record<string, () => Promise<{ ok: boolean }>> = {
  start: () => send("POST", "games", { players: [name(), name()], turn_order: "any" }),
  async turn() {
    const game = await anyGame();
    const seat = game?.players[below(2)];
    return send("POST", `games/${game?.id}/turns`, { player: seat?.id, dice: dice(), box: seat?.open_boxes[0] });
  },
  correct: async () => send("PATCH", `games/${(await anyGame())?.id}/turns/1`, { dice: dice() }),
  async putBack() {
    const path = `games/${(await anyGame())?.id}/revisions`;
    return send("POST", `${path}/${(await send("GET", path)).reply.items?.[0]?.version}/restore`);
  },
  delete: async () => send("DELETE", `games/${(await anyGame(below(2) ? "finished" : "in_progress"))?.id}`),
  undelete: async () => send("POST", `games/${(await anyGame("deleted"))?.id}/restore`),
  rename: () => send("PATCH", `players/${name()}`, { name: `Player ${below(24)}` }),
  merge: () => send("POST", `players/${name()}/merge`, { into: name() }),
  async unmerge() {
    const heir = (await list<Schemas["Player"]>("players")).find(({ merged }) => merged.length > 0);
    return send("DELETE", `players/${heir?.id}/merged/${heir?.merged[0].id}`);
  },
  rules: () => send("POST", "rules", { name: name() }),
  import: () => send("POST", "imports", sheet(1 + below(8))),
  takeBack: async () => send("DELETE", `imports/${anyOf(await list<Schemas["PastImport"]>("imports"))?.id}`),
};
const done = new Set<string>();
async function write() {
  const kind = anyOf([...Object.keys(writes), "start", "turn", "turn", "turn", "correct"]) ?? "";
  if ((await writes[kind]()).ok) done.add(kind);
}

async function restoreTheLastBackup() {
  server.child.kill();
  await once(server.child, "exit");
  dicepad("restore", `backup-${backups}`);
  server = await start();
}

for (let round = 1; round <= 60; round++) {
  if (round % 15 === 5) dicepad("backup", `backup-${++backups}`);
  if (round % 15 === 12) await restoreTheLastBackup();
  for (let count = below(8); count > 0; count--) await write();
  if (below(2)) await sync(write);
  await checkTheCopy();
}
assert.deepEqual([...done].sort(), Object.keys(writes).sort());

const { reply: large } = await send("POST", "imports", sheet(1000));
assert.equal(large.imported + large.duplicates, 1000);
assert((await sync()).length < 10);
await checkTheCopy();
await send("DELETE", `imports/${large.id}`);
await checkTheCopy();
console.log("The manual's program kept a true copy.");
process.exit();
