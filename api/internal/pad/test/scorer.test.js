// Holds the pad's scorer to the server's.

import assert from "node:assert/strict";
import test from "node:test";

import { faces } from "../static/js/state/boxes.js";
import { gameFrom, project } from "../static/js/state/projection.js";
import { blankCard, bonusOutlook, cardOf, play, replay } from "../static/js/state/scorer.js";
import { roundOf } from "../static/js/state/seats.js";
import { text } from "../static/js/state/words.js";
import { Household } from "./phone.js";

/** Draws from a seed, with the minimal standard generator. */
function randomFrom(seed) {
  const next = () => (seed = (seed * 48271) % 2147483647);
  next();
  const between = (least, most) => least + (next() % (most - least + 1));
  return {
    between,
    oneOf: (choices) => choices[between(0, choices.length - 1)],
    chance: (odds) => between(1, odds) === 1,
  };
}

function drawRules({ between, oneOf, chance }, name) {
  const dice = oneOf([5, 5, 6]);
  const pays = () =>
    oneOf([{ pays: "fixed", points: between(1, 60) }, { pays: "all_dice" }, { pays: "matching_dice" }]);
  function needs() {
    const run = between(1, dice);
    const groups = oneOf([[1], [2], [3], [4], [2, 2], [3, 2], [2, 3], [1, 4], [2, 2, 1], [dice - 3, 3], [1, 1, 1]]);
    return oneOf([{}, { run }, { run, run_from: between(1, 7 - run) }, { groups }, { groups, same_face: true }]);
  }
  const box = (id, wanted) => ({
    id,
    label: id,
    needs: wanted,
    ...pays(),
    joker_points: chance(2) ? between(0, 50) : null,
  });
  const lower = ["constructor", "b", "c", "d"].slice(0, between(0, 4)).map((id) => box(id, needs()));
  const hasYahtzeeBox = !chance(6);
  if (hasYahtzeeBox) lower.splice(between(0, lower.length), 0, box("all", { groups: [dice] }));
  const order = chance(6) ? "top_down" : "any";
  const hasJokers = hasYahtzeeBox && dice === 5 && order === "any";
  return {
    name,
    dice,
    order,
    lower,
    columns: Array.from({ length: oneOf([1, 1, 2, 3]) }, () => between(1, 10)),
    upper_threshold: oneOf([0, between(1, 63)]),
    upper_bonus: between(0, 50),
    jokers: [hasJokers ? oneOf(["forced", "forced", "free", "best_value", "bonus_only"]) : "none"],
    yahtzee_bonus: hasJokers ? between(0, 100) : 0,
  };
}

function drawDice({ oneOf, chance }, rules) {
  const favourites = chance(2) ? [oneOf(faces)] : chance(2) ? [oneOf(faces), oneOf(faces)] : faces;
  return Array.from({ length: rules.dice }, () => oneOf(favourites));
}

/** Draws any move, legal or not. Yahtzee boxes are filled early, so that Jokers follow. */
function drawMove(random, rules, seat) {
  const { oneOf, chance } = random;
  const open = rules.boxes.filter(({ id }) => seat.open_boxes.includes(id));
  const yahtzeeID = rules.lower.find(({ needs }) => needs.groups[0] === rules.dice)?.id;
  const yahtzeeBox = open.find(({ id }) => id.replace(/_\d$/, "") === yahtzeeID);
  if (yahtzeeBox && chance(2))
    return { box: yahtzeeBox.id, dice: Array(rules.dice).fill(oneOf(faces)), scratch: chance(5) };
  const { id: box, values } = chance(10) ? oneOf(rules.boxes) : chance(4) ? open[0] : oneOf(open);
  if (chance(3)) return { box, points: oneOf([oneOf(values), values.at(-1), values[1], oneOf(values) + 1]) };
  return chance(12) ? { box, scratch: true } : { box, dice: drawDice(random, rules), scratch: chance(10) };
}

function comparable({ status, round, next_player, winners, players, last_turn }) {
  return { status, round, next_player, winners, players, last_turn: last_turn && { ...last_turn, id: 0, at: "" } };
}

async function compareOptions(home, game, card, dice) {
  const { options } = await home.call("GET", `games/${game.id}/options?dice=${dice.join("")}`);
  const ours = card.rules.boxes.flatMap(({ id: box }) => {
    const { earned } = play(card, { box, dice });
    return earned ? { box, ...earned, expected_total: null, best: null } : [];
  });
  assert.deepEqual(ours, options, `${card.rules.name}, ${card.joker}: ${dice} on ${JSON.stringify(card.boxes)}`);
}

/** Plays a game at the server and on the pad alone, and counts what came up. */
async function playOnBoth(home, random, rules, joker, seen) {
  let theirs = await home.start(["Ann", "Bo"], { rules: rules.id, joker });
  const players = theirs.players.map(({ id, name }) => ({ id, name }));
  let ours = gameFrom({ id: theirs.id, players, joker, turn_order: "seats", at: "", day: "" }, rules, []);
  assert.deepEqual(comparable(ours), comparable(theirs));
  while (ours.next_player) {
    const seat = ours.players.find(({ id }) => id === ours.next_player);
    const card = cardOf(rules, joker, seat);
    const turn = { player: seat.id, round: roundOf(seat), ...drawMove(random, rules, seat) };
    if (random.chance(4)) await compareOptions(home, theirs, card, drawDice(random, rules));
    const [verdict, reply] = [play(card, turn), await home.try("POST", `games/${theirs.id}/turns`, turn)];
    const context = `${JSON.stringify([turn, joker, seat.boxes, rules.lower])}: ${reply.detail}`;
    assert.equal(verdict.code, reply.code, context);
    seen.add(verdict.code ?? `${verdict.earned.joker ? joker : "ordinary"} ${turn.dice ? "dice" : "points"}`);
    if (reply.code) continue;
    const before = theirs;
    [ours, theirs] = [project(ours, rules, [{ turn }]).game, reply];
    assert.deepEqual(comparable(ours), comparable(theirs), context);
    const undone = project(theirs, rules, [{ turn, withdrawn: true, undo: theirs.last_turn }]).game;
    assert.deepEqual(comparable(undone), { ...comparable(before), last_turn: null }, context);
  }
}

test("the pad scores as the server does", async (t) => {
  const [home, seen] = [await Household.signUp(t), new Set()];
  const seed = Number(process.env.DICEPAD_SEED ?? 1);
  const { items: builtIn } = await home.call("GET", "rules");
  const games = builtIn.flatMap((rules) =>
    rules.jokers.map((joker) => async (random) => playOnBoth(home, random, rules, joker, seen)),
  );
  for (let house = 1; house <= 24; house++) {
    games.push(async (random) => {
      const rules = await home.call("POST", "rules", drawRules(random, `House ${house}`));
      await playOnBoth(home, random, rules, rules.jokers[0], seen);
    });
  }
  await Promise.all(games.map((game, place) => game(randomFrom(1000 * seed + place))));

  const jokers = ["ordinary", "forced", "free", "best_value", "bonus_only"].flatMap((joker) => [
    `${joker} dice`,
    `${joker} points`,
  ]);
  const kinds = [...jokers, "box_filled", "box_out_of_order", "joker_box_required", "invalid_points"];
  assert.deepEqual(
    kinds.filter((kind) => !seen.has(kind)),
    [],
    "the games never came to these",
  );
});

test("a bonus is offered only while it can be had", async (t) => {
  const home = await Household.signUp(t);
  const outlook = async (id, boxes) => {
    const card = blankCard(await home.call("GET", `rules/${id}`), "none");
    return text(
      bonusOutlook(
        replay(
          card,
          Object.entries(boxes).map(([box, points]) => ({ box, points })),
        ).at(-1).card,
      ),
    );
  };
  assert.equal(await outlook("yahtzee", { fours: 8, fives: 5, sixes: 24, threes: 12 }), "14 to bonus");
  assert.equal(await outlook("yahtzee", { fours: 8, fives: 5, sixes: 24, threes: 9 }), "bonus out of reach");
  assert.equal(await outlook("yahtzee", { fours: 16, fives: 25, sixes: 24 }), "bonus won");
  // The first column needs less, but cannot get it.
  assert.equal(await outlook("triple_yahtzee", { fours_1: 8, fives_1: 0, sixes_1: 12, ones_2: 3 }), "60 to bonus");
});
