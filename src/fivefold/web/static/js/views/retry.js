// Back in a position with the answer hidden: the player tries words until one is good, or asks to be shown.

import { h } from "../dom.js";
import { dated, today } from "../format.js";
import { isTransportFault, jobs, run } from "../requests.js";
import { rowsFrom } from "../state/game.js";
import { KINDS, kindId, shouted } from "../state/kinds.js";
import { recall, remember, show, view } from "../store.js";
import { guessing } from "./guessing.js";
import { awaited, button, icon, worded } from "./parts.js";

const SETTING = ["game", "mode", "sequence", "max_guesses", "model", "date", "past_answers", "practice"];

/** A wrong word leaves the board, so its verdict names it. @param {Kind} kind @param {Api.Attempt & {returns?: string | null}} attempt */
const verdict = (kind, { word, right, text, left, best, returns }) =>
  h(
    "div.attempt",
    { role: "status", "data-right": String(right) },
    h("p", word && !right && h("b", `${shouted(kind, word)}. `), worded(text)),
    best && h("p.small", left, returns && ` You will meet this again on ${dated(returns)}.`),
  );

/** @param {Fields} position */
const kindAt = ({ game, sequence, model }) => kindId(game, sequence, model);

/**
 * The screen. `name` is the operation that judges a word in `position`, and `next` is offered once it is settled.
 * @param {{name: string, position: Fields, back: string, title: string, prompt: Child, next: Child, then?: () => void}} exercise
 */
export function attempts({ name, position, back, title, prompt, next, then }) {
  const id = kindAt(position);
  const about = JSON.stringify([name, position, today()]);
  const { typed = "", tried = false, fault } = view.attempt?.about === about ? view.attempt : {};
  const asked = tried ? jobs.attempt : undefined;
  const settled = Boolean(asked?.reply?.best);
  /** @param {string | null} word */
  async function judge(word) {
    if (asked?.pending) return;
    view.attempt = { about, typed: word ?? "", tried: true };
    const job = run("attempt", name, { ...position, word }, ({ right, best }) => {
      if (view.attempt?.about === about) view.attempt.typed = right ? word : (best ?? "");
      then?.();
    });
    await job.done;
    if (job.error && !isTransportFault(job.error))
      show({ attempt: { about, typed: word, tried: false, fault: job.error } });
  }
  const panel = [
    awaited(asked, (reply) => verdict(KINDS[id], reply)) ?? h("p", prompt),
    // The focus stays on this button until the next position, where a second Enter would give up.
    h(
      "div.actions",
      { key: about },
      settled ? next : button("Show me", () => judge(null), { disabled: asked?.pending }),
    ),
  ];
  const bar = [
    h("a.back", { href: back }, icon("back"), "Back"),
    h("h1.far", title, position.mode !== "normal" && `, ${position.mode} mode`),
  ];
  const rows = rowsFrom(id, position.rows);
  return guessing({
    ...{ kind: KINDS[id], rows, typed, fault, bar, panel, height: rows.length + 1, done: settled },
    onType: (text) => show({ attempt: { about, typed: text, tried } }),
    onFault: (error) => show({ attempt: { about, typed, tried, fault: error } }),
    onEnter: judge,
  });
}

/**
 * A button that leads through some of a game's moves.
 * @param {Fields} setting the game's rules, model and day @param {{position: string[], word: string}[]} moves
 */
export function retryButton(setting, moves, label = "Try again") {
  function open() {
    const known = SETTING.filter((name) => setting[name] != null).map((name) => [name, setting[name]]);
    view.attempt = null;
    remember("retry", {
      setting: Object.fromEntries(known),
      moves: moves.map(({ position, word }) => ({ position, word })),
      from: location.hash,
    });
    location.hash = "#/review/retry";
  }
  return button(label, open);
}

export function retryView() {
  const { setting, moves, from } = recall("retry");
  const [move, ...later] = moves;
  if (!move)
    return h("div.page", h("p", h("a", { href: "#/review" }, "Review a game"), " to try its weak guesses again."));
  return attempts({
    name: "retry",
    position: { ...setting, rows: move.position },
    back: from,
    title: "Try again",
    prompt: `You played ${shouted(KINDS[kindAt(setting)], move.word)} here. Find a better word.`,
    next: later.length
      ? button("Next", () => remember("retry", { moves: later }), { class: "primary" })
      : button("Done", () => (location.hash = from), { class: "primary" }),
  });
}
