// The panel under Help's board: the best guess or a hint, what to do next, and what is wrong.

import { h } from "../dom.js";
import { counted, percent, shown, times, whole, wordsOf } from "../format.js";
import { isTransportFault, jobs, need } from "../requests.js";
import { cancel, keyFault, question, solve, stageOf, winnable, withEntry } from "../state/entry.js";
import { hasHost, isWon, mendRow, newGame, removeRow, rowsFrom, unreached } from "../state/game.js";
import { recall, view } from "../store.js";
import { awaited, button, tiles, waiting } from "./parts.js";
import { act, blamedRows, browse, browsing, edit, play, playerOf, reviewGame, submit } from "./turn.js";
import { checked, judgement, named, refusal, told } from "./wording.js";

const [WORDS_SHOWN, MISSED_NAMED] = [8, 3];
const NOTABLE_RISK = 0.005;
/** Notes that change what a player should do. The rest wait among the details. */
const URGENT = ["illegal_row", "cannot_win", "widened", "other_host", "protects", "safer", "trap", "few_places"];

/** An error, with each way to mend it that the engine offers. @param {Turn} turn @param {Refusal} error */
function trouble(turn, error) {
  const { game, kind } = turn;
  const { row = 0, fix_row: fixRow = row, board = 1, fix, close = [] } = error.values ?? {};
  const useFix = (/** @type {Game} */ now) => {
    const { cells } = now.rows[fixRow - 1];
    const mended = fix.includes(",") ? rowsFrom(now.id, [fix])[0].cells : cells.with(board - 1, fix.split(":")[1]);
    return mendRow(now, fixRow - 1, { cells: mended });
  };
  const respell = (/** @type {string} */ word) =>
    act((now) => (now.rows[row - 1] ? mendRow(now, row - 1, { word }) : withEntry(now, { word })));
  // A similar word may be the answer.
  const words = /** @type {string[]} */ (game.hinting ? [] : close);
  const suspects = kind.grid && error.code !== "unknown_word" ? times(game.rows.length, (at) => at) : blamedRows(turn);
  const remedies = [
    fix &&
      game.rows[fixRow - 1] &&
      button(["Use", tiles(fix.split(":")[0], fix.split(":")[1], "tiny")], () => act(useFix)),
    words.map((word) => button(word, () => respell(word.toLowerCase()))),
    error === turn.error && suspects.map((at) => button(`Open guess ${at + 1}`, () => edit(at))),
  ];
  return refusal(kind, error, h("div.chips", remedies));
}

/** @param {Turn} turn */
function instruction({ game, kind, slots }) {
  const stage = stageOf(game);
  if (stage === "edit") return `Editing guess ${game.open + 1}.`;
  if (stage === "owing") {
    const lacking = slots.filter(({ board }) => board === slots[0].board).length;
    return `Board ${slots[0].board + 1} needs its colours for ${counted(lacking, "earlier guess")}.`;
  }
  if (hasHost(game)) return "Enter, and the host colours it.";
  return kind.grid ? "Colour the ringed square." : "Tap tiles to colour them.";
}

/** What to do with the row that is being entered. @param {Turn} turn */
function prompt(turn) {
  const { game, kind, entry, possible } = turn;
  const asked = entry.asked && question(game, possible);
  const win = () => {
    act((now) => solve(now, 0));
    submit();
  };
  const single = stageOf(game) === "draft" && kind.boards === 1 && !kind.grid;
  const checkable = game.hinting && kind.reviewable && stageOf(game) === "draft" && browsing(game).idea !== entry.word;
  const free = () => act((now) => withEntry(now, { free: !entry.free }));
  return h(
    "div.chips.prompt",
    { key: "prompt" },
    h("span", { role: "status", class: asked ? "callout" : "small" }, asked ? asked.text : instruction(turn)),
    game.open >= 0 && [
      button("Remove", () => act((now) => removeRow(now, now.open))),
      button("Cancel", () => act(cancel)),
    ],
    checkable && button("Check my idea", () => browse(game, { idea: entry.word })),
    single && winnable(game, possible)[0] && button("Got it", win, { class: asked && "primary" }),
    possible.length > 0 &&
      game.rows.length > 0 &&
      button("Any colour", free, { class: "toggle", "aria-pressed": entry.free }),
  );
}

/** @param {Turn} turn @param {Api.Advice} advice */
function standing({ kind }, { boards, board_count: grids = 0, board_count_exact: exact }) {
  if (kind.grid)
    return exact ? `${counted(grids, "grid")} left` : `About ${whole(Number(grids.toPrecision(2)))} grids left`;
  if (kind.boards > 1) return `${counted(boards.filter(({ solved }) => !solved).length, "board")} left`;
  const [{ remaining, plausible = remaining }] = boards;
  return plausible < remaining
    ? `${whole(plausible)} plausible of ${whole(remaining)} left`
    : `${counted(remaining, "word")} left`;
}

/** A fixed opener is the advice itself, unless hints hide that. @param {Turn} turn */
function openers({ game, kind }) {
  const { usual, opener } = recall("player");
  const chip = (/** @type {string} */ label, /** @type {string} */ word) =>
    button([`${label}: `, h("b", word.toUpperCase())], () => play(word));
  const chips = [
    opener && game.hinting && chip("Your opener", opener),
    usual && usual !== opener && chip("Last time", usual),
  ];
  if (game.id === "wordle" && chips.some(Boolean)) return h("div.chips.strip", chips);
  return !game.hinting && !kind.adversary && h("p.small", "Type each word that you play.");
}

/** @param {Turn} turn */
function wordsLeft({ kind, advice }) {
  if (advice?.finish) return h("p.small.strip", `The shortest finish: ${advice.finish.join(", ").toUpperCase()}.`);
  if (kind.boards > 1 || kind.grid) return null;
  const { candidates = [], plausible = WORDS_SHOWN } = advice?.boards[0] ?? {};
  const chip = (/** @type {Api.ListedWord} */ one) =>
    button([h("b", named(kind, one)), " ", percent(one.probability)], () => play(one.word), {
      class: one.last_used && "used",
    });
  return h(
    "div.chips.strip",
    { role: "group", "aria-label": "Plausible words" },
    candidates.slice(0, Math.min(plausible, WORDS_SHOWN)).map(chip),
  );
}

/** @param {Turn} turn */
function bestGuess(turn) {
  const { kind, advice, best, search, colouring } = turn;
  if (search?.error) return awaited(search, () => null);
  if (!advice || !best)
    return h("div.verdict", waiting(view.compiling ? "Preparing the search, this once…" : "Thinking…"));
  const label = search?.pending ? "Quick preview" : advice.source === "forced" ? "Your opener" : "Best guess";
  const risk = best.loss_probability ?? 0;
  const word = best.offensive ? shown(best).toLowerCase() : best.word;
  // The style sheet makes the capitals, unless the alphabet has rules of its own.
  const text = kind.capitals ? named(kind, best) : word;
  return h(
    "div.verdict",
    h(
      "p",
      { role: "status" },
      h("span.label", label),
      " ",
      h("strong", { "data-best-guess": !search?.pending && word, class: !kind.capitals && "capitals" }, text),
    ),
    h(
      "a.left",
      { href: "#/play/details" },
      standing(turn, advice),
      risk >= NOTABLE_RISK && `; ${percent(risk)} to lose`,
    ),
    !colouring && button("Play it", () => play(best.word), { class: "primary" }),
  );
}

/** @param {Turn} turn @param {Api.Advice | Api.Hint} [reply] */
function caution({ kind, colouring, over }, reply) {
  const [note] = URGENT.flatMap((urgent) => reply?.note_data.find(({ code }) => code === urgent) ?? []);
  return note && !colouring && !over && h("p.callout", told(kind, note.text, note.code));
}

/** The verdict on the word that the player has typed, which names no other. @param {Turn} turn */
const idea = ({ kind, query, entry }) =>
  checked(kind, need("try_word", { ...query, word: entry.word }), ({ tried }) =>
    h("p.hints", { role: "status" }, judgement(kind, tried)),
  );

/** Each step has a button of its own, so that no slip can reach the word. @param {Turn} turn */
function hints(turn) {
  const { game, kind, query, colouring } = turn;
  if (colouring && browsing(game).idea === turn.entry.word) return idea(turn);
  const level = Math.max(game.hint, recall("player").level);
  const step = (/** @type {string} */ label, /** @type {number} */ hint) =>
    button(label, () => act((now) => ({ ...now, hint })), { disabled: level >= hint });
  const lines = (/** @type {Api.Replies["hint"]} */ reply) => [
    caution(turn, reply),
    h(
      "p.hints",
      { role: "status" },
      reply.hint.lines.join(" "),
      !colouring && kind.reviewable && h("span.small", " To check an idea, type it."),
    ),
  ];
  return [
    awaited(need("hint", { ...query, ...playerOf(game), level }), lines),
    !colouring && h("div.chips", { key: "steps" }, step("Show a useful letter", 2), step("Show a good guess", 3)),
  ];
}

/** What each unsolved board was, or could have been. @param {Turn} turn */
function missed({ game, kind, advice }) {
  const answers = wordsOf(game.answers);
  const line = (/** @type {Api.BoardListing} */ { solved, candidates, remaining }, /** @type {number} */ board) => {
    if (solved || (kind.sequence && !game.rows.some(({ cells }) => cells[board]))) return null;
    const words = answers[board]
      ? [answers[board].toUpperCase()]
      : candidates.slice(0, MISSED_NAMED).map((one) => named(kind, one));
    const more = answers[board] ? 0 : remaining - words.length;
    const subject = kind.boards > 1 ? `Board ${board + 1}` : "It";
    const verb = words.length + more > 1 ? "could have been" : "was";
    return h("li", `${subject} ${verb} `, h("b", words.join(", ")), more > 0 && ` or ${whole(more)} more`, ".");
  };
  return !kind.grid && h("ul.missed", advice?.boards.map(line));
}

/** @param {Turn} turn */
function ending(turn) {
  const { game, kind } = turn;
  const colourNext = () => act((now) => ({ ...now, owing: { ...now.owing, touched: true } }));
  return h(
    "div.ending",
    h(
      "h2",
      { "aria-live": "polite" },
      isWon(game) ? `Solved in ${counted(game.rows.length, "guess")}` : "Out of guesses",
    ),
    !isWon(game) && missed(turn),
    h(
      "div.actions",
      kind.reviewable && button("Review this game", () => reviewGame(game), { class: "primary" }),
      button("Play again", () => act(newGame)),
      unreached(game) >= 0 && button(`Colour board ${unreached(game) + 1}`, colourNext),
    ),
  );
}

function doubts() {
  return h(
    "div.callout",
    h("p", view.doubt ?? "The picture was hard to read.", " Check the rows, and tap any that is wrong."),
    button("They are right", () => act((now) => ({ ...now, doubts: null }))),
  );
}

/** @param {Turn} turn */
export function advicePanel(turn) {
  const { game, over, colouring, slots, position, advice } = turn;
  const fault = keyFault(game);
  const error = view.refusal ?? (fault ? { message: fault } : game.open < 0 && turn.error);
  const entering = slots.length > 0 && (colouring || game.open >= 0);
  const sound = position && !position.error && game.open < 0 && !game.doubts;
  const help = () => (game.hinting ? hints(turn) : [caution(turn, advice), bestGuess(turn)]);
  const offers = () => (game.rows.length ? !game.hinting && wordsLeft(turn) : openers(turn));
  return h(
    "section.coach",
    { "aria-label": "Advice", tabindex: 0 },
    awaited(jobs.picture, () => null),
    error && (isTransportFault(error) ? awaited(position, () => null) : trouble(turn, error)),
    game.doubts && !entering && doubts(),
    sound && over && ending(turn),
    sound && !over && !(entering && (error || turn.entry.asked)) && help(),
    entering ? prompt(turn) : sound && !over && offers(),
  );
}
