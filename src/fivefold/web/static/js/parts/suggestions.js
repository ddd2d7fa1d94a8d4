// The ranked guesses.

import { h } from "../lib/dom.js";
import { fixed, percent, shown, whole } from "../lib/format.js";
import { button } from "./controls.js";
import { table } from "./table.js";

const FIGURES = [
  ["expected_guesses", "Expected", (value) => fixed(value, 3), "Guesses in the whole game, on average"],
  ["win_probability", "Win now", percent, "The chance that this is the answer", true],
  ["loss_probability", "Lose", percent, "The chance of running out of guesses"],
  ["entropy", "Bits", (value) => fixed(value, 2), "The information that it gives, on average", true],
  ["expected_remaining", "Left", (value) => fixed(value, 1), "Words left afterwards, on average"],
  ["worst_bucket", "At worst", whole, "Words left afterwards, at worst"],
  ["exact", "Exact", (exact) => (exact ? "yes" : "no"), "Whether its value is proven", true],
];

/** The best guesses, followed by the best of those that could be the answer. */
export function suggestionTable(advice, { order, chosen, onchoose, titles = {}, wholeGuesses }) {
  const ranks = new Map(advice.suggestions.map(({ word }, index) => [word, index + 1]));
  const possible = new Set(advice.possible_suggestions.map(({ word }) => word));
  const rows = [...advice.suggestions, ...advice.possible_suggestions.filter(({ word }) => !ranks.has(word))];

  const telling = ([name]) => {
    if (titles[name] === null) return false;
    if (name === "exact") return new Set(rows.map((row) => row.exact)).size > 1;
    return rows.some((row) => (name === "loss_probability" ? row[name] : row[name] != null));
  };
  const choice = (word, row) =>
    button(shown(row), () => onchoose(row), {
      class: possible.has(word) || row.win_probability > 0 ? "word possible" : "word",
      "aria-pressed": String(word === chosen),
      "data-key": word,
    });
  const columns = [
    { title: "#", value: (row) => ranks.get(row.word), text: true },
    { title: "Guess", value: (row) => row.word, show: choice, text: true },
    ...FIGURES.filter(telling).map(([name, title, show, help, descending]) => ({
      title: titles[name] ?? title,
      value: (row) => row[name],
      help: titles[name] ? null : help,
      show: wholeGuesses && name === "expected_guesses" ? whole : show,
      descending,
    })),
  ];
  return [
    table("Suggestions", columns, rows, order),
    h("p.small", null, h("span.possible", { "aria-hidden": "true" }), " A dot marks a word that could be an answer."),
  ];
}
