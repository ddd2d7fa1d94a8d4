// Absurdle: Wordle's board with no limit, whose colours the host's rule decides.

import { Screen } from "./screen.js";
import { WORDLE, oneBoard } from "./wordle.js";

const LEAST_ROWS = 6;

const ABSURDLE = {
  ...WORDLE,
  rules: { game: "absurdle" },
  title: "Absurdle",
  lead: "The host has no word in mind. It keeps as many alive as it can.",
  placeholder: "crane",
  help: "Type a word, and the host colours it. If your own game shows other colours, key them in after the word.",
  options: ["model", "strategy", "mode"],
  titles: { expected_guesses: "Guesses", win_probability: null, expected_remaining: null, worst_bucket: "Left" },
  wholeGuesses: true,
  hosted: () => true,
  row: (draft) => (draft.marks.length ? WORDLE.row(draft) : draft.word),
  draw: (context) => {
    const height = Math.max(LEAST_ROWS, context.rows.length + Boolean(context.draft));
    return oneBoard(context, height, context.draft?.marks.length > 0);
  },
};

export function absurdleView(signal) {
  return new Screen(ABSURDLE, signal).element;
}
