// The page's pure state. `node --test tests/web/state.test.js` runs it, and so does test_state.py.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import test from "node:test";

import { csv, percent } from "../../src/fivefold/web/static/js/format.js";
import { choices, filled, hintsAt } from "../../src/fivefold/web/static/js/state/colours.js";
import * as entry from "../../src/fivefold/web/static/js/state/entry.js";
import * as games from "../../src/fivefold/web/static/js/state/game.js";
import { KINDS, gridOf, inTermsOf, kindOf, letterOf, shouted } from "../../src/fivefold/web/static/js/state/kinds.js";
import { paste as pasteOn } from "../../src/fivefold/web/static/js/state/paste.js";
import { PREFIX, parse, serialise } from "../../src/fivefold/web/static/js/state/stored.js";

const { cancel, choose, entryOf, paint, slotsOf, tap, undo } = entry;
const { freshGame, newGame, rowTexts } = games;
const [TODAY, TOMORROW] = ["2026-03-01", "2026-03-02"];

const enter = (game, possible = []) => entry.enter(game, possible, TODAY);
const paste = (game, text) => pasteOn(game, text, TODAY);
const openRow = (game, row) => entry.openRow(game, row, TODAY).game;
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

test("a half-entered row outlives an edit, a step back and a reload", () => {
  const half = tap(play("dordle", "crane00000 00011\nghost"), 1, 2);
  for (const game of [
    cancel(openRow(half, 0)),
    keyed(reload(openRow(half, 0)), "\n"),
    games.stepBack(half),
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
  assert.match(entry.question(mended, []).text, /board 1/);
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
  assert.match(entry.question(asked.game, []).text, /boards 2, 3 and 4/);
  assert.deepEqual(rowTexts(enter(asked.game).game), ["crane:y....,.....,.....,....."]);
});

test("in Sequence, a board that an earlier guess solved opens the next", () => {
  const game = play("quordle.sequence", "crane00000\nghost22222\n22222\n");
  assert.deepEqual(games.visibleBoards(game), [0, 1, 2]);
});

test("Squardle's shared square keeps its colour, and every square must have one", () => {
  const game = paint(play("squardle", "ethos gy2wwb"), 0, 7, "r1");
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
  assert.deepEqual(rowTexts(enter(game, [linked("g.y..")]).game), ["crane:g....", "cloth:g.y.."]);
});

const shownOf = (game, possible) =>
  entry.shownSlots(game, possible).map(({ tiles }) => tiles.map(({ mark }) => mark).join(""));

test("with any colour allowed, or where nothing fits, a tap changes only its own tile", () => {
  const possible = [linked("gg.y.", "gg.yy")];
  const free = entry.withEntry(choose(freshGame("wordle"), "cloth"), { free: true });
  assert.deepEqual(shownOf(tap(free, 0, 2, possible), possible), ["ggyy."]);
  const clashing = [linked(".g..y", ".g...", "yg...")];
  const tapped = tap(tap(choose(freshGame("wordle"), "cloth"), 0, 4, clashing), 0, 0, clashing);
  assert.deepEqual(shownOf(tapped, clashing), ["yg..y"]);
});

test("colours that are only guessed are asked about, even where they are not grey", () => {
  const possible = [linked(".....", "y...."), linked(".g...", ".gy..")];
  const { game, board } = enter(tap(choose(freshGame("dordle"), "solar"), 0, 0, possible), possible);
  assert.deepEqual([game.rows, board], [[], 1]);
  assert.deepEqual(rowTexts(enter(game, possible).game), ["solar:y....,.g..."]);
});

test("the last word of the list wins only when the player says so, and they may say otherwise", () => {
  for (const [id, possible] of [
    ["wordle", [linked("ggggg")]],
    ["dordle", [linked("ggggg"), linked("y....")]],
  ]) {
    const asked = enter(choose(freshGame(id), "salsa"), possible).game;
    assert.deepEqual(asked.rows, []);
    assert.match(entry.question(asked, possible).text, /Only SALSA fits/);
    assert.equal(enter(asked, possible).game.rows[0].cells[0], "ggggg");
    const denied = tap(asked, 0, 0, possible);
    assert.equal(enter(denied, possible).game.rows[0].cells[0], ".gggg");
    assert.equal(shownOf(tap(denied, 0, 0, possible), possible)[0], "ygggg");
  }
});

test("a win that one tap fills in is asked about too", () => {
  const possible = [linked("ggggg", ".gggg")];
  const asked = enter(tap(choose(freshGame("wordle"), "salsa"), 0, 0, possible), possible).game;
  assert.deepEqual([shownOf(asked, possible)[0], asked.rows], ["ggggg", []]);
  assert.match(entry.question(asked, possible).text, /Only SALSA fits/);
});

test("opening a second row keeps the first one's change, or says why it cannot", () => {
  const first = tap(openRow(play("wordle", "crane00000\nmoist01022\n"), 0), 0, 4);
  assert.deepEqual(rowTexts(keyed(tap(openRow(first, 1), 0, 0), "\n")), ["crane:....y", "moist:yy.gg"]);
  const short = entry.erase(first);
  assert.deepEqual(entry.openRow(short, 1, TODAY), { game: short, refusal: "The guess needs 5 letters." });
});

test("Undo takes back a tap, then closes the row, and only then removes one", () => {
  const game = play("wordle", "crane00000\nmoist01022\n");
  const once = tap(openRow(game, 0), 0, 4);
  assert.deepEqual(undo(tap(once, 0, 1)), once);
  assert.deepEqual(undo(undo(once)), game);
  assert.deepEqual(undo(keyed(openRow(game, 0), "11")), game);
  const next = keyed(game, "ghost");
  assert.deepEqual(undo(tap(next, 0, 0)), next);
});

test("no word is offered as the answer of two boards", () => {
  const quordle = choose(freshGame("quordle"), "crane");
  assert.deepEqual(entry.winnable(quordle, []), [true, true, true, true]);
  assert.deepEqual(entry.winnable(entry.solve(quordle, 1), []), [false, true, false, false]);
  assert.deepEqual(entry.winnable(play("dordle", "crane22222 00000\ncrane"), []), [false]);
  assert.deepEqual(entry.winnable(play("quordle.sequence", "crane00000\nghost22222\n"), []), [false, false]);
});

test("Sequence is over when its last guess opens a board, unless the player asks to colour that", () => {
  const game = play("quordle.sequence", `${"crane00000\n".repeat(9)}ghost22222\n`);
  assert.deepEqual([slotsOf(game), rowTexts(game).at(-1)], [[], "ghost:ggggg,?,?,?"]);
  assert.equal(slotsOf({ ...game, owing: { ...game.owing, touched: true } }).length, 10);
});

test("a picture's game keeps its day, and a removed row takes only its own doubts", () => {
  const doubtful = [0, 1, 2].map((row) => ({ row, column: row }));
  const rows = ["crane:.....", "moist:.y.gg", "joust:.y.gg"];
  const game = games.gameRead(freshGame("wordle"), { rows, sure: false, doubtful }, TODAY);
  assert.equal(games.queryOf(games.onDay(game, TOMORROW), TOMORROW).date, TODAY);
  assert.deepEqual(games.removeRow(game, 1).doubts, [doubtful[0], { row: 1, column: 2 }]);
});

test("a keyboard holds any alphabet, and a key is read as its letter", () => {
  const kind = (alphabet, capitals) => kindOf({ ...KINDS.wordle, alphabet, capitals });
  for (const alphabet of ["абвгдежзийклмнопрстуфхцчшщъыьэюяё", "abcdeßäöü", "𐌰𐌱𐌲𐌳"]) {
    const keys = kind(alphabet).keypad.flat();
    assert.ok([...alphabet].every((letter) => keys.includes(letter)));
  }
  const turkish = kind("aiıç", "AİIÇ");
  assert.deepEqual(
    [..."IİÇâ1"].map((key) => letterOf(turkish, key)),
    ["ı", "i", "ç", "a", ""],
  );
  assert.deepEqual([shouted(turkish, "iı"), shouted(kind("aß"), "aß")], ["İI", "Aß"]);
  assert.equal(inTermsOf(KINDS.nerdle, "A word: letter 2 of 9 words."), "An equation: symbol 2 of 9 equations.");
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
    if (!key.startsWith("game.")) assert.deepEqual({ ...now, ...old }, { ...now, version: 1 });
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
