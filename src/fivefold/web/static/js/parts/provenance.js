// Where a piece of advice came from, and how sure it is.

import { recall, remember } from "../lib/storage.js";
import { badge } from "./controls.js";

export const SOURCES = {
  search: "Searched",
  shortlist: "Best of a shortlist",
  book: "From a book",
  policy: "From a policy",
  forced: "Fixed opener",
  strategy: "One turn ahead",
};

export function provenance({ source, suggestions }) {
  const exact = suggestions[0].exact;
  return [exact && badge("Exact", "good"), !(exact && source === "search") && badge(SOURCES[source] ?? source)];
}

/** Kept for the diagnostics. It holds no word, so it spoils nothing. */
export function rememberAdvice({ source, suggestions, coverage, nodes, rules, model }, turn, milliseconds) {
  const facts = { source, coverage, nodes, turn, milliseconds, exact: suggestions[0].exact };
  remember("advice", { ...facts, game: rules.game, mode: rules.mode, model: model.name });
}

export function lastAdvice() {
  const none = { source: "", coverage: 1, nodes: 0, turn: 0, milliseconds: 0, exact: false };
  const advice = recall("advice", { ...none, game: "", mode: "", model: "" });
  return advice.source ? advice : null;
}
