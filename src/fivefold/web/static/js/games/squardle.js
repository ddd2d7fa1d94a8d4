// Squardle: a grid of six words, where each guess goes along a row and down a column.

import { h, times } from "../lib/dom.js";
import { counted, whole } from "../lib/format.js";
import { LENGTH, tappable, tile } from "../parts/tiles.js";
import { SQUARDLE_MARKS, groupOf } from "./draft.js";
import { Screen } from "./screen.js";
import { key } from "./wordle.js";

const COLOURS = {
  g: ["green", "right here"],
  y: ["yellow", "in this row"],
  r: ["red", "in this column"],
  o: ["orange", "in both"],
  w: ["white", "elsewhere"],
  b: ["black", "nowhere"],
};

const slotAt = ({ position, at }) => position?.played[at]?.slot ?? position?.slot;
const arrows = (counts) => /[2-9]/.test(counts) && h("small", null, counts);

/** The square where the two lines cross has one colour: the one typed last. */
function marksOf(draft, slot) {
  const marks = [...groupOf(draft, 0), ...groupOf(draft, 1)];
  const [across, down] = [2 * slot, LENGTH + 2 * slot];
  marks[across] = marks[down] = draft.marks[down] ?? marks[across];
  return marks;
}

function drawGrid(context) {
  const { position, draft, tap } = context;
  const slot = draft ? slotAt(context) : null;
  const marks = slot == null ? [] : marksOf(draft, slot);

  function square(row, column) {
    if (row % 2 && column % 2) return h("span");
    const name = `Row ${row + 1}, column ${column + 1}`;
    const indices = slot == null ? [] : [row === 2 * slot && column, column === 2 * slot && LENGTH + row];
    const [index, ...others] = indices.filter((one) => one !== false);
    const letter = index === undefined ? undefined : draft.word[index % LENGTH];
    if (letter && draft.word.length === LENGTH) {
      const [colour, counts] = [marks[index][0], marks[index].slice(1)];
      const label = `${name}, ${letter.toUpperCase()}, ${COLOURS[colour][0]}`;
      const element = tappable(
        { letter, colour, label, key: name, ontap: () => tap(index, ...others) },
        arrows(counts),
      );
      element.classList.toggle("next", indices.includes(draft.marks.length));
      return element;
    }
    const known = position?.grid[row][column];
    const state = letter
      ? "typed"
      : known?.state === "deduced" && context.hinting
        ? "unknown"
        : (known?.state ?? "unknown");
    const element = tile(letter ?? (state === "unknown" ? "" : known.letter), state === "solved" ? "g" : null);
    element.classList.add(state, index === undefined ? "idle" : "aimed");
    element.setAttribute("role", "img");
    element.setAttribute("aria-label", `${name}, ${element.textContent.toUpperCase()} ${state}`);
    return element;
  }

  return h(
    "div.grid.large",
    { role: "group", "aria-label": "The grid" },
    times(LENGTH, (row) => times(LENGTH, (column) => square(row, column))),
  );
}

function playedGuess({ guess, slot, hints }, index, edit) {
  const half = (start) =>
    h(
      "span.tiles.tiny",
      null,
      hints.slice(start, start + LENGTH).map(({ letter, colour }) => tile(letter, colour)),
    );
  const colours = hints.map(({ colour }) => COLOURS[colour][0]);
  const label = `Edit guess ${index + 1}: ${guess.toUpperCase()}, across ${colours.slice(0, LENGTH).join(" ")}, down ${colours.slice(LENGTH).join(" ")}`;
  const line = (word) => h("span.small", null, `${word} ${2 * slot + 1}`);
  return h(
    "button.guess",
    { type: "button", "aria-label": label, onclick: () => edit(index) },
    h("span", null, line("Row"), half(0)),
    h("span", null, line("Col"), half(LENGTH)),
  );
}

function draw(context) {
  const { position, draft, edit } = context;
  const line = 2 * slotAt(context) + 1;
  return [
    drawGrid(context),
    position &&
      draft &&
      h("p.small", null, `Row ${line} and column ${line}. ${counted(position.guesses_left, "guess", "guesses")} left.`),
    position?.played.length > 0 &&
      h(
        "div.guesses",
        null,
        position.played.map((one, index) => playedGuess(one, index, edit)),
      ),
  ];
}

export function squardleView(signal) {
  const legend = Object.entries(COLOURS).map(([colour, [, meaning]]) => h("span", null, tile(colour, colour), meaning));
  const game = {
    rules: { game: "squardle" },
    family: "squardle",
    title: "Squardle",
    lead: "Six crossing words. Each guess goes along a row and down a column.",
    placeholder: "raise bbwyy bbwwr",
    help: [
      ["Type a word. Then tap its squares, or key in five colours across and five down. "],
      ["A digit after a colour counts its arrows, as in ", key("y2"), "."],
      h("span.legend.tiny", null, legend),
    ],
    options: ["model"],
    notation: SQUARDLE_MARKS,
    boardName: (index) => `${index < 3 ? "Row" : "Column"} ${2 * (index % 3) + 1}`,
    left: ({ board_count: count, board_count_exact: exact }) =>
      exact ? `${counted(count, "grid")} left` : `About ${whole(Number(count.toPrecision(2)))} grids left`,
    remark: ({ finish }) => finish && h("p", null, `The shortest finish: ${finish.join(", ").toUpperCase()}.`),
    groups: () => 2,
    row: (draft, context) => {
      // What was typed for both copies of the shared square is sent as it is, so a slip is reported.
      const marks = marksOf(draft, slotAt(context) ?? 0).map((mark, index) => draft.marks[index] ?? mark);
      return `${draft.word}:${marks.slice(0, LENGTH).join("")},${marks.slice(LENGTH).join("")}`;
    },
    draw,
  };
  return new Screen(game, signal).element;
}
