// Help in steps, for a player who does not want to be told the word.

import { fill, h } from "../lib/dom.js";
import { button } from "./controls.js";

export function hintSteps(hints) {
  const list = h("ol.hints", { "aria-live": "polite" }, h("li", null, hints[0]));
  const next = button("Give me a hint", reveal, { class: "primary", hidden: hints.length < 2 });

  function reveal() {
    const item = h("li", { tabindex: -1 }, hints[list.children.length]);
    list.append(item);
    const left = hints.length - list.children.length;
    fill(next, left === 1 ? "Show me a word" : "Another hint");
    if (!left) item.focus();
    next.hidden = !left;
  }

  return [list, next];
}
