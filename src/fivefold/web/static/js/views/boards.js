// The boards of the Play screen: one, many, or Squardle's grid.

import { h } from "../dom.js";
import { counted, shown, times, whole } from "../format.js";
import { filled } from "../state/colours.js";
import { couldWin, openRow, paint, tap, withEntry } from "../state/entry.js";
import { hasHost, solvedAt, visibleBoards } from "../state/game.js";
import { gridOf, marksOf, squaresOf } from "../state/kinds.js";
import { currentGame, show, view } from "../store.js";
import { MEANINGS, button, icon, spoken, tile, tiles } from "./parts.js";
import { act, play } from "./turn.js";

const ROWS_OF_MANY = 3;
const SETTLED = "The earlier rows settle this colour. If one of them is wrong, choose Any colour.";
/** @type {Record<string, [string, string]>} */
export const HINTS = {
  g: ["green", "right here"],
  y: ["yellow", "in this row"],
  r: ["red", "in this column"],
  o: ["orange", "in both"],
  w: ["white", "in other lines"],
  b: ["black", "in no line"],
};

/** @param {Turn} turn @param {number} row */
const isBlamed = ({ position }, row) =>
  [position?.error?.values?.row, position?.error?.values?.other_row].includes(row + 1);

/** @param {Turn} turn @param {number} row @param {number} place */
const isDoubted = ({ game }, row, place) => game.doubts?.some((one) => one.row === row && one.column === place);

/** @param {Turn} turn @param {number} index of the slot */
function entryRow(turn, index, prefix = "") {
  const { game, kind, possible, entry, colouring } = turn;
  const { word, given, row } = turn.slots[index];
  const hosted = hasHost(game) && !entry.touched && !entry.keys && game.open < 0;
  const square = (/** @type {{mark: string, settled: boolean}} */ { mark, settled }, /** @type {number} */ place) => {
    if (!colouring) return tile(word[place], given[place], { "aria-hidden": !word[place] });
    const label = `${prefix}Letter ${place + 1}, ${word[place].toUpperCase()}, ${hosted ? "for the host to colour" : MEANINGS[mark]}`;
    const ontap = () => {
      const next = tap(currentGame(), index, place, possible);
      return next === currentGame() ? show({ refusal: { message: SETTLED } }) : act(() => next);
    };
    const state = `tile typed${settled ? "" : " unsaid"}${isDoubted(turn, row, place) ? " doubted" : ""}`;
    return button(word[place].toUpperCase(), ontap, {
      class: state,
      "data-mark": !hosted && mark,
      "aria-label": label,
    });
  };
  return h("div.tiles.entry", { key: `entry ${row}` }, filled(kind, given, possible[index] ?? []).map(square));
}

/** @param {Turn} turn */
function oneBoard(turn) {
  const { game, kind, slots } = turn;
  const height = Math.max(6, game.rows.length + Number(slots[0]?.row === game.rows.length));
  const line = (/** @type {number} */ row) => {
    const index = slots.findIndex((slot) => slot.row === row);
    if (index >= 0) return entryRow(turn, index);
    const { word, cells } = game.rows[row] ?? { word: row === game.rows.length ? game.draft.word : "", cells: [""] };
    const squares = times(kind.length, (at) =>
      tile(word[at], cells[0][at], isDoubted(turn, row, at) ? { class: "doubted" } : {}),
    );
    if (row >= game.rows.length) return h("div.tiles", { "aria-hidden": true }, squares);
    const attributes = { class: `tiles played${isBlamed(turn, row) ? " blamed" : ""}`, key: `row ${row}` };
    return button(squares, () => act((now) => openRow(now, row)), {
      ...attributes,
      "aria-label": `Edit guess ${row + 1}: ${spoken(word, cells[0])}`,
    });
  };
  return h("div.board", { "--columns": kind.length, "--rows": height }, times(height, line));
}

/** @param {Turn} turn @param {number} board */
function smallBoard(turn, board) {
  const { game, kind, slots, advice, position, possible, colouring } = turn;
  const own = slots.flatMap((slot, index) => (slot.board === board ? [index] : []));
  const end = own.length ? slots[own[0]].row : game.rows.length;
  const earlier = game.rows.slice(0, end).filter(({ cells }) => cells[board]);
  const blamed = (position?.error?.values?.board ?? (view.board ?? -1) + 1) === board + 1;
  const [left, listed] = [position?.reply?.remaining[board], advice?.boards[board]];
  const index = own.at(-1) ?? -1;
  const winnable = colouring && !hasHost(game) && couldWin(possible[index] ?? []);
  const win = () =>
    act((now) =>
      paint(
        now,
        index,
        times(kind.length, (place) => place),
        "g",
      ),
    );
  const words = listed && listed.remaining <= 2 && !colouring && !turn.over ? listed.candidates : [];
  return h(
    "div.mini",
    { role: "group", "aria-label": `Board ${board + 1}`, key: board, class: blamed && "blamed", "data-seek": blamed },
    h(
      "div.head",
      h("b", board + 1),
      words.map((one) => button(shown(one), () => play(one.word), { class: "chip" })),
      !words.length && left != null && h("span", `${whole(left)} left`),
      winnable &&
        button(icon("tick"), win, { class: "chip", title: "All green", "aria-label": `Board ${board + 1} is solved` }),
    ),
    (blamed || kind.boards <= 4 || kind.sequence ? earlier : earlier.slice(-ROWS_OF_MANY)).map(({ word, cells }) =>
      tiles(word, cells[board]),
    ),
    own.map((at) => entryRow(turn, at, `Board ${board + 1}. ${own.length > 1 ? `Guess ${slots[at].row + 1}. ` : ""}`)),
  );
}

/** @param {Turn} turn */
function manyBoards(turn) {
  const { game, kind, slots, position } = turn;
  const faulty = position?.error?.values?.board - 1;
  const isLive = (/** @type {number} */ board) =>
    solvedAt(game.rows, board) === Infinity || board === faulty || slots.some((slot) => slot.board === board);
  const visible = visibleBoards(game);
  const solved = visible.filter((board) => !isLive(board));
  const played = game.rows.map(({ word }, row) =>
    button(word.toUpperCase(), () => act((now) => openRow(now, row)), {
      class: `chip${isBlamed(turn, row) ? " blamed" : ""}${game.doubts?.some((one) => one.row === row) ? " doubted" : ""}`,
      "aria-label": `Edit guess ${row + 1}: ${word.toUpperCase()}`,
      "aria-current": row === game.open,
    }),
  );
  return [
    h(
      "div.boards",
      visible.filter(isLive).map((board) => smallBoard(turn, board)),
    ),
    solved.length > 0 &&
      h(
        "ul.chips.solved",
        { "aria-label": "Solved boards" },
        solved.map((board) => h("li", `${board + 1} ${game.rows[solvedAt(game.rows, board)].word.toUpperCase()}`)),
      ),
    h("div.chips", { key: "played" }, h("span.small", `${played.length} of ${kind.limit} guesses`), played),
  ];
}

/** One of Squardle's hints: a letter on its colour, with its arrows. @param {string} letter @param {string} mark */
export function hinted(letter, mark) {
  const [colour, first = "1", second = "1"] = mark;
  const arrows =
    ("yo".includes(colour) ? "↔".repeat(+first) : "") +
    ("ro".includes(colour) ? "↕".repeat(+(colour === "o" ? second : first)) : "");
  return [letter.toUpperCase(), arrows && h("small", { "--arrows": arrows.length }, arrows.replace(/./g, "$&\ufe0e"))];
}

/** @param {string} mark */
export const hintName = (mark) =>
  mark
    ? HINTS[mark[0]][0] + (/[2-9]/.test(mark) ? `, ${[...mark.slice(1)].join(" and ")} arrows` : "")
    : "no colour yet";

/** The marks of Squardle's entry, and the place that the palette colours. @param {Turn} turn */
export function gridEntry({ kind, slots, possible, entry }) {
  const marks = slots.length ? filled(kind, slots[0].given, possible[0] ?? []).map(({ mark }) => mark) : [];
  return { marks, cursor: entry.cursor >= 0 ? entry.cursor : marks.indexOf("") };
}

/** @param {Turn} turn */
function grid(turn) {
  const { game, slots, position, colouring, entry } = turn;
  const [{ slots: lines, solved }, { marks, cursor }] = [gridOf(game.rows), gridEntry(turn)];
  const aimed = slots.length ? squaresOf(Math.max(0, lines[slots[0].row])) : [];
  const square = (/** @type {number} */ at) => {
    const [row, column, place] = [Math.floor(at / 5), at % 5, aimed.indexOf(at)];
    if (row % 2 && column % 2) return h("span");
    const [name, letter] = [`Row ${row + 1}, column ${column + 1}`, entry.word[place % 5]];
    if (letter && colouring) {
      return button(hinted(letter, marks[place]), () => act((now) => withEntry(now, { cursor: place })), {
        ...{ class: "tile typed", "data-mark": marks[place][0], "aria-current": aimed[cursor] === at },
        "aria-label": `${name}, ${letter.toUpperCase()}, ${hintName(marks[place])}`,
      });
    }
    const deduced = !game.hinting && position?.reply?.grid?.[row][column].letter;
    const state = letter ? "typed" : solved.has(at) ? "solved" : deduced ? "deduced" : "unknown";
    const known = letter ?? solved.get(at) ?? (deduced || "");
    const label = `${name}, ${known.toUpperCase()} ${state}`;
    return tile(known, state === "solved" ? "g" : "", {
      class: `${state}${place >= 0 ? " aimed" : ""}`,
      role: "img",
      "aria-label": label,
    });
  };
  const played = game.rows.map(({ word, cells }, row) => {
    const all = marksOf(cells[0]);
    const [across, down] = [all.slice(0, 5), all.slice(5)];
    const half = (/** @type {string[]} */ part) =>
      h(
        "span.tiles",
        part.map((mark, place) => h("span.tile", { "data-mark": mark[0] }, hinted(word[place], mark))),
      );
    return button([h("b", row + 1), half(across), half(down)], () => act((now) => openRow(now, row)), {
      class: `guess${isBlamed(turn, row) ? " blamed" : ""}`,
      "aria-label": `Edit guess ${row + 1}: ${word.toUpperCase()}, across ${across.map(hintName).join("; ")}, down ${down.map(hintName).join("; ")}`,
    });
  });
  const left = position?.reply?.guesses_left;
  return [
    h("div.grid", { role: "group", "aria-label": "The grid" }, times(25, square)),
    h("div.guesses", left != null && h("p.small", `${counted(left, "guess")} left`), played.reverse()),
  ];
}

/** @param {Turn} turn */
export const boards = (turn) =>
  turn.kind.grid ? grid(turn) : turn.kind.boards > 1 ? manyBoards(turn) : oneBoard(turn);
