// A screen on which the player only guesses, and something else gives the colours: a hosted game, or a drill.

import { h } from "../dom.js";
import { times } from "../format.js";
import { isWhole, shortened } from "../state/entry.js";
import { solvedAt } from "../state/game.js";
import { letterOf, shouted } from "../state/kinds.js";
import { keyboard, typing } from "./keyboard.js";
import { spoken, tile } from "./parts.js";
import { refusal, reworded } from "./wording.js";

const MOST_ROWS_AHEAD = 9;

/** A row's tiles, with blanks where its word runs out. @param {Kind} kind @param {string} word @param {(place: number) => Attributes} [attributes] */
export function tilesOf(kind, word, /** @type {string | string[]} */ colours = "", attributes = () => ({})) {
  const letters = [...shouted(kind, word)];
  return times(kind.length, (place) => tile(letters[place], colours[place], attributes(place)));
}

/** @param {Guessing} screen @param {number} board @param {number} height */
function lines({ kind, rows, typed, done, fault }, board, height) {
  const end = solvedAt(rows, board);
  return times(height, (row) => {
    if (row < rows.length && row <= end) {
      const { word, cells } = rows[row];
      const label = `Guess ${row + 1}: ${spoken(word, cells[board])}`;
      const played = Boolean(cells[board]);
      const classes = { played, won: row === end, "latest-guess": played && !rows[row + 1]?.cells.some(Boolean) };
      const squares = tilesOf(kind, word, cells[board], (place) => ({ "--place": place }));
      return h("div.tiles", { key: `row ${row}`, role: "img", "aria-label": label, class: classes }, squares);
    }
    if (row > rows.length || row > end || (done && !typed))
      return h("div.tiles.vacant", { "aria-hidden": true }, tilesOf(kind, ""));
    const attributes = {
      key: "entry",
      role: "img",
      "aria-label": `Your guess: ${shouted(kind, typed)}`,
      class: fault && "refused",
    };
    return h("div.tiles.entry", { ...attributes, "data-seek": board === 0 && row }, tilesOf(kind, typed));
  });
}

/**
 * The whole screen: `bar` on top, the boards, `panel`, and the keyboard until the player is `done`.
 * A `fault` shakes the row. It or a `toast` lies over the top, so that nothing moves. `onEnter` gets only whole words.
 * @param {Guessing} screen
 */
export function guessing(screen) {
  const { kind, rows, typed, onType, onEnter, onUndo, onFault, fault, bar, panel, done } = screen;
  const toast = screen.toast || (fault && refusal(kind, fault));
  /** @type {Press} */
  const press = (key) => {
    if (key === "Undo") onUndo?.();
    else if (done) return;
    else if (key === "Enter" && isWhole(kind, word)) onEnter(word);
    else if (key === "Enter") word && onFault({ message: `The guess needs ${kind.length} letters.` });
    else if (key === "Backspace") onType((word = shortened(word)));
    else if (key === "Escape") onType((word = ""));
    else if (!isWhole(kind, word) && letterOf(kind, key)) onType((word += letterOf(kind, key)));
  };
  let word = typed; // Several keys may come before the next drawing, as in a paste.
  const used = rows.length + (done && !typed ? 0 : 1);
  const height = Math.max(used, screen.height ?? (kind.limit > MOST_ROWS_AHEAD ? 6 : kind.limit));
  const sizes = { "--columns": kind.length, "--rows": height, "--used": used, dir: kind.direction };
  const board = (/** @type {number} */ at) =>
    h("div.mini", { role: "group", "aria-label": `Board ${at + 1}` }, lines(screen, at, height));
  return h(
    "div.play.guessing",
    { class: kind.boards > 1 ? "many" : "one", key: "guessing" },
    h(
      "div.table",
      typing(press),
      h("div.toolbar", bar),
      toast && h("div.toast", { key: "toast" }, toast),
      h(
        "div.stage",
        { tabindex: 0, role: "group", "aria-label": "The game" },
        kind.boards > 1
          ? h("div.boards.hosted", sizes, times(kind.boards, board))
          : h("div.board", sizes, lines(screen, 0, height)),
      ),
      panel && h("section.coach", { "aria-label": "Coach", tabindex: 0 }, reworded(kind, panel)),
      !done && keyboard({ kind, rows, word: typed, press, ready: isWhole(kind, typed) }),
    ),
  );
}
