// The rows of a board with one hidden word.

import { h, times } from "../lib/dom.js";
import { shown } from "../lib/format.js";
import { LENGTH, MEANINGS, spoken, tappable, tile } from "../parts/tiles.js";
import { groupOf } from "./draft.js";

export function playedRow({ word, feedback }, index, edit, size) {
  const attributes = { type: "button", title: "Edit this row", onclick: () => edit(index) };
  const label = `Edit guess ${index + 1}: ${spoken(word, feedback)}`;
  const row = times(LENGTH, (place) => tile(word[place], feedback[place]));
  return h(`button.tiles.${size}`, { ...attributes, "aria-label": label }, row);
}

/** One group of the draft's marks. While it is empty it shows the best guess; its tiles take colours once the word is whole. */
export function draftRow({ draft, tap, advice }, { size, group = 0, word = draft.word, name = "", coloured = true }) {
  const colours = groupOf(draft, group);
  const ghost = !draft.word && advice?.suggestions.length && shown(advice.suggestions[0]);
  const square = (place) => {
    if (ghost) return h("span.tile.ghost", { "aria-hidden": "true", "data-letter": ghost[place] });
    if (draft.word.length < LENGTH || !coloured) return tile(word[place]);
    const [index, letter, colour] = [LENGTH * group + place, word[place], colours[place]];
    const label = `${name}Letter ${place + 1}, ${letter.toUpperCase()}, ${MEANINGS[colour]}`;
    const element = tappable({ letter, colour, label, key: `tile-${index}`, ontap: () => tap(index) });
    element.classList.toggle("next", index === draft.marks.length);
    element.classList.toggle("untouched", index >= draft.marks.length);
    return element;
  };
  return h(`div.tiles.draft.${size}`, null, times(LENGTH, square));
}
