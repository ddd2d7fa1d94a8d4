// The page's pure state. `node --test tests/web/state.test.js` runs it, and so does test_state.py.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import test from "node:test";

import { csv, percent, times } from "../../src/fivefold/web/static/js/format.js";
import { choices, filled, hintsAt } from "../../src/fivefold/web/static/js/state/colours.js";
import * as entry from "../../src/fivefold/web/static/js/state/entry.js";
import * as games from "../../src/fivefold/web/static/js/state/game.js";
import { KINDS, gridOf } from "../../src/fivefold/web/static/js/state/kinds.js";
import { PREFIX, parse, serialise } from "../../src/fivefold/web/static/js/state/stored.js";

const { cancel, choose, entryOf, erase, openRow, paint, slotsOf, tap } = entry;
const { freshGame, newGame, rowTexts, undo } = games;
const [TODAY, TOMORROW] = ["2026-03-01", "2026-03-02"];

const enter = (game, possible = []) => entry.enter(game, possible, TODAY);
const paste = (game, text) => entry.paste(game, text, TODAY);
const reload = (game) => parse(`game.${game.id}`, serialise(game));
/** A new line is Enter. */
const keyed = (game, text, contrast) =>
  [...text].reduce((now, key) => (key === "\n" ? enter(now).game : entry.type(now, key, contrast)), game);
const play = (id, text, contrast) => keyed(freshGame(id), text, contrast);
const linked = (...patterns) => [{ places: [0, 1, 2, 3, 4], patterns: patterns.map((one) => [...one]) }];

test("colours are read rightly in any notation, or refused", () => {
  for (const colours of ["xxyxg", "__y_g", "0 0 1 0 2", ":..y.g", "BBYBG", "--+-o", "⬛️⬜🟦⬛🟧"]) {
    assert.deepEqual(rowTexts(play("wordle", `crane ${colours}\n`)), ["crane:..y.g"], colours);
  }
  for (const typed of ["crane 00q02", "crane 001", "crane 001020", "cran 00102", "cranes 00102"]) {
    const game = play("wordle", `${typed}\n\n`);
    assert.deepEqual(game.rows, [], typed);
    assert.ok(enter(game).refusal, typed);
    assert.equal(game.draft.word + game.draft.keys, typed.replace(" ", ""));
  }
});

test("a comma leaves the rest of a board grey, and a board that is left out is refused", () => {
  assert.deepEqual(rowTexts(play("dordle", "crane 0,01,\n")), ["crane:.....,.y..."]);
  assert.match(enter(play("dordle", "crane 00102")).refusal, /5 colours, for 10 tiles/);
});

test("in high contrast B is blue, and G is refused as either grey or green", () => {
  assert.deepEqual(rowTexts(play("wordle", "crane ..b.o\n", true)), ["crane:..y.g"]);
  assert.deepEqual(play("wordle", "crane ggbgo\n", true).rows, []);
});

test("words of other lengths and symbols", () => {
  assert.deepEqual(rowTexts(play("nerdle", "48-32=16 00102000\n")), ["48-32=16:..y.g..."]);
  assert.deepEqual(rowTexts(paste(freshGame("primel"), "10007 20001").game), ["10007:g...y"]);
});

test("colours typed or pasted into an open row replace its own, and a new word replaces its word", () => {
  const open = openRow(play("wordle", "crane00000\nmoist01022\n"), 0);
  assert.deepEqual(rowTexts(keyed(open, "00001\n")), ["crane:....y", "moist:.y.gg"]);
  assert.deepEqual(rowTexts(keyed(paste(open, "🟨⬛⬛⬛⬛").game, "\n")), ["crane:y....", "moist:.y.gg"]);
  assert.deepEqual(rowTexts(keyed(open, "bring 10000\n")), ["bring:y....", "moist:.y.gg"]);
  assert.deepEqual(rowTexts(paste(open, "bring 10000").game), ["bring:y....", "moist:.y.gg"]);
});

test("a half-entered row outlives an edit, an undo and a reload", () => {
  const half = tap(play("dordle", "crane00000 00011\nghost"), 1, 2);
  for (const game of [
    cancel(openRow(half, 0)),
    keyed(reload(openRow(half, 0)), "\n"),
    undo(half),
    reload(half),
    undo(choose(half, "lemon")),
  ]) {
    assert.deepEqual(entryOf(game), half.draft);
  }
});

test("rows that contradict each other can be mended one at a time", () => {
  const once = keyed(openRow(play("wordle", "crane00000\nspilt01000\nmonth02000\n"), 0), "00010\n");
  assert.deepEqual(rowTexts(keyed(openRow(once, 2), "02100\n")), ["crane:...y.", "spilt:.y...", "month:.gy.."]);
});

test("a board that was marked solved by mistake is asked for its missing colours", () => {
  const mended = keyed(openRow(play("dordle", "crane22222 00000\nmoist01022\n"), 0), "22202 00000\n");
  assert.deepEqual(games.owed(mended), [{ row: 1, board: 0 }]);
  assert.match(enter(mended).refusal, /board 1/);
  assert.deepEqual(rowTexts(keyed(mended, "00001\n")), ["crane:ggg.g,.....", "moist:....y,.y.gg"]);
});

test("Absurdle keeps the player's own colours, and leaves the rest to the host", () => {
  const game = games.withHostColours(play("absurdle", "crane00001\nmoist\n"), ["crane:.....", "moist:y...."]);
  for (const row of [0, 1]) assert.deepEqual(keyed(openRow(game, row), "\n").rows, game.rows);
  assert.deepEqual(rowTexts(game), ["crane:....y", "moist"]);
  assert.deepEqual(rowTexts(keyed(tap(openRow(game, 1), 0, 0), "\n")), ["crane:....y", "moist:g...."]);
});

test("untouched boards are asked about, and never stored as grey unasked", () => {
  const opened = play("quordle.sequence", "crane00000\nghost22222\n");
  assert.deepEqual(rowTexts(opened), ["crane:.....,?,?,?", "ghost:ggggg,?/?,?,?"]);
  assert.deepEqual(keyed(opened, "\n").rows, opened.rows);
  assert.deepEqual(rowTexts(keyed(opened, "00011 00100\n")), ["crane:.....,?,?,?", "ghost:ggggg,...yy/..y..,?,?"]);

  const asked = enter(tap(choose(freshGame("quordle"), "crane"), 0, 0));
  assert.deepEqual([asked.game.rows, asked.board], [[], 1]);
  assert.match(asked.refusal, /boards 2, 3 and 4/);
  assert.deepEqual(rowTexts(enter(asked.game).game), ["crane:y....,.....,.....,....."]);
});

test("in Sequence, a board that an earlier guess solved opens the next", () => {
  const game = play("quordle.sequence", "crane00000\nghost22222\n22222\n");
  assert.deepEqual(games.visibleBoards(game), [0, 1, 2]);
});

test("Squardle's shared square keeps its colour, and every square must have one", () => {
  const game = paint(play("squardle", "ethos gy2wwb"), 0, [7], "r1");
  assert.deepEqual(slotsOf(game)[0].given, ["g", "y2", "w", "w", "b", "g", "", "r1", "", ""]);
  assert.match(enter(game).refusal, /other 3 squares/);
  assert.deepEqual(hintsAt("geese", 1, 6).join(" "), "g y1 r1 r2 r3 o11 o12 o13 w b");
  const { rows } = play("squardle", "ethos ggggg ggggg\ndumpy wwwww wwwww\nwindy wwwww wwwww\n");
  assert.deepEqual(gridOf(rows).slots, [0, 1, 2, 1]);
});

test("settled colours are filled in, a tap offers only the possible ones, and that can be overruled", () => {
  const possible = linked("g....", "g.g.y", "g.g.g");
  const game = choose(play("wordle", "crane20000\n"), "cloth");
  const shown = (now) => filled(KINDS.wordle, slotsOf(now)[0].given, possible).map(({ mark }) => mark);
  assert.equal(shown(game).join(""), "g....");
  assert.equal(shown(tap(game, 0, 2, [possible])).join(""), "g.g.y");
  assert.equal(tap(game, 0, 0, [possible]), game);
  assert.equal(shown(tap(entry.withEntry(game, { free: true }), 0, 0, [possible]))[0], ".");
  assert.deepEqual(choices(["", "", "g", "", ""], possible, 4), ["y", "g"]);
  assert.deepEqual(rowTexts(enter(game, [linked("ggggg")]).game), ["crane:g....", "cloth:ggggg"]);
});

test("an unfinished game keeps its day, a finished one gives way, and a chosen date ends with its game", () => {
  const game = play("wordle", "crane00000\n");
  assert.equal(games.queryOf(game, TODAY).date, "today");
  assert.equal(games.queryOf(games.onDay(game, TOMORROW), TOMORROW).date, TODAY);
  const won = keyed(game, "moist22222\n");
  assert.equal(games.onDay(won, TODAY), won);
  assert.deepEqual(games.onDay(won, TOMORROW).rows, []);
  assert.deepEqual(games.onDay(undo(games.onDay(won, TOMORROW)), TOMORROW).rows, won.rows);
  assert.equal(games.queryOf(newGame({ ...game, date: "2024-01-01" }), TOMORROW).date, "today");
});

test("Undo after New game restores the answers and the row being entered", () => {
  const game = keyed({ ...freshGame("dordle"), answers: "ghost lemon" }, "crane\nmoi");
  assert.equal(newGame(game).answers, "");
  assert.deepEqual({ ...undo(newGame(game)), played: TODAY }, game);
});

test("a paste is played whole or not at all", () => {
  const game = play("wordle", "gho");
  const pasted = paste(game, "CRANE ⬛⬛⬛⬛⬛\r\n\r\nmoist:.y.gg\r\n").game;
  assert.deepEqual([rowTexts(pasted), pasted.draft.word], [["crane:.....", "moist:.y.gg"], "gho"]);
  assert.deepEqual(undo(pasted).rows, []);
  for (const text of ["crane .....\nmoist <b>", "crane\nmoist", "crane 22222\nmoist 00000"]) {
    assert.deepEqual([paste(game, text).game, Boolean(paste(game, text).refusal)], [game, true], text);
  }
});

test("everything that the first release stored opens whole", () => {
  const stored = JSON.parse(readFileSync(new URL("../formats/local-storage-v1.json", import.meta.url)));
  for (const [name, old] of Object.entries(stored)) {
    const key = name.slice(PREFIX.length);

    const now = parse(key, JSON.stringify(old));
    if (!key.startsWith("game.")) assert.deepEqual({ ...now, version: 1 }, old);
    else {
      for (const field of ["date", "model", "strategy", "mode", "answers", "hinting"])
        assert.equal(now[field], old[field]);
      assert.deepEqual([rowTexts(now), rowTexts(undo(now))], [old.rows, old.past.at(-1)]);
      assert.deepEqual(reload(now), now);
    }
  }
});

test("damaged or newer storage is refused, not half read", () => {
  for (const text of [
    "{",
    '{"version": 3}',
    '{"version": 1, "rows": [7]}',
    '{"version": 2, "rows": [{"word": "a"}]}',
  ]) {
    assert.throws(() => parse("game.wordle", text), text);
  }
});

test("no sequence of edits, undos and reloads loses or alters a row", () => {
  for (let seed = 1; seed <= 60; seed++) {
    let state = seed;
    const below = (count) => (state = (state * 48271) % 2147483647) % count;
    const id = ["wordle", "dordle", "quordle", "quordle.sequence", "absurdle", "squardle"][seed % 6];
    const word = () => ["crane", "moist", "ghost", "lemon"][below(4)];
    const colour = () => (id === "squardle" ? "gyrowb"[below(6)] : ".yg"[below(3)]);
    let [game, commits] = [freshGame(id), 0];
    const history = [];
    for (let move = 0; move < 200; move++) {
      const [before, slots] = [game, slotsOf(game)];
      const harmless = [
        () => choose(game, word()),
        () => keyed(game, word()),
        () => erase(game),
        () => cancel(game),
        () => (game.rows.length ? openRow(game, below(game.rows.length)) : game),
        () => (slots.length ? tap(game, below(slots.length), below(5)) : game),
        ...times(
          3,
          () => () => keyed(game, slots.map(({ given }) => (below(9) ? given.map(colour).join("") : "ggggg")).join("")),
        ),
      ];
      const choice = below(20);
      if (choice < 11) {
        game = harmless[below(harmless.length)]();
        assert.deepEqual(game.rows, before.rows);
        if (game.past !== before.past) history.push(game.rows);
        if (before.open >= 0 && game.open >= 0) assert.deepEqual(game.draft, before.draft);
      } else if (choice < 13) assert.deepEqual((game = reload(game)), before);
      else if (choice === 13 && history.length) assert.deepEqual((game = undo(game)).rows, history.pop());
      else if (choice === 14 && !below(3)) {
        history.push(game.rows);
        game = newGame(game);
      } else if ((game = enter(game).game).rows !== before.rows) {
        history.push(before.rows);
        commits++;
        const entered = (row, board) => slots.find((slot) => slot.row === row && slot.board === board);
        assert.equal(game.rows.length, Math.max(before.rows.length, slots[0].row + 1));
        game.rows.forEach(({ word: played, cells }, row) =>
          cells.forEach((cell, board) => {
            const slot = entered(row, board);
            if (!slot) return assert.equal(cell, before.rows[row]?.cells[board] ?? "");
            assert.equal(played, slot.word);
            if (!game.rows[row].hosted)
              assert.equal(cell.replace(",", ""), slot.given.map((mark) => mark || ".").join(""));
          }),
        );
      }
      history.splice(0, history.length - 30);
    }
    assert.ok(commits > 0, `seed ${seed}`);
  }
});

test("text stays text in a spreadsheet, and a chance is never rounded to certainty", () => {
  assert.equal(csv([["=1+1", 'a,"b', -1]]), '\'=1+1,"a,""b",-1\r\n');
  assert.deepEqual([0, 0.0004, 0.05, 0.5, 0.996, 0.9996, 1].map(percent), [
    "0%",
    "<0.1%",
    "5.0%",
    "50%",
    "99.6%",
    ">99.9%",
    "100%",
  ]);
});
