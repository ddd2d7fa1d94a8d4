// Wordle: six rows.

import { h, times } from "../lib/dom.js";
import { splitRow, tiles } from "../parts/tiles.js";
import { WORDLE_MARKS, groupOf } from "./draft.js";
import { draftRow, playedRow } from "./rows.js";
import { Screen } from "./screen.js";

const ROWS = 6;

export function oneBoard(context, height, coloured = true) {
  const { rows, at, draft, edit } = context;
  const row = (index) => {
    if (index === at && draft) return draftRow(context, { size: "large", coloured });
    return index < rows.length ? playedRow(splitRow(rows[index]), index, edit, "large") : tiles("", "", "large");
  };
  return h("div.board", null, times(height, row));
}

export const key = (text) => h("kbd", null, text);

export const WORDLE = {
  rules: { game: "wordle" },
  family: "wordle",
  title: "Wordle",
  lead: "Enter each guess with the colours that it got.",
  placeholder: "crane 00102",
  options: ["date", "model", "strategy", "mode"],
  notation: WORDLE_MARKS,
  preview: true,
  buckets: true,
  groups: () => 1,
  row: (draft) => `${draft.word}:${groupOf(draft, 0).join("")}`,
  draw: (context) => oneBoard(context, ROWS),
};

export function wordleView(signal) {
  const help = [
    ["Type a word. Then tap its tiles, paste its squares, or key in "],
    [key("0"), key("1"), key("2"), " or ", key("b"), key("y"), key("g"), ". Tap a played row to edit it."],
  ];
  return new Screen({ ...WORDLE, help, reviewable: true }, signal).element;
}
