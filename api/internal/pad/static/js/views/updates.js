// Keeping the pad on the device, and taking up a new release. Both need a secure context.

const workerAddress = "/pad/worker.js";

/**
 * Where Trusted Types are enforced, no plain text may name a script.
 * @typedef {{createScriptURL(text: string): string}} Policy
 * @typedef {{createPolicy(name: string, rules: Policy): Policy}} TrustedTypes
 */

/** @param {Pad} pad */
export async function keepForOffline(pad) {
  if (!("serviceWorker" in navigator)) return;
  reloadOnNewRelease();
  /** @type {TrustedTypes | undefined} */
  const trustedTypes = Reflect.get(window, "trustedTypes");
  const address = trustedTypes?.createPolicy("worker", { createScriptURL: () => workerAddress }).createScriptURL("");
  // If it fails, the pad still works while it is open.
  const registration = await navigator.serviceWorker
    .register(address ?? workerAddress, { scope: "/" })
    .catch(() => null);
  // A new release ends every stream, so even a television that is never reloaded hears of it.
  pad.rereads.watch(() => void registration?.update().catch(() => {}));
}

/** Nobody is interrupted: a screen that was touched is reloaded only when it is left. */
function reloadOnNewRelease() {
  let [isKept, isTouched, isOutdated] = [navigator.serviceWorker.controller !== null, false, false];
  for (const type of ["pointerdown", "keydown"]) addEventListener(type, () => (isTouched = true));
  addEventListener("hashchange", () => (isOutdated ? location.reload() : (isTouched = false)));
  navigator.serviceWorker.addEventListener("controllerchange", () => {
    [isOutdated, isKept] = [isKept, true];
    if (isOutdated && !isTouched) location.reload();
  });
}
