// One game's rows and options, and the pure functions that change them. The rows need not agree with one another:
// the engine says so, and the player mends them in any order.

import { times, wordsOf } from "../format.js";
import { KINDS, gridOf } from "./kinds.js";

export const UNDO_STEPS = 40;

/** @type {Entry} */
export const BLANK = {
  word: "",
  marks: {},
  keys: "",
  contrast: false,
  touched: false,
  free: false,
  asked: false,
  cursor: -1,
  before: [],
};

const NO_EDIT = { open: -1, edit: BLANK, owing: BLANK };
/** All that ends with a game. */
const UNPLAYED = { rows: [], draft: BLANK, day: "", date: "", answers: "", doubts: null, played: "", ...NO_EDIT };
const OPTIONS = { model: "", strategy: "optimal", mode: "normal", hinting: false };

/** @param {string} id @returns {Game} */
export const freshGame = (id) => ({ id, ...UNPLAYED, ...OPTIONS, past: [], hint: 0 });

/** @param {string} cell */
export const isWin = (cell) => /^g+$/.test(cell);

/** The row that solved a board, or Infinity. @param {Played[]} rows @param {number} board */
export function solvedAt(rows, board) {
  const at = rows.findIndex(({ cells }) => isWin(cells[board]));
  return at < 0 ? Infinity : at;
}

/** The boards that the player can see: in Sequence, those up to the first unsolved one. @param {Pick<Game, "id" | "rows">} game */
export function visibleBoards({ id, rows }) {
  const boards = times(KINDS[id].boards, (board) => board);
  const last = KINDS[id].sequence ? boards.findIndex((board) => solvedAt(rows, board) === Infinity) : -1;
  return last < 0 ? boards : boards.slice(0, last + 1);
}

/** @param {Pick<Game, "id" | "rows">} game */
export const isWon = (game) =>
  KINDS[game.id].grid
    ? gridOf(game.rows).slots.includes(-1)
    : visibleBoards(game).every((board) => solvedAt(game.rows, board) < Infinity);

/** @param {Game} game */
export const isOver = (game) => isWon(game) || game.rows.length >= KINDS[game.id].limit;

/** Whether the engine colours a row that is given no colours. @param {Game} game */
export const hasHost = (game) => KINDS[game.id].adversary || wordsOf(game.answers).length > 0;

/** The board of Sequence that the last allowed guess opened, while it has no colours; or else -1. @param {Game} game */
export function unreached(game) {
  const { sequence, limit } = KINDS[game.id];
  const board = visibleBoards(game).length - 1;
  return sequence && game.rows.length >= limit && game.rows.every(({ cells }) => !cells[board]) ? board : -1;
}

/** Colours that played rows lack: on a board that has just opened, or was wrongly marked solved. @param {Game} game */
export function owed(game) {
  const { rows } = game;
  // An unreached board matters only if an earlier guess had solved it, so the player must ask to colour it.
  const boards = visibleBoards(game).filter((board) => board !== unreached(game) || game.owing.touched);
  return boards.flatMap((board) =>
    rows
      .slice(0, solvedAt(rows, board) + 1)
      .flatMap(({ cells, hosted }, row) => (cells[board] || (hosted && hasHost(game)) ? [] : [{ row, board }])),
  );
}

/**
 * The rows as the engine reads them: `*` for a solved board and `?` for one that Sequence has not opened.
 * The row that opens a board has its colours for every guess so far, as in `a/b`.
 * @param {Game} game
 */
export function rowTexts(game) {
  const [{ rows }, { boards, sequence }] = [game, KINDS[game.id]];
  const ends = times(boards, (board) => (boards > 1 ? solvedAt(rows, board) : Infinity));
  /** @param {number} row @param {number} board */
  const own = (row, board) => (row > ends[board] ? "*" : rows[row].cells[board] || "?");
  /** @param {number} row @param {number} board */
  function cell(row, board) {
    const opens = sequence ? Math.max(0, ...ends.slice(0, board)) : 0;
    if (board === unreached(game)) return "?";
    return row < opens ? "?" : row > opens ? own(row, board) : times(row + 1, (at) => own(at, board)).join("/");
  }
  return rows.map(({ word, hosted }, row) =>
    hosted && hasHost(game) ? word : `${word}:${times(boards, (board) => cell(row, board))}`,
  );
}

/** Rows from the engine's text, where `a/b` gives a board's colours for earlier rows too. @param {string} id @param {string[]} texts */
export function rowsFrom(id, texts, /** @type {Row[]} */ before = []) {
  const rows = structuredClone(before);
  for (const text of texts) {
    const [word, feedback] = text.split(":");
    rows.push({ word, cells: times(KINDS[id].boards, () => ""), hosted: false });
    (KINDS[id].grid ? [feedback] : feedback.split(",")).forEach((cell, board) =>
      cell.split("/").forEach((part, index, parts) => {
        const row = rows[rows.length - parts.length + index];
        if (row && part !== "*" && part !== "?") row.cells[board] = part;
      }),
    );
  }
  return rows;
}

/** The fields of every request about this game, but for its rows. @param {Game} game @param {string} today */
export function rulesOf({ id, mode, model, date, day }, today) {
  const { game, sequence, model: own } = KINDS[id];
  return { game, sequence, mode, model: own || model || null, date: date || (day && day !== today ? day : "today") };
}

/** @param {Game} game @param {string} today */
export function queryOf(game, today) {
  const answers = wordsOf(game.answers);
  return { ...rulesOf(game, today), rows: rowTexts(game), answers: answers.length ? answers : null };
}

/** A change that `stepBack` takes back. @param {Game} game @param {Partial<Game>} changes @returns {Game} */
export function step(game, changes, draft = BLANK) {
  const { rows, day, date, answers, doubts } = game;
  const past = [...game.past, { rows, draft, day, date, answers, doubts }].slice(-UNDO_STEPS);
  return { ...game, past, hint: 0, ...changes };
}

/** A row that is being entered stays. @param {Game} game @returns {Game} */
export function stepBack(game) {
  const earlier = game.past.at(-1) ?? { rows: game.rows.slice(0, -1), draft: BLANK };
  const draft = earlier.draft.word ? earlier.draft : game.draft;
  return { ...game, ...earlier, ...NO_EDIT, draft, past: game.past.slice(0, -1), hint: 0, played: "" };
}

/** @param {Game} game @param {Partial<Game>} [start] */
export const newGame = (game, start) => step(game, { ...UNPLAYED, rows: [], ...start }, game.draft);

/** The game that a picture shows. @param {Game} game @param {{rows: string[], sure: boolean, doubtful: Place[]}} reading @param {string} today */
export const gameRead = (game, { rows, sure, doubtful }, today) =>
  newGame(game, { rows: rowsFrom(game.id, rows), doubts: sure ? null : doubtful, day: today, played: today });

/** A game that ended on an earlier day gives way to an empty board. @param {Game} game @param {string} today */
export const onDay = (game, today) => (game.played && game.played !== today && isOver(game) ? newGame(game) : game);

/** The doubts that are left once a row has been seen to. @param {Game} game @param {number} index */
export function doubtsBeside({ doubts }, index) {
  const others = doubts?.filter(({ row }) => row !== index);
  return others?.length ? others : null;
}

/** @param {Game} game @param {number} index */
export function removeRow(game, index) {
  const doubts = doubtsBeside(game, index)?.map((one) => (one.row > index ? { ...one, row: one.row - 1 } : one));
  return step(game, { ...NO_EDIT, rows: game.rows.filter((_, row) => row !== index), doubts: doubts ?? null });
}

/** @param {Game} game @param {number} index @param {Partial<Row>} changes */
export function mendRow(game, index, changes) {
  const rows = game.rows.map((row, at) => (at === index ? { ...row, ...changes } : row));
  return step(game, { ...NO_EDIT, rows, doubts: doubtsBeside(game, index) });
}

/** Keep the colours that the host gave. The player's own are never replaced. @param {Game} game @param {string[]} texts */
export function withHostColours(game, texts) {
  const given = rowsFrom(game.id, texts);
  return { ...game, rows: game.rows.map((row, at) => (row.hosted ? { ...row, cells: given[at].cells } : row)) };
}
