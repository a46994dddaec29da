// Saying things in the user's language.

export let locale = "en";
/** @type {Catalogue} */
let catalogue = {};
let numbers = new Intl.NumberFormat(locale);

/**
 * Takes up the first of the preferred languages that has a catalogue, or else English.
 * @param {Record<string, Catalogue>} catalogues
 * @param {readonly string[]} preferred Tags such as de-AT, whose region still shapes dates and numbers.
 * @returns {string} the language
 */
export function speak(catalogues, preferred) {
  const catalogueFor = (/** @type {string} */ tag) =>
    [tag, tag.split("-")[0]].find((language) => Object.hasOwn(catalogues, language));
  const language = preferred.map(catalogueFor).find(Boolean) ?? "en";
  locale = preferred.find((tag) => tag !== language && catalogueFor(tag) === language) ?? language;
  catalogue = catalogues[language];
  numbers = new Intl.NumberFormat(locale);
  return language;
}

/**
 * @param {MessageID} id
 * @param {Values} values
 * @returns {Message}
 */
export function say(id, values = {}) {
  return { id, values };
}

/**
 * Words a message.
 * @param {MessageID} id
 * @param {Values} values
 * @returns {string}
 */
export function t(id, values = {}) {
  const entry = catalogue[id];
  const form = () => new Intl.PluralRules(locale).select(Number(values.count));
  const pattern = typeof entry === "string" ? entry : (entry[form()] ?? entry.other ?? "");
  return pattern.replace(/{(\w+)}/g, (_, name) => text(values[name]));
}

/**
 * @param {Values[string]} value
 * @returns {string}
 */
export function text(value) {
  if (typeof value === "string") return value;
  if (typeof value === "number") return numbers.format(value);
  return Array.isArray(value) ? new Intl.ListFormat(locale).format(value) : t(value.id, value.values);
}

/**
 * Names one of the API's values. A later server may have more of them, which then stand as they are.
 * @param {string} kind
 * @param {string} value
 */
export function nameOf(kind, value) {
  const id = /** @type {MessageID} */ (`${kind}.${value}`);
  return Object.hasOwn(catalogue, id) ? t(id) : value;
}

/** @param {string | null} playedOn */
export function day(playedOn) {
  // With a time and no zone, a date is local, and so stays on its day.
  return playedOn ? new Date(`${playedOn}T12:00`).toLocaleDateString(locale, { dateStyle: "medium" }) : t("day.none");
}

/** @param {string | null} playedOn */
export function month(playedOn) {
  const format = /** @type {const} */ ({ month: "long", year: "numeric" });
  return playedOn ? new Date(`${playedOn}T12:00`).toLocaleDateString(locale, format) : t("day.none");
}

/** @param {string} time */
export function moment(time) {
  return new Date(time).toLocaleString(locale, { dateStyle: "medium", timeStyle: "short" });
}

/** @param {number | null} value */
export function decimal(value) {
  return value?.toLocaleString(locale, { minimumFractionDigits: 1, maximumFractionDigits: 1 }) ?? "–";
}

/** @param {number | null} rate */
export function percent(rate) {
  return rate?.toLocaleString(locale, { style: "percent" }) ?? "–";
}
