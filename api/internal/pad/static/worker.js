// The service worker, which loads the pad with no network. The server puts `release` before this text,
// so a new release changes the worker, and the browser then installs all its files together.

const worker = /** @type {ServiceWorkerGlobalScope} */ (/** @type {unknown} */ (self));

async function install() {
  const cache = await caches.open(release.version);
  await cache.addAll(release.files.map((file) => new Request(file, { cache: "no-cache" })));
  await worker.skipWaiting();
}

async function takeOver() {
  const older = (await caches.keys()).filter((version) => version !== release.version);
  await Promise.all(older.map((version) => caches.delete(version)));
  await worker.clients.claim();
}

/** @param {Request} request */
async function fromCache(request) {
  return (
    (await caches.match(request, { cacheName: release.version, ignoreSearch: true, ignoreVary: true })) ??
    fetch(request)
  );
}

/**
 * On the user's own computer, another program may have the port by now.
 * @param {Request} request
 */
function fromNetworkFirst(request) {
  return fetch(request).catch(() => fromCache(request));
}

worker.addEventListener("install", (event) => event.waitUntil(install()));
worker.addEventListener("activate", (event) => event.waitUntil(takeOver()));
worker.addEventListener("fetch", (event) => {
  const isOfThePad = event.request.method === "GET" && release.files.includes(new URL(event.request.url).pathname);
  const isLoopback = /^(localhost|127\.[\d.]+|\[::1])$/.test(worker.location.hostname);
  if (isOfThePad) event.respondWith((isLoopback ? fromNetworkFirst : fromCache)(event.request));
});
