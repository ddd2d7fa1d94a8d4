// The Play screen: the board, the advice and the keyboard, all in view at once.

import { h } from "../dom.js";
import { counted, dated, percent, shown, times, today, whole } from "../format.js";
import { jobs, need } from "../requests.js";
import { cancel, couldWin, keyFault, openRow, paint, stageOf, withEntry } from "../state/entry.js";
import { hasHost, isWon, mendRow, newGame, onDay, removeRow, rowsFrom, undo } from "../state/game.js";
import { KINDS } from "../state/kinds.js";
import { changeGame, recall, remember, view } from "../store.js";
import { boards } from "./boards.js";
import { details, options } from "./details.js";
import { keyboard } from "./keyboard.js";
import { awaited, button, icon, problem, tiles, valued, waiting, worded } from "./parts.js";
import { pictureButton } from "./picture.js";
import { act, currentTurn, play, playerOf, reviewGame, setOptions, submit } from "./turn.js";

export const WIDE = matchMedia("(min-width: 56rem)");
const WORDS_SHOWN = 8;
/** Notes that change what a player should do. The rest wait among the details. */
const URGENT = ["trap", "few_places", "widened", "illegal_row", "cannot_win", "other_host"];

/** @param {Turn} turn */
function toolbar({ game, kind }) {
  const pick = (/** @type {string} */ id) => {
    view.refusal = view.board = null;
    changeGame((other) => onDay(other, today()), id);
    remember("player", { game: id });
    document.querySelector("main")?.focus();
  };
  const toggle = (/** @type {string} */ label, /** @type {boolean} */ on, /** @type {Partial<Game>} */ changes) =>
    button(label, () => setOptions(changes), { class: "toggle", "aria-pressed": on });
  const tool = (
    /** @type {string} */ name,
    /** @type {string} */ label,
    /** @type {(game: Game) => Game} */ change,
    disabled = false,
  ) => button(icon(name), () => act(change), { class: "tool", "aria-label": label, title: label, disabled });
  const kinds = Object.entries(KINDS).map(([value, { title }]) => h("option", { value }, title));
  const hard = game.mode !== "normal";
  return h(
    "div.toolbar",
    h("select.picker", { "aria-label": "Game", value: game.id, onchange: valued(pick) }, kinds),
    kind.boards === 1 &&
      !kind.grid &&
      toggle(game.mode === "strict" ? "Strict" : "Hard", hard, { mode: hard ? "normal" : "hard" }),
    toggle("Hints", game.hinting, { hinting: !game.hinting }),
    tool("undo", "Undo", undo, !game.past.length && !game.rows.length),
    tool("fresh", "New game", newGame),
    h("a.tool", { href: "#/play/options", "aria-label": "Options", title: "Options" }, icon("options")),
  );
}

/** An error, with each way to mend it that the engine offers. @param {Turn} turn @param {Refusal} error */
function trouble({ game, kind }, error) {
  const { row = 0, other_row: other, board = 1, fix, close = [] } = error.values ?? {};
  const played = game.rows[row - 1];
  const cells = () =>
    fix.includes(",")
      ? rowsFrom(game.id, [fix])[0].cells
      : played.cells.map((cell, at) => (at === board - 1 ? fix.split(":")[1] : cell));
  const respell = (/** @type {string} */ word) => (/** @type {Game} */ now) =>
    played ? mendRow(now, row - 1, { word }) : withEntry(now, { word });
  // A similar word may be the answer.
  const words = /** @type {string[]} */ (game.hinting ? [] : close);
  const suspects = kind.grid && error.code !== "unknown_word" ? times(game.rows.length, (at) => at + 1) : [other, row];
  const remedies = [
    played &&
      fix &&
      button(["Use", tiles(played.word, fix.split(":")[1], "tiny")], () =>
        act((now) => mendRow(now, row - 1, { cells: cells() })),
      ),
    words.map((word) => button(word, () => act(respell(word.toLowerCase())))),
    suspects.map((at) => game.rows[at - 1] && button(`Open guess ${at}`, () => act((now) => openRow(now, at - 1)))),
  ];
  const message = error.code === "unknown_word" ? `${error.values?.word} is not in the word list.` : error.message;
  return problem({ ...error, message }, h("div.chips", remedies));
}

/** What to do with the row that is being entered. @param {Turn} turn */
function prompt({ game, kind, entry, slots, possible }) {
  const stage = stageOf(game);
  const said = {
    draft: hasHost(game)
      ? "Enter, and the host colours it."
      : kind.grid
        ? "Colour the ringed square."
        : "Tap tiles to colour them.",
    edit: `Editing guess ${game.open + 1}.`,
    owing: `Board ${slots[0].board + 1} needs its colours for ${counted(slots.filter(({ board }) => board === slots[0].board).length, "earlier guess")}.`,
  }[stage];
  const win = () => {
    act((now) =>
      paint(
        now,
        0,
        times(kind.length, (place) => place),
        "g",
      ),
    );
    submit();
  };
  return h(
    "div.chips.prompt",
    { key: "prompt" },
    h("span.small", { role: "status" }, said),
    stage === "edit" && [
      button("Remove", () => act((now) => removeRow(now, now.open))),
      button("Cancel", () => act(cancel)),
    ],
    stage === "draft" &&
      kind.boards === 1 &&
      !kind.grid &&
      !hasHost(game) &&
      couldWin(possible[0] ?? []) &&
      button("Got it", win),
    possible.length > 0 &&
      game.rows.length > 0 &&
      button("Any colour", () => act((now) => withEntry(now, { free: !entry.free })), {
        class: "toggle",
        "aria-pressed": entry.free,
      }),
  );
}

/** @param {Turn} turn @param {Advice} advice */
function standing({ kind }, { boards: all, board_count: grids = 0, board_count_exact: exact }) {
  if (kind.grid)
    return exact ? `${counted(grids, "grid")} left` : `About ${whole(Number(grids.toPrecision(2)))} grids left`;
  if (kind.boards > 1) return `${counted(all.filter(({ solved }) => !solved).length, "board")} left`;
  const [{ remaining, plausible = remaining }] = all;
  return plausible < remaining
    ? `${whole(plausible)} plausible of ${whole(remaining)} left`
    : `${counted(remaining, "word")} left`;
}

/** @param {Turn} turn */
function wordsLeft({ game, kind, advice, over }) {
  const { usual, opener } = recall("player");
  if (!game.rows.length) {
    const own = game.id === "wordle" && usual && usual !== opener;
    return h(
      "div.chips.strip",
      own && button(["Your opener: ", h("b", usual.toUpperCase())], () => play(usual)),
      !kind.grid && pictureButton(),
    );
  }
  if (advice?.finish) return h("p.small.strip", `The shortest finish: ${advice.finish.join(", ").toUpperCase()}.`);
  if (kind.boards > 1 || kind.grid) return null;
  const { candidates = [], plausible = WORDS_SHOWN } = advice?.boards[0] ?? {};
  const chip = (/** @type {Candidate} */ one) =>
    button([h("b", shown(one)), " ", percent(one.probability)], () => play(one.word), {
      class: one.last_used && "used",
      disabled: over,
    });
  return h(
    "div.chips.strip",
    { role: "group", "aria-label": "Plausible words" },
    candidates.slice(0, Math.min(plausible, WORDS_SHOWN)).map(chip),
  );
}

/** @param {Turn} turn */
function verdict(turn) {
  const { advice, best, search, colouring } = turn;
  if (search?.error) return awaited(search, () => null);
  if (!advice || !best)
    return h("div.verdict", waiting(view.compiling ? "Preparing the search, this once…" : "Thinking…"));
  const label = search?.pending ? "Quick preview" : advice.source === "forced" ? "Your opener" : "Best guess";
  return h(
    "div.verdict",
    h(
      "p",
      { role: "status" },
      h("span.label", label),
      " ",
      h("strong", { "data-best-guess": !search?.pending && shown(best).toLowerCase() }, shown(best).toLowerCase()),
    ),
    h("a.left", { href: "#/play/details" }, standing(turn, advice)),
    !colouring && button("Play it", () => play(best.word), { class: "primary" }),
  );
}

/** Each step has a button of its own, so that a double tap cannot reach the word. @param {Turn} turn */
function hints({ game, query, colouring }) {
  const level = Math.max(game.hint, recall("player").level);
  const step = (/** @type {string} */ label, /** @type {number} */ hint) =>
    button(label, () => act((now) => ({ ...now, hint })), { disabled: level >= hint });
  const lines = (/** @type {Replies["hint"]} */ { hint }) => h("p.hints", { role: "status" }, hint.lines.join(" "));
  return [
    awaited(need("hint", { ...query, ...playerOf(game), level }), lines),
    !colouring && h("div.chips", { key: "steps" }, step("Show a useful letter", 2), step("Show a good guess", 3)),
  ];
}

/** @param {Turn} turn */
function ending(turn) {
  const { game, kind } = turn;
  const reviewable = !["absurdle", "squardle"].includes(kind.game);
  return h(
    "div.ending",
    h(
      "h2",
      { "aria-live": "polite" },
      isWon(game) ? `Solved in ${counted(game.rows.length, "guess")}` : "Out of guesses",
    ),
    !isWon(game) && turn.advice && wordsLeft(turn),
    h(
      "div.actions",
      reviewable && button("Review this game", () => reviewGame(game), { class: "primary" }),
      button("Play again", () => act(newGame)),
    ),
  );
}

/** @param {Turn} turn */
function coach(turn) {
  const { game, over, colouring, slots, position, advice } = turn;
  const fault = keyFault(game);
  const error = view.refusal ?? (fault ? { message: fault } : game.open < 0 && turn.error);
  const entering = slots.length > 0 && (colouring || game.open >= 0);
  const sound = position && !position.error && game.open < 0 && !game.doubts;
  const urgent = !entering && !over && advice?.note_data.find(({ code }) => URGENT.includes(code));
  const confirm = () => act((now) => ({ ...now, doubts: null }));
  return h(
    "section.coach",
    { "aria-label": "Advice" },
    jobs.picture && awaited(jobs.picture, () => null),
    error &&
      (["unreachable", "unexpected", "http"].includes(error.code)
        ? awaited(position, () => null)
        : trouble(turn, error)),
    game.doubts &&
      !entering &&
      h(
        "div.callout",
        h("p", view.doubt ?? "The picture was hard to read.", " Check the rows, and tap any that is wrong."),
        button("They are right", confirm),
      ),
    urgent && h("p.callout", worded(urgent.text, urgent.code)),
    sound && (over ? ending(turn) : game.hinting ? hints(turn) : !(error && entering) && verdict(turn)),
    entering ? prompt(turn) : sound && !over && !(game.hinting && game.rows.length) && wordsLeft(turn),
  );
}

/** @param {string} panel */
export function playView(panel) {
  const turn = currentTurn();
  const { game, kind } = turn;
  const back = h(
    "a.back",
    { href: "#/play" },
    icon("back"),
    panel === "options" && WIDE.matches ? "Done" : "Back to the board",
  );
  const side = () => (panel === "options" ? [back, options(turn)] : [!WIDE.matches && back, details(turn)]);
  if (panel && !WIDE.matches) return h("div.page", h("h1.unseen", kind.title), side());
  const day = game.date || game.day;
  // A pointer leaves the focus alone, so that Enter still plays the row after a click on a tile.
  const onmousedown = (/** @type {any} */ event) => {
    if (!event.target.closest("button")) return;
    event.preventDefault();
    document.querySelector("main")?.focus({ preventScroll: true });
  };
  return h(
    "div.play",
    { class: kind.grid ? "squardle" : kind.boards > 1 ? "many" : "one", "data-boards": kind.boards, key: "play" },
    h(
      "div.table",
      { onmousedown },
      h("h1.unseen", kind.title),
      toolbar(turn),
      day &&
        day !== today() &&
        h(
          "p.chips.day",
          h("span.small", `This is the game of ${dated(day)}.`),
          button("Start today’s", () => act(newGame)),
        ),
      h("div.stage", { key: game.id, "aria-busy": turn.busy }, boards(turn)),
      coach(turn),
      keyboard(turn),
    ),
    WIDE.matches && h("aside.page", { "aria-label": "Details", tabindex: 0 }, side()),
  );
}
