// The page's one state. Stored parts are read from the browser before each use, so two tabs never overwrite each other.

import { KINDS } from "./state/kinds.js";
import { PREFIX, parse, serialise } from "./state/stored.js";

/** @typedef {typeof import("./state/stored.js").DEFAULTS} Stored */

/** What lasts only as long as the tab: a passing message, and the choices within each view. @type {Record<string, any>} */
export const view = {};

/** @type {Map<string, {text: string | null, value: any}>} */
const held = new Map();

/** The page draws itself on this event. */
export const redraw = () => void dispatchEvent(new Event("redraw"));

/** @param {Record<string, unknown>} changes */
export function show(changes) {
  Object.assign(view, changes);
  redraw();
}

/** @param {string} key */
function storedText(key) {
  try {
    return localStorage.getItem(PREFIX + key);
  } catch {
    return null;
  }
}

/** @param {string} key @param {string} text */
function store(key, text) {
  try {
    localStorage.setItem(PREFIX + key, text);
    view.unstored = false;
  } catch {
    view.unstored = true;
  }
}

/** @param {string} key */
function read(key) {
  const text = storedText(key);
  if (held.get(key)?.text !== text) {
    try {
      held.set(key, { text, value: parse(key, text) });
    } catch {
      store(`${key}.unread`, String(text));
      held.set(key, { text, value: parse(key, null) });
    }
  }
  return held.get(key)?.value;
}

/** @param {string} key @param {object} value */
function write(key, value) {
  store(key, serialise(value, key));
  held.set(key, { text: storedText(key), value });
  redraw();
}

/** @template {keyof Stored} K @param {K} key @returns {Stored[K]} */
export const recall = (key) => read(key);

/** @template {keyof Stored} K @param {K} key @param {Partial<Stored[K]>} changes */
export const remember = (key, changes) => write(key, { ...read(key), ...changes });

/** @returns {Game} */
export const currentGame = (id = recall("player").game) => read(`game.${id in KINDS ? id : "wordle"}`);

/** @param {(game: Game) => Game} change @param {string} [id] */
export function changeGame(change, id) {
  const game = currentGame(id);
  const next = change(game);
  if (next !== game) write(`game.${game.id}`, next);
}
