// The colours of the row being entered: those keyed in, those tapped, and those that the earlier rows settle.

import { times } from "../format.js";

const SQUARES = { "⬛": ".", "⬜": ".", "🟨": "y", "🟦": "y", "🟩": "g", "🟧": "g" };
const PLAIN = { 0: ".", ".": ".", "-": ".", _: ".", x: ".", 1: "y", "+": "y", 2: "g", o: "g", ...SQUARES };
/** @type {Record<string, Record<string, string>>} */
const KEYS = {
  usual: { ...PLAIN, b: ".", y: "y", g: "g" },
  contrast: { ...PLAIN, b: "y" }, // B is blue here, and G could be grey or green.
  grid: { g: "g", y: "y", r: "r", o: "o", w: "w", b: "b", ".": "b", "-": "b" },
};
Object.assign(KEYS.grid, { "🟩": "g", "🟨": "y", "🟥": "r", "🟧": "o", "⬜": "w", "⬛": "b" });
const CYCLE = [".", "y", "g"];

/** @param {Kind} kind */
export const widthOf = (kind) => (kind.grid ? 2 : 1) * kind.length;

/**
 * Keys as marks, board after board. A comma leaves the rest of a board grey. `stray` is the first key that is no colour.
 * @param {Kind} kind @param {Entry} entry
 */
export function readKeys(kind, { keys, contrast }) {
  const table = KEYS[kind.grid ? "grid" : contrast ? "contrast" : "usual"];
  /** @type {string[]} */
  const marks = [];
  for (const key of keys) {
    if (table[key]) marks.push(table[key]);
    else if (kind.grid && /^([yr]|o\d?) [1-3]$/.test(`${marks.at(-1)} ${key}`)) marks.push(marks.pop() + key);
    else if (key === "," && kind.boards > 1) while (marks.length % kind.length) marks.push(".");
    else if (key !== "," && !(key === "*" && kind.boards > 1)) return { marks, stray: key };
  }
  return { marks, stray: "" };
}

/** The patterns that agree with the marks given, of those before `end`. @param {Api.Linked} linked @param {string[]} given */
const fitting = ({ places, patterns }, given, end = Infinity) =>
  patterns.filter((pattern) => places.every((place, at) => place >= end || pattern[at].startsWith(given[place])));

/** Whether some word or grid could give all these marks. @param {Api.Linked[]} possible @param {string[]} given */
export const canBe = (possible, given) => possible.every((linked) => fitting(linked, given).length > 0);

/** The marks that a tile can have. @param {Api.Linked[]} possible @param {string[]} given @param {number} place */
function marksAt(possible, given, place, end = Infinity) {
  const linked = possible.find(({ places }) => places.includes(place));
  if (!linked) return [];
  return [...new Set(fitting(linked, given, end).map((pattern) => pattern[linked.places.indexOf(place)]))];
}

/**
 * What a row shows. A tile that the player has not coloured takes the greyest pattern that is still possible;
 * in Squardle it stays blank unless it is `settled`.
 * @param {Kind} kind @param {string[]} given @param {Api.Linked[]} possible
 * @returns {{mark: string, settled: boolean}[]}
 */
export function filled(kind, given, possible) {
  /** @param {string[]} pattern */
  const rank = (pattern) => pattern.map((mark) => CYCLE.indexOf(mark)).join("");
  const patterns = kind.grid || !possible.length ? [] : fitting(possible[0], given);
  const greyest = patterns.reduce((best, one) => (rank(one) < rank(best) ? one : best), patterns[0]);
  return given.map((mark, place) => {
    if (mark) return { mark, settled: true };
    const still = marksAt(possible, given, place);
    if (still.length === 1) return { mark: still[0], settled: true };
    return { mark: kind.grid ? "" : (greyest?.[place] ?? "."), settled: false };
  });
}

/**
 * Those of `every` that a tile may be given. Only the tiles before it narrow them, so no two tiles can lock each other.
 * @param {string[]} given @param {Api.Linked[]} possible @param {number} place
 */
export function choices(given, possible, place, every = CYCLE) {
  const still = marksAt(possible, given, place, place);
  return still.length ? every.filter((mark) => still.includes(mark)) : every;
}

/** Every hint of one of Squardle's squares. Only the guessed lines count copies. @param {string} word @param {number} slot @param {number} place */
export function hintsAt(word, slot, place) {
  const copies = [...word].filter((letter) => letter === word[place % 5]).length;
  const counts = (/** @type {boolean} */ guessed) =>
    times(guessed || place % 5 === 2 * slot ? copies : 1, (count) => count + 1);
  const [across, down] = [counts(place < 5), counts(place >= 5)];
  const orange = across.flatMap((one) => down.map((other) => `o${one}${other}`));
  return ["g", ...across.map((count) => `y${count}`), ...down.map((count) => `r${count}`), ...orange, "w", "b"];
}
