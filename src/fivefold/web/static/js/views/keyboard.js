// The keyboard on the screen, Squardle's palette, and the real keyboard.

import { h } from "../dom.js";
import { today } from "../format.js";
import { choices, hintsAt } from "../state/colours.js";
import { cancel, erase, paint, paste, type } from "../state/entry.js";
import { undo, visibleBoards } from "../state/game.js";
import { KINDS, gridOf } from "../state/kinds.js";
import { currentGame, recall } from "../store.js";
import { HINTS, gridEntry, hintName, hinted } from "./boards.js";
import { MEANINGS, button, icon } from "./parts.js";
import { takeShare } from "./review.js";
import { act, adopt, submit } from "./turn.js";

const ENTER = button("Enter", submit, { class: "key wide enter", key: "enter" });
const ERASE = button(icon("erase"), () => act(erase), { class: "key wide", "aria-label": "Delete", key: "erase" });

/** The best that a letter has shown on any board. @param {Game} game @param {string} letter */
function markOf(game, letter) {
  const boards = visibleBoards(game);
  const seen = game.rows.flatMap(({ word, cells }) =>
    [...word].flatMap((one, place) => (one === letter ? boards.map((board) => cells[board][place]) : [])),
  );
  const best = KINDS[game.id].grid ? undefined : ["g", "y", "."].find((mark) => seen.includes(mark));
  return KINDS[game.id].boards === 1 || best === "." ? best : undefined;
}

/** @param {Turn} turn */
function palette(turn) {
  const { game, entry, slots, possible } = turn;
  const { cursor } = gridEntry(turn);
  if (cursor < 0) return h("p.small", "Every square has its colour. Tap one to change it.");
  const every = hintsAt(entry.word, gridOf(game.rows).slots[slots[0].row], cursor);
  const offered = choices(slots[0].given, entry.free ? [] : (possible[0] ?? []), cursor, every);
  // An impossible hint keeps its place, so that none moves under a finger.
  const swatch = (/** @type {string} */ mark) =>
    button(
      [h("span.tile", { "data-mark": mark[0] }, hinted(entry.word[cursor % 5], mark)), h("span", HINTS[mark[0]][1])],
      () => act((now) => paint(now, 0, [cursor], mark)),
      {
        class: "swatch",
        "aria-label": `${hintName(mark)}: ${HINTS[mark[0]][1]}`,
        "data-hint": mark,
        disabled: !offered.includes(mark),
        "--across": Math.min(every.length, 8),
      },
    );
  return every.map(swatch);
}

/** Where room is short, the letters give way once the word is whole. @param {Turn} turn */
export function keyboard(turn) {
  const { game, kind, colouring, slots } = turn;
  if (!slots.length) return null;
  const frame = { role: "group", "aria-label": "Keyboard", key: "keyboard" };
  if (colouring && (kind.grid || kind.boards > 1)) {
    return h("div.keyboard", frame, kind.grid && h("div.palette", palette(turn)), h("div.keys.ready", ENTER, ERASE));
  }
  const key = (/** @type {string} */ letter) => {
    const [mark, name] = [markOf(game, letter), letter.toUpperCase()];
    const label = mark && `${name}, ${MEANINGS[mark]}`;
    return button(name, () => colouring || act((now) => type(now, letter)), {
      class: "key",
      "data-mark": mark,
      "aria-label": label,
    });
  };
  const line = (/** @type {string} */ letters, /** @type {number} */ row) =>
    h("div.keys", row === kind.keypad.length - 1 ? [ENTER, [...letters].map(key), ERASE] : [...letters].map(key));
  return h("div.keyboard", { ...frame, class: colouring && "ready" }, kind.keypad.map(line));
}

/** @param {Event} event */
export const isForField = ({ target }) =>
  target instanceof Element && target.matches("textarea, select, input:not([type=checkbox])");

/** Typing anywhere goes to the board. Enter and Space belong to a control that has the focus. @param {KeyboardEvent} event */
export function onKey(event) {
  const { key, ctrlKey, metaKey, altKey, target } = event;
  const playing = Boolean(document.querySelector(".stage"));
  const onControl = target instanceof Element && target.matches("button, a, summary, input");
  if (isForField(event) || altKey || (onControl && ["Enter", " "].includes(key))) return;
  if (ctrlKey || metaKey) {
    if (key === "z" && playing) act(undo);
    return;
  }
  if (!playing && !/^[a-z0-9]$/i.test(key)) return;
  if (key === "Enter") submit();
  else if (key === "Backspace") act(erase);
  else if (key === "Escape") act(cancel);
  else if ([...key].length === 1) {
    if (!playing) location.hash = "#/play";
    act((game) => type(game, key, recall("appearance").contrast));
    document.querySelector("main")?.focus({ preventScroll: true });
  } else return;
  event.preventDefault();
}

/** A share has no letters to play, so it goes to Review. @param {string} text */ export function takeText(text) {
  if (location.hash.startsWith("#/review") || /dle\b.*\d[^]*\n.*[⬛⬜🟩🟧🟥]/iu.test(text.split(/\n.*[a-z]{5}/i)[0]))
    return takeShare(text);
  location.hash = "#/play";
  adopt(paste(currentGame(), text, today(), recall("appearance").contrast));
  document.querySelector("main")?.focus({ preventScroll: true });
}
