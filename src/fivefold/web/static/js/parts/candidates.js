// The words that are left, to filter and export.

import { fill, h } from "../lib/dom.js";
import { csv, download } from "../lib/export.js";
import { counted, percent, shown, whole } from "../lib/format.js";
import { button, card, field, select, textInput } from "./controls.js";
import { problem } from "./notes.js";

const FIRST_SHOWN = 24;
const MORE_SHOWN = 240;

/** Letters that a word must have in a row, where `?`, `_` or `.` is any letter. */
function matcher(filter) {
  const pattern = filter.trim().toUpperCase();
  if (/[^A-Z?_.]/.test(pattern)) return () => false;
  const expression = new RegExp(pattern.replace(/[?_]/g, "."));
  return (candidate) => expression.test(shown(candidate));
}

/** `boardAt(index)` promises all of a board's candidates; `choices` are pairs of an index and a name. */
export function candidateCard(choices, boardAt, onplay) {
  let [board, all, limit] = [choices[0][0], [], FIRST_SHOWN];
  const [list, count] = [h("ul.candidates"), h("span.small", { role: "status" })];
  const filter = textInput({ placeholder: "ight or s??re", maxlength: 20, size: 12, oninput: draw });
  const more = button("Show more words", () => draw((limit += MORE_SHOWN)), { class: "quiet" });
  const matching = () => all.filter(matcher(filter.value));

  function item(candidate) {
    const label = [h("b", null, shown(candidate)), " ", h("span", null, percent(candidate.probability))];
    return h(
      "li",
      null,
      button(label, () => onplay(candidate.word)),
    );
  }

  function draw() {
    const matches = matching();
    fill(list, matches.slice(0, limit).map(item));
    fill(count, filter.value ? `${whole(matches.length)} of ${whole(all.length)} match` : counted(all.length, "word"));
    more.hidden = matches.length <= limit;
  }

  async function load(index) {
    board = Number(index);
    try {
      const candidates = await boardAt(board);
      if (board === Number(index)) draw((all = candidates));
    } catch (error) {
      fill(list, h("li", null, problem(error)));
    }
  }

  function save() {
    const rows = matching().map((candidate) => [shown(candidate).toLowerCase(), candidate.probability]);
    download("candidates.csv", csv([["word", "probability"], ...rows]));
  }

  load(board);
  return card(
    "Words left",
    h(
      "div.fields",
      null,
      choices.length > 1 && select("Words on", choices, board, load),
      field("Filter", filter),
      button("Export CSV", save),
    ),
    list,
    h("div.bar", null, count, more),
  );
}
