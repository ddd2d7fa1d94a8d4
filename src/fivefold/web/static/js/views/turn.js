// A turn of the current game: what is asked of the engine about it, and what the player's actions do to it.

import { today, wordsOf } from "../format.js";
import { isLocal, jobs, need } from "../requests.js";
import { cancel, choose, closeRow, enter, entryOf, erase, isSettled, isWhole, openRow } from "../state/entry.js";
import { questions, slotsOf, stageOf, takeBack, type, undo } from "../state/entry.js";
import { hasHost, isOver, queryOf, rulesOf, withHostColours } from "../state/game.js";
import { KINDS } from "../state/kinds.js";
import { changeGame, currentGame, recall, remember, show, view } from "../store.js";
import { configure } from "./preferences.js";
import { openReview } from "./review.js";

/** The errors that say that the game would not have taken a guess. */
const WORD_FAULTS = ["unknown_word", "false_equation", "not_a_word"];
/** @param {Refusal} [error] */
const isWordFault = (error) => WORD_FAULTS.includes(error?.code ?? "");

const WORDS_LISTED = 60;
const WITHOUT_PAST_ANSWERS = "editor";

/** The colours that the entry could get. In hint mode greens would give the answer away, so only its word is checked. @param {Game} game */
function coloursFor(game, slots = slotsOf(game)) {
  if (!isWhole(KINDS[game.id], slots[0]?.word) || game.open >= 0) return undefined;
  const asked = need("colours", { ...rulesOf(game, today()), boards: questions(game, slots) });
  return game.hinting || wordsOf(game.answers).length ? { ...asked, reply: undefined } : asked;
}

/** @param {Game} game @param {Fields} query */
function positionFor(game, query) {
  const asked = need("position", query);
  const { reply, error } = asked;
  const next = reply ? withHostColours(game, reply.rows) : game;
  const recoloured = JSON.stringify(next.rows) !== JSON.stringify(game.rows);
  const unknown = isWordFault(error) && error?.values?.row === game.rows.length && !game.doubts;
  // Not while the page is being drawn.
  if (recoloured || (unknown && takeBack(game) !== game)) {
    queueMicrotask(() => changeGame((now) => (now !== game ? now : unknown ? takeBack(game) : next)));
  }
  return asked;
}

/** The fields that say how the solver is to play. @param {Game} game */
export function playerOf(game) {
  const { opener } = recall("player");
  return { strategy: game.strategy, openers: game.id === "wordle" && opener && !game.rows.length ? [opener] : [] };
}

/** What the player has chosen among the details. It ends with the position. @param {Game} game @returns {Fields} */
export const browsing = ({ id, rows }) =>
  view.browsing?.id === id && view.browsing.rows === rows ? view.browsing : { id, rows };

/** @param {Game} game @param {Fields} changes */
export const browse = (game, changes) => show({ browsing: { ...browsing(game), ...changes } });

/** The rows that the engine's error is about, counted from 0. @param {Turn} turn */
export function blamedRows({ game, position }) {
  const { row, other_row: other, fix_row: fixed } = position?.error?.values ?? {};
  return [...game.rows.keys()].filter((at) => [row, other, fixed].includes(at + 1));
}

/** The game as the engine is asked about it. @param {Game} game */
function askedOf(game) {
  const forgets = game.id === "wordle" && !game.model && !recall("player").past;
  return queryOf(forgets ? { ...game, model: WITHOUT_PAST_ANSWERS } : game, today());
}

/** Whether it has one fixed answer, so that its advice comes in stages. @param {Game} game */
const isPlain = (game) => KINDS[game.id].game === KINDS.wordle.game;

/** `detail` is "best" for the leading guess alone, which comes soonest. @param {Game} game @param {Fields} fields */
function searchFor(game, fields) {
  const query = { ...askedOf(game), ...playerOf(game), candidates: WORDS_LISTED, ...fields };
  const search = need("advice", query, ({ source, suggestions, coverage, nodes, rules, model }) => {
    const about = { game: rules.game, mode: rules.mode, model: model.name, turn: game.rows.length + 1 };
    const work = { source, coverage, nodes, milliseconds: search.milliseconds };
    const previews = query.strategy !== game.strategy;
    if (suggestions.length && !previews) remember("advice", { ...about, ...work, exact: suggestions[0].exact });
  });
  return search;
}

/**
 * The leading guess first, and then the other guesses and the chance of losing, where they are on show or may matter.
 * @param {Game} game @param {boolean} detailed whether the details are on show
 */
function adviceFor(game, detailed) {
  const staged = isPlain(game);
  const search = searchFor(game, staged ? { detail: "best" } : {});
  if (search.pending) {
    // Only a server can work out a preview beside the search.
    const previews = search.slow && game.strategy === "optimal" && !KINDS[game.id].grid && isLocal();
    return { search, advice: previews ? searchFor(game, { strategy: "entropy" }).reply : undefined };
  }
  if (search.error) return { search };
  const risky = game.rows.length >= (game.mode === "normal" ? 2 : 1) && !game.draft.word;
  const detail = staged ? { detail: detailed ? "full" : "usual" } : {};
  const { effort } = browsing(game);
  const searches = [
    search,
    (detailed || risky) && searchFor(game, detail),
    effort && searchFor(game, { ...detail, ...effort }),
  ];
  const asked = searches.filter((one) => typeof one === "object");
  return { search, further: asked.at(-1), advice: asked.findLast(({ reply }) => reply)?.reply };
}

/** Begin on the position that the row would make, while the player looks it over. @param {Game} game @param {Api.Linked[][]} possible */
function lookAhead(game, possible) {
  if (!isPlain(game) || game.hinting || !game.draft.touched) return;
  const next = enter(game, possible, today()).game;
  if (next.rows !== game.rows && !isOver(next)) searchFor(next, { detail: "best" });
}

/** @returns {Turn} */
export function currentTurn(detailed = false) {
  const game = currentGame();
  const [kind, slots, query] = [KINDS[game.id], slotsOf(game), askedOf(game)];
  const colours = coloursFor(game, slots);
  const position = stageOf({ ...game, open: -1 }) === "owing" ? undefined : positionFor(game, query);
  const over = position?.reply?.over ?? (Boolean(position) && isOver(game));
  const advised = position && !position.error && (!game.hinting || over) && !position.reply?.won;
  const { search, further, advice } = advised ? adviceFor(game, detailed) : {};
  const [first, familiar = first] = [advice?.suggestions[0], advice?.familiar_suggestions[0]];
  // Against Absurdle a familiar word that costs anything costs a whole guess.
  const best =
    kind.adversary && Number(familiar?.expected_guesses) > Number(first?.expected_guesses) ? first : familiar;
  // So that a tap on the best guess finds its colours ready.
  if (best && !game.draft.word && !hasHost(game)) coloursFor(choose(game, best.word));
  if (colours?.reply) lookAhead(game, colours.reply.boards);
  return {
    game,
    kind,
    query,
    position,
    search,
    further,
    advice,
    best,
    over,
    entry: entryOf(game),
    slots: over && game.open < 0 ? [] : slots,
    colouring: isWhole(kind, slots[0]?.word),
    possible: colours?.reply?.boards ?? [],
    busy: Boolean(colours?.pending),
    error: position?.error ?? (isWordFault(colours?.error) ? colours?.error : undefined),
  };
}

/** Change the game. Any passing message goes. @param {(game: Game) => Game} change */
export function act(change) {
  Object.assign(view, { refusal: null, board: null });
  delete jobs.picture;
  const before = currentGame();
  changeGame(change);
  if (currentGame() === before) show({});
}

/** @param {Outcome} outcome */
export function adopt({ game, refusal, board }) {
  act(() => game);
  show({ refusal: refusal ? { message: refusal } : null, board });
}

/** Colours that were keyed with no word are for the best guess. */
export function submit() {
  const { game, possible, best, entry, search } = currentTurn();
  const unknown = coloursFor(game)?.error;
  if (isWordFault(unknown)) return show({ refusal: unknown });
  const meant = best && !search?.pending && !entry.word && entry.keys && game.open < 0 ? choose(game, best.word) : game;
  const outcome = enter(meant, possible, today());
  adopt(outcome);
  if (game.id === "wordle" && !game.rows.length && outcome.game.rows.length) {
    const [{ word }] = outcome.game.rows;
    currentTurn().position?.done?.then(
      () => currentGame().rows[0]?.word === word && remember("player", { usual: word }),
    );
  }
}

/** @type {Record<string, (game: Game) => Game>} */
const COMMANDS = { Backspace: erase, Escape: cancel, Undo: undo };

/** @type {Press} */
export function press(key) {
  if (key === "Enter") submit();
  else act(COMMANDS[key] ?? ((game) => type(game, key, recall("appearance").contrast)));
}

/** @param {number} row */
export const edit = (row) => adopt(openRow(currentGame(), row, today()));

/** Put a word on the board, and enter it at once if the earlier rows settle its colours. @param {string} word */
export async function play(word) {
  location.hash = "#/play";
  adopt(closeRow(currentGame(), today()));
  if (currentGame().open >= 0) return;
  act((game) => choose(game, word));
  const game = currentGame();
  if (hasHost(game)) return submit();
  const colours = coloursFor(game);
  if (colours?.pending) await colours.done;
  if (colours?.reply && currentGame() === game && isSettled(game, colours.reply.boards) && !game.draft.asked) submit();
}

/** @param {Partial<Game>} changes */
export function setOptions(changes) {
  act((game) => ({ ...game, ...changes }));
  const { id, mode, hinting } = currentGame();
  if (id === "wordle" && ("mode" in changes || "hinting" in changes))
    configure({ mode, hint: hinting ? recall("player").level : 0 });
}

/** @param {Game} game */
export function reviewGame(game, date = game.date || game.day) {
  const { rows, model, answers, ...rules } = queryOf(game, today());
  const text = (currentTurn().position?.reply?.rows ?? rows).join("\n");
  openReview({ ...rules, text, date, model: model ?? "", answers: String(answers ?? "") });
}
