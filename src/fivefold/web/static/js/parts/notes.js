// The library's notes and errors, which are worded for the command line.

import { h } from "../lib/dom.js";

const REWORDINGS = [
  [/ More time, with --seconds, [^.]*\./, ""],
  [" --max-guesses raises that.", ""],
  ["; --replace lets the file win.", ". Tick “Let the file win” to replace the stored days."],
  ["; --as-of sets that day.", "."],
  ["with --answer", "in the answer field"],
  [" (--seconds)", ""],
  [", or pass --allow-gaps", ""],
  [" Those go to --answers.", ""],
  ["--model original", "the model original"],
  [": add --answer.", "."],
  ["with --hidden.", "under Options."],
  ["Run `fivefold history sync`", "Try `fivefold history sync`"],
  ["use `fivefold history import FILE`", "import a file"],
];

export function worded(text) {
  const reworded = REWORDINGS.reduce((now, [old, fresh]) => now.replace(old, fresh), text);
  return reworded.split("`").map((part, index) => {
    if (index % 2 === 0) return part;
    return part === "fivefold history sync" ? h("a", { href: "#/setup" }, "a sync or import") : h("code", null, part);
  });
}

export function notes(texts) {
  return (
    texts.length > 0 &&
    h(
      "ul.notes",
      null,
      texts.map((text) => h("li", { class: text.startsWith("Trap") && "trap" }, worded(text))),
    )
  );
}

export function problem(error, retry) {
  return h(
    "div.callout.problem",
    { role: "alert" },
    h("p", null, worded(error.message ?? error)),
    retry && h("button", { type: "button", onclick: retry }, "Try again"),
  );
}

export function waiting(text) {
  return h("p.waiting", null, h("span.spinner", { "aria-hidden": "true" }), text);
}
