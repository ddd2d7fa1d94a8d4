// What the browser keeps: one versioned document under each key, and the reading of earlier versions.

import { BLANK, freshGame, rowsFrom } from "./game.js";
import { KINDS } from "./kinds.js";

export const VERSION = 2;
export const PREFIX = "fivefold.";

export const DEFAULTS = {
  appearance: { theme: "system", contrast: false, marks: true },
  /** `usual` is the last first guess. `config` is the engine's own memory of the player, as it was last seen. */
  player: { game: "wordle", opener: "", usual: "", level: 1, config: "", past: true },
  /** The last advice, for the diagnostics. It holds no word. */
  advice: { source: "", coverage: 1, nodes: 0, turn: 0, milliseconds: 0, exact: false, game: "", mode: "", model: "" },
  review: {
    ...{ text: "", pick: 0, words: /** @type {string[]} */ ([]), answers: "", hide: false, asked: false },
    ...{ game: "wordle", sequence: false, mode: "", model: "", date: "" },
  },
  league: { text: "" },
  /** Changes of preferences that the engine has not yet answered. */
  unsent: { fields: /** @type {Fields} */ ({}) },
  /** The game of many boards that version 1 last showed. */
  boards: { variant: "quordle" },
};

/** @param {unknown} value */
const typeOf = (value) => (Array.isArray(value) ? "array" : typeof value);

/** The stored fields that have the types of `defaults`, over those. @template {object} T @param {T} defaults @param {any} stored @returns {T} */
function over(defaults, stored) {
  const fields = Object.entries(defaults).map(([name, usual]) => {
    const fits = stored[name] != null && typeOf(stored[name]) === (usual === null ? "array" : typeOf(usual));
    return [name, fits ? stored[name] : usual];
  });
  return Object.fromEntries(fields);
}

/** Version 1 kept rows as the engine writes them, and no row in progress. @param {string} id @param {any} old */
function gameOfVersion1(id, old) {
  const { date = "", answers = "", finished = "" } = old;
  /** @param {string[]} texts */
  const snapshot = (texts) => ({ rows: rowsFrom(id, texts), draft: BLANK, day: finished, date, answers, doubts: null });
  return { ...old, ...snapshot(old.rows), past: (old.past ?? []).map(snapshot), played: finished };
}

/** @param {string} id @param {any} stored @returns {Game} */
function gameFrom(id, stored) {
  const given = stored.version === 1 ? gameOfVersion1(id, stored) : { edit: stored.edits?.[stored.open], ...stored };
  const game = over(freshGame(id), { ...given, id });
  /** @param {Row} row */
  const sound = ({ word, cells }) =>
    [...word].length === KINDS[id].length &&
    cells.length === KINDS[id].boards &&
    cells.every((cell) => typeof cell === "string");
  if (![game, ...game.past].every(({ rows, draft }) => rows.every(sound) && draft.marks))
    throw new TypeError("A row is damaged.");
  return {
    ...game,
    open: game.rows[game.open] && given.edit ? game.open : -1,
    past: game.past.map((earlier) => ({ ...earlier, draft: over(BLANK, earlier.draft) })),
    draft: over(BLANK, game.draft),
    edit: over(BLANK, game.edit),
    owing: over(BLANK, game.owing),
  };
}

/** The value under a key, from its text. It throws if the text is damaged or too new. @param {string} key @param {string | null} text */
export function parse(key, text) {
  const stored = text === null ? { version: VERSION } : JSON.parse(text);
  if (![1, VERSION].includes(stored.version)) throw new TypeError("The version is unknown.");
  if (key.startsWith("game.")) return gameFrom(key.slice("game.".length), stored);
  return over(DEFAULTS[/** @type {keyof DEFAULTS} */ (key)], stored);
}

/** @param {object} value */
export const serialise = (value) => JSON.stringify({ ...value, version: VERSION });
