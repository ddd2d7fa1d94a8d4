// The cells of a many-board row: which ones a draft must fill, and which rows each board shows.

import { WIN, splitRow } from "../parts/tiles.js";
import { groupOf } from "./draft.js";

const [SOLVED, UNOPENED] = ["*", "?"];

/** For each board, its own rows as `{word, feedback}`. The row that opens a board has all its rows, joined by `/`. */
export function columnsOf(rows, boards) {
  const played = rows.map(splitRow);
  const columns = Array.from({ length: boards }, () => []);
  played.forEach(({ feedback }, index) =>
    feedback.split(",").forEach((cell, board) => {
      const parts = cell.split("/");
      parts.forEach((part, offset) => {
        const { word } = played[index + 1 - parts.length + offset];
        if (part !== SOLVED && part !== UNOPENED) columns[board]?.push({ word, feedback: part });
      });
    }),
  );
  return columns;
}

export const isSolved = (column) => column.at(-1)?.feedback === WIN;

/** The `{board, row}` of each group of the draft. In Sequence, solving a board asks for every row of the next. */
export function slotsOf(draft, before, boards, sequence) {
  const unsolved = columnsOf(before, boards).flatMap((column, board) => (isSolved(column) ? [] : [board]));
  if (!sequence) return unsolved.map((board) => ({ board, row: before.length }));
  const slots = [];
  const lastWins = () => groupOf(draft, slots.length - 1).join("") === WIN;
  for (const board of unsolved) {
    for (let row = slots.length ? 0 : before.length; row <= before.length; row++) {
      slots.push({ board, row });
      if (lastWins()) break;
    }
    if (!lastWins()) break;
  }
  return slots;
}

export function rowOf(draft, before, boards, sequence) {
  const slots = slotsOf(draft, before, boards, sequence);
  const cells = columnsOf(before, boards).map((column, board) => {
    const parts = slots.flatMap((slot, group) => (slot.board === board ? [groupOf(draft, group).join("")] : []));
    if (!parts.length) return isSolved(column) ? SOLVED : UNOPENED;
    const opened = sequence && board !== slots[0].board;
    while (opened && parts.length <= before.length) parts.push(SOLVED);
    return parts.join("/");
  });
  return `${draft.word}:${cells.join(",")}`;
}
