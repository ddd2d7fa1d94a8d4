// The lessons in the saved games.

import { h } from "../dom.js";
import { need } from "../requests.js";
import { awaited, card, notes, tiles, worded } from "./parts.js";
import { chosenGame as whose, gamePicker, nothingSaved } from "./saved.js";

export function lessonsView() {
  const lesson = (/** @type {Lesson} */ { text, example }) =>
    h(
      "li.stack",
      h("p", worded(text)),
      example &&
        h(
          "div.example",
          h(
            "div.rows",
            example.rows.map(({ word, feedback }) => tiles(word, feedback, "tiny")),
          ),
          h("p.small", worded(example.text)),
        ),
    );
  const draw = (/** @type {Replies["lessons"]} */ { games, sections, note_data: remarks }) =>
    games
      ? [
          h(
            "div.columns",
            sections.map(({ title, lessons }) => card(title, h("ul.chapters", lessons.map(lesson)))),
          ),
          notes(remarks),
        ]
      : nothingSaved();
  return [gamePicker(), awaited(need("lessons", whose()), draw)];
}
