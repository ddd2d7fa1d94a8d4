// The shape of each game: what the board needs in order to take input before the engine has answered.

import { capitals, times, titled } from "../format.js";
import { SHAPES } from "./kinds.generated.js";

const QWERTY = ["qwertyuiop", "asdfghjkl", "zxcvbnm"];
const [KEYS_A_LINE, MOST_KEYS] = [11, 52];

/** Lines of keys. A script with too many letters has none, and is typed on the device's own keyboard. @param {string[]} letters */
function keypadOf(letters) {
  if (letters.includes("=")) return [[..."1234567890"], [..."+-*/="]];
  if (letters.includes("0")) return [[..."12345"], [..."67890"]];
  if (letters.length > MOST_KEYS) return [];
  const others = letters.filter((letter) => !/[a-z]/.test(letter));
  const latin = others.length < letters.length ? QWERTY.map((line) => [...line]) : [];
  // The last line also holds Enter and Delete, which take the room of three keys.
  const room = others.length + (latin.length ? 0 : 3);
  const width = Math.ceil(room / Math.ceil(room / KEYS_A_LINE));
  const lines = times(Math.ceil(room / KEYS_A_LINE), (line) => others.slice(line * width, (line + 1) * width));
  return [...lines, ...latin];
}

/** @param {Shape} shape @returns {Kind} */
export function kindOf(shape) {
  const letters = [...shape.alphabet];
  const shouts = [...(shape.capitals ?? capitals(shape.alphabet))];
  const [letter, word] = letters.includes("=")
    ? ["symbol", "equation"]
    : letters.includes("0")
      ? ["digit", "number"]
      : ["letter", "word"];
  return {
    ...shape,
    keypad: keypadOf(letters),
    upper: new Map(letters.map((one, at) => [one, shouts[at]])),
    terms: { letter, word },
    direction: /[\p{Script=Arabic}\p{Script=Hebrew}]/u.test(shape.alphabet) ? "rtl" : "ltr",
  };
}

/** @type {Record<string, Kind>} */
export const KINDS = Object.fromEntries(Object.entries(SHAPES).map(([id, shape]) => [id, kindOf(shape)]));

/** Make the player's own lists, and no others, kinds of Wordle. @param {Api.KeptList[]} lists */
export function adoptLists(lists) {
  for (const id of Object.keys(KINDS)) if (KINDS[id].own) delete KINDS[id];
  for (const list of lists.filter((one) => typeof one?.model === "string" && typeof one.alphabet === "string")) {
    const { model, length, alphabet, capitals } = list;
    const title = titled(model.slice(model.indexOf(":") + 1));
    KINDS[model] = kindOf({ ...SHAPES.wordle, title, model, length, alphabet, capitals, own: true });
  }
}

/** @param {Kind} kind @param {string} word */
export const shouted = (kind, word) => [...word].map((letter) => kind.upper.get(letter) ?? capitals(letter)).join("");

/** The letter that a key stands for, or "" if it is none. An accent that the alphabet lacks is dropped. @param {Kind} kind @param {string} key */
export function letterOf(kind, key) {
  const lower = key.toLowerCase();
  const forms = [key, [...kind.upper].find(([, capital]) => capital === key)?.[0], lower, lower.normalize("NFD")[0]];
  const known = forms.find((form) => form && kind.upper.has(form));
  return known ?? (kind.terms.letter === "letter" && /^\p{L}$/u.test(lower) ? lower : "");
}

/** A sentence about letters and words, for a game of digits or equations. @param {Kind} kind @param {string} text */
export function inTermsOf({ terms: { letter, word } }, text) {
  return text
    .replace(/\bword list\b/g, word === "word" ? "word list" : "list")
    .replace(/\b([Aa]) word\b/g, word === "equation" ? "$1n word" : "$1 word")
    .replace(/\b(letter|word)(?=s?\b)/gi, (found) => {
      const term = found.toLowerCase() === "word" ? word : letter;
      return found === found.toUpperCase() ? found : /^[LW]/.test(found) ? titled(term) : term;
    });
}

/** The id of the kind that is nearest to these rules. @param {string} game @param {boolean} sequence */
export function kindId(game, sequence, model = "") {
  if (KINDS[model]?.model) return model;
  return [game + (sequence ? ".sequence" : ""), game].find((id) => Object.hasOwn(KINDS, id)) ?? "wordle";
}

/** The model of the game that these words can only be from, or "" if they could be Wordle's. @param {string[]} words */
export function modelFor(words) {
  const fits = (/** @type {Kind} */ { length, upper }) =>
    words.every((word) => [...word].length === length && [...word].every((letter) => upper.has(letter)));
  return Object.values(KINDS).find(fits)?.model ?? "";
}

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
