// The keyboard on the screen, and the real one. Both go to whichever board is drawn.

import { h } from "../dom.js";
import { times } from "../format.js";
import { letterOf, shouted } from "../state/kinds.js";
import { MEANINGS, button, icon } from "./parts.js";

const MOST_BOARDS_MARKED = 4;

/** The best that a letter has shown on a board. @param {Played[]} rows @param {number} board @param {string} letter */
function markOf(rows, board, letter) {
  const seen = rows.flatMap(({ word, cells }) => [...word].map((one, place) => one === letter && cells[board][place]));
  return ["g", "y", "."].find((mark) => seen.includes(mark));
}

/** @param {Kind} kind @param {Played[]} rows @param {string} letter @param {Press} press */
function letterKey(kind, rows, letter, press) {
  const name = shouted(kind, letter);
  const marks = kind.grid ? [] : times(kind.boards, (board) => markOf(rows, board, letter));
  const found = marks.includes("g") || marks.includes("y");
  const mark = kind.boards === 1 ? marks[0] : !found && marks.includes(".") ? "." : undefined;
  const byBoard = found && kind.boards > 1 && kind.boards <= MOST_BOARDS_MARKED;
  const strip =
    byBoard &&
    h(
      "span.by-board",
      marks.map((one) => h("i", { "data-mark": one ?? "." })),
    );
  return button([name, strip], () => press(letter), {
    class: "key",
    "data-repeats": true,
    "data-mark": mark,
    "aria-label": mark ? `${name}, ${MEANINGS[mark]}` : name,
  });
}

/** For a script that no keypad can hold. @param {Kind} kind @param {string} word @param {Press} press */
function deviceKeyboard(kind, word, press) {
  const retype = (/** @type {any} */ { isComposing, target: { value } }) => {
    if (isComposing) return;
    for (const key of [...word].map(() => "Backspace")) press(key);
    for (const key of [...value].slice(0, kind.length)) press(letterOf(kind, key));
  };
  const onkeydown = (/** @type {KeyboardEvent} */ event) =>
    void (event.key === "Enter" && !event.isComposing && press("Enter"));
  return h(
    "label.field",
    h("span", "Your guess"),
    h("input", { value: word, oninput: retype, oncompositionend: retype, onkeydown }),
  );
}

/**
 * @param {object} options
 * @param {Kind} options.kind @param {Played[]} options.rows @param {string} options.word @param {Press} options.press
 * @param {boolean} [options.ready] whether Enter is the next thing to press
 * @param {Child} [options.instead] what takes the place of the letters
 */
export function keyboard({ kind, rows, word, press, ready = false, instead }) {
  const enter = button("Enter", () => press("Enter"), { class: "key wide enter", key: "enter" });
  const erase = button(icon("erase"), () => press("Backspace"), {
    class: "key wide",
    "data-repeats": true,
    "aria-label": "Delete",
    key: "erase",
  });
  const frame = { role: "group", "aria-label": "Keyboard", key: "keyboard", class: ready && "ready" };
  if (instead !== undefined || !kind.keypad.length)
    return h("div.keyboard", frame, instead ?? deviceKeyboard(kind, word, press), h("div.keys.bare", enter, erase));
  const lines = kind.keypad.map((letters) => letters.map((letter) => letterKey(kind, rows, letter, press)));
  return h(
    "div.keyboard",
    { ...frame, "--lines": lines.length },
    lines.map((line, at) => h("div.keys", at === lines.length - 1 ? [enter, line, erase] : line)),
  );
}

export const focusBoard = () => document.querySelector("main")?.focus({ preventScroll: true });

/**
 * The attributes that make an element the one that takes the real keyboard's keys. A pointer leaves the focus alone
 * there, so that Enter still plays the row after a click on a tile.
 * @param {Press} press
 */
export const typing = (press) => ({
  "data-typing": true,
  onpress: press,
  onmousedown: (/** @type {any} */ event) => {
    if (!event.target.closest("button")) return;
    event.preventDefault();
    focusBoard();
  },
});

/** @returns {Press | undefined} */
export const typist = () => /** @type {any} */ (document.querySelector("[data-typing]"))?.onpress;

/** @param {Event} event */
export const isForField = ({ target }) =>
  target instanceof Element && target.matches("textarea, select, input:not([type=checkbox])");
