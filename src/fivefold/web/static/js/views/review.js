// Review: from the guesses, a share or a screenshot to the story of a game.

import { h } from "../dom.js";
import { counted, dated, times, wordsOf } from "../format.js";
import { forget, jobs, need, run } from "../requests.js";
import { KINDS, kindId } from "../state/kinds.js";
import { DEFAULTS } from "../state/stored.js";
import { currentGame, recall, remember, show, view } from "../store.js";
import {
  MODES,
  awaited,
  button,
  card,
  checkbox,
  dateField,
  field,
  fold,
  form,
  modelSelect,
  notes,
  problem,
  select,
  tiles,
} from "./parts.js";
import { pictureButton } from "./picture.js";
import { story } from "./story.js";

/** @typedef {import("../store.js").Stored["review"]} Form */

const PLACEHOLDER = "crane moist ghost\n\nor a share:\nWordle 1,234 3/6\n⬛⬛⬛⬛⬛ …";

/** @param {Partial<Form>} changes */
const set = (changes) => remember("review", changes);

/** Review a game that the page knows. @param {Partial<Form>} given */
export function openReview(given) {
  set({ ...DEFAULTS.review, hide: recall("review").hide, asked: true, ...given });
  location.hash = "#/review";
}

/** What was pasted or shared is a new game, or the League's chat. @param {string} text */
export function takeShare(text) {
  if (location.hash.startsWith("#/review/league")) remember("league", { text });
  else openReview({ text, asked: false });
}

/** How many guesses a share leaves out. @param {Share} share */
const unspelled = (share) => (share.words.length ? 0 : (share.guess_count ?? 0));

/** @param {Form} given @param {Share} share */
function missing({ words, answers }, share) {
  const wordField = (/** @type {number} */ row) => {
    const retype = (/** @type {string} */ word) => {
      set({ words: times(unspelled(share), (at) => (at === row ? word.trim() : (words[at] ?? ""))), asked: false });
      const next = document.querySelectorAll(".asked input")[row + 1];
      if (word.length === 5 && next instanceof HTMLInputElement) next.select();
    };
    const colours = share.turns.length === 1 && share.colours[0]?.[row];
    return h(
      "div.asked",
      field(`Guess ${row + 1}`, words[row] ?? "", retype, { maxlength: 5 }),
      colours && tiles("", colours),
    );
  };
  const lost = share.turns.includes(null);
  const label = lost ? "The missed answer, if you know it" : "The answer, if it is not your last guess";
  return [
    unspelled(share) > 0 && [
      h("p.small", `${share.title} shows no letters. Which words did you play?`),
      times(unspelled(share), wordField),
    ],
    (lost || !share.turns.length) &&
      field(label, answers, (text) => set({ answers: text, asked: false }), { maxlength: 400 }),
  ];
}

/** @param {Form} given */
function settings({ game, sequence, mode, model, date }) {
  const kinds = Object.entries(KINDS).filter(([id]) => !["absurdle", "squardle"].includes(id));
  const id = kindId(game, sequence, model);
  const pick = (/** @type {string} */ chosen) => {
    const kind = KINDS[chosen];
    set({ game: kind.game, sequence: kind.sequence, model: kind.model, mode: kind.boards > 1 ? "normal" : mode });
  };
  const said = [KINDS[id]?.title, mode && mode !== "normal" && `${mode} mode`, date && dated(date)]
    .filter(Boolean)
    .join(", ");
  return h(
    "details",
    h("summary", `Options: ${said}`),
    h(
      "div.fields",
      select(
        "Game",
        kinds.map(([value, { title }]) => [value, title]),
        id,
        pick,
      ),
      select("Mode", [["", "As I usually play"], ...MODES], mode, (value) => set({ mode: value })),
      !KINDS[id]?.model && modelSelect(model, (value) => set({ model: value })),
      dateField("Date, if not the share’s", date, (value) => set({ date: value })),
    ),
  );
}

/** @param {Form} given */
function saveAll({ text, mode }) {
  const outcome = (/** @type {{games: Fields[]}} */ { games }) => [
    h(
      "p",
      { role: "status" },
      `Saved ${counted(games.filter(({ review }) => review).length, "game")}. `,
      h("a", { href: "#/review/lessons" }, "See the lessons"),
    ),
    notes(games.flatMap(({ title, problem: fault }) => (fault ? [{ ...fault, text: `${title}: ${fault.text}` }] : []))),
  ];
  const save = () =>
    run(`save ${text}`, "reviews", { text, mode: mode || "normal", save: true }, () =>
      forget("games", "trend", "lessons"),
    );
  return fold(
    "Several games at once",
    h("p.small", "Paste shares with their words, or one game a line, each with its date if you know it."),
    h("div.actions", button("Review and save them all", save)),
    awaited(jobs[`save ${text}`], outcome, true),
  );
}

export function reviewView() {
  const given = recall("review");
  const { text, pick, words, answers, game, sequence, mode, model, date, hide, asked } = given;
  const reading = text.trim() ? need("shares", { text }) : undefined;
  // The last reading stays while the next is on its way, so that the form does not jump.
  const shares = (view.shares = reading ? (reading.reply?.shares ?? view.shares ?? []) : []);
  /** @type {Share | undefined} */
  const share = shares[pick] ?? shares[0];
  const { opener } = recall("player");
  const query = share && {
    ...{ text, pick, game, sequence, model: model || null, no_spoilers: hide },
    rows: times(unspelled(share), (row) => words[row] ?? ""),
    answers: wordsOf(answers).length ? wordsOf(answers) : null,
    ...(mode ? { mode } : { usual_mode: currentGame(kindId(game, sequence, model)).mode }),
    ...(date && { date }),
    ...(opener && kindId(game, sequence, model) === "wordle" && { openers: [opener] }),
  };
  const result = () => {
    if (!reading) return problem({ message: "Type your guesses, or paste a share." });
    return awaited(reading, ({ note_data: [note] }) => {
      if (!query) return problem({ message: note.text, code: note.code });
      if (query.rows.includes("")) return problem({ message: `Guess ${query.rows.indexOf("") + 1} is missing.` });
      return awaited(need("review", query), (review) => story(review, query));
    });
  };
  const titles = shares.map((/** @type {Share} */ { title }, /** @type {number} */ at) => [String(at), title]);
  const entry = card(
    "Your game",
    form(
      () => {
        set({ asked: true });
        show({ reviewed: (view.reviewed ?? 0) + 1 });
      },
      field(
        "Your guesses, or a pasted share",
        text,
        (typed) => set({ text: typed, pick: 0, asked: false, ...(asked && { words: [], answers: "" }) }),
        { tag: "textarea", rows: asked ? 3 : 5, placeholder: PLACEHOLDER },
      ),
      shares.length > 1 &&
        select("Which game", titles, String(pick), (at) => set({ pick: Number(at), words: [], answers: "" })),
      share && missing(given, share),
      h(
        "div.actions",
        h("button.primary", { type: "submit" }, "Review"),
        pictureButton(),
        checkbox("No spoilers", hide, (on) => set({ hide: on })),
      ),
    ),
    settings(given),
    saveAll(given),
  );
  const told = asked && result();

  return h("div.columns.lopsided", entry, told && h("div.stack", { key: "story" }, told));
}
