// A game that the page hosts, with the coach's verdict on each guess if the player wants it.

import { h } from "../dom.js";
import { counted, dated, listed, titled } from "../format.js";
import { isTransportFault, jobs, need, run } from "../requests.js";
import { NO_GAME, coloured, guessed, hasEnded, hasWon, isSound, refused, rowsOf, takenBack } from "../state/hosted.js";
import { KINDS, kindId, shouted } from "../state/kinds.js";
import { recall, remember, show, view } from "../store.js";
import { guessing } from "./guessing.js";
import { awaited, button, icon, score, toggle } from "./parts.js";
import { openReview } from "./review.js";
import { gist } from "./story.js";
import { judgement } from "./wording.js";

/** @typedef {import("../state/hosted.js").Hosted} Hosted */

/** @type {Record<string, string>} */
const SOURCES = { tough: "A hard word", friend: "A friend’s word" };

export function hostedGame() {
  const game = recall("hosted");
  return isSound(game) ? game : undefined;
}

/** @param {Hosted} game */
export const titleOf = ({ id, source, date }) => (date ? dated(date) : (SOURCES[source] ?? KINDS[id].title));

/** Change the game. Any passing message goes. @param {(game: Hosted) => Hosted} how @param {Refusal} [fault] */
function change(how, fault) {
  view.hosted = { fault };
  remember("hosted", how(recall("hosted")));
}

/** @param {Api.Replies["deal"]} puzzle @param {string} source */
export function begin({ rules: { game, mode }, model: { name: model }, date, answers }, source, link = "") {
  change(() => ({ ...NO_GAME, id: kindId(game, false, model), mode, model, source, date: date ?? "", link, answers }));
}

/** @param {string} id @param {string} mode @param {string} source @param {string} [date] a past day, or else any */
export function deal(id, mode, source, date) {
  const { game, model, modes } = KINDS[id];
  const fields = { game, model: model || null, mode: modes ? mode : "normal", ...(date ? { date } : { pick: source }) };
  run("deal", "deal", fields, (puzzle) => {
    begin(puzzle, source);
    location.hash = "#/practice/play";
  });
}

/** @param {Hosted} game */
const rulesOf = ({ id, mode, model }) => ({ game: KINDS[id].game, mode, model });

/** Have the first waiting guess coloured. @param {Hosted} game */
function colourNext(game) {
  const asked = need("host_guess", {
    ...rulesOf(game),
    answers: game.answers,
    rows: game.rows,
    guess: game.waiting[0],
  });
  const { reply, error } = asked;
  if (error && isTransportFault(error)) return awaited(asked, () => null);
  // Not while the page is being drawn.
  if (reply || error)
    queueMicrotask(
      () => recall("hosted") === game && change(reply ? (now) => coloured(now, reply.rows) : refused, error),
    );
  return asked.slow && awaited(asked, () => null);
}

/** It names a better word only when asked, so that the player can look for one. @param {Hosted} game */
function verdict(game) {
  const kind = KINDS[game.id];
  const [word] = game.rows[game.rows.length - 1].split(":");
  const about = { ...rulesOf(game), rows: game.rows.slice(0, -1), word, practice: true };
  const shown = view.hosted?.shown;
  /** @param {Child} text @param {boolean} good */
  const lines = (text, good) => [
    h("p.hints", { role: "status" }, text),
    h(
      "div.chips",
      button("Take it back", () => change(takenBack)),
      !good && !shown && button("Show a better one", () => show({ hosted: { shown: true } })),
    ),
  ];
  if (kind.adversary) {
    return awaited(need("steps", { ...rulesOf(game), rows: game.rows }), ({ steps }) => {
      const { wasted, text, better } = steps[steps.length - 1];
      return lines([text, shown && ` ${better}`], !wasted);
    });
  }
  if (shown)
    return awaited(need("judge", about), (judged) => lines(judgement(kind, judged, judged.skill_text), judged.good));
  return awaited(need("try_word", about), ({ tried }) => lines(judgement(kind, tried), tried.good));
}

/** The heart of the review, which the player can then open whole. @param {Hosted} game */
function summary(game) {
  const kind = KINDS[game.id];
  if (!kind.adversary) {
    const fields = { ...rulesOf(game), rows: game.rows, answers: game.answers, practice: true };
    return awaited(need("review", fields), (review) => [
      h("div.scores", { "data-skill": review.skill }, score("Skill", review.skill), score("Luck", review.luck)),
      !game.resigned && h("p.small", review.par_text ?? gist(review)),
    ]);
  }
  return awaited(need("steps", { ...rulesOf(game), rows: game.rows }), ({ steps }) =>
    h(
      "ol.steps",
      steps.map(({ text, better }) => h("li", `${text} ${better}`)),
    ),
  );
}

/** @param {Hosted} game */
function ending(game) {
  const { id, mode, source, rows, answers, takenBack: undone } = game;
  const kind = KINDS[id];
  const [won, words] = [hasWon(game), listed(answers.map((word) => shouted(kind, word)))];
  const review = () =>
    openReview({
      ...rulesOf(game),
      sequence: false,
      date: "",
      text: rows.join("\n"),
      answers: String(answers),
      practice: true,
    });
  return h(
    "div.ending",
    h(
      "h2",
      { "aria-live": "polite" },
      won ? `Solved in ${counted(rows.length, "guess")}` : game.resigned ? "You gave up" : "Out of guesses",
    ),
    !won && words && h("p", answers.length > 1 ? "They were " : "It was ", h("b", words), "."),
    undone > 0 && h("p.small", `With ${counted(undone, "guess")} taken back`),
    rows.length > 0 && summary(game),
    awaited(jobs.deal, () => null),
    h(
      "div.actions",
      kind.reviewable && rows.length > 0 && button("Full review", review, { class: "primary" }),
      button("Play again", () => deal(id, mode, source === "friend" ? "random" : source)),
    ),
  );
}

function resigning() {
  return h(
    "div.chips.prompt",
    h("span", { role: "alert" }, "Give up this game?"),
    button("Yes, give up", () => change((game) => ({ ...game, resigned: true, waiting: [], typed: "" }))),
    button("Keep playing", () => show({ hosted: {} })),
  );
}

/** @param {Hosted} game @param {boolean} coached */
function panel(game, coached) {
  if (hasEnded(game)) return ending(game);
  if (view.hosted?.resigns) return resigning();
  if (!coached) return null;
  return game.rows.length ? verdict(game) : h("p.small", "The coach judges each guess, and lets you take it back.");
}

/** @param {Hosted} game */
export function hostedView(game) {
  const [kind, { coached }, done] = [KINDS[game.id], recall("practice"), hasEnded(game)];
  const { fault } = view.hosted ?? {};
  const standing = [
    !done && !kind.adversary && `Guess ${game.rows.length + 1} of ${kind.limit}`,
    game.mode !== "normal" && titled(game.mode),
  ];
  const bar = [
    h("a.tool", { href: "#/practice", "aria-label": "Back to Practice", title: "Back to Practice" }, icon("back")),
    h("h1", titleOf(game), h("small", standing.filter(Boolean).join(" · "))),
    !done && [
      toggle("Coach", coached, () => remember("practice", { coached: !coached })),
      button("Give up", () => show({ hosted: { resigns: true } }), { class: "toggle" }),
    ],
  ];
  return guessing({
    kind,
    rows: rowsOf(game),
    typed: game.typed,
    onType: (typed) => {
      view.hosted = { shown: view.hosted?.shown };
      remember("hosted", { typed });
    },
    onEnter: (word) => change((now) => guessed(now, word)),
    onUndo: () => coached && !done && game.rows.length && change(takenBack),
    fault,
    onFault: (error) => show({ hosted: { ...view.hosted, fault: error } }),
    toast: game.waiting.length > 0 && colourNext(game),
    bar,
    panel: panel(game, coached),
    done,
  });
}
