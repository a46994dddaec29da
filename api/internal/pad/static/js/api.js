// Calling dicepad.

/** The server said no. Sending the same again will not help. */
export class Refused extends Error {
  /** @param {Problem} problem */
  constructor(problem) {
    super(problem.detail);
    this.problem = problem;
  }
}

/** No answer came, or one that asks for patience. A write may or may not have taken effect. */
export class Unanswered extends Error {
  constructor(message = "The server cannot be reached. Check the Wi-Fi and try again.") {
    super(message);
  }
}

const base = "/api/v1/";
export const patience = 10_000;

let currentKey = "";

/** @param {string} key */
export function useKey(key) {
  currentKey = key;
}

export function keyInUse() {
  return currentKey;
}

/** A page on a plain-HTTP address has no crypto.randomUUID. */
export function newIdempotencyKey() {
  return crypto.getRandomValues(new Uint32Array(4)).join("-");
}

/**
 * Only dicepad's own problem is a refusal. Anything else may come from a proxy or a Wi-Fi login page.
 * @param {number} status
 * @param {string} body
 */
function failure(status, body) {
  try {
    const problem = /** @type {Problem} */ (JSON.parse(body));
    if (problem.code) return status < 500 && status !== 429 ? new Refused(problem) : new Unanswered(problem.detail);
  } catch {
    // It is not JSON.
  }
  return new Unanswered();
}

/** @typedef {{body?: object, key?: string, idempotencyKey?: string, signal?: AbortSignal}} Options */

/**
 * Returns a successful response with its body unread.
 * @param {string} method
 * @param {string} path
 * @param {Options} options
 */
export async function open(method, path, { body, key = currentKey, idempotencyKey, signal } = {}) {
  const headers = new Headers();
  if (key) headers.set("Authorization", `Bearer ${key}`);
  if (idempotencyKey) headers.set("Idempotency-Key", idempotencyKey);
  if (body) headers.set("Content-Type", "application/json");
  const response = await fetch(base + path, { method, headers, body: JSON.stringify(body), signal }).catch(() => null);
  if (!response) throw new Unanswered();
  if (!response.ok) throw failure(response.status, await response.text().catch(() => ""));
  return response;
}

/**
 * @template Reply
 * @param {string} method
 * @param {string} path
 * @param {Options} options
 * @returns {Promise<Reply>}
 */
export async function call(method, path, options = {}) {
  return /** @type {Reply} */ (await read(await open(method, path, { signal: AbortSignal.timeout(patience), ...options })));
}

/**
 * @param {Response} response
 * @returns {Promise<unknown>}
 */
export async function read(response) {
  return response.status === 204 ? undefined : response.json().catch(() => Promise.reject(new Unanswered()));
}

/** @type {{request: string, idempotencyKey: string} | null} */
let unanswered = null;

/**
 * Writes to a game. If the last write got no answer and this is the same again, it goes under the same key.
 * @param {string} method
 * @param {string} path
 * @param {object} [body]
 * @returns {Promise<Game>}
 */
export async function write(method, path, body) {
  const request = JSON.stringify([method, path, body]);
  const idempotencyKey = unanswered?.request === request ? unanswered.idempotencyKey : newIdempotencyKey();
  unanswered = null;
  try {
    return await call(method, path, { body, idempotencyKey });
  } catch (error) {
    if (error instanceof Unanswered) unanswered = { request, idempotencyKey };
    throw error;
  }
}

/**
 * @template Item
 * @param {string} path
 * @param {Record<string, string>} query
 * @returns {Promise<{items: Item[], next_cursor: string | null}>}
 */
export function page(path, query = {}) {
  return call("GET", `${path}?${new URLSearchParams(query)}`);
}

/**
 * Reads every page of a list.
 * @template Item
 * @param {string} path
 * @param {Record<string, string>} query
 * @returns {Promise<Item[]>}
 */
export async function all(path, query = {}) {
  /** @type {{items: Item[], next_cursor: string | null}} */
  const { items, next_cursor: cursor } = await page(path, { ...query, limit: "200" });
  return cursor ? items.concat(await all(path, { ...query, cursor })) : items;
}

/**
 * Sends a file. Unlike fetch, XMLHttpRequest says how much of it has gone.
 * @param {File} file
 * @param {Record<string, string>} query
 * @param {(fraction: number) => void} progress
 * @returns {Promise<Schemas["Import"]>}
 */
export function upload(file, query, progress) {
  return new Promise((resolve, reject) => {
    const request = new XMLHttpRequest();
    request.open("POST", `${base}imports?${new URLSearchParams(query)}`);
    if (currentKey) request.setRequestHeader("Authorization", `Bearer ${currentKey}`);
    request.responseType = "json";
    request.upload.onprogress = (event) => progress(event.loaded / event.total);
    request.onloadend = () => {
      if (request.status === 200 && request.response) resolve(request.response);
      else reject(failure(request.status, JSON.stringify(request.response)));
    };
    request.send(file);
  });
}
