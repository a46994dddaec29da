// The ways in which something does not get done.

import { say } from "./words.js";

/** The server said no. Sending the same again will not help. */
export class Refused extends Error {
  /** @param {Problem} problem */
  constructor(problem) {
    super(problem.detail);
    this.problem = problem;
  }
}

/** The pad itself has a reason. */
export class Trouble extends Error {
  /** @param {Message} why */
  constructor(why) {
    super(why.id);
    this.why = why;
  }
}

/** No answer came, or one that asks for patience. A write may or may not have taken effect. */
export class Unanswered extends Trouble {
  /**
   * @param {string} [detail] The server's words, if it had any.
   * @param {number} retryAfter In milliseconds.
   */
  constructor(detail, retryAfter = 0) {
    super(detail ? say("verbatim", { text: detail }) : say("network.unreachable"));
    this.retryAfter = retryAfter;
  }
}

/**
 * @param {unknown} error
 * @returns {Message}
 */
export function reasonFor(error) {
  if (error instanceof Trouble) return error.why;
  return say("verbatim", { text: error instanceof Error ? error.message : String(error) });
}

/**
 * A catch handler for a read that may find nothing, or nothing within the key's reach.
 * @param {unknown} error
 */
export function nullIfRefused(error) {
  if (error instanceof Refused) return null;
  throw error;
}
