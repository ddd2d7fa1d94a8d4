// The row being entered: a word and a mark for each of its tiles so far. The entry box holds it as text.

import { LENGTH } from "../parts/tiles.js";

const GREY = "b";
const SEPARATOR = /[\s,;:=|/]/;
const INVISIBLE = /[\ufe0e\ufe0f\u200b-\u200d\ufeff]/g;

function symbols(table) {
  return new Map(Object.entries(table).flatMap(([colour, all]) => [...all].map((symbol) => [symbol, colour])));
}

export const WORDLE_MARKS = {
  cycle: "byg",
  symbols: symbols({ b: "0b.-⬛⬜", y: "1y+🟨🟦", g: "2go🟩🟧" }),
};
export const SQUARDLE_MARKS = {
  cycle: "bwyrog",
  symbols: symbols({ b: "b.-⬛", w: "w⬜", y: "y🟨", r: "r🟥", o: "o🟧", g: "g🟩" }),
  arrows: { y: 1, r: 1, o: 2 }, // How many counts may follow a colour.
};

/**
 * A separator fills the rest of its group with grey. Colours with no word before them are for `fallback`.
 * `stray` is the first character that means nothing.
 */
export function parseDraft(text, notation, fallback = null) {
  const tidy = text.toLowerCase().replace(INVISIBLE, "").replaceAll("…", "...").trimStart();
  const typed = tidy.match(/^[a-z]{0,5}/)[0];
  const draft = { word: typed || (tidy && fallback) || "", marks: [], stray: null };
  for (const symbol of tidy.slice(typed.length)) {
    const last = draft.marks.at(-1);
    if (SEPARATOR.test(symbol) || symbol === "*") {
      while (draft.marks.length % LENGTH) draft.marks.push(GREY);
    } else if (notation.symbols.has(symbol)) {
      draft.marks.push(notation.symbols.get(symbol));
    } else if (/[1-3]/.test(symbol) && last?.length <= notation.arrows?.[last?.[0]]) {
      draft.marks[draft.marks.length - 1] += symbol;
    } else {
      draft.stray ??= symbol;
    }
  }
  return draft;
}

/** The five marks of a group, grey where none was given. */
export function groupOf({ marks }, group) {
  return Array.from({ length: LENGTH }, (_, place) => marks[LENGTH * group + place] ?? GREY);
}

export function draftText({ word, marks }) {
  const groups = marks.map((mark, index) => (index % LENGTH ? mark : ` ${mark}`));
  return word.toUpperCase() + groups.join("");
}

/** The draft with the tiles at `indices`, which are one square, turned to the next colour. */
export function tapped({ word, marks }, indices, { cycle }) {
  const length = Math.max(marks.length, ...indices.map((index) => index + 1));
  const changed = Array.from({ length }, (_, index) => marks[index] ?? GREY);
  const next = cycle[(cycle.indexOf(changed[indices[0]][0]) + 1) % cycle.length];
  for (const index of indices) changed[index] = next;
  return { word, marks: changed };
}
