// The shape of each game: what the board needs in order to take input before the engine has answered.

import { titled } from "../format.js";

const LETTERS = ["qwertyuiop", "asdfghjkl", "zxcvbnm"];
const EQUATIONS = ["1234567890", "+-*/="];

/** @param {string} id @param {Partial<Kind>} [own] @returns {[string, Kind]} */
function kind(id, own) {
  const [game, sequence] = id.split(".");
  const title = id.split(/[.-]/).map(titled).join(" ");
  const boards = own?.boards ?? 1;
  const usual = { title, game, sequence: Boolean(sequence), model: "", keypad: LETTERS, grid: false };
  return [id, { ...usual, boards, length: 5, limit: boards + 5, ...own }];
}

export const KINDS = Object.fromEntries([
  kind("wordle"),
  kind("dordle", { boards: 2 }),
  kind("quordle", { boards: 4 }),
  kind("octordle", { boards: 8 }),
  kind("sedecordle", { boards: 16 }),
  kind("duotrigordle", { boards: 32 }),
  kind("quordle.sequence", { boards: 4, limit: 10 }),
  kind("octordle.sequence", { boards: 8, limit: 15 }),
  kind("sedecordle.sequence", { boards: 16, limit: 21 }),
  kind("duotrigordle.sequence", { boards: 32, limit: 39 }),
  kind("absurdle", { limit: Infinity }),
  kind("squardle", { grid: true, limit: 15 }),
  kind("primel", { game: "wordle", model: "primel", keypad: ["12345", "67890"] }),
  kind("nerdle", { game: "wordle", model: "nerdle", keypad: EQUATIONS, length: 8 }),
  kind("mini-nerdle", { game: "wordle", model: "mini-nerdle", keypad: EQUATIONS, length: 6 }),
]);

/** The id of the kind that these rules describe. @param {string} game @param {boolean} sequence */
export const kindId = (game, sequence, model = "") =>
  KINDS[model]?.model ? model : game + (sequence ? ".sequence" : "");

/** Squardle's squares for a guess in `slot`: five across, then five down. @param {number} slot */
export const squaresOf = (slot) =>
  [0, 1, 2, 3, 4].map((at) => 10 * slot + at).concat([0, 5, 10, 15, 20].map((at) => at + 2 * slot));

/** A row's colours on one board, tile by tile. In Squardle a mark may count arrows, as in `y2`. @param {string} cell */
export const marksOf = (cell) => [...(cell.match(/[a-z.]\d*/g) ?? [])];

/**
 * Where each of Squardle's guesses went, and the next goes, and the letters that have shown green.
 * The engine cannot say this of a game that is being mended.
 * @param {Row[]} rows
 */
export function gridOf(rows) {
  /** @type {Map<number, string>} */
  const solved = new Map();
  const slots = [0];
  for (const [turn, { word, cells }] of rows.entries()) {
    const squares = squaresOf(slots[turn]);
    marksOf(cells[0]).forEach((mark, place) => mark === "g" && solved.set(squares[place], word[place % 5]));
    const next = [1, 2, 3].map((step) => (slots[turn] + step) % 3);
    slots.push(next.find((slot) => squaresOf(slot).some((square) => !solved.has(square))) ?? -1);
  }
  return { slots, solved };
}
