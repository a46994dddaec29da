// Calling dicepad.

import { Refused, Unanswered } from "./errors.js";

/**
 * @typedef {object} Options
 * @property {object} [body]
 * @property {Query} [query] An empty value is left out.
 * @property {Record<string, string>} [headers]
 * @property {string | null} [key] In place of the one in use. Null is for a route that needs none.
 * @property {boolean} [slow] It may take minutes.
 */

const patience = { brief: 1000, usual: 10_000, slow: 600_000 };

/** A page on a plain-HTTP address has no crypto.randomUUID. */
export function randomID() {
  return crypto.getRandomValues(new Uint32Array(4)).join("-");
}

/** @param {Query} query */
export function searchOf(query) {
  const pairs = Object.entries(query).flatMap(([name, values]) => [values].flat().map((value) => [name, value]));
  return new URLSearchParams(pairs.filter(([, value]) => value)).toString();
}

export class Api {
  key = "";
  language = "en";
  /** @type {(key: string) => void} Called when the server turns a key down. */
  onShutOut = () => {};
  #base;
  #fetch;

  /**
   * @param {string} origin
   * @param {typeof fetch} send
   */
  constructor(origin, send) {
    this.#base = `${origin}/api/v1/`;
    this.#fetch = send;
  }

  /**
   * Returns a successful response with its body unread.
   * @param {string} method
   * @param {string} path
   * @param {Options} options
   * @param {AbortSignal} [signal]
   */
  async open(method, path, { body, query = {}, headers, key = this.key }, signal) {
    const search = searchOf(query);
    const response = await this.#fetch(this.#base + path + (search && `?${search}`), {
      method,
      headers: { ...this.#headers(key), ...(body && { "Content-Type": "application/json" }), ...headers },
      body: JSON.stringify(body),
      cache: "no-store", // after a restore, a cached reply's ETag may stand for another state
      signal,
    }).catch(noAnswer);
    if (response.ok) return response;
    throw this.#failure(await response.json().catch(() => null), key, response.headers.get("Retry-After"));
  }

  /**
   * @template Reply
   * @param {string} method
   * @param {string} path
   * @param {Options} options
   * @returns {Promise<{reply: Reply, headers: Headers}>}
   */
  async exchange(method, path, options = {}) {
    const timeout = new AbortController(); // AbortSignal.timeout would need iOS 16
    const timer = setTimeout(() => timeout.abort(), options.slow ? patience.slow : patience.usual);
    try {
      const response = await this.open(method, path, options, timeout.signal);
      const reply = response.status === 204 ? undefined : await response.json().catch(noAnswer);
      return { reply, headers: response.headers };
    } finally {
      clearTimeout(timer);
    }
  }

  /**
   * @template Reply
   * @param {string} method
   * @param {string} path
   * @param {Options} [options]
   * @returns {Promise<Reply>}
   */
  async call(method, path, options) {
    return /** @type {Reply} */ ((await this.exchange(method, path, options)).reply);
  }

  /**
   * Reads every page of a list.
   * @template Item
   * @param {string} path
   * @param {Options} options
   * @returns {Promise<Item[]>}
   */
  async all(path, options = {}, cursor = "") {
    /** @type {{items: Item[], next_cursor: string | null}} */
    const page = await this.call("GET", path, { ...options, query: { ...options.query, limit: "200", cursor } });
    return page.next_cursor ? page.items.concat(await this.all(path, options, page.next_cursor)) : page.items;
  }

  /**
   * Sends a file to be imported. Unlike fetch, XMLHttpRequest says how much of it has gone.
   * @param {Blob} file
   * @param {URLSearchParams} query
   * @param {(fraction: number) => void} progress
   * @returns {Promise<Schemas["Import"]>}
   */
  upload(file, query, progress) {
    return new Promise((resolve, reject) => {
      const { key } = this;
      const request = new XMLHttpRequest();
      request.open("POST", `${this.#base}imports?${query}`);
      for (const [name, value] of Object.entries(this.#headers(key))) request.setRequestHeader(name, value);
      request.responseType = "json";
      request.upload.onprogress = (event) => progress(event.loaded / event.total);
      request.onloadend = () => {
        if (request.status === 200 && request.response) resolve(request.response);
        else reject(this.#failure(request.response, key, null));
      };
      request.send(file);
    });
  }

  /** @param {string | null} key */
  #headers(key) {
    return { "Accept-Language": this.language, ...(key && { Authorization: `Bearer ${key}` }) };
  }

  /**
   * Only dicepad's own problem is a refusal. Anything else may come from a proxy or a Wi-Fi login page.
   * @param {Problem | null} problem
   * @param {string | null} key
   * @param {string | null} retryAfter
   */
  #failure(problem, key, retryAfter) {
    if (!problem?.code) return new Unanswered();
    if (problem.status >= 500 || problem.status === 429)
      return new Unanswered(problem.detail, 1000 * Number(retryAfter));
    if (problem.status === 401 && key !== null) this.onShutOut(key);
    return new Refused(problem);
  }
}

/** @returns {never} */
export function noAnswer() {
  throw new Unanswered();
}

/**
 * Waits only a moment for something that the pad can do without. It is undefined if that fails, or is late.
 * @template T
 * @param {Promise<T>} work
 * @returns {Promise<T | undefined>}
 */
export function briefly(work) {
  return Promise.race([work.catch(() => undefined), new Promise((done) => setTimeout(done, patience.brief))]);
}
