// The catalogues, by their languages' tags.

import de from "./locales/de.json";
import en from "./locales/en.json";
import sv from "./locales/sv.json";

/** @type {Record<string, Catalogue>} */
export default { de, en, sv };
