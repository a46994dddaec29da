// A day or a month, as somebody types it into a search.

/**
 * Returns the days that a text means, or null if it is no date.
 * @param {string} typed Such as 2021-05-14, 14.5.21, 14 May 2021 or May 2021.
 * @param {string} locale It says whether the day or the month comes first, and what months are called.
 */
export function periodIn(typed, locale) {
  const numbers = typed.match(/\d+/g) ?? [];
  const words = typed.toLowerCase().match(/(?:^|[^\p{L}\d])\p{L}+/gu) ?? []; // but not the end of 14th
  const named = words.length === 1 ? monthCalled(words[0].replace(/^\P{L}/u, ""), locale) : 0;
  if (words.length > 0 && !named) return null;
  const yearLeads = numbers[0]?.length === 4 || (/^\d\d-\d+-\d\d?$/.test(typed.trim()) && firstPart(locale) === "year");
  const [year, ...rest] = yearLeads ? numbers : [...numbers.slice(-1), ...numbers.slice(0, -1)];
  if (named) rest.unshift(String(named));
  else if (rest.length === 2 && !yearLeads && dayComesFirst(rest, typed, locale)) rest.reverse();
  if (!year || rest.length < 1 || rest.length > 2 || (year.length !== 4 && rest.length < 2)) return null;
  const [month, day] = rest.map(Number);
  const write = (/** @type {number} */ inMonth, /** @type {number} */ onDay) =>
    new Date(Date.UTC(fullYear(year), inMonth - 1, onDay)).toISOString().slice(0, 10);
  if (year.length > 4 || month > 12 || day > 31 || Number(write(month, day ?? 1).slice(5, 7)) !== month) return null;
  return day ? { from: write(month, day), to: write(month, day) } : { from: write(month, 1), to: write(month + 1, 0) };
}

/**
 * @param {string[]} numbers
 * @param {string} typed
 * @param {string} locale
 */
function dayComesFirst([first, second], typed, locale) {
  const monthLeads = firstPart(locale) === "month" && !typed.includes(".");
  return Number(first) > 12 || (Number(second) <= 12 && !monthLeads);
}

/**
 * Returns 0 for a word that begins no month's name.
 * @param {string} word
 * @param {string} locale
 */
function monthCalled(word, locale) {
  const names = Array.from({ length: 12 }, (_, month) =>
    new Date(2000, month).toLocaleString(locale, { month: "long" }),
  );
  return 1 + names.findIndex((name) => word.length > 2 && name.toLowerCase().startsWith(word));
}

/** @param {string} locale */
function firstPart(locale) {
  return new Intl.DateTimeFormat(locale).formatToParts()[0].type;
}

/**
 * No game is played in a year that is still to come.
 * @param {string} digits
 */
function fullYear(digits) {
  const year = Number(digits.padStart(4, "2000"));
  return digits.length < 4 && year > new Date().getFullYear() + 1 ? year - 100 : year;
}
