// The catalogues, held to each other and to the code that says their messages.

import assert from "node:assert/strict";
import { readdirSync, readFileSync } from "node:fs";
import { test } from "node:test";
import { day, decimal, speak, t } from "../static/js/state/words.js";

const read = (name) => readFileSync(new URL(name, import.meta.url), "utf8");
const list = (folder) => readdirSync(new URL(folder, import.meta.url), { recursive: true });

const catalogues = Object.fromEntries(
  list("../static/js/locales").map((name) => [
    name.replace(".json", ""),
    JSON.parse(read(`../static/js/locales/${name}`)),
  ]),
);
const placeholders = (pattern) => [...new Set(pattern.match(/{\w*}/g))].sort();

test("the pad and the server have the same languages", () => {
  assert.deepEqual(list("../static/js/locales").sort(), list("../../../../scoring/locale/catalogues").sort());
});

for (const [language, catalogue] of Object.entries(catalogues)) {
  test(`${language} has every message, with its placeholders and plural forms`, () => {
    assert.deepEqual(Object.keys(catalogue).sort(), Object.keys(catalogues.en).sort());
    const forms = new Intl.PluralRules(language).resolvedOptions().pluralCategories.sort();
    for (const [id, english] of Object.entries(catalogues.en)) {
      const isPlural = typeof english !== "string";
      if (isPlural) assert.deepEqual(Object.keys(catalogue[id]).sort(), forms, id);
      for (const [form, pattern] of Object.entries(isPlural ? catalogue[id] : { other: catalogue[id] })) {
        assert.ok(pattern.trim(), id);
        const count = form === "other" ? "" : "{count}"; // "One turn" needs no number
        assert.deepEqual(placeholders(pattern + count), placeholders(english.other ?? english), id);
      }
    }
  });
}

test("every message is said somewhere", () => {
  const scripts = list("../static/js").filter((name) => name.endsWith(".js"));
  const code = [...scripts.map((name) => `../static/js/${name}`), "../files.go"].map(read).join("\n");
  const isSaid = (id) => code.includes(`"${id}"`) || code.includes(`nameOf("${id.split(".")[0]}"`);
  assert.deepEqual(
    Object.keys(catalogues.en).filter((id) => !isSaid(id)),
    [],
  );
});

test("the first preferred language that has a catalogue shapes words, plurals, lists, numbers and dates", () => {
  const sample = () => [
    t("history.count_games", { count: 1 }),
    t("history.count_games", { count: 12345 }),
    t("home.continue", { names: ["Ann", "Bo", "Cy"] }),
    decimal(247.84),
    day("2026-03-02"),
  ];
  assert.equal(speak(catalogues, ["", "tlh", "de-DE", "en"]), "de");
  assert.deepEqual(sample(), ["1 Spiel", "12.345 Spiele", "Weiter mit Ann, Bo und Cy", "247,8", "02.03.2026"]);
  assert.equal(speak(catalogues, ["sv", "de-DE"]), "sv");
  assert.deepEqual(sample(), ["1 spel", "12\u00a0345 spel", "Fortsätt med Ann, Bo och Cy", "247,8", "2 mars 2026"]);
  assert.equal(speak(catalogues, ["tlh"]), "en");
  assert.equal(sample()[1], "12,345 games");
});
