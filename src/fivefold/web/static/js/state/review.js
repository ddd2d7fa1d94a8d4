// The game under review, and the pure functions that change it. Everything but `text` and `hide` belongs to one game,
// the one that `anchor` spells, and counts only while the text is still that game.

import { times, wordsOf } from "../format.js";
import { kindId, modelFor } from "./kinds.js";

const SQUARE = /[⬛⬜🟩🟧🟨🟦🟥🟪]/u;
const COLOURS = /^[.bgyx012_-]+$/;
/** So many guesses in common are no coincidence, even for a player with fixed openers. */
const TELLING_GUESSES = 5;

export const NO_REVIEW = {
  text: "",
  /** Whether reviews withhold the answers. This lasts from game to game. */
  hide: false,
  anchor: "",
  /** Whether the review is on show, and the day and the player's usual mode when it was asked for. */
  asked: false,
  begun: "",
  usual: "normal",
  /** Which of the text's shares it is, and what that share leaves out. */
  pick: 0,
  words: /** @type {string[]} */ ([]),
  answers: "",
  game: "wordle",
  sequence: false,
  mode: "",
  model: "",
  date: "",
  /** The id under which the game is saved. */
  saved: "",
  /** Whether it is still as it was saved, so that the engine has its colours and its outcome. */
  reopened: false,
  /** A practice game is never saved. */
  practice: false,
  /** After an unsure reading of a picture, the tiles to check. */
  doubts: /** @type {Place[] | null} */ (null),
};

/** @typedef {typeof NO_REVIEW} Reviewing */

/** What stands above a share's grid, if it has a number. @param {string} text */
export function headingOf(text) {
  const [above, grid] = text.split(SQUARE);
  return grid !== undefined && /\d/.test(above) ? above.trim() : "";
}

/** @param {string} text */
const guessesIn = (text) =>
  wordsOf(text.replace(/:\S*/g, "")).filter((word) => !COLOURS.test(word) && !SQUARE.test(word));

/** Whether two words differ by no more than one letter, or one swap. @param {string} one @param {string} other @returns {boolean} */
function isTypo(one, other) {
  if (one && one[0] === other[0]) return isTypo(one.slice(1), other.slice(1));
  if (one && one.at(-1) === other.at(-1)) return isTypo(one.slice(0, -1), other.slice(0, -1));
  return (one.length <= 1 && other.length <= 1) || (one.length === 2 && other === one[1] + one[0]);
}

/** Whether `text` is the game of `anchor`, perhaps mended. @param {string} anchor @param {string} text */
export function isSameGame(anchor, text) {
  if (!anchor.trim()) return true;
  if (headingOf(anchor) || headingOf(text)) return headingOf(anchor) === headingOf(text);
  if (text.startsWith(anchor.trimEnd())) return true;
  // Nobody mends a link or a stored state by hand.
  if (/[{#]/.test(anchor)) return false;
  const [before, now] = [guessesIn(anchor), guessesIn(text)];
  const stays = before.map((word) => now.some((other) => isTypo(word, other)));
  const count = stays.filter(Boolean).length;
  const most = Math.max(before.length, now.length);
  return stays.at(-1) ? count > most / 2 : count >= Math.max(TELLING_GUESSES, most - 1);
}

/** Another game. @param {Reviewing} review @param {Partial<Reviewing>} given @returns {Reviewing} */
export const begin = ({ hide }, given = {}) => ({ ...NO_REVIEW, hide, ...given, anchor: given.text ?? "" });

/** A game that another screen hands over. If it is the one just saved, it still replaces that. @param {Reviewing} review @param {Partial<Reviewing>} given */
export function handOver(review, given) {
  const { text, saved } = inForce(review);
  const again = !given.practice && String(guessesIn(text)) === String(guessesIn(given.text ?? ""));
  return begin(review, again ? { saved, ...given } : given);
}

/** What is in force. The rest stays stored, since a game that is being mended passes through others. @param {Reviewing} review */
export const inForce = (review) =>
  isSameGame(review.anchor, review.text) ? review : begin(review, { text: review.text });

/** @param {Reviewing} review @param {string} text @returns {Reviewing} */
export const retype = (review, text) => ({ ...review, text, asked: false, reopened: false });

/** @param {Reviewing} review @param {Partial<Reviewing>} changes @returns {Reviewing} */
export const amend = (review, changes) => ({ ...inForce(review), ...changes, anchor: changes.text ?? review.text });

/** Put the review on show. @param {Reviewing} review @param {string} today @param {string} usual */
export const ask = (review, today, usual) =>
  amend(review, { asked: true, doubts: null, usual, begun: inForce(review).begun || today });

/** A review that is done with gives way to an empty form on a later day. @param {Reviewing} review @param {string} today */
export function onDay(review, today) {
  const { asked, saved, practice, begun } = inForce(review);
  return asked && (saved || practice) && begun !== today ? begin(review) : review;
}

/** How many guesses a share leaves out. @param {Api.Share} share */
export const unspelled = (share) => (share.words.length ? 0 : (share.guess_count ?? 0));

/** The fields of the request. @param {Reviewing} review @param {Api.Share} share @param {string} opener @returns {Fields} */
export function queryOf(review, share, opener) {
  const { text, pick, words, answers, game, sequence, mode, usual, date, hide, ...rest } = inForce(review);
  const rows = times(unspelled(share), (row) => words[row] ?? "");
  const guesses = guessesIn([...share.words, ...rows].join(" "));
  const model = rest.model || (game === NO_REVIEW.game && !share.model ? modelFor(guesses) : "");
  const entered = {
    ...{ text, pick, game, sequence, rows, model: model || null },
    answers: wordsOf(answers).length ? wordsOf(answers) : null,
  };
  return {
    ...(rest.reopened ? { id: rest.saved } : entered),
    no_spoilers: hide,
    ...(rest.practice && { practice: true }),
    ...(mode ? { mode } : { usual_mode: usual }),
    ...(date && { date }),
    ...(opener && kindId(game, sequence, model) === "wordle" && { openers: [opener] }),
  };
}

/**
 * A game with no date is taken for today's. If it was entered on an earlier day, it is that day's.
 * @param {Reviewing} review @param {Api.Share} share @param {string | null} shown the day that the engine gave it @param {string} today
 */
export function earlierDay(review, share, shown, today) {
  const { begun, date } = inForce(review);
  return shown === today && begun && begun < today && !date && !share.day ? begun : "";
}

/**
 * The request that saves what is shown, even after midnight, in place of this game as it was saved before.
 * @param {Reviewing} review @param {Fields} query @param {string | null} shown @param {string} today
 */
export function savingOf(review, query, shown, today) {
  const { saved } = inForce(review);
  return { ...query, save: true, ...(shown && shown !== today && { date: shown }), ...(saved && { id: saved }) };
}

/** A saved game, with its own colours. @param {Api.Listed} game @returns {Partial<Reviewing>} */
export function reopened({ id, date, guesses, feedback, answers, game, mode, model, sequence }) {
  const text = guesses.map((word, turn) => `${word}:${feedback[turn]}`).join("\n");
  return { text, answers: answers.join(" "), game, mode, model, sequence, date, saved: id, reopened: true };
}
