// Entering a row: the next one, a played one that was opened, or colours that played rows lack.
// Every function is pure. `possible` is the engine's list of colours for each slot, and is empty until it has come.

import { counted, listed, times } from "../format.js";
import { choices, filled, readKeys, widthOf } from "./colours.js";
import { BLANK, hasHost, isOver, isWin, owed, rowsFrom, solvedAt, step, visibleBoards } from "./game.js";
import { KINDS, gridOf, marksOf } from "./kinds.js";

/** @param {Game} game */
export const stageOf = (game) => (game.open >= 0 ? "edit" : owed(game).length ? "owing" : "draft");

/** @param {Game} game @returns {Entry} */
export function entryOf(game) {
  const stage = stageOf(game);
  return stage === "edit" ? game.edits[game.open] : game[stage];
}

/** @param {Game} game @param {Partial<Entry>} changes @returns {Game} */
export function withEntry(game, changes) {
  const [stage, entry] = [stageOf(game), { ...entryOf(game), asked: false, ...changes }];
  return stage === "edit" ? { ...game, edits: { ...game.edits, [game.open]: entry } } : { ...game, [stage]: entry };
}

/** The rows of tiles that take colours now, with the marks that the player has given each. @param {Game} game @returns {Slot[]} */
export function slotsOf(game) {
  const [kind, stage, entry] = [KINDS[game.id], stageOf(game), entryOf(game)];
  const row = stage === "edit" ? game.open : game.rows.length;
  if (stage === "draft" && isOver(game)) return [];
  const live = visibleBoards(game).filter((board) => kind.boards === 1 || solvedAt(game.rows, board) >= row);
  const keyed = readKeys(kind, entry).marks;
  const slots = (stage === "owing" ? owed(game) : live.map((board) => ({ row, board }))).map((slot, index) => {
    const key = stage === "owing" ? `${slot.row}:${slot.board}` : String(slot.board);
    const given = times(
      widthOf(kind),
      (place) => keyed[index * widthOf(kind) + place] ?? entry.marks[key]?.[place] ?? "",
    );
    if (kind.grid) {
      const [across, down] = twins(game, row);
      if (keyed.length > across && keyed.length <= down) given[down] = given[across];
    }
    return { ...slot, key, given, word: stage === "owing" ? game.rows[slot.row].word : entry.word };
  });
  // A board that an earlier guess had already solved shows nothing after it.
  const wins = slots.filter(({ given }) => given.every((mark) => mark === "g"));
  return slots.filter(({ row, board }) => !wins.some((win) => win.board === board && win.row < row));
}

/** The two places of the square where Squardle's lines cross. @param {Game} game @param {number} row */
function twins(game, row) {
  const across = 2 * Math.max(0, gridOf(game.rows).slots[row]);
  return [across, across + KINDS[game.id].length];
}

/** What to ask the engine about each slot: its board's earlier rows, then its guess. @param {Game} game */
export function questions(game, slots = slotsOf(game)) {
  return slots.map(({ row, board, word }) => {
    const known = game.rows.slice(0, row).filter(({ cells }) => cells[board]);
    return [...known.map((one) => `${one.word}:${one.cells[board]}`), word].join(" ");
  });
}

/** Keys become marks, so that they stay on their boards whatever happens next. @param {Game} game */
function settleKeys(game) {
  const entry = entryOf(game);
  if (!entry.keys) return game;
  const marks = { ...entry.marks, ...Object.fromEntries(slotsOf(game).map(({ key, given }) => [key, given])) };
  return withEntry(game, { marks, keys: "", touched: true });
}

/** A key: a letter until the word is whole, and then a colour. @param {Game} game @param {string} typed */
export function type(game, typed, contrast = false) {
  const [kind, stage, entry, key] = [KINDS[game.id], stageOf(game), entryOf(game), typed.toLowerCase()];
  if (/[\s:\p{Default_Ignorable_Code_Point}]/u.test(key) || !slotsOf(game).length) return game;
  /** @param {string} text */
  const spells = (text) => [...text].every((symbol) => kind.keypad.join("").includes(symbol));
  if (stage !== "owing" && entry.word.length < kind.length && !entry.keys && spells(key)) {
    return withEntry(game, { word: entry.word + key });
  }
  const keys = entry.keys + key;
  const retyped = stage === "edit" && keys.length === kind.length && spells(keys);
  if (retyped && readKeys(kind, { ...entry, keys, contrast }).stray) return withEntry(game, { word: keys, keys: "" });
  return withEntry(game, { keys, contrast });
}

/** Colours stay while a letter is corrected, and go with the last letter. @param {Game} game */
export function erase(game) {
  const { word, keys } = entryOf(game);
  if (keys) return withEntry(game, { keys: [...keys].slice(0, -1).join("") });
  if (stageOf(game) === "owing") return game;
  return withEntry(game, word.length > 1 || game.open >= 0 ? { word: word.slice(0, -1) } : BLANK);
}

/** If that displaces a coloured row, Undo brings it back. @param {Game} game @param {string} word */
export function choose(game, word) {
  const { draft } = game;
  if (draft.word && draft.word !== word && (draft.touched || draft.keys))
    return step(game, { open: -1, draft: { ...BLANK, word } }, draft);
  return { ...game, open: -1, draft: !draft.word || draft.word === word ? { ...draft, word } : { ...BLANK, word } };
}

/** @param {Game} game @param {number} index of the slot @param {number[]} places @param {string} mark */
export function paint(game, index, places, mark) {
  const { key, given, row } = slotsOf(game)[index];
  const shared = KINDS[game.id].grid ? twins(game, row) : [];
  const all = places.some((place) => shared.includes(place)) ? [...places, ...shared] : places;
  const kept = settleKeys(game);
  const marks = { ...entryOf(kept).marks, [key]: given.map((old, place) => (all.includes(place) ? mark : old)) };
  return withEntry(kept, { marks, touched: true, cursor: -1 });
}

/** The tile's next possible colour. @param {Game} game @param {number} index @param {number} place @param {Linked[][]} possible */
export function tap(game, index, place, possible = []) {
  const [kind, { given }, own] = [KINDS[game.id], slotsOf(game)[index], possible[index] ?? []];
  const now = filled(kind, given, own)[place].mark;
  const cycle = choices(given, entryOf(game).free ? [] : own, place);
  const next = cycle[(cycle.indexOf(now) + 1) % cycle.length];
  return next === now ? game : paint(game, index, [place], next);
}

/** Open a played row. Whatever was being entered waits. @param {Game} game @param {number} index @returns {Game} */
export function openRow(game, index) {
  const { word, cells } = game.rows[index];
  const entry = { ...BLANK, word, marks: Object.fromEntries(cells.map((cell, board) => [board, marksOf(cell)])) };
  return { ...settleKeys(game), open: index, edits: { [index]: entry, ...settleKeys(game).edits } };
}

/** @param {Game} game @returns {Game} */
export function cancel(game) {
  if (game.open < 0) return withEntry(game, BLANK);
  return {
    ...game,
    open: -1,
    edits: Object.fromEntries(Object.entries(game.edits).filter(([row]) => +row !== game.open)),
  };
}

/** Why the keys cannot be read, if they cannot. @param {Game} game */
export function keyFault(game) {
  const [kind, entry] = [KINDS[game.id], entryOf(game)];
  const { marks, stray } = readKeys(kind, entry);
  const room = slotsOf(game).length * widthOf(kind);
  if (stray) return `“${stray.toUpperCase()}” is not a colour. Delete it.`;
  return marks.length > room ? `That is ${marks.length} colours, for ${room} tiles. Delete the extra ones.` : "";
}

/**
 * Play the entry as it is shown, or say why not. Boards that were left untouched are asked about once.
 * @param {Game} game @param {Linked[][]} possible @param {string} today
 * @returns {Outcome}
 */
export function enter(game, possible, today) {
  const [kind, stage, entry, slots] = [KINDS[game.id], stageOf(game), entryOf(game), slotsOf(game)];
  if (!slots.length || (stage === "draft" && !entry.word && !entry.keys)) return { game };
  if (slots[0].word.length < kind.length) return { game, refusal: `The guess needs ${kind.length} letters.` };
  if (keyFault(game)) return { game, refusal: keyFault(game) };

  const own = entry.touched || Boolean(entry.keys);
  const hosted =
    hasHost(game) && !own && (stage === "draft" || Boolean(game.rows[game.open]?.hosted) || game.id !== "absurdle");
  const shown = slots.map((slot, index) => ({ ...slot, tiles: filled(kind, slot.given, possible[index] ?? []) }));
  const open = hosted ? [] : shown.filter(({ tiles }) => tiles.some(({ settled }) => !settled));
  const keyed = readKeys(kind, entry).marks.length;
  if (keyed % kind.length || (open.length && (kind.grid || keyed))) {
    const lacking = open.flatMap(({ tiles }) => tiles).filter(({ settled }) => !settled).length;
    const refusal = keyed ? `That is ${counted(keyed, "colour")}, for ${slots.length * widthOf(kind)} tiles.` : "";
    return { game, refusal: refusal || `Colour the other ${counted(lacking, "square")} first.`, board: open[0]?.board };
  }
  const untouched = open.filter(
    ({ given, tiles }) => !given.join("") && (!own || tiles.every(({ mark }) => mark === ".")),
  );
  if (untouched.length && !entry.asked) {
    const boards = [...new Set(untouched.map(({ board }) => board + 1))];
    const where =
      boards.length > 4 ? counted(boards.length, "board") : `board${boards.length > 1 ? "s" : ""} ${listed(boards)}`;
    const refusal = `You have not coloured ${kind.boards > 1 ? where : "this row"}. If that is right, press Enter again.`;
    return { game: withEntry(game, { asked: true }), refusal, board: untouched[0].board };
  }

  const rows = structuredClone(game.rows);
  if (stage === "draft") rows.push({ word: "", cells: times(kind.boards, () => ""), hosted });
  for (const { row, board, word, tiles } of shown) {
    const marks = tiles.map(({ mark }) => mark);
    if (kind.grid) marks.splice(kind.length, 0, ",");
    const cell = hosted ? (word === game.rows[row]?.word ? rows[row].cells[board] : "") : marks.join("");
    Object.assign(rows[row], { word, hosted }).cells[board] = cell;
  }
  const doubts = game.doubts?.filter(({ row }) => row !== game.open);
  const rest = {
    rows,
    day: game.day || today,
    played: today,
    doubts: game.open < 0 ? game.doubts : doubts?.length ? doubts : null,
  };
  return { game: step(cancel(game), rest) };
}

/** Whether nothing is left for the player to say. @param {Game} game @param {Linked[][]} possible */
export const isSettled = (game, possible) =>
  slotsOf(game).every(({ given }, index) =>
    filled(KINDS[game.id], given, possible[index] ?? []).every((tile) => tile.settled),
  );

/** The last row goes back to being entered, as when the engine does not know its word. @param {Game} game */
export function takeBack(game) {
  const last = game.rows.length - 1;
  if (game.draft.word || game.draft.keys || game.open >= 0) return game;
  const draft = { ...openRow({ ...game, edits: {} }, last).edits[last], touched: !game.rows[last].hosted };
  const past = game.past.at(-1)?.rows.length === last ? game.past.slice(0, -1) : game.past;
  return { ...game, rows: game.rows.slice(0, last), past, draft, edits: {} };
}

/**
 * Colours alone replace those of the entry. Lines with words are played, all or none.
 * @param {Game} game @param {string} text @param {string} today
 * @returns {Outcome}
 */
export function paste(game, text, today, contrast = false) {
  const kind = KINDS[game.id];
  const lines = text
    .toLowerCase()
    .replaceAll("…", "...")
    .replaceAll("—", "--")
    .split("\n")
    .map((line) => line.trim())
    .filter(Boolean);
  /** @param {Game} start @param {string} line */
  const typed = (start, line) => [...line].reduce((now, key) => type(now, key, contrast), start);
  const { marks, stray } = readKeys(kind, { ...BLANK, keys: lines.join("").replace(/[\s\ufe0f]/gu, ""), contrast });
  const whole = slotsOf(game)[0]?.word.length === kind.length;
  if (whole && !stray && marks.length <= slotsOf(game).length * widthOf(kind)) {
    return { game: typed(withEntry(game, { keys: "" }), lines.join("")) };
  }
  if (lines.length === 1 && lines[0].length <= kind.length && !whole) return { game: typed(game, lines[0]) };

  const cell = `([*?]|[.yg]{${kind.length}})(/([*]|[.yg]{${kind.length}}))*`;
  const written = new RegExp(`^[a-z]{${kind.length}}:${cell}(,${cell}){${kind.boards - 1}}$`);
  let now = { ...game, draft: BLANK };
  for (const line of lines) {
    const { game: next, refusal } =
      written.test(line) && now.open < 0 && !kind.grid
        ? {
            game: { ...now, rows: rowsFrom(now.id, [line], now.rows), day: now.day || today, played: today },
            refusal: "",
          }
        : enter(typed(withEntry(now, { word: "", keys: "" }), line), [], today);
    const bare = line.length === kind.length && !hasHost(game);
    const reason = bare ? "It has no colours." : next.rows === now.rows && !refusal ? "The game is over." : refusal;
    if (reason)
      return {
        game,
        refusal: `Nothing was pasted, because of “${line.slice(0, 60)}”. ${reason.replace(/ Delete.*/, "")}`,
      };
    now = next;
  }
  return { game: { ...now, past: step(game, {}).past, draft: game.draft } };
}

/** Whether the guess could be this slot's answer, as far as is known. @param {Linked[]} possible */
export const couldWin = (possible) => possible.every(({ patterns }) => patterns.some((one) => isWin(one.join(""))));
