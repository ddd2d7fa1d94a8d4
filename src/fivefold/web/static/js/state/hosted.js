// A game that the page hosts. A guess waits until the engine has coloured it, so typing never has to.

import { isWon, rowsFrom } from "./game.js";
import { KINDS } from "./kinds.js";

/** `rows` are as the engine writes them. `source` says where the answers came from, and `link` which friend's it is. */
export const NO_GAME = {
  id: "",
  mode: "normal",
  model: "",
  source: "",
  date: "",
  link: "",
  answers: /** @type {string[]} */ ([]),
  rows: /** @type {string[]} */ ([]),
  waiting: /** @type {string[]} */ ([]),
  typed: "",
  takenBack: 0,
  resigned: false,
};
/** @typedef {typeof NO_GAME} Hosted */

/** @param {Hosted} game */
export const isSound = ({ id, rows, waiting, answers }) =>
  Object.hasOwn(KINDS, id) &&
  [...rows, ...waiting, ...answers].every((text) => typeof text === "string") &&
  rows.every((row) => row.includes(":") && row.split(",").length === KINDS[id].boards);

/** The rows to draw. Those that are waiting have no colours. @param {Hosted} game */
export const rowsOf = ({ id, rows, waiting }) => rowsFrom(id, [...rows, ...waiting.map((word) => `${word}:`)]);

/** @param {Hosted} game */
export const hasWon = ({ id, rows }) => isWon({ id, rows: rowsFrom(id, rows) });

/** @param {Hosted} game */
export const hasEnded = (game) => game.resigned || hasWon(game) || game.rows.length >= KINDS[game.id].limit;

/** @param {Hosted} game @param {string} word @returns {Hosted} */
export function guessed(game, word) {
  const room = game.rows.length + game.waiting.length < KINDS[game.id].limit;
  return room ? { ...game, waiting: [...game.waiting, word], typed: "" } : game;
}

/** The engine has coloured the first waiting guess. @param {Hosted} game @param {string[]} rows @returns {Hosted} */
export function coloured(game, rows) {
  const next = { ...game, rows, waiting: game.waiting.slice(1) };
  return hasEnded(next) ? { ...next, waiting: [], typed: "" } : next;
}

/** The first waiting guess was refused. It goes back to be mended, and costs no turn. @param {Hosted} game @returns {Hosted} */
export const refused = (game) => ({ ...game, waiting: [], typed: game.waiting[0] });

/** @param {Hosted} game @returns {Hosted} */
export const takenBack = (game) => ({
  ...game,
  rows: game.rows.slice(0, -1),
  waiting: [],
  takenBack: game.takenBack + 1,
});
