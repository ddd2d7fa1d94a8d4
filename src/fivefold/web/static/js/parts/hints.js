// Help in steps, for a player who does not want to be told the word.

import { h } from "../lib/dom.js";
import { button } from "./controls.js";
import { notes, waiting } from "./notes.js";

const OFFERS = { 1: "Show a useful letter", 2: "Show a good guess" };

export function hintSteps({ hint, notes: texts }, onask) {
  const ask = () => {
    list.after(waiting("Searching…"));
    onask(hint.level + 1);
  };
  const list = h(
    "ol.hints",
    null,
    hint.lines.map((line) => h("li", null, line)),
  );
  const offer = OFFERS[hint.level];
  return [
    h("h2", null, "Hints"),
    list,
    offer && button(offer, ask, { class: "primary next-hint", "data-key": "hint" }),
    notes(texts),
  ];
}
