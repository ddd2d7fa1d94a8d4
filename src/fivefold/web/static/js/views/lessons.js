// What the saved games say that the player should change.

import { h } from "../dom.js";
import { fixed } from "../format.js";
import { need } from "../requests.js";
import { awaited, card, fold, notes, playedRows, worded } from "./parts.js";
import { yardstick } from "./preferences.js";
import { retryButton } from "./retry.js";
import { chosenGame, gamePicker, nothingSaved } from "./saved.js";

/** @param {Api.Lesson} lesson */
function lessonCard({ title, text, cost, trend, trend_text: progress, example }) {
  return card(
    title,
    h("p.label", `Costs you ${fixed(cost)} guesses a game`),
    h("p", worded(text)),
    h(trend === "better" || trend === "worse" ? "p.trend" : "p.small", { "data-trend": trend }, progress),
    h(
      "div.example",
      playedRows([...example.position, `${example.word}:${example.feedback}`]),
      retryButton(example, [example]),
    ),
    // It names the better word, which Try again asks for.
    fold("What went wrong", h("p.small", worded(example.text))),
  );
}

/** @param {Api.Lessons} reply */
function taught({ games, record, opener, lessons, note_data: remarks }) {
  if (!games) return nothingSaved();
  return [
    h(
      "div.columns",
      lessons.map(lessonCard),
      card(
        "Your games",
        [...record, opener].map((line) => line && h("p", worded(line))),
        lessons.length > 0 && h("a", { href: "#/practice/drills" }, "Practise your own mistakes"),
      ),
    ),
    notes(remarks),
  ];
}

export const lessonsView = () => [
  gamePicker(),
  awaited(need("lessons", { ...chosenGame(), ...yardstick() }), taught, true),
];
