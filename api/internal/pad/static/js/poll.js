// Asking again and again. Only a game has an event stream; the list of games has none.

const interval = 4000;

/**
 * Runs a check while the page is in sight, and at once when it comes back. One that fails is simply run again.
 * @param {AbortSignal} signal
 * @param {() => Promise<unknown>} check
 */
export function poll(signal, check) {
  const run = () => document.hidden || signal.aborted || check().catch(() => {});
  const timer = setInterval(run, interval);
  signal.addEventListener("abort", () => clearInterval(timer));
  document.addEventListener("visibilitychange", run, { signal });
}
