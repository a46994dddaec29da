// The pad's start: its state, joined to this browser.

import catalogues from "./locales.js";
import { Pad } from "./state/pad.js";
import { Store } from "./state/storage.js";
import { setUpLanguages } from "./views/language.js";
import { redraw } from "./views/redraw.js";
import { Router } from "./views/router.js";
import { ignoreEchoes } from "./views/taps.js";
import { keepForOffline } from "./views/updates.js";

const pad = new Pad({
  origin: "",
  fetch: (...request) => fetch(...request),
  device: new Store(() => localStorage),
  tab: new Store(() => sessionStorage),
  now: () => new Date(),
  local: /^(localhost|127\.[\d.]+|\[::1])$/.test(location.hostname),
});

pad.changes.watch(redraw);
pad.setAwake(!document.hidden);
document.addEventListener("visibilitychange", () => pad.setAwake(!document.hidden));
addEventListener("online", () => pad.reconnect());
addEventListener("offline", () => pad.reconnect());
addEventListener("storage", () => pad.noticeOtherTab());

setUpLanguages(pad, catalogues);
ignoreEchoes();
keepForOffline(pad);
new Router(pad).start();
