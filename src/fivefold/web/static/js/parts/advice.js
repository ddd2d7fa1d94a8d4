// The advice for a position: a quick preview at once, and then the search's ranking in its place.

import { Latest, post } from "../lib/api.js";
import { announce, fill, h } from "../lib/dom.js";
import { counted, fixed, percent, shown } from "../lib/format.js";
import { watchStatus } from "../lib/server.js";
import { Buckets } from "./buckets.js";
import { candidateCard } from "./candidates.js";
import { badge, button, card, facts } from "./controls.js";
import { hintSteps } from "./hints.js";
import { notes, problem, waiting } from "./notes.js";
import { provenance, rememberAdvice } from "./provenance.js";
import { suggestionTable } from "./suggestions.js";
import { tiles } from "./tiles.js";

const PREVIEW_STRATEGY = "entropy";
const [USUAL_TOP, LONG_TOP] = [5, 20];
const LONGER_SECONDS = 20;
const LISTED_FOR_EACH_BOARD = 200;
const STALE_MILLISECONDS = 250;

export class AdvicePanel {
  /** The best guess, and the advice that names it, once they are on show. */
  best = null;
  current = null;

  lead = h("section.card.lead", { "aria-label": "Advice" });
  #ranking = h("div");
  #candidates = h("div");
  #preview = new Latest();
  #search = new Latest();
  #order = {};
  #chosen = null;
  #buckets;
  #timer;

  constructor(game, { onplay, onadvice }) {
    Object.assign(this, { game, onplay, onadvice });
    this.#buckets = new Buckets({ onplay, onclose: () => this.#closeBuckets() });
    this.rest = h("div.stack", null, this.#ranking, this.#buckets.element, this.#candidates);
  }

  /** Nothing that was asked before this can reach the page. What is on show is out of use until it is replaced. */
  suspend() {
    this.#preview.drop();
    this.#search.drop();
    this.#buckets.close();
    this.best = this.current = this.#chosen = null;
    this.#setStale(true);
    this.#timer = setTimeout(() => this.say(waiting("Searching…")), STALE_MILLISECONDS);
  }

  /** Show this in place of all advice. */
  say(...content) {
    this.#setStale(false);
    fill(this.lead, content);
    fill(this.#ranking);
    fill(this.#candidates);
  }

  /** `outcome` stands in for the best guess when the game is over. */
  advise(query, { strategy, hinting, outcome }) {
    this.suspend();
    Object.assign(this, { query, strategy, outcome });
    if (hinting) return outcome ? this.say(outcome) : this.#askForHint(1);
    if (strategy === "optimal" && this.game.preview && !outcome) {
      const preview = { ...this.#request(), strategy: PREVIEW_STRATEGY };
      this.#preview.post(
        "advice",
        preview,
        (advice) => this.#show(advice, true),
        () => {},
      );
    }
    this.#ask();
  }

  #setStale(stale) {
    clearTimeout(this.#timer);
    this.lead.inert = this.rest.inert = stale;
  }

  #request() {
    return { ...this.query, candidates: LISTED_FOR_EACH_BOARD };
  }

  #ask(effort = {}) {
    const began = performance.now();
    watchStatus();
    this.#search.post(
      "advice",
      { ...this.#request(), strategy: this.strategy, top: USUAL_TOP, ...effort },
      (advice) => {
        this.#preview.drop();
        this.effort = effort;
        if (!this.outcome) rememberAdvice(advice, this.query.rows.length + 1, performance.now() - began);
        this.#show(advice, false);
      },
      (error) => {
        this.suspend();
        this.say(problem(error, () => this.#ask(effort)));
      },
    );
  }

  #askForHint(level) {
    watchStatus();
    this.#search.post(
      "hint",
      { ...this.query, level },
      (reply) => {
        this.say(hintSteps(reply, (next) => this.#askForHint(next)));
        announce(reply.hint.lines.at(-1));
      },
      (error) => this.say(problem(error, () => this.#askForHint(level))),
    );
  }

  #show(advice, previewing) {
    const first = !this.current;
    Object.assign(this, { current: advice, previewing, best: advice.suggestions[0]?.word });
    this.#setStale(false);
    fill(this.lead, this.outcome ?? this.#headline(), notes(advice.notes));
    this.#drawRanking();
    if (first) {
      const choices = this.#boardChoices();
      fill(this.#candidates, choices.length > 0 && candidateCard(choices, this.#boardLoader(), this.onplay));
    }
    if (this.best && !previewing) announce(`${this.#left()}. The best guess is ${shown(advice.suggestions[0])}.`);
    this.onadvice();
  }

  #left() {
    return this.game.left?.(this.current) ?? `${counted(this.current.boards[0].remaining, "word")} left`;
  }

  #headline() {
    const { current: advice, previewing } = this;
    const best = advice.suggestions[0];
    const winTitle = this.game.titles?.win_probability;
    const [guessesTitle, digits] = this.game.wholeGuesses ? ["Guesses in all", 0] : ["Expected guesses", 3];
    return [
      h(
        "div.bar",
        null,
        h("h2", null, previewing ? "A good guess" : "Best guess"),
        previewing ? [waiting("Searching…"), badge("Quick preview", "warn")] : provenance(advice),
      ),
      h(
        "div.verdict",
        null,
        tiles(shown(best), "", "medium"),
        button("Play it", () => this.onplay(best.word), { class: "primary", "data-key": "play" }),
      ),
      facts(
        [
          ["Now", this.#left()],
          best.expected_guesses != null && [guessesTitle, fixed(best.expected_guesses, digits)],
          best.win_probability != null && winTitle !== null && [winTitle ?? "Win now", percent(best.win_probability)],
          best.loss_probability > 0 && ["Chance of losing", percent(best.loss_probability)],
        ],
        "headline",
      ),
      this.game.remark?.(advice),
    ];
  }

  #drawRanking() {
    const { current: advice, previewing, effort } = this;
    if (!advice.suggestions.length) return fill(this.#ranking);
    const again = (label, more) =>
      button(
        label,
        (event) => {
          event.target.replaceWith(waiting("Searching…"));
          this.#ask({ ...effort, ...more });
        },
        { class: "quiet" },
      );
    const onchoose = (guess) => (this.game.buckets ? this.#choose(guess) : this.onplay(guess.word));
    const unproven = this.strategy === "optimal" && !advice.suggestions[0].exact && advice.source !== "book";
    const ranking = card(
      previewing ? "Suggestions: a quick preview, by bits" : "Suggestions",
      suggestionTable(advice, { ...this.game, order: this.#order, chosen: this.#chosen, onchoose }),
      !previewing &&
        h(
          "div.actions",
          null,
          !effort.top && advice.suggestions.length === USUAL_TOP && again("Show more guesses", { top: LONG_TOP }),
          !effort.seconds && unproven && again(`Search for ${LONGER_SECONDS} seconds`, { seconds: LONGER_SECONDS }),
        ),
    );
    return fill(this.#ranking, ranking);
  }

  #choose(guess) {
    if (guess.word === this.#chosen) return this.#closeBuckets();
    this.#chosen = guess.word;
    this.#drawRanking();
    return this.#buckets.open(this.query, guess, this.#boardChoices());
  }

  #closeBuckets() {
    this.#ranking.querySelector("[aria-pressed=true]")?.focus();
    this.#chosen = null;
    this.#buckets.close();
    this.#drawRanking();
  }

  #boardChoices() {
    const name = this.game.boardName ?? ((index) => `Board ${index + 1}`);
    return this.current.boards.flatMap(({ solved }, index) => (solved ? [] : [[index, name(index)]]));
  }

  /** The advice lists only the likeliest words, and the rest are fetched when wanted. */
  #boardLoader() {
    const { query, current } = this;
    return async (index) => {
      const { candidates, remaining } = current.boards[index];
      return candidates.length === remaining
        ? candidates
        : (await post("candidates", { ...query, board: index })).candidates;
    };
  }
}
