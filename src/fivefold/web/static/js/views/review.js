// Review: from a paste or the guesses to a report.

import { MODES, modelChoices } from "../games/options.js";
import { Latest } from "../lib/api.js";
import { announce, fill, h, times } from "../lib/dom.js";
import { titled } from "../lib/format.js";
import { server, watchStatus } from "../lib/server.js";
import { recall, remember } from "../lib/storage.js";
import { card, checkbox, dateInput, field, heading, select, textInput } from "../parts/controls.js";
import { problem, waiting } from "../parts/notes.js";
import { report } from "../parts/report.js";
import { LENGTH, coloursOf, tiles } from "../parts/tiles.js";
import { TrendCard } from "../parts/trend.js";

const BLANK = {
  text: "",
  pick: 0,
  words: [], // Those that a share with no letters needs.
  answers: "",
  game: "wordle",
  sequence: false,
  mode: "normal",
  model: "",
  date: "",
  hide: false,
  asked: false, // Whether the review was asked for, so that a reload shows it again.
};
const PLACEHOLDER = "crane moist ghost\n\nor a share:\nWordle 1,234 3/6\n⬛⬛⬛⬛⬛ …";
const TYPING_MILLISECONDS = 300;

/** Open the review of a game that was played on this page. */
export function reviewGame({ rules, state }) {
  const { rows, mode, model, date } = state;
  remember("review", { ...BLANK, ...rules, text: rows.join("\n"), mode, model, date, asked: true });
  location.hash = "#/review";
}

class ReviewView {
  #form = recall("review", BLANK);
  #share = null;
  #reading = new Latest();
  #reviewing = new Latest();
  #trend = new TrendCard();
  #needs = h("div.stack");
  #options = h("div.fields");
  #result = h("div.stack");
  #timer;

  constructor(signal) {
    const attributes = {
      rows: 6,
      maxlength: 20_000,
      placeholder: PLACEHOLDER,
      spellcheck: "false",
      value: this.#form.text,
    };
    const text = h("textarea", { ...attributes, oninput: () => this.#retype(text.value) });
    const onsubmit = (event) => {
      event.preventDefault();
      this.#read(true);
    };
    const hide = checkbox("No spoilers", this.#form.hide, (on) => this.#set({ hide: on }, true));
    const form = h(
      "form.stack",
      { onsubmit },
      field("Your guesses, or a pasted share", text),
      this.#needs,
      h("div.actions", null, h("button.primary", { type: "submit" }, "Review"), hide),
    );
    const options = h("details.card.options", null, h("summary", null, h("b", null, "Options")), this.#options);
    this.element = [
      heading("Review", "How much was skill, and how much was luck?"),
      h(
        "div.game",
        null,
        h("div.stack", null, card("The game", form), options),
        h("div.stack", null, this.#result, h("div.stack", null, this.#trend.element)),
      ),
    ];
    signal.addEventListener("abort", () => {
      clearTimeout(this.#timer);
      this.#reading.drop();
      this.#reviewing.drop();
    });
    this.#drawOptions();
    if (this.#form.text) this.#read(this.#form.asked);
  }

  #set(changes, again = false) {
    remember("review", Object.assign(this.#form, changes));
    if (again && this.#form.asked) this.#read(true);
  }

  /** A new text is a new game, so what was said of the last one goes. */
  #retype(text) {
    const fresh = this.#form.asked ? { ...BLANK, hide: this.#form.hide } : { pick: 0 };
    this.#set({ ...fresh, text });
    this.#reading.drop();
    this.#reviewing.drop();
    this.#drawOptions();
    fill(this.#result);
    clearTimeout(this.#timer);
    this.#timer = setTimeout(() => this.#read(false), TYPING_MILLISECONDS);
  }

  #drawOptions() {
    const form = this.#form;
    const set = (name) => (value) => this.#set({ [name]: value }, true);
    const games = server.games.filter((game) => !["absurdle", "squardle"].includes(game));
    fill(
      this.#options,
      select(
        "Game",
        games.map((game) => [game, titled(game)]),
        form.game,
        set("game"),
      ),
      select("Mode", MODES, form.mode, set("mode")),
      select("Model", modelChoices(), form.model, set("model")),
      dateInput("Date, if not the share’s", form.date, set("date")),
      checkbox("Sequence", form.sequence, set("sequence")),
    );
  }

  #read(andReview) {
    clearTimeout(this.#timer);
    const failed = (error) => {
      fill(this.#needs);
      if (andReview) fill(this.#result, problem(error));
    };
    if (!this.#form.text.trim()) return failed("Type your guesses, or paste a share.");
    const read = ({ shares, notes }) => {
      if (!shares.length) return failed(notes.join(" "));
      this.#drawNeeds(shares);
      if (andReview) this.#review();
    };
    return this.#reading.post("shares", { text: this.#form.text }, read, failed);
  }

  #drawNeeds(shares) {
    const form = this.#form;
    const share = (this.#share = shares[form.pick] ?? shares[0]);
    const pick = (index) => {
      this.#set({ pick: Number(index), words: [], answers: "" });
      this.#drawNeeds(shares);
    };
    const lost = share.turns.includes(null);
    const answers = textInput({
      value: form.answers,
      maxlength: 400,
      "data-key": "answers",
      oninput: () => this.#set({ answers: answers.value }),
    });
    fill(
      this.#needs,
      shares.length > 1 &&
        select(
          "Which game",
          shares.map(({ title }, index) => [index, title]),
          form.pick,
          pick,
        ),
      this.#wanted() > 0 && [
        h(
          "p.small",
          null,
          `${share.title}${share.day ? `, of ${share.day},` : ""} shows no letters. Which words did you play?`,
        ),
        h(
          "div.asked",
          null,
          times(this.#wanted(), (row) => this.#wordField(row)),
        ),
      ],
      (lost || !share.turns.length) &&
        field(lost ? "The missed answer, if you know it" : "The answer, if it is not your last guess", answers),
    );
  }

  #wanted() {
    return this.#share.words.length ? 0 : (this.#share.guess_count ?? 0);
  }

  #wordField(row) {
    const oninput = () => {
      const words = times(this.#wanted(), (index) =>
        index === row ? input.value.trim() : (this.#form.words[index] ?? ""),
      );
      this.#set({ words });
      if (words[row].length === LENGTH) input.closest("div").nextElementSibling?.querySelector("input").select();
    };
    const label = `Guess ${row + 1}`;
    const input = textInput({
      value: this.#form.words[row] ?? "",
      maxlength: LENGTH,
      "aria-label": label,
      placeholder: label,
      "data-key": label,
      oninput,
    });
    const colours = this.#share.turns.length === 1 && this.#share.colours[0]?.[row];
    return h("div", null, colours && tiles("", coloursOf(colours)), input);
  }

  #query() {
    const { text, pick, words, answers, game, sequence, mode, model, date, hide } = this.#form;
    return {
      ...{ text, pick, game, sequence, mode },
      rows: times(this.#wanted(), (row) => words[row]),
      answers: this.#needs.querySelector("[data-key=answers]") && answers.match(/[^\s,;]+/g),
      model: model || null,
      date: date || "today",
      no_spoilers: hide,
    };
  }

  #review() {
    const query = this.#query();
    const missing = query.rows.findIndex((word) => !word);
    if (missing >= 0) return this.#needs.querySelectorAll(".asked input")[missing].focus();
    this.#set({ asked: true });
    fill(this.#result, h("div.card", null, waiting("Reviewing…")));
    watchStatus();
    const show = (review) => {
      fill(
        this.#result,
        report(review, query, () => this.#trend.load(review.rules.game)),
      );
      announce(`Skill ${review.skill}, luck ${review.luck}.`);
      this.#result.firstChild.scrollIntoView({ block: "nearest" });
    };
    return this.#reviewing.post("review", query, show, (error) => fill(this.#result, problem(error)));
  }
}

export function reviewView(signal) {
  return new ReviewView(signal).element;
}
