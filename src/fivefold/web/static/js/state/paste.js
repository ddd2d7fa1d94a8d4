// Text that is pasted on the board: colours for the row being entered, or whole rows.

import { readKeys, widthOf } from "./colours.js";
import { enter, isWhole, slotsOf, type, withEntry } from "./entry.js";
import { BLANK, hasHost, rowsFrom, step } from "./game.js";
import { KINDS } from "./kinds.js";

/** @param {Game} game @param {string} line @param {boolean} contrast */
const typed = (game, line, contrast) => [...line].reduce((now, key) => type(now, key, contrast), game);

/** Whether a line is a row as the engine writes it. @param {Kind} kind @param {string} line */
function isWritten({ length, boards, grid }, line) {
  const cell = `([*?]|[.yg]{${length}})(/([*]|[.yg]{${length}}))*`;
  return !grid && new RegExp(`^[a-z]{${length}}:${cell}(,${cell}){${boards - 1}}$`).test(line);
}

/** @param {Game} game @param {string} line @param {string} today @param {boolean} contrast @returns {Outcome} */
function playLine(game, line, today, contrast) {
  if (isWritten(KINDS[game.id], line.toLowerCase()) && game.open < 0)
    return {
      game: {
        ...game,
        rows: rowsFrom(game.id, [line.toLowerCase()], game.rows),
        day: game.day || today,
        played: today,
      },
    };
  const outcome = enter(typed(withEntry(game, { word: "", keys: "" }), line, contrast), [], today);
  if (outcome.refusal || outcome.game.rows !== game.rows) return outcome;
  return { game, refusal: slotsOf(game).length && !hasHost(game) ? "It has no colours." : "The game is over." };
}

/**
 * Colours alone replace those of the entry. Lines with words are played, all or none.
 * @param {Game} game @param {string} text @param {string} today
 * @returns {Outcome}
 */
export function paste(game, text, today, contrast = false) {
  const [kind, slots] = [KINDS[game.id], slotsOf(game)];
  const plain = text.normalize().replaceAll("…", "...").replaceAll("—", "--");
  const lines = plain
    .split("\n")
    .map((line) => line.trim())
    .filter(Boolean);
  const { marks, stray } = readKeys(kind, {
    ...BLANK,
    keys: lines
      .join("")
      .toLowerCase()
      .replace(/[\s\ufe0f]/gu, ""),
    contrast,
  });
  const whole = isWhole(kind, slots[0]?.word);
  if (whole && !stray && marks.length <= slots.length * widthOf(kind))
    return { game: typed(withEntry(game, { keys: "" }), lines.join(""), contrast) };
  if (!whole && lines.length === 1 && [...lines[0]].length <= kind.length)
    return { game: typed(game, lines[0], contrast) };

  let now = { ...game, draft: BLANK };
  for (const line of lines) {
    const { game: next, refusal } = playLine(now, line, today, contrast);
    if (refusal)
      return {
        game,
        refusal: `Nothing was pasted, because of “${line.slice(0, 60)}”. ${refusal.replace(/ Delete.*/, "")}`,
      };
    now = next;
  }
  return { game: { ...now, past: step(game, {}).past, draft: game.draft } };
}
