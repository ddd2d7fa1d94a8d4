// Entering a row: the next one, a played one that was opened, or colours that played rows lack.
// Every function is pure. `possible` is the engine's list of colours for each slot, and is empty until it has come.

import { counted, listed, times } from "../format.js";
import { canBe, choices, filled, readKeys, widthOf } from "./colours.js";
import { BLANK, UNDO_STEPS, doubtsBeside, hasHost, isOver, isWin, owed } from "./game.js";
import { solvedAt, step, stepBack, visibleBoards } from "./game.js";
import { KINDS, gridOf, letterOf, marksOf, shouted } from "./kinds.js";

const BOARDS_NAMED = 4;

/** @param {Game} game */
export const stageOf = (game) => (game.open >= 0 ? "edit" : owed(game).length ? "owing" : "draft");

/** @param {Game} game @returns {Entry} */
export const entryOf = (game) => game[stageOf(game)];

/** @param {Game} game @param {Partial<Entry>} changes @returns {Game} */
export const withEntry = (game, changes) => ({
  ...game,
  [stageOf(game)]: { ...entryOf(game), asked: false, ...changes },
});

/** @param {Kind} kind @param {string} [word] */
export const isWhole = (kind, word = "") => [...word].length === kind.length;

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

/** A key: a letter until the word is whole, and then a colour. @param {Game} game @param {string} key */
export function type(game, key, contrast = false) {
  const [kind, stage, entry] = [KINDS[game.id], stageOf(game), entryOf(game)];
  if (/[\s:\p{Default_Ignorable_Code_Point}]/u.test(key) || !slotsOf(game).length) return game;
  if (stage !== "owing" && !isWhole(kind, entry.word) && !entry.keys && letterOf(kind, key)) {
    return withEntry(game, { word: entry.word + letterOf(kind, key) });
  }
  const keys = entry.keys + key.toLowerCase();
  const word = [...keys].map((one) => letterOf(kind, one)).join("");
  const retyped = stage === "edit" && isWhole(kind, keys) && isWhole(kind, word);
  if (retyped && readKeys(kind, { ...entry, keys, contrast }).stray) return withEntry(game, { word, keys: "" });
  return withEntry(game, { keys, contrast });
}

/** @param {string} text */
export const shortened = (text) => [...text].slice(0, -1).join("");

/** Colours stay while a letter is corrected, and go with the last letter. @param {Game} game */
export function erase(game) {
  const { word, keys } = entryOf(game);
  if (keys) return withEntry(game, { keys: shortened(keys) });
  if (stageOf(game) === "owing") return game;
  return withEntry(game, shortened(word) || game.open >= 0 ? { word: shortened(word) } : BLANK);
}

/** The next row's word. If that displaces a coloured row, Undo brings it back. @param {Game} game @param {string} word */
export function choose(game, word) {
  const { draft } = game;
  if (!draft.word || draft.word === word) return { ...game, draft: { ...draft, word } };
  const chosen = { draft: { ...BLANK, word } };
  return draft.touched || draft.keys ? step(game, chosen, draft) : { ...game, ...chosen };
}

/** Give a slot these marks, as a change that Undo takes back. @param {Game} game @param {string} key @param {string[]} given */
function withMarks(game, key, given) {
  const { marks, keys, touched, before } = entryOf(game);
  const kept = settleKeys(game);
  return withEntry(kept, {
    marks: { ...entryOf(kept).marks, [key]: given },
    before: [...before, { marks, keys, touched }].slice(-UNDO_STEPS),
    touched: true,
    cursor: -1,
  });
}

/** @param {Game} game @param {number} index of the slot @param {number} place @param {string} mark */
export function paint(game, index, place, mark) {
  const { key, given, row } = slotsOf(game)[index];
  const shared = KINDS[game.id].grid ? twins(game, row) : [];
  const places = shared.includes(place) ? shared : [place];
  return withMarks(
    game,
    key,
    given.map((old, at) => (places.includes(at) ? mark : old)),
  );
}

/** The player says that the guess was this slot's answer. @param {Game} game @param {number} index */
export const solve = (game, index) =>
  withMarks(
    game,
    slotsOf(game)[index].key,
    times(KINDS[game.id].length, () => "g"),
  );

/** The tile's next possible colour. @param {Game} game @param {number} index @param {number} place @param {Api.Linked[][]} possible */
export function tap(game, index, place, possible = []) {
  const [{ key, given }, own] = [slotsOf(game)[index], possible[index] ?? []];
  const shown = filled(KINDS[game.id], given, own).map(({ mark }) => mark);
  // A win that was filled in can always be denied, since the answer may be outside the list.
  const free = entryOf(game).free || (isWin(shown.join("")) && !given.join(""));
  const cycle = choices(given, free ? [] : own, place);
  const next = cycle[(cycle.indexOf(shown[place]) + 1) % cycle.length];
  if (next === shown[place]) return game;
  const tapped = given.with(place, next);
  // Where no word fits, nothing can be filled in, so the other tiles keep the colours that they show.
  return withEntry(withMarks(game, key, free || !canBe(own, tapped) ? shown.with(place, next) : tapped), { free });
}

/** The last tap, or else the open row's change, or else the game's last step. @param {Game} game @returns {Game} */
export function undo(game) {
  const { before } = entryOf(game);
  if (before.length) return withEntry(game, { ...before.at(-1), before: before.slice(0, -1) });
  return game.open >= 0 ? cancel(game) : stepBack(game);
}

/** @param {Row} row @returns {Entry} */
const entryFrom = ({ word, cells }) => ({
  ...BLANK,
  word,
  marks: Object.fromEntries(cells.map((cell, board) => [board, marksOf(cell)])),
});

/** Close the open row, keeping its change; or say why that cannot be played. @param {Game} game @param {string} today @returns {Outcome} */
export function closeRow(game, today) {
  if (game.open < 0) return { game };
  const { word, keys, touched } = game.edit;
  return touched || keys || word !== game.rows[game.open].word ? enter(game, [], today) : { game: cancel(game) };
}

/** Open a played row. The next row waits. @param {Game} game @param {number} index @param {string} today @returns {Outcome} */
export function openRow(game, index, today) {
  const closed = closeRow(game, today);
  if (closed.game.open >= 0) return closed;
  return { game: { ...settleKeys(closed.game), open: index, edit: entryFrom(closed.game.rows[index]) } };
}

/** @param {Game} game @returns {Game} */
export const cancel = (game) => ({ ...withEntry(game, BLANK), open: -1 });

/** Why the keys cannot be read, if they cannot. @param {Game} game */
export function keyFault(game) {
  const [kind, entry] = [KINDS[game.id], entryOf(game)];
  const { marks, stray } = readKeys(kind, entry);
  const room = slotsOf(game).length * widthOf(kind);
  if (stray) return `“${stray.toUpperCase()}” is not a colour. Delete it.`;
  return marks.length > room ? `That is ${marks.length} colours, for ${room} tiles. Delete the extra ones.` : "";
}

/** Whether the entry is left for the engine to colour. @param {Game} game */
export function isForHost(game) {
  const { touched, keys } = entryOf(game);
  const ownColours = KINDS[game.id].adversary && game.open >= 0 && !game.rows[game.open].hosted;
  return hasHost(game) && !touched && !keys && !ownColours;
}

/** Each slot as the screen shows it. @param {Game} game @param {Api.Linked[][]} possible */
export const shownSlots = (game, possible) =>
  slotsOf(game).map((slot, index) => {
    const tiles = filled(KINDS[game.id], slot.given, possible[index] ?? []);
    const unsettled = tiles.filter(({ settled }) => !settled).length;
    return { ...slot, tiles, unsettled, wins: isWin(tiles.map(({ mark }) => mark).join("")) };
  });

/**
 * What the player must agree to before the entry is played: colours that are only guessed, and a win that follows only
 * from the list of answers.
 * @param {Game} game @param {Api.Linked[][]} possible
 */
export function question(game, possible) {
  const kind = KINDS[game.id];
  const shown = isForHost(game) || kind.grid ? [] : shownSlots(game, possible);
  const win = shown.find(({ wins, given }) => wins && given.includes(""));
  const guessed = shown.filter(({ unsettled, given }) => unsettled && !given.join(""));
  const boards = [...new Set(guessed.map(({ board }) => board + 1))];
  const named = `${boards.length > 1 ? "boards" : "board"} ${listed(boards)}`;
  const where = kind.boards === 1 ? "this row" : boards.length > BOARDS_NAMED ? counted(boards.length, "board") : named;
  const sentences = [];
  if (win)
    sentences.push(
      `Only ${shouted(kind, win.word)} fits${kind.boards > 1 ? ` board ${win.board + 1}` : ""} in the list.`,
    );
  if (boards.length) sentences.push(`You have not coloured ${where}.`);
  if (!sentences.length) return undefined;
  return {
    text: `${sentences.join(" ")} If your game shows these colours, press Enter again.`,
    board: (win ?? guessed[0]).board,
  };
}

/**
 * Play the entry as it is shown, or say why not. Any `question` is asked once.
 * @param {Game} game @param {Api.Linked[][]} possible @param {string} today
 * @returns {Outcome}
 */
export function enter(game, possible, today) {
  const [kind, stage, entry, shown] = [KINDS[game.id], stageOf(game), entryOf(game), shownSlots(game, possible)];
  if (!shown.length || (stage === "draft" && !entry.word && !entry.keys)) return { game };
  if (!isWhole(kind, shown[0].word)) return { game, refusal: `The guess needs ${kind.length} letters.` };
  if (keyFault(game)) return { game, refusal: keyFault(game) };

  const hosted = isForHost(game);
  const open = hosted ? [] : shown.filter(({ unsettled }) => unsettled);
  const keyed = readKeys(kind, entry).marks.length;
  if (keyed % kind.length || (keyed && open.length)) {
    const refusal = `That is ${counted(keyed, "colour")}, for ${shown.length * widthOf(kind)} tiles.`;
    return { game, refusal, board: open[0]?.board };
  }
  if (kind.grid && open.length)
    return { game, refusal: `Colour the other ${counted(open[0].unsettled, "square")} first.` };
  const asking = !entry.asked && question(game, possible);
  if (asking) return { game: withEntry(game, { asked: true }), board: asking.board };

  const rows = structuredClone(game.rows);
  if (stage === "draft") rows.push({ word: "", cells: times(kind.boards, () => ""), hosted });
  for (const { row, board, word, tiles } of shown) {
    const marks = tiles.map(({ mark }) => mark);
    if (kind.grid) marks.splice(kind.length, 0, ",");
    const cell = hosted ? (word === game.rows[row]?.word ? rows[row].cells[board] : "") : marks.join("");
    Object.assign(rows[row], { word, hosted }).cells[board] = cell;
  }
  const doubts = stage === "edit" ? doubtsBeside(game, game.open) : game.doubts;
  return { game: step(cancel(game), { rows, doubts, day: game.day || today, played: today }) };
}

/** Whether every colour follows from the earlier rows. @param {Game} game @param {Api.Linked[][]} possible */
export const isSettled = (game, possible) => shownSlots(game, possible).every(({ unsettled }) => !unsettled);

/** Whether the player may say that the guess solved a slot's board. No word solves two. @param {Game} game @param {Api.Linked[][]} possible */
export function winnable(game, possible) {
  const slots = slotsOf(game);
  const green = times(KINDS[game.id].length, () => "g");
  const wonBefore = game.rows.some(
    ({ word, cells }, row) => row !== game.open && word === slots[0]?.word && cells.some(isWin),
  );
  const winner = slots.findIndex(({ given }) => String(given) === String(green));
  const open = stageOf(game) !== "owing" && !hasHost(game) && !wonBefore;
  return slots.map((_, index) => open && [-1, index].includes(winner) && canBe(possible[index] ?? [], green));
}

/** The last row goes back to being entered, as when the engine does not know its word. @param {Game} game */
export function takeBack(game) {
  const last = game.rows.length - 1;
  if (game.draft.word || game.draft.keys || game.open >= 0) return game;
  const draft = { ...entryFrom(game.rows[last]), touched: !game.rows[last].hosted };
  const past = game.past.at(-1)?.rows.length === last ? game.past.slice(0, -1) : game.past;
  return { ...game, rows: game.rows.slice(0, last), past, draft };
}
