// The boards of Help, whose tiles the player colours: one, or many.

import { h } from "../dom.js";
import { shown, times, titled, whole } from "../format.js";
import { filled } from "../state/colours.js";
import { isForHost, solve, tap, winnable } from "../state/entry.js";
import { solvedAt, visibleBoards } from "../state/game.js";
import { shouted } from "../state/kinds.js";
import { currentGame, show, view } from "../store.js";
import { tilesOf } from "./guessing.js";
import { MEANINGS, button, icon, spoken, tiles } from "./parts.js";
import { act, blamedRows, edit, play } from "./turn.js";

const LEAST_ROWS = 6;
const LOCKED = {
  code: "locked",
  message:
    "Every word left gives this colour. If your game shows another, the answer may be outside the list, or an earlier row may be wrong.",
};

/** @param {Turn} turn @param {number} row @param {number} place */
const isDoubted = ({ game }, row, place) => game.doubts?.some((one) => one.row === row && one.column === place);

/** @param {Turn} turn @param {number} index of the slot */
function entryRow(turn, index, prefix = "") {
  const { game, kind, possible, colouring } = turn;
  const { word, given, row } = turn.slots[index];
  const [letters, hosted] = [[...shouted(kind, word)], isForHost(game) && game.open < 0];
  const square = (/** @type {{mark: string, settled: boolean}} */ { mark, settled }, /** @type {number} */ place) => {
    const ontap = () => {
      const next = tap(currentGame(), index, place, possible);
      return next === currentGame() ? show({ refusal: LOCKED }) : act(() => next);
    };
    const meaning = hosted ? "for the host to colour" : MEANINGS[mark];
    return button(letters[place], ontap, {
      class: { tile: true, typed: true, unsaid: !settled, doubted: isDoubted(turn, row, place) },
      "data-mark": !hosted && mark,
      "data-repeats": true,
      "aria-label": `${prefix}${titled(kind.terms.letter)} ${place + 1}, ${letters[place]}, ${meaning}`,
    });
  };
  const squares = colouring
    ? filled(kind, given, possible[index] ?? []).map(square)
    : tilesOf(kind, word, given, (place) => ({ "aria-hidden": !letters[place] }));
  return h("div.tiles.entry", { key: `entry ${row}`, "data-seek": kind.boards === 1 && row }, squares);
}

/** @param {Turn} turn */
export function oneBoard(turn) {
  const { game, kind, slots } = turn;
  const used = Math.max(game.rows.length, ...slots.map(({ row }) => row + 1));
  const height = Math.max(LEAST_ROWS, used);
  const line = (/** @type {number} */ row) => {
    const index = slots.findIndex((slot) => slot.row === row);
    if (index >= 0) return entryRow(turn, index);
    if (row >= game.rows.length)
      return h(
        "div.tiles.vacant",
        { "aria-hidden": true },
        tilesOf(kind, row === game.rows.length ? game.draft.word : ""),
      );
    const { word, cells } = game.rows[row];
    const squares = tilesOf(kind, word, cells[0], (place) => (isDoubted(turn, row, place) ? { class: "doubted" } : {}));
    return button(squares, () => edit(row), {
      class: { tiles: true, played: true, blamed: blamedRows(turn).includes(row) },
      key: `row ${row}`,
      "aria-label": `Edit guess ${row + 1}: ${spoken(word, cells[0])}`,
    });
  };
  return h(
    "div.board",
    { "--columns": kind.length, "--rows": height, "--used": used, dir: kind.direction },
    times(height, line),
  );
}

/** @param {Turn} turn @param {number} board @param {boolean[]} ticks by slot @param {boolean} first */
function smallBoard(turn, board, ticks, first) {
  const { game, slots, advice, position, colouring, over } = turn;
  const own = slots.flatMap((slot, index) => (slot.board === board ? [index] : []));
  const end = own.length ? slots[own[0]].row : game.rows.length;
  const earlier = game.rows.slice(0, end).filter(({ cells }) => cells[board]);
  const blamed = position?.error?.values?.board - 1;
  const sought = Number.isInteger(blamed) ? blamed : view.board;
  const [left, listed] = [position?.reply?.remaining[board], advice?.boards[board]];
  const words = listed && listed.remaining <= 2 && !colouring && !over ? listed.candidates : [];
  const tick = { class: "chip", title: "All green", "aria-label": `Board ${board + 1} is solved` };
  // Each new guess begins at the first board, unless a message is about another.
  const seek = sought == null ? first && `guess ${game.rows.length} ${game.open} ${colouring}` : sought === board;
  return h(
    "div.mini",
    {
      role: "group",
      "aria-label": `Board ${board + 1}`,
      key: board,
      class: sought === board && "blamed",
      "data-seek": seek,
    },
    h(
      "div.head",
      h("b", board + 1),
      words.map((one) => button(shown(one), () => play(one.word), { class: "chip" })),
      !words.length && left != null && h("span", `${whole(left)} left`),
      colouring && ticks[own[0]] && button(icon("tick"), () => act((now) => solve(now, own[0])), tick),
    ),
    earlier.map(({ word, cells }) => tiles(word, cells[board])),
    own.map((at) => entryRow(turn, at, `Board ${board + 1}. ${own.length > 1 ? `Guess ${slots[at].row + 1}. ` : ""}`)),
  );
}

/** The count of guesses, and each one's word, which stay in view above the boards. @param {Turn} turn */
export function guessesPlayed(turn) {
  const { game, kind } = turn;
  const played = game.rows.map(({ word }, row) =>
    button(word.toUpperCase(), () => edit(row), {
      class: {
        chip: true,
        blamed: blamedRows(turn).includes(row),
        doubted: game.doubts?.some((one) => one.row === row),
      },
      "aria-label": `Edit guess ${row + 1}: ${word.toUpperCase()}`,
      "aria-current": row === game.open,
    }),
  );
  return h(
    "div.tally",
    h("span.small", `${played.length} of ${kind.limit} guesses`),
    h("div.chips.strip.latest", h("div.chips", played)),
  );
}

/** @param {Turn} turn */
export function manyBoards(turn) {
  const { game, slots, position, possible } = turn;
  const faulty = position?.error?.values?.board - 1;
  const isLive = (/** @type {number} */ board) =>
    solvedAt(game.rows, board) === Infinity || board === faulty || slots.some((slot) => slot.board === board);
  const [visible, ticks] = [visibleBoards(game), winnable(game, possible)];
  const solved = visible.filter((board) => !isLive(board));
  const answer = (/** @type {number} */ board) => game.rows[solvedAt(game.rows, board)].word.toUpperCase();
  return [
    h(
      "div.boards",
      visible.filter(isLive).map((board, at) => smallBoard(turn, board, ticks, at === 0)),
    ),
    solved.length > 0 &&
      h(
        "ul.chips.solved",
        { "aria-label": "Solved boards" },
        solved.map((board) => h("li", `${board + 1} ${answer(board)}`)),
      ),
  ];
}
