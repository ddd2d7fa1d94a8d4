// A seeded random walk over Help's state functions: what is stored is what was shown, and nothing else changes.

import assert from "node:assert/strict";
import test from "node:test";

import { times } from "../../src/fivefold/web/static/js/format.js";
import * as entry from "../../src/fivefold/web/static/js/state/entry.js";
import * as games from "../../src/fivefold/web/static/js/state/game.js";
import { KINDS } from "../../src/fivefold/web/static/js/state/kinds.js";
import { parse, serialise } from "../../src/fivefold/web/static/js/state/stored.js";

const IDS = ["wordle", "dordle", "quordle", "quordle.sequence", "absurdle", "squardle"];
const WORDS = ["crane", "moist", "ghost", "lemon"];
const PATTERNS = [".....", ".g...", ".gy..", "yg..y", "ggggg"];

const keyed = (game, text) => [...text].reduce((now, key) => entry.type(now, key), game);

/** A stand-in for the engine: from one to five patterns for each slot of a new row. */
function possibleFor(game) {
  if (game.open >= 0 || KINDS[game.id].grid) return [];
  return entry.slotsOf(game).map(({ row, board }) => {
    const patterns = PATTERNS.slice((row + 2 * board + game.rows.length) % 5).map((one) => [...one]);
    return [{ places: [0, 1, 2, 3, 4], patterns }];
  });
}

const screenOf = (game) =>
  entry.shownSlots(game, possibleFor(game)).map((slot) => ({ ...slot, marks: slot.tiles.map(({ mark }) => mark) }));

/** The rows changed in exactly the tiles that were on show, and only on the player's word. */
function checkStored(before, after) {
  const screen = screenOf(before);
  assert.equal(after.rows.length, Math.max(before.rows.length, screen[0].row + 1));
  after.rows.forEach(({ word, cells, hosted }, row) =>
    cells.forEach((cell, board) => {
      const slot = screen.find((one) => one.row === row && one.board === board);
      if (!slot) return assert.equal(cell, before.rows[row]?.cells[board] ?? "");
      assert.equal(word, slot.word);
      if (hosted) return;
      assert.equal(cell.replace(",", ""), slot.marks.join(""));
      if (slot.wins || slot.unsettled) assert.ok(slot.given.join("") || entry.entryOf(before).asked);
    }),
  );
}

function walk(seed) {
  let state = seed * 7919;
  const below = (count) => (state = (state * 48271) % 2147483647) % count;
  const pick = (items) => items[below(items.length)];
  const id = IDS[seed % IDS.length];
  const colours = (given) =>
    below(9) ? given.map(() => pick(id === "squardle" ? "gyrowb" : ".yg")).join("") : "ggggg";
  const history = [];
  let [game, day, stored] = [games.freshGame(id), 1, 0];
  const today = () => `2026-03-${String(day).padStart(2, "0")}`;

  const harmless = (next) => {
    assert.deepEqual(next.rows, game.rows);
    if (game.open >= 0 && next.open >= 0) assert.deepEqual(next.draft, game.draft);
    return next;
  };
  const storing = (next) => {
    if (next.rows === game.rows) return next;
    checkStored(game, next);
    assert.equal(next.day, game.day || today());
    stored++;
    return next;
  };
  const fresh = (next) => {
    if (next !== game)
      assert.deepEqual([next.rows, next.day, next.date, next.answers, next.open], [[], "", "", "", -1]);
    return next;
  };
  const moves = [
    () => (game.open < 0 ? harmless(entry.choose(game, pick(WORDS))) : game),
    () => harmless(keyed(game, pick(WORDS))),
    () => harmless(entry.erase(game)),
    () => harmless(entry.cancel(game)),
    () => harmless(entry.withEntry(game, { free: !entry.entryOf(game).free })),
    ...times(
      3,
      () => () =>
        harmless(
          keyed(
            game,
            entry
              .slotsOf(game)
              .map(({ given }) => colours(given))
              .join(""),
          ),
        ),
    ),
    ...times(6, () => () => storing(entry.enter(game, possibleFor(game), today()).game)),
    ...times(
      3,
      () =>
        function tapAndUndo() {
          const screen = screenOf(game);
          if (!screen.length || KINDS[id].grid) return game;
          const [index, place] = [below(screen.length), below(5)];
          const next = harmless(entry.tap(game, index, place, possibleFor(game)));
          if (next === game) return game;
          assert.deepEqual(screenOf(entry.undo(next)), screen);
          const now = screenOf(next)[index].marks;
          assert.notEqual(now[place], screen[index].marks[place]);
          if (entry.entryOf(game).free) assert.deepEqual(now.with(place, ""), screen[index].marks.with(place, ""));
          return next;
        },
    ),
    function openAnother() {
      if (!game.rows.length) return game;
      const row = below(game.rows.length);
      const next = storing(entry.openRow(game, row, today()).game);
      const changed = game.open >= 0 && (game.edit.touched || game.edit.word !== game.rows[game.open].word);
      if (changed && next.rows === game.rows) assert.equal(next.open, game.open, "a change was dropped");
      return next;
    },
    function reload() {
      const next = parse(`game.${id}`, serialise(game));
      assert.deepEqual(next, game);
      return next;
    },
    function undo() {
      if (game.open >= 0 || entry.entryOf(game).before.length) return harmless(entry.undo(game));
      if (!history.length) return game;
      const next = entry.undo(game);
      assert.deepEqual(next.rows, history.pop());
      return next;
    },
    () => (below(4) ? game : fresh(games.newGame({ ...game, date: "2024-01-01" }))),
    () => (below(4) || day === 28 ? game : (day++, fresh(games.onDay(game, today())))),
  ];
  for (let turn = 0; turn < 250; turn++) {
    const move = pick(moves);
    const next = move();
    if (!["undo", "reload"].includes(move.name) && next.past !== game.past) history.push(game.rows);
    history.splice(0, history.length - 30);
    game = next;
  }
  return stored;
}

test("no sequence of taps, edits, undos, reloads and days loses or alters a row", () => {
  const stored = times(36, (seed) => walk(seed + 1));
  assert.ok(stored.reduce((sum, count) => sum + count) > 300, String(stored));
});
