import assert from "node:assert/strict";
import test from "node:test";

import { periodIn } from "../static/js/state/typed-date.js";

test("a typed date is read as its language writes one, and other words are no date", () => {
  for (const [locale, typed, want] of [
    ["en-US", "5/4/21", "2021-05-04 2021-05-04"],
    ["en-GB", "5/4/21", "2021-04-05 2021-04-05"],
    ["en-US", "14/5/2021", "2021-05-14 2021-05-14"],
    ["en-US", "May 14th, 2021", "2021-05-14 2021-05-14"],
    ["sv", "2021-05-04", "2021-05-04 2021-05-04"],
    ["de", "4. März 2021", "2021-03-04 2021-03-04"],
    ["de", "feb 2024", "2024-02-01 2024-02-29"],
    ["de", "14.5.98", "1998-05-14 1998-05-14"],
    ["sv", "21-05-14", "2021-05-14 2021-05-14"],
    ["en", "Jo May 2021", null],
    ["de", "12/2021", "2021-12-01 2021-12-31"],
    ...["", "May", "May 3", "2021", "Cup 2021", "31.2.2021", "0.0.2021", "1 2 3 4"].map((other) => ["en", other, null]),
  ]) {
    const period = periodIn(typed, locale);
    assert.equal(period && `${period.from} ${period.to}`, want, typed);
  }
});
