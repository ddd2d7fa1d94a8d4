// The chart of how one guess would split the words that are left.

import { Latest } from "../lib/api.js";
import { fill, h } from "../lib/dom.js";
import { counted, percent, shown } from "../lib/format.js";
import { button, scroller, select } from "./controls.js";
import { problem, waiting } from "./notes.js";
import { coloursOf, tiles } from "./tiles.js";

const WORDS_IN_SUMMARY = 4;

export class Buckets {
  element = h("section.card", { "aria-label": "Buckets", hidden: true });
  #request = new Latest();

  constructor({ onplay, onclose }) {
    Object.assign(this, { onplay, onclose });
  }

  close() {
    this.#request.drop();
    this.element.hidden = true;
    fill(this.element);
  }

  /** `boards` are the choices of board, as pairs of an index and a name. */
  open(query, guess, boards, board = boards[0][0]) {
    const body = h("div", null, waiting("Splitting…"));
    const chooseBoard = (index) => this.open(query, guess, boards, Number(index));
    fill(
      this.element,
      h(
        "div.bar",
        null,
        h("h2", null, `How ${shown(guess)} splits the words`),
        button(`Play ${shown(guess)}`, () => this.onplay(guess.word)),
        button("Close", this.onclose, { class: "quiet" }),
      ),
      boards.length > 1 && select("Buckets on", boards, board, chooseBoard),
      body,
    );
    this.element.hidden = false;
    const draw = (content) => {
      fill(body, content);
      this.element.scrollIntoView({ block: "nearest" });
    };
    this.#request.post(
      "buckets",
      { ...query, guess: guess.word, board },
      ({ buckets }) => draw(chart(guess, buckets)),
      (error) => draw(problem(error)),
    );
  }
}

function chart(guess, buckets) {
  const alone = buckets.filter(({ words }) => words.length === 1).reduce((sum, one) => sum + one.probability, 0);
  const tallest = buckets[0].probability;
  return [
    h("p.small", null, `${counted(buckets.length, "bucket")}. The chance that one word is left is ${percent(alone)}.`),
    scroller(
      "Buckets, likeliest first",
      buckets.map((bucket) => bar(guess, bucket, tallest)),
    ),
  ];
}

function bar(guess, { feedback, probability, words }, tallest) {
  const all = h("p.words");
  const first = words.slice(0, WORDS_IN_SUMMARY).map(shown).join(" ");
  return h(
    "details.bucket",
    { ontoggle: () => fill(all, words.map(shown).join(" ")) },
    h(
      "summary",
      null,
      tiles(shown(guess), coloursOf(feedback), "tiny"),
      h("span.meter", { "--share": probability / tallest }),
      h("span.figure", null, percent(probability)),
      h("span.figure", null, counted(words.length, "word")),
      h("span.words", null, words.length > WORDS_IN_SUMMARY ? `${first} …` : first),
    ),
    all,
  );
}
