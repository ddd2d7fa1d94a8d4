// Back in a position with the answer hidden: the player tries words until one is good, or asks to be shown.

import { h } from "../dom.js";
import { capitals } from "../format.js";
import { jobs, run } from "../requests.js";
import { rowsFrom } from "../state/game.js";
import { KINDS, kindId } from "../state/kinds.js";
import { recall, remember, show, view } from "../store.js";
import { refusal } from "./advice.js";
import { guessing } from "./guessing.js";
import { awaited, button, icon, worded } from "./parts.js";

/** @param {Api.Attempt} attempt */
function verdict({ word, right, text, best, reason, left }) {
  return h(
    "div.attempt",
    { role: "status", "data-right": String(right) },
    word && h("p", h("b", right ? "Right. " : "Not yet. "), worded(text)),
    best && best !== word && h("p", h("span.label", "Best"), " ", h("b", capitals(best))),
    reason && h("p", worded(reason)),
    left && h("p.small", left),
  );
}

/**
 * The screen. `name` is the operation that judges a word in `position`, and `next` is offered once it is settled.
 * @param {{name: string, position: Fields, bar: Child, prompt: Child, next: Child, then?: () => void}} exercise
 */
export function attempts({ name, position, bar, prompt, next, then }) {
  const id = kindId(position.game ?? "wordle", position.sequence, position.model);
  const about = JSON.stringify([name, position]);
  const { typed = "", tried = false } = view.attempt?.about === about ? view.attempt : {};
  const asked = tried ? jobs.attempt : undefined;
  const settled = Boolean(asked?.reply?.best);
  /** @param {string | null} word */
  function judge(word) {
    if (asked?.pending) return;
    view.attempt = { about, typed: word ?? "", tried: true };
    run("attempt", name, { ...position, word }, ({ right, best }) => {
      if (view.attempt?.about === about) view.attempt.typed = right ? word : (best ?? "");
      then?.();
    });
  }
  const panel = [
    !asked && h("p", prompt),
    asked?.error ? refusal(KINDS[id], asked.error) : awaited(asked, verdict),
    h("div.actions", settled ? next : button("Show me", () => judge(null), { disabled: asked?.pending })),
  ];
  const rows = rowsFrom(id, position.rows);
  return guessing({
    ...{ kind: KINDS[id], rows, typed, bar, panel, height: rows.length + 1, done: settled },
    onType: (text) => show({ attempt: { about, typed: text, tried } }),
    onEnter: judge,
  });
}

/** @param {Fields} setting the game's rules, model and day @param {{position: string[], word: string}} move */
export function retryButton({ game, mode, sequence, max_guesses, model, date, past_answers, practice }, move) {
  function open() {
    const position = { rows: move.position, game, mode, sequence, max_guesses, model, date, past_answers, practice };
    const given = Object.entries(position).filter(([, value]) => value != null);
    view.attempt = null;
    remember("retry", { position: Object.fromEntries(given), played: move.word, from: location.hash });
    location.hash = "#/review/retry";
  }
  return button("Try again", open, { class: "primary" });
}

export function retryView() {
  const { position, played, from } = recall("retry");
  const back = h("a.back", { href: from }, icon("back"), "Back");
  if (!position.rows) return h("div.page", back, h("p", "Choose Try again on a weak guess of a review."));
  const mode = position.mode === "normal" ? "" : ` This is ${position.mode} mode.`;
  return attempts({
    name: "retry",
    position,
    bar: [back, h("h1.label", "Try again")],
    prompt: `You played ${capitals(played)} here. Find a better word.${mode}`,
    next: button("Done", () => (location.hash = from), { class: "primary" }),
  });
}
