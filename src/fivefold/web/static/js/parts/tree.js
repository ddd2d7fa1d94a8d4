// Walking a policy's tree, one reply at a time.

import { fill, h } from "../lib/dom.js";
import { counted, shown } from "../lib/format.js";
import { button, field, scroller, textInput } from "./controls.js";
import { WIN, coloursOf, spoken, tiles } from "./tiles.js";

/** The most guesses that are still needed at a node, its own included. */
function depth(node) {
  return 1 + Math.max(0, ...Object.values(node.replies).map(depth));
}

/** The replies that lead to the node where `word` wins, or null. */
function pathTo(node, word) {
  if (node.wins && node.guess === word) return [];
  for (const [feedback, child] of Object.entries(node.replies)) {
    const rest = pathTo(child, word);
    if (rest) return [feedback, ...rest];
  }
  return null;
}

export function treeBrowser(root, offensive) {
  const [walk, told] = [h("div.stack"), h("span.small", { role: "status" })];
  const guessOf = ({ guess }) => shown({ word: guess, offensive: offensive.includes(guess) });
  const word = textInput({ maxlength: 5, size: 8, placeholder: "ghost" });

  function go(path, won = false) {
    const nodes = path.reduce((found, feedback) => [...found, found.at(-1).replies[feedback]], [root]);
    const node = nodes.at(-1);
    const step = (feedback, turn) =>
      button(tiles(guessOf(nodes[turn]), coloursOf(feedback)), () => go(path.slice(0, turn)), {
        class: "step",
        title: "Go back to this guess",
        "aria-label": `Back to guess ${turn + 1}, ${guessOf(nodes[turn])}`,
        "data-key": "walk",
      });
    const replies = Object.entries(node.replies).sort(([, one], [, other]) => other.words - one.words);
    const reply = ([feedback, child]) =>
      h(
        "button.reply",
        {
          type: "button",
          onclick: () => go([...path, feedback]),
          "aria-label": `${spoken(guessOf(node), coloursOf(feedback))}: play ${guessOf(child)}, ${counted(child.words, "word")}`,
          "data-key": "walk",
        },
        tiles(guessOf(node), coloursOf(feedback), "tiny"),
        h("b", null, guessOf(child)),
        h("span.small", null, counted(child.words, "word")),
      );
    const ended = won || !replies.length;
    const standing = ended
      ? `Solved in ${nodes.length}.`
      : `Guess ${nodes.length}, with ${counted(node.words, "word")} left. It finishes by guess ${path.length + depth(node)}.`;
    fill(
      walk,
      h("div.walk", null, path.map(step), tiles(guessOf(node), ended ? WIN : "")),
      h("p", { tabindex: -1, "data-key": "walk" }, standing, !ended && node.wins && " This guess may win."),
      !ended && scroller("Replies, and the guess that follows each", h("div.replies", null, replies.map(reply))),
    );
    fill(told);
  }

  function trace(event) {
    event.preventDefault();
    const path = pathTo(root, word.value.trim().toLowerCase());
    if (path) go(path, true);
    else fill(told, "That is not one of this policy’s answers.");
  }

  go([]);
  const form = h(
    "form.fields",
    { onsubmit: trace },
    field("Trace an answer", word),
    h("button", { type: "submit" }, "Trace"),
    told,
  );
  return [walk, form];
}
