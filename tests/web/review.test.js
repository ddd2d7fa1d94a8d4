// The state of the game under review, and what the browser keeps of earlier releases.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import test from "node:test";

import * as reviews from "../../src/fivefold/web/static/js/state/review.js";
import { PREFIX, parse, serialise } from "../../src/fivefold/web/static/js/state/stored.js";

const { NO_REVIEW, amend, ask, begin, inForce, isSameGame, retype } = reviews;
const SHARE = "Wordle 1,234 3/6\n\n⬛⬛⬛⬛⬛\n⬛🟨⬛🟩🟩\n🟩🟩🟩🟩🟩";
const LOSS = "light might night right sight tihgt";

const reload = (review) => parse("review", serialise(review, "review"));
const sample = (version) =>
  JSON.parse(readFileSync(new URL(`../formats/local-storage-v${version}.json`, import.meta.url)));

test("a mended game is the same game, and another is not, however alike", () => {
  for (const [before, after] of [
    [LOSS, LOSS.replace("tihgt", "tight")],
    [LOSS, LOSS.replace("tihgt", "wight")],
    [LOSS, LOSS.replace("might", "moght").replace("night", "eight").toUpperCase()],
    ["crane lemon ghost", "crane moist ghost"],
    ["crane ghost", "crane moist ghost"],
    ["crane ghos", "crane ghost"],
    ["crane:.....\nmoist:.y.gg", "crane:....y\nmoist:.y.gg"],
    [`${SHARE}\ncrane moits ghost`, `${SHARE}\ncrane moist ghost`],
  ])
    assert.ok(isSameGame(before, after), after);
  for (const [before, after] of [
    [SHARE, SHARE.replace("234", "235")],
    [SHARE, "crane moist ghost"],
    ["crane moist ghost", SHARE],
    ["crane moist ghost", `crane moist ghost\n${SHARE}`],
    ["crane moist ghost", ""],
    ["crane ghost", "crane light"],
    ["crane moist pudgy whelk", "crane moist pudgy blimp"],
    ["crane 00000 moist 22222", "crane 00000 lemon 22222"],
    ["⬛⬛⬛⬛⬛\n🟩🟩🟩🟩🟩", "⬛🟨⬛⬛⬛\n🟩🟩🟩🟩🟩"],
    ['{"game":{"id":1}}', '{"game":{"id":2}}'],
  ])
    assert.ok(!isSameGame(before, after), after);
});

test("a loss keeps its answer while a guess is rubbed out and typed again", () => {
  let review = ask(amend(retype(NO_REVIEW, LOSS), { answers: "fight" }), "2026-03-01", "normal");
  for (const text of ["light might", "light might night right sight tight"]) review = reload(retype(review, text));
  assert.equal(inForce(review).answers, "fight");
});

/** A stand-in for the engine: the game that a request describes. */
function reviewed(query, saved, today) {
  const { text, answers, mode, date, game } = { ...(query.text ? {} : saved.get(query.id)), ...query };
  const guesses = text.replace(/:\S*/g, "").split(/\s+/);
  return {
    text: guesses.join(" "),
    answers: answers ?? null,
    game,
    mode: mode ?? query.usual_mode,
    date: date ?? today,
  };
}

test("over weeks of pasting, typing, mending, reopening and reloading, what is saved is what was shown", () => {
  const OPENERS = ["crane moist", "salet", "crane moist pudgy"];
  const ENDS = "ghost lemon whelk blimp jazzy vivid quark fjord nymph toxic abbey gruff sushi kebab".split(" ");
  const share = { words: ["typed"], day: null };
  for (let seed = 1; seed <= 80; seed++) {
    let state = seed * 7919;
    const below = (count) => (state = (state * 48271) % 2147483647) % count;
    const dayOf = (number) => new Date(Date.UTC(2026, 2, number)).toISOString().slice(0, 10);
    const [saved, meantSaved] = [new Map(), new Map()];
    // `meant` is the game that the player has in mind.
    let [review, meant, day, usual, saves] = [NO_REVIEW, null, 1, "normal", 0];
    const another = () => {
      const end = ENDS.filter((word) => !review.anchor.includes(word))[below(ENDS.length - 1)];
      return { text: `${OPENERS[below(3)]} ${end}`, answers: null, game: "wordle" };
    };
    const keyIn = (text) => {
      for (let length = 0; length <= text.length; length++) review = retype(review, text.slice(0, length));
    };
    const choose = (changes, fields = changes) => {
      review = amend(review, fields);
      meant = { ...meant, ...changes };
    };
    function shown() {
      const today = dayOf(day);
      let query = reviews.queryOf(review, share, "");
      const date = reviews.earlierDay(review, share, reviewed(query, saved, today).date, today);
      if (date) query = { ...query, date };
      return { query, game: reviewed(query, saved, today) };
    }
    const starts = [
      () => (review = begin(review, { text: (meant = another()).text })),
      () => keyIn((meant = another()).text),
      () => {
        if (!saved.size) return;
        const id = [...saved.keys()][below(saved.size)];
        const { text, answers, ...rest } = saved.get(id);
        const game = { ...rest, id, guesses: text.split(" "), feedback: [], answers: answers ?? [], model: "" };
        review = begin(review, reviews.reopened({ ...game, sequence: false }));
        meant = { ...meantSaved.get(id), id };
      },
    ];
    const moves = [
      () => choose({ date: dayOf(-below(300)) }),
      () => choose({ mode: ["normal", "hard"][below(2)] }),
      () => choose({ answers: ["fight"] }, { answers: "fight", reopened: false }),
      () => choose({ game: "dordle" }, { game: "dordle", reopened: false }),
      () => keyIn((meant.text = meant.text.replace(/^(.)(.)/, "$2$1"))),
      () => assert.deepEqual(reload(review), review),
      () => (usual = ["normal", "hard"][below(2)]),
    ];
    for (let step = 0; step < 60; step++) {
      if (!meant || !below(3)) starts[below(meant ? 3 : 2)]();
      for (let count = below(3); count; count--) moves[below(moves.length)]();
      review = ask(review, dayOf(day), usual);
      meant.date ??= dayOf(day);
      const { id: own, ...expected } = { mode: usual, ...meant };
      const { query, game } = shown();
      assert.deepEqual(game, expected, `seed ${seed}, step ${step}`);

      // Midnight may pass between the review and its saving.
      day += Number(!below(4));
      if (below(2)) {
        const request = reviews.savingOf(review, query, game.date, dayOf(day));
        const id = request.id ?? `game ${++saves}`;
        assert.equal(request.id, own);
        saved.set(id, reviewed(request, saved, dayOf(day)));
        meantSaved.set(id, expected);
        [review, meant.id] = [{ ...review, saved: id }, id];
      }
      assert.deepEqual(saved, meantSaved, `seed ${seed}, step ${step}`);
      review = reviews.onDay(reload(review), dayOf(day));
      if (review.text) assert.deepEqual(shown().game, expected);
      else meant = null;
    }
    assert.ok(saves > 3, `seed ${seed}`);
  }
});

for (const version of [1, 2]) {
  test(`a review that version ${version} stored opens whole, and its options end with its game`, () => {
    const old = sample(version)[`${PREFIX}review`];
    const now = parse("review", JSON.stringify(old));
    assert.deepEqual({ ...inForce(now), ...old }, { ...inForce(now), version });
    assert.deepEqual(reload(now), now);
    const { mode, model, date, words } = inForce(retype(now, "salet crony"));
    assert.deepEqual([mode, model, date, words], ["", "", "", []]);
  });
}

test("everything else that version 2 stored opens whole", () => {
  for (const [name, { version, ...old }] of Object.entries(sample(2))) {
    const key = name.slice(PREFIX.length);
    const now = parse(key, JSON.stringify({ ...old, version }));
    assert.deepEqual(parse(key, serialise(now, key)), now, key);
    if (!key.startsWith("game.")) assert.deepEqual({ ...now, ...old }, now, key);
    else {
      for (const field of ["rows", "day", "date", "model", "strategy", "mode", "answers", "hinting", "open"])
        assert.deepEqual(now[field], old[field], `${key} ${field}`);
      assert.equal(now.draft.word, old.draft.word);
      assert.deepEqual(now.past.at(-1).rows, old.past.at(-1).rows);
      if (old.open >= 0) assert.equal(now.edit.word, old.edits[old.open].word);
    }
  }
});

test("a review from a newer release is refused, not half read", () => {
  assert.throws(() => parse("review", '{"version": 4, "text": "crane"}'));
});
