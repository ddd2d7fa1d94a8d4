// Squardle's grid, and the palette that colours it.

import { h } from "../dom.js";
import { counted, times } from "../format.js";
import { choices, filled, hintsAt } from "../state/colours.js";
import { paint, withEntry } from "../state/entry.js";
import { gridOf, marksOf, squaresOf } from "../state/kinds.js";
import { button, tile } from "./parts.js";
import { act, blamedRows, edit } from "./turn.js";

const MOST_SWATCHES_ACROSS = 6;
/** @type {Record<string, [string, string]>} */
const HINTS = {
  g: ["green", "right here"],
  y: ["yellow", "in this row"],
  r: ["red", "in this column"],
  o: ["orange", "in both"],
  w: ["white", "in other lines"],
  b: ["black", "in no line"],
};

/** How many arrows a hint has across, and down. @param {string} mark */
function arrowsOf([colour, first = "1", second = "1"]) {
  /** @type {Record<string, number[]>} */
  const arrows = { y: [+first, 0], r: [0, +first], o: [+first, +second] };
  return arrows[colour] ?? [0, 0];
}

/** A letter with its hint's arrows. @param {string} letter @param {string} mark */
function hinted(letter, mark) {
  const [across, down] = arrowsOf(mark);
  const arrows = "↔\ufe0e".repeat(across) + "↕\ufe0e".repeat(down);
  return [letter.toUpperCase(), arrows && h("small", { "--arrows": across + down }, arrows)];
}

/** @param {string} mark */
function hintName(mark) {
  if (!mark) return "no colour yet";
  return HINTS[mark[0]][0] + (/[2-9]/.test(mark) ? `, ${[...mark.slice(1)].join(" and ")} arrows` : "");
}

/** The marks of the entry, and the place that the palette colours. @param {Turn} turn */
function entered({ kind, slots, possible, entry }) {
  const marks = slots.length ? filled(kind, slots[0].given, possible[0] ?? []).map(({ mark }) => mark) : [];
  return { marks, cursor: entry.cursor >= 0 ? entry.cursor : marks.indexOf("") };
}

/** @param {Turn} turn */
export function palette(turn) {
  const { game, entry, slots, possible } = turn;
  const { cursor } = entered(turn);
  if (cursor < 0) return h("div.palette", h("p.small", "Every square has its colour. Tap one to change it."));
  const every = hintsAt(entry.word, gridOf(game.rows).slots[slots[0].row], cursor);
  const offered = choices(slots[0].given, entry.free ? [] : (possible[0] ?? []), cursor, every);
  /** Hints of one colour differ only in small arrows, so each is captioned with its counts. @param {string} mark */
  const caption = (mark) => {
    if (every.filter((other) => other[0] === mark[0]).length === 1) return h("span", HINTS[mark[0]][1]);
    const [across, down] = arrowsOf(mark);
    return h("b", [across && `${across}↔\ufe0e`, down && `${down}↕\ufe0e`].filter(Boolean).join(" "));
  };
  // An impossible hint keeps its place, so that none moves under a finger.
  const swatch = (/** @type {string} */ mark) =>
    button(
      [h("span.tile", { "data-mark": mark[0] }, hinted(entry.word[cursor % 5], mark)), caption(mark)],
      () => act((now) => paint(now, 0, cursor, mark)),
      {
        class: "swatch",
        "aria-label": `${hintName(mark)}: ${HINTS[mark[0]][1]}`,
        "data-hint": mark,
        "data-repeats": true,
        disabled: !offered.includes(mark),
      },
    );
  const across = every.length > 2 * MOST_SWATCHES_ACROSS ? Math.ceil(every.length / 3) : MOST_SWATCHES_ACROSS;
  return h("div.palette", { "--across": across, class: every.length > across && "crowded" }, every.map(swatch));
}

/** @param {Turn} turn @param {Row} row @param {number} index */
function playedGuess(turn, { word, cells }, index) {
  const marks = marksOf(cells[0]);
  const [across, down] = [marks.slice(0, 5), marks.slice(5)];
  const line = (/** @type {string[]} */ part) =>
    h(
      "span.tiles",
      part.map((mark, place) => h("span.tile", { "data-mark": mark[0] }, hinted(word[place], mark))),
    );
  return button([h("b", index + 1), line(across), line(down)], () => edit(index), {
    class: blamedRows(turn).includes(index) ? "guess blamed" : "guess",
    "aria-label": `Edit guess ${index + 1}: ${word.toUpperCase()}, across ${across.map(hintName).join("; ")}, down ${down.map(hintName).join("; ")}`,
  });
}

/** @param {Turn} turn */
export function grid(turn) {
  const { game, slots, position, colouring, entry } = turn;
  const [{ slots: lines, solved }, { marks, cursor }] = [gridOf(game.rows), entered(turn)];
  const aimed = slots.length ? squaresOf(Math.max(0, lines[slots[0].row])) : [];
  const square = (/** @type {number} */ at) => {
    const [row, column, place] = [Math.floor(at / 5), at % 5, aimed.indexOf(at)];
    if (row % 2 && column % 2) return h("span");
    const [name, letter] = [`Row ${row + 1}, column ${column + 1}`, entry.word[place % 5]];
    if (letter && colouring) {
      return button(hinted(letter, marks[place]), () => act((now) => withEntry(now, { cursor: place })), {
        class: "tile typed",
        "data-mark": marks[place][0],
        "aria-current": aimed[cursor] === at,
        "data-seek": aimed[cursor] === at,
        "aria-label": `${name}, ${letter.toUpperCase()}, ${hintName(marks[place])}`,
      });
    }
    const deduced = !game.hinting && position?.reply?.grid?.[row][column].letter;
    const state = letter ? "typed" : solved.has(at) ? "solved" : deduced ? "deduced" : "unknown";
    const known = letter ?? solved.get(at) ?? (deduced || "");
    return tile(known, state === "solved" ? "g" : "", {
      class: place >= 0 ? `${state} aimed` : state,
      role: "img",
      "aria-label": `${name}, ${known.toUpperCase()} ${state}`,
    });
  };
  const played = game.rows.map((row, index) => playedGuess(turn, row, index));
  const left = position?.reply?.guesses_left;
  return [
    h("div.grid", { role: "group", "aria-label": "The grid" }, times(25, square)),
    h("div.guesses", left != null && h("p.small", `${counted(left, "guess")} left`), played.reverse()),
  ];
}
