// What the browser keeps: one versioned document under each key, and the reading of earlier versions.

import { BLANK, freshGame, rowsFrom } from "./game.js";
import { NO_GAME } from "./hosted.js";
import { KINDS } from "./kinds.js";
import { NO_REVIEW } from "./review.js";

export const PREFIX = "fivefold.";

export const DEFAULTS = {
  appearance: { theme: "system", contrast: false, marks: true },
  /** `usual` is the last first guess. `config` is the engine's own memory of the player, as it was last seen. */
  player: { game: "wordle", opener: "", usual: "", level: 1, config: "", past: true },
  /** The last advice, for the diagnostics. It holds no word. */
  advice: { source: "", coverage: 1, nodes: 0, turn: 0, milliseconds: 0, exact: false, game: "", mode: "", model: "" },
  review: NO_REVIEW,
  /** What the next hosted game will be, and the one that is being played. */
  practice: { pick: "wordle", hard: false, coached: false },
  hosted: NO_GAME,
  /** The day's count of drills, and those that are left once the player has begun. */
  drills: { day: "", count: 0, open: /** @type {Api.Drill[]} */ ([]) },
  /** The moves that are still to be tried again, their game's rules, and the address to go back to. */
  retry: { setting: /** @type {Fields} */ ({}), moves: /** @type {Fields[]} */ ([]), from: "#/review" },
  /** `kept` is the engine's record of the results. Version 2 kept the whole chat as `text`, until it is read. */
  league: { kept: "", text: "" },
  /** The shapes of the player's own lists. */
  lists: { kept: /** @type {Api.KeptList[]} */ ([]) },
  /** Changes of preferences that the engine has not yet answered. */
  unsent: { fields: /** @type {Fields} */ ({}) },
  /** The game of many boards that version 1 last showed. */
  boards: { variant: "quordle" },
};

/** @param {string} key */
const versionOf = (key) => (["review", "league"].includes(key) ? 3 : 2);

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
  const stored = text === null ? { version: versionOf(key) } : JSON.parse(text);
  if (!(stored.version >= 1 && stored.version <= versionOf(key))) throw new TypeError("The version is unknown.");
  // Before version 3 a review's options were tied to no game. They go with the one that was stored beside them.
  if (key === "review" && stored.version < 3) stored.anchor = stored.text;
  if (key.startsWith("game.")) return gameFrom(key.slice("game.".length), stored);
  return over(DEFAULTS[/** @type {keyof DEFAULTS} */ (key)], stored);
}

/** @param {object} value */
export const serialise = (value, key = "") => JSON.stringify({ ...value, version: versionOf(key) });
