/** What the server puts before the service worker's text. */
declare const release: { version: string; files: string[] };
