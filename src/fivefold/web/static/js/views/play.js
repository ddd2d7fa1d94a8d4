// Help: the board, the advice and the keyboard, all in view at once.

import { h } from "../dom.js";
import { dated, today } from "../format.js";
import { undo } from "../state/entry.js";
import { newGame, onDay } from "../state/game.js";
import { KINDS } from "../state/kinds.js";
import { changeGame, recall, remember, view } from "../store.js";
import { advicePanel } from "./advice.js";
import { guessesPlayed, manyBoards, oneBoard } from "./boards.js";
import { details } from "./details.js";
import { focusBoard, keyboard, typing } from "./keyboard.js";
import { options } from "./options.js";
import { backTo, button, icon, toggle, valued } from "./parts.js";
import { pictureButton } from "./picture.js";
import { grid, palette } from "./squardle.js";
import { act, currentTurn, press, setOptions } from "./turn.js";
import { reworded } from "./wording.js";

export const WIDE = matchMedia("(min-width: 56rem) and (min-height: 32rem)");

/** @param {string} id */
function pickGame(id) {
  view.refusal = view.board = null;
  changeGame((other) => onDay(other, today()), id);
  remember("player", { game: id });
  focusBoard();
}

/** @param {Turn} turn */
function toolbar({ game, kind, entry }) {
  /** @param {string} name @param {string} label @param {(game: Game) => Game} change @param {Attributes} [attributes] */
  const tool = (name, label, change, attributes) =>
    button(icon(name), () => act(change), { class: "tool", "aria-label": label, title: label, ...attributes });
  const kinds = Object.entries(KINDS).map(([value, { title }]) => h("option", { value }, title));
  const [hard, { contrast }] = [game.mode !== "normal", recall("appearance")];
  const untouched = !game.past.length && !game.rows.length && !entry.before.length;
  return h(
    "div.toolbar",
    h("select.picker", { "aria-label": "Game", value: game.id, onchange: valued(pickGame) }, kinds),
    kind.modes &&
      toggle(game.mode === "strict" ? "Strict" : "Hard", hard, () => setOptions({ mode: hard ? "normal" : "hard" })),
    toggle("Hints", game.hinting, () => setOptions({ hinting: !game.hinting })),
    tool("undo", "Undo", undo, { disabled: untouched, "data-repeats": true }),
    tool("fresh", "New game", newGame),
    h(
      "div.links",
      !kind.grid && pictureButton(undefined, "Screenshot"),
      kind.terms.word === "word" && h("a", { href: "#/play/find" }, "Look up"),
      toggle("High contrast", contrast, () => remember("appearance", { contrast: !contrast })),
      h("a", { href: "#/play/options" }, "Options"),
    ),
  );
}

/** Where room is short, the letters give way once the word is whole. @param {Turn} turn */
function keys(turn) {
  const { game, kind, entry, colouring } = turn;
  const compact = colouring && (kind.grid || kind.boards > 1);
  return keyboard({
    kind,
    rows: game.rows,
    word: entry.word,
    // A letter that is tapped is never meant as a colour.
    press: (key) => void ((!colouring || !kind.upper.has(key)) && press(key)),
    ready: colouring,
    instead: compact ? kind.grid && palette(turn) : undefined,
  });
}

/** @param {Game} game */
function otherDay(game) {
  const day = game.date || game.day;
  if (!day || day === today()) return null;
  return h(
    "p.chips.day",
    h("span.small", `This is the game of ${dated(day)}.`),
    button("Start today’s", () => act(newGame)),
  );
}

/** @param {string} panel */
export function playView(panel) {
  const turn = currentTurn(WIDE.matches ? panel !== "options" : panel === "details");
  const { game, kind } = turn;
  const back = backTo("play", WIDE.matches ? "Done" : "Back to the board");
  const side = () =>
    panel === "options" ? [back, options(turn)] : [!WIDE.matches && back, reworded(kind, details(turn))];
  if (panel && !WIDE.matches) return h("div.page", h("h1.unseen", kind.title), side());
  const [layout, boards] = kind.grid ? ["squardle", grid] : kind.boards > 1 ? ["many", manyBoards] : ["one", oneBoard];
  return h(
    "div.play",
    { class: layout, key: "play" },
    h(
      "div.table",
      typing(press),
      h("h1.unseen", kind.title),
      toolbar(turn),
      otherDay(game),
      kind.boards > 1 && guessesPlayed(turn),
      h(
        "div.stage",
        { key: game.id, "aria-busy": turn.busy, tabindex: 0, role: "group", "aria-label": "The game" },
        boards(turn),
      ),
      reworded(kind, advicePanel(turn)),
      turn.slots.length > 0 && keys(turn),
    ),
    WIDE.matches && h("aside.page", { "aria-label": "Details", tabindex: 0 }, side()),
  );
}
