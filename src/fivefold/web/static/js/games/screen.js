// A game's screen: its board, entry box, options and advice, and what happens between them.
//
// A game describes itself with:
//   rules, title, lead, placeholder, help, options, notation
//   groups(draft, context)   how many groups of five marks the draft takes
//   row(draft, context)      the draft as a row for the server
//   draw(context)            the board
// and perhaps `preview`, `buckets`, `reviewable`, `hosted(context)`, `titles`,
// `wholeGuesses`, `left`, `remark` and `boardName`.

import { announce, fill, h } from "../lib/dom.js";
import { counted } from "../lib/format.js";
import { AdvicePanel } from "../parts/advice.js";
import { button, checkbox, heading } from "../parts/controls.js";
import { problem } from "../parts/notes.js";
import { LENGTH, splitRow } from "../parts/tiles.js";
import { reviewGame } from "../views/review.js";
import { draftText, parseDraft, tapped } from "./draft.js";
import { Entry } from "./entry.js";
import { Options } from "./options.js";
import { Session } from "./session.js";

export class Screen {
  #board = h("div.field-of-play");
  #editing = null; // The index of the row being edited.
  #unapplied = 0; // Rows that are entered, and waiting for the server.

  constructor(game, signal, ...controls) {
    Object.assign(this, { game, signal, session: new Session(game.rules) });
    const on = {
      input: () => this.#typed(),
      submit: () => this.#submit(),
      cancel: () => this.#setDraft(""),
      undo: () => this.#change(() => this.session.undo()),
      lines: (lines) => this.#paste(lines),
    };
    this.entry = new Entry(game, on, signal);
    this.advice = new AdvicePanel(game, { onplay: (word) => this.#offer(word), onadvice: () => this.#draw() });
    this.options = new Options(game.options, this.session, (changes) => this.#choose(changes));
    this.undo = button("Undo", on.undo);
    this.restart = button("New game", () => this.#restart());
    this.cancel = button("Cancel the edit", on.cancel);
    const hinting = checkbox("Hint mode", this.session.state.hinting, (hinting) => this.#choose({ hinting }));
    const actions = h("div.actions", null, this.undo, this.restart, this.cancel, hinting);
    const play = h(
      "section.card.play",
      { "aria-label": "Your game" },
      this.#board,
      this.entry.element,
      actions,
      this.entry.help,
    );
    this.element = h(
      "div",
      null,
      heading(game.title, game.lead, controls),
      h(
        "div.game",
        { "data-game": game.rules.game, "data-family": game.family },
        h("div.stack", null, play, this.options.element),
        h("div.stack", null, this.advice.lead, this.advice.rest),
      ),
    );
    signal.addEventListener("abort", () => this.advice.suspend());
    this.#draw();
    this.#change(() => {});
  }

  #context() {
    const { state, position, answers } = this.session;
    const at = this.#editing ?? state.rows.length;
    return { rows: state.rows, before: state.rows.slice(0, at), at, position, answers, hinting: state.hinting };
  }

  #read(text, fallback = this.advice.best) {
    return parseDraft(text, this.game.notation, fallback);
  }

  #draw() {
    const { state, position } = this.session;
    const editing = this.#editing !== null;
    const open = editing || !position?.over;
    const draft = this.#read(this.entry.text);
    const tap = (...indices) => this.#setDraft(draftText(tapped(draft, indices, this.game.notation)), this.#editing);
    const context = { ...this.#context(), advice: this.advice.current, edit: (index) => this.#edit(index), tap };
    fill(this.#board, this.game.draw({ ...context, draft: open ? draft : null }));
    fill(
      this.entry.label,
      editing ? `Edit guess ${this.#editing + 1}` : open ? `Guess ${state.rows.length + 1}` : "The game is over",
    );
    this.entry.input.disabled = this.entry.submit.disabled = !open;
    this.undo.disabled = !state.rows.length && !state.past.length;
    this.restart.disabled = !state.rows.length;
    this.cancel.hidden = !editing;
    this.options.draw();
  }

  #setDraft(text, editing = null) {
    this.entry.text = text;
    this.entry.complain(null);
    this.#editing = editing;
    this.#draw();
  }

  /** The text is tidied as it grows, but never under a caret that has moved back into it. */
  #typed() {
    const draft = this.#read(this.entry.text);
    const whole = draft.word.length === LENGTH;
    if (this.entry.caretAtEnd && (whole || !draft.marks.length)) {
      if (whole && !this.#unapplied) draft.marks.splice(LENGTH * this.game.groups(draft, this.#context()));
      this.entry.text = draftText(draft);
    }
    this.entry.complain(draft.stray && `“${draft.stray}” is not ${whole ? "a colour" : "a letter from A to Z"}.`);
    this.#draw();
  }

  #offer(word) {
    this.#setDraft(word.toUpperCase());
    this.entry.focus();
  }

  #edit(index) {
    const { word, feedback } = splitRow(this.session.state.rows[index]);
    const draft = this.#read(`${word} ${feedback.replaceAll("?", "")}`);
    const hosted = this.game.hosted?.(this.#context());
    this.#setDraft(draftText(hosted ? { word, marks: [] } : draft), index);
    this.entry.focus({ preventScroll: true });
  }

  #submit() {
    const [text, editing] = [this.entry.text, this.#editing];
    const draft = this.#read(text);
    if (draft.word.length < LENGTH) return this.entry.complain("Type a word of five letters first.");
    if (draft.stray) return this.entry.complain(`“${draft.stray}” is not a colour.`);
    const withDraft = () => {
      const { rows } = this.session.state;
      const at = editing ?? rows.length;
      const context = { ...this.#context(), before: rows.slice(0, at), at };
      // Where the host colours the rows, an edit changes the colours of those after it.
      const later = rows.slice(at + 1).map((row) => (this.game.hosted?.(context) ? splitRow(row).word : row));
      return [...context.before, this.game.row(draft, context), ...later];
    };
    return this.#play(withDraft, () => this.#setDraft(text, editing));
  }

  #paste(lines) {
    if (lines.every((line) => /^[a-z]{5}\b/i.test(line))) {
      return this.#play(
        () => [...this.session.state.rows, ...lines],
        () => {},
      );
    }
    return this.entry.complain(
      "Paste one row of squares after its word, or lines that each start with their word. Review reads a whole share.",
    );
  }

  /** The box is emptied at once, so that the next row can be typed; a refused row is put back. */
  async #play(rowsOf, restore) {
    this.#unapplied += 1;
    this.entry.text = "";
    try {
      await this.session.inTurn(async () => {
        await this.session.play(rowsOf());
        this.#editing = null;
        this.entry.complain(null);
        this.#advise();
      });
    } catch (error) {
      if (!this.entry.text) restore();
      this.entry.complain(error);
    } finally {
      this.#unapplied -= 1;
    }
  }

  #restart() {
    this.#change(() => {
      this.session.replace([]);
      this.session.set({ answers: "" });
    }).then(() => this.entry.focus());
  }

  #choose(changes) {
    this.#change(() => this.session.set(changes));
  }

  /** A change that needs no approval: if the server then objects, it says so where the advice would be. */
  #change(apply) {
    return this.session.inTurn(async () => {
      apply();
      if (this.#editing !== null) this.#setDraft("");
      this.entry.complain(null);
      this.advice.suspend();
      try {
        await this.session.check();
        this.#advise();
      } catch (error) {
        this.advice.say(problem(error, () => this.#change(() => {})));
        this.#draw();
      }
    });
  }

  #advise() {
    if (this.signal.aborted) return;
    const { state, position } = this.session;
    const outcome = position.over ? this.#outcome() : null;
    this.advice.advise(this.session.query(), { strategy: state.strategy, hinting: state.hinting, outcome });
    this.#draw();
  }

  #outcome() {
    const { won, rows } = this.session.position;
    const title = won ? `Solved in ${counted(rows.length, "guess", "guesses")}` : "Out of guesses";
    announce(`${title}.`);
    const review =
      this.game.reviewable && button("Review this game", () => reviewGame(this.session), { class: "primary" });
    return [
      h("h2.outcome", null, title),
      h(
        "div.actions",
        null,
        review,
        button("Play again", () => this.#restart()),
      ),
    ];
  }
}
