// Keys, pastes and taps that reach the page as a whole.

import { today } from "../format.js";
import { paste } from "../state/paste.js";
import { currentGame, recall } from "../store.js";
import { focusBoard, isForField, typist } from "./keyboard.js";
import { takeShare } from "./review.js";
import { adopt, press } from "./turn.js";

const DOUBLE_TAP = { milliseconds: 350, pixels: 24 };

/** Typing goes to the board on show, or else to Help's. Enter and Space belong to a control that has the focus. @param {KeyboardEvent} event */
export function onKey(event) {
  const { key, ctrlKey, metaKey, altKey, repeat, target } = event;
  const onControl = target instanceof Element && target.matches("button, a, summary, input");
  if (isForField(event) || altKey || (onControl && ["Enter", " "].includes(key))) return;
  const board = typist();
  if (ctrlKey || metaKey) return void (key === "z" && board?.("Undo"));
  if (["Enter", "Backspace", "Escape"].includes(key) && board) {
    if (key === "Backspace" || !repeat) board(key);
  } else if (board ? [...key].length === 1 : /^[a-z0-9]$/i.test(key)) {
    if (!board) location.hash = "#/play";
    (board ?? press)(key);
    focusBoard();
  } else return;
  event.preventDefault();
}

/** A share has no letters to play, so it goes to Review. @param {string} text */
export function takeText(text) {
  const [invitation] = text.toLowerCase().match(/#\/w\/\S*/) ?? [];
  if (invitation) return void (location.hash = invitation);
  const beforeWords = text.split(/\n.*[a-z]{5}/i)[0];
  if (location.hash.startsWith("#/review") || /dle\b.*\d[^]*\n.*[⬛⬜🟩🟧🟥]/iu.test(beforeWords))
    return takeShare(text);
  const board = typist();
  if (board && board !== press && /^\S{1,11}$/u.test(text.trim()))
    return [...text.trim().normalize()].forEach((key) => board(key));
  location.hash = "#/play";
  adopt(paste(currentGame(), text, today(), recall("appearance").contrast));
  focusBoard();
}

/**
 * A button or a link often changes what lies under the finger, so the second half of a double tap would press something else.
 * It is ignored, except after a button with `data-repeats`, such as a letter or a tile.
 */
export function ignoreDoubleTaps() {
  let touch = false;
  /** @type {MouseEvent | undefined} */
  let first;
  addEventListener("pointerdown", (event) => (touch = event.pointerType !== "mouse"), true);
  /** A mouse counts its own clicks, and a touch screen may not. @param {MouseEvent} earlier @param {MouseEvent} event */
  const doubles = (earlier, event) =>
    touch
      ? event.timeStamp - earlier.timeStamp < DOUBLE_TAP.milliseconds &&
        Math.hypot(event.x - earlier.x, event.y - earlier.y) < DOUBLE_TAP.pixels
      : event.detail === 2;
  /** @param {MouseEvent} event */
  function onClick(event) {
    if (!event.detail) return; // It came from the keyboard.
    if (first && doubles(first, event)) {
      event.preventDefault();
      event.stopPropagation();
    } else first = /** @type {Element} */ (event.target).closest("a, button:not([data-repeats])") ? event : undefined;
  }
  addEventListener("click", onClick, true);
}
