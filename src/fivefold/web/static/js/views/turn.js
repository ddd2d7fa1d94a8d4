// A turn of the current game: what is asked of the engine about it, and what the player's actions do to it.

import { today, wordsOf } from "../format.js";
import { jobs, need } from "../requests.js";
import { choose, enter, entryOf, isSettled, questions, slotsOf, stageOf, takeBack } from "../state/entry.js";
import { hasHost, isOver, queryOf, rulesOf, withHostColours } from "../state/game.js";
import { KINDS } from "../state/kinds.js";
import { changeGame, currentGame, recall, remember, show, view } from "../store.js";
import { configure } from "./preferences.js";
import { openReview } from "./review.js";

const WORDS_LISTED = 60;

/** The colours that the entry could get. In hint mode greens would give the answer away, so only its word is checked. @param {Game} game */
function coloursFor(game, slots = slotsOf(game)) {
  if (slots[0]?.word.length !== KINDS[game.id].length || game.open >= 0) return undefined;
  const asked = need("colours", { ...rulesOf(game, today()), boards: questions(game, slots) });
  return game.hinting || wordsOf(game.answers).length ? { ...asked, reply: undefined } : asked;
}

/** @param {Game} game @param {Fields} query */
function positionFor(game, query) {
  const asked = need("position", query);
  const { reply, error } = asked;
  const next = reply ? withHostColours(game, reply.rows) : game;
  const recoloured = JSON.stringify(next.rows) !== JSON.stringify(game.rows);
  const unknown = error?.code === "unknown_word" && error.values?.row === game.rows.length && !game.doubts;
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

/** @param {Game} game @param {Fields} query */
function adviceFor(game, query) {
  const effort = view.effort?.rows === String(query.rows) ? view.effort.fields : {};
  const fields = { ...query, ...playerOf(game), candidates: WORDS_LISTED };
  /** @type {Asked<Advice>} */
  const search = need("advice", { ...fields, ...effort }, ({ source, suggestions, coverage, nodes, rules, model }) => {
    const about = { game: rules.game, mode: rules.mode, model: model.name, turn: game.rows.length + 1 };
    const work = { source, coverage, nodes, milliseconds: search.milliseconds };
    if (suggestions.length) remember("advice", { ...about, ...work, exact: suggestions[0].exact });
  });
  if (!search.pending) return { search, advice: search.reply };
  if (Object.keys(effort).length) return { search, advice: need("advice", fields).reply };
  // Only a server can work out a preview beside the search.
  const previews =
    search.slow && game.strategy === "optimal" && game.id !== "squardle" && need("status").reply?.can?.includes("stop");
  return { search, advice: previews ? need("advice", { ...fields, strategy: "entropy" }).reply : undefined };
}

/** @returns {Turn} */
export function currentTurn() {
  const game = currentGame();
  const [kind, slots, query] = [KINDS[game.id], slotsOf(game), queryOf(game, today())];
  const colours = coloursFor(game, slots);
  const position = stageOf({ ...game, open: -1 }) === "owing" ? undefined : positionFor(game, query);
  const over = position?.reply?.over ?? (Boolean(position) && isOver(game));
  const advised = position && !position.error && !game.hinting && !position.reply?.won;
  const { search, advice } = advised ? adviceFor(game, query) : {};
  const [first, familiar = first] = [advice?.suggestions[0], advice?.familiar_suggestions?.[0]];
  // Against Absurdle a familiar word that costs anything costs a whole guess.
  const best = game.id === "absurdle" && familiar?.expected_guesses > first?.expected_guesses ? first : familiar;
  // So that a tap on the best guess finds its colours ready.
  if (best && !game.draft.word && !hasHost(game)) coloursFor(choose(game, best.word));
  return {
    ...{ game, kind, query, position, search, advice, best, over, entry: entryOf(game) },
    slots: over && game.open < 0 ? [] : slots,
    colouring: slots[0]?.word.length === kind.length,
    possible: colours?.reply?.boards ?? [],
    busy: Boolean(colours?.pending),
    error: position?.error ?? (colours?.error?.code === "unknown_word" ? colours.error : undefined),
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
  if (refusal) show({ refusal: { message: refusal }, board });
}

/** Colours that were keyed with no word are for the best guess. */
export function submit() {
  const { game, possible, best, entry, search } = currentTurn();
  const unknown = coloursFor(game)?.error;
  if (unknown?.code === "unknown_word") return show({ refusal: unknown });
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

/** Put a word on the board, and play it at once if its colours are certain. @param {string} word */
export async function play(word) {
  location.hash = "#/play";
  act((game) => choose(game, word));
  const game = currentGame();
  if (hasHost(game)) return submit();
  const colours = coloursFor(game);
  if (colours?.pending) await colours.done;
  if (colours?.reply && currentGame() === game && isSettled(game, colours.reply.boards)) submit();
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
