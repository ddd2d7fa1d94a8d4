// Review: from the guesses, a share or a screenshot to the story of a game.

import { h } from "../dom.js";
import { counted, dated, times, today } from "../format.js";
import { jobs, need, run } from "../requests.js";
import { KINDS, kindId } from "../state/kinds.js";
import { amend, ask, begin, earlierDay, handOver, headingOf, inForce } from "../state/review.js";
import { queryOf, retype, savingOf, unspelled } from "../state/review.js";
import { currentGame, recall, remember, view } from "../store.js";
import { gamesChanged, savedNotice, storageWarning } from "./files.js";
import { openLinkIn } from "./link.js";
import {
  MEANINGS,
  MODES,
  awaited,
  button,
  card,
  checkbox,
  dateField,
  field,
  fold,
  form,
  notes,
  problem,
  select,
  tiles,
} from "./parts.js";
import { pictureButton } from "./picture.js";
import { yardstick, yardstickSwitch } from "./preferences.js";
import { story } from "./story.js";
import { checked } from "./wording.js";

/** @typedef {import("../state/review.js").Reviewing} Reviewing */

/** @type {Record<string, string>} */
const NEXT_COLOUR = { ".": "y", y: "g", g: "." };
const PLACEHOLDER = "crane moist ghost\n\nor a share:\nWordle 1,234 3/6\n⬛⬛⬛⬛⬛ …";

/** @param {(review: Reviewing) => Reviewing} how */
const change = (how) => remember("review", how(recall("review")));

/** @param {Partial<Reviewing>} changes */
const set = (changes) => change((review) => amend(review, changes));

function submit() {
  delete jobs.picture;
  const { game, sequence, model } = inForce(recall("review"));
  view.reviewed = (view.reviewed ?? 0) + 1;
  change((review) => ask(review, today(), currentGame(kindId(game, sequence, model)).mode));
}

/** Review a game that the page knows. @param {Partial<Reviewing>} given */
export function openReview(given) {
  location.hash = "#/review";
  change((review) => handOver(review, given));
  if (!given.doubts) submit();
}

/** Whether a paste into the form is another game, which replaces the one on show. @param {string} text */
export const isNextShare = (text) => location.hash === "#/review" && recall("review").asked && headingOf(text) !== "";

/** What was pasted or shared is a new game. @param {string} text */
export function takeShare(text) {
  location.hash = "#/review";
  change((review) => begin(review, { text }));
}

/** @param {import("./picture.js").Reading} reading */
export function reviewPicture({ id, rows, sure, doubtful }) {
  const { game, sequence, model } = KINDS[id];
  openReview({ text: rows.join("\n"), game, sequence, model, begun: today(), doubts: sure ? null : doubtful });
}

/** The rows of a picture that was hard to read. A tap on a tile gives it the next colour. @param {Reviewing} review */
function doubted({ text, doubts }) {
  const rows = text.split("\n").map((line) => line.trim().split(":"));
  /** @param {number} row @param {number} column */
  function tileAt(row, column) {
    const [word, colours] = rows[row];
    const [letter = "", mark] = [word[column]?.toUpperCase(), colours[column]];
    const next = colours.slice(0, column) + (NEXT_COLOUR[mark] ?? ".") + colours.slice(column + 1);
    const recolour = () =>
      set({ text: rows.map((one, at) => (at === row ? `${word}:${next}` : one.join(":"))).join("\n") });
    return button(letter, recolour, {
      class: { tile: true, doubted: doubts?.some((one) => one.row === row && one.column === column) },
      "data-mark": mark,
      "data-repeats": true,
      "aria-label": `Guess ${row + 1}: ${letter} ${MEANINGS[mark]}`,
    });
  }
  const line = (/** @type {string[]} */ [word, colours], /** @type {number} */ row) =>
    word.length === colours?.length &&
    h(
      "div.tiles",
      times(word.length, (column) => tileAt(row, column)),
    );
  return h(
    "div.callout",
    h("p", "The picture was hard to read. Check the rows: mend letters above, and tap a tile to change its colour."),
    h("div.rows.checked", rows.map(line)),
  );
}

/** @param {Reviewing} review @param {Api.Share} share */
function missing({ words, answers }, share) {
  /** @param {number} row */
  function wordField(row) {
    const colours = share.turns.length === 1 && share.colours[0]?.[row];
    const length = share.colours[0]?.[0]?.length ?? KINDS.wordle.length;
    /** @param {string} word */
    function spell(word) {
      set({ words: times(unspelled(share), (at) => (at === row ? word.trim() : (words[at] ?? ""))), asked: false });
      const next = document.querySelectorAll(".asked input")[row + 1];
      if (word.length === length && next instanceof HTMLInputElement) next.select();
    }
    return h(
      "div.asked",
      field(`Guess ${row + 1}`, words[row] ?? "", spell, { maxlength: length }),
      colours && tiles("", colours),
    );
  }
  const lost = share.turns.includes(null);
  const label = lost ? "The missed answer, if you know it" : "The answer, if it is not your last guess";
  return [
    unspelled(share) > 0 && [
      h("p.small", `${share.title} shows only colours. What did you play?`),
      times(unspelled(share), wordField),
    ],
    (lost || !share.turns.length) &&
      field(label, answers, (text) => set({ answers: text, asked: false, reopened: false }), { maxlength: 400 }),
  ];
}

/** @param {Reviewing} review */
function options({ game, sequence, mode, model, date }) {
  const kinds = Object.entries(KINDS).filter(([, kind]) => kind.reviewable);
  const id = kindId(game, sequence, model);
  /** @param {string} chosen */
  function pick(chosen) {
    const kind = KINDS[chosen];
    const rules = { game: kind.game, sequence: kind.sequence, model: kind.model };
    set({ ...rules, mode: kind.modes ? mode : "normal", reopened: false });
  }
  const said = [id !== "wordle" && KINDS[id].title, mode && mode !== "normal" && `${mode} mode`, date && dated(date)];
  return h(
    "details",
    h("summary", `Options: ${said.filter(Boolean).join(", ") || "game, mode, date"}`),
    h(
      "div.fields",
      select(
        "Game",
        kinds.map(([value, { title }]) => [value, title]),
        id,
        pick,
      ),
      select("Mode", [["", "As I usually play"], ...MODES], mode, (value) => set({ mode: value })),
      dateField("Date, if not the share’s", date, (value) => set({ date: value })),
    ),
    yardstickSwitch(),
  );
}

/** @param {Reviewing} review */
function saveAll({ text, mode }) {
  const job = `save all ${text}`;
  const outcome = (/** @type {Api.Reviews} */ { games }) => [
    h(
      "p",
      { role: "status" },
      `Saved ${counted(games.filter(({ review }) => review).length, "game")}. `,
      h("a", { href: "#/review/lessons" }, "See the lessons"),
    ),
    notes(games.flatMap(({ title, problem: fault }) => (fault ? [{ ...fault, text: `${title}: ${fault.text}` }] : []))),
    storageWarning(),
  ];
  const fields = {
    text,
    save: true,
    listed: 0,
    ...yardstick(),
    ...(mode ? { mode } : { usual_mode: currentGame("wordle").mode }),
  };
  // Even one that is cancelled has saved some.
  const save = () => run(job, "reviews", fields).done?.then(gamesChanged);
  return fold(
    "Several games at once",
    h("p.small", "Paste shares with their words, or one game a line, each with its date if you know it."),
    h("div.actions", button("Review and save them all", save, { disabled: jobs[job]?.pending })),
    awaited(jobs[job], outcome, true),
  );
}

/** The buttons that save the game, or move it to another day. @param {Reviewing} review @param {Fields} query @param {Api.Review} reply */
function keeping(review, query, reply) {
  if (!reply.date) return h("p.small", "This is no day’s puzzle, so it does not count in your record.");
  const days = reply.note_data.map(({ code, values }) =>
    code === "earlier_day" ? review.begun || today() : ["maybe_repeat", "other_answer"].includes(code) && values.day,
  );
  const otherDays = [...new Set(days)]
    .filter((date) => date && date !== reply.date)
    .map((date) => button(`It was the game of ${date === today() ? "today" : dated(date)}`, () => set({ date })));
  const shown = JSON.stringify(query);
  const job = view.saving === shown ? jobs.save : undefined;
  function save() {
    view.saving = shown;
    run("save", "review", savingOf(review, query, reply.date, today()), ({ id }) => {
      if (recall("review").anchor === review.anchor) remember("review", { saved: id });
      gamesChanged();
    });
  }
  const isSaved = job?.reply && job.reply.id === review.saved;
  const label = review.saved ? "Update the saved game" : "Save this game";
  return [
    h(
      "div.actions",
      reply.score && !isSaved && button(label, save, { class: "primary", disabled: job?.pending }),
      otherDays,
    ),
    job?.error && awaited(job, () => null),
    isSaved && savedNotice(),
  ];
}

/** @param {Reviewing} review @param {Api.Share} share */
function result(review, share) {
  /** @type {Fields} */
  const query = { ...queryOf(review, share, recall("player").opener), ...yardstick() };
  if (query.rows?.includes("")) return problem({ message: `Guess ${query.rows.indexOf("") + 1} is missing.` });
  const kind = KINDS[kindId(review.game, review.sequence, query.model ?? share.model ?? review.model)];
  return checked(kind, need("review", query), ({ date: shown }) => {
    const date = earlierDay(review, share, shown, today());
    const onItsDay = date ? { ...query, date } : query;
    return awaited(need("review", onItsDay), (reply) => story(reply, onItsDay, keeping(review, onItsDay, reply)));
  });
}

export function reviewView() {
  const review = inForce(recall("review"));
  const { text, pick, hide, asked } = review;
  const reading = text.trim() ? need("shares", { text }) : undefined;
  // The last reading stays while the next is on its way, so that the form does not jump.
  const shares = (view.shares = reading ? (reading.reply?.shares ?? view.shares ?? []) : []);
  /** @type {Api.Share | undefined} */
  const share = shares[pick] ?? shares[0];
  const titles = shares.map((/** @type {Api.Share} */ { title }, /** @type {number} */ at) => [String(at), title]);
  const entry = card(
    "Your game",
    form(
      () => openLinkIn(text) || submit(),
      field("Your guesses, or a pasted share", text, (typed) => change((old) => retype(old, typed)), {
        tag: "textarea",
        rows: asked ? 2 : 5,
        placeholder: PLACEHOLDER,
      }),
      shares.length > 1 &&
        select("Which game", titles, String(pick), (at) => change((old) => begin(old, { text, pick: Number(at) }))),
      review.doubts && doubted(review),
      awaited(jobs.picture, () => null),
      share && missing(review, share),
      h(
        "div.actions",
        h("button.primary", { type: "submit" }, "Review"),
        text && button("Another game", () => change((old) => begin(old))),
        pictureButton(reviewPicture),
        checkbox("No spoilers", hide, (on) => remember("review", { hide: on })),
      ),
    ),
    options(review),
    saveAll(review),
  );
  const told = () =>
    reading
      ? awaited(reading, ({ note_data: [note] }) =>
          share ? result(review, share) : problem({ message: note.text, code: note.code }),
        )
      : problem({ message: "Type your guesses, or paste a share." });
  return h("div.columns.lopsided", entry, asked && h("div.stack", { key: "story" }, told()));
}
