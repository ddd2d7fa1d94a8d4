// Dordle, Quordle and the larger games.

import { fill, h } from "../lib/dom.js";
import { counted, shown, titled, whole } from "../lib/format.js";
import { recall, remember } from "../lib/storage.js";
import { button, select } from "../parts/controls.js";
import { splitRow, tiles } from "../parts/tiles.js";
import { columnsOf, isSolved, rowOf, slotsOf } from "./cells.js";
import { WORDLE_MARKS } from "./draft.js";
import { draftRow } from "./rows.js";
import { Screen } from "./screen.js";
import { key } from "./wordle.js";

const BOARDS = { dordle: 2, quordle: 4, octordle: 8, sedecordle: 16, duotrigordle: 32 };
const VARIANTS = [...Object.keys(BOARDS), "quordle sequence", "octordle sequence", "duotrigordle sequence"];
const NAMED_WHEN_AT_MOST = 3;
const ROWS_SHOWN_OF_MANY = 3;

const variantTitle = (variant) => variant.split(" ").map(titled).join(" ");

function standing(column, board, { position, advice }, waits) {
  if (isSolved(column)) return `Solved in ${column.length}`;
  if (waits) return "Not open yet";
  const listed = advice?.boards[board];
  if (listed?.remaining <= NAMED_WHEN_AT_MOST) return listed.candidates.map(shown).join(" ");
  return position ? `${whole(position.remaining[board])} left` : "";
}

function drawBoards(context, boards, sequence) {
  const { rows, before, draft, answers, edit, at } = context;
  const slots = draft ? slotsOf(draft, before, boards, sequence) : [];
  const columns = columnsOf(before, boards);
  const firstUnsolved = columns.findIndex((column) => !isSolved(column));
  const editing = at < rows.length;

  const drawBoard = (column, board) => {
    const entering = slots.flatMap((slot, group) => {
      if (slot.board !== board) return [];
      const word = slot.row < before.length ? splitRow(before[slot.row]).word : draft.word;
      return draftRow(context, { size: "fluid", group, word, name: `Board ${board + 1}. `, coloured: !answers });
    });
    const visible = boards > 4 ? column.slice(isSolved(column) ? -1 : -ROWS_SHOWN_OF_MANY) : column;
    const waits = sequence && board > firstUnsolved;
    return h(
      "div.mini",
      { role: "group", "aria-label": `Board ${board + 1}`, "data-solved": isSolved(column) },
      h("p", null, h("b", null, board + 1), h("span", null, !editing && standing(column, board, context, waits))),
      visible.map(({ word, feedback }) => tiles(word, feedback, "fluid")),
      entering,
    );
  };
  const played = (row, index) => {
    const word = splitRow(row).word.toUpperCase();
    return button(word, () => edit(index), { class: "word", "aria-label": `Edit guess ${index + 1}: ${word}` });
  };
  const limit = context.position?.rules.max_guesses;
  return [
    h("div.boards", null, columns.map(drawBoard)),
    rows.length > 0 &&
      h("div.played", null, rows.map(played), limit && h("span.small", null, `${rows.length} of ${limit}`)),
  ];
}

function gameOf(variant) {
  const [game, sequence] = [variant.split(" ")[0], variant.endsWith("sequence")];
  const boards = BOARDS[game];
  return {
    rules: { game, sequence },
    family: "boards",
    title: variantTitle(variant),
    lead: sequence
      ? `${boards} boards, opened one after another.`
      : `${boards} boards, and each guess goes on them all.`,
    placeholder: "roast 01000 00010 …",
    help: [
      ["Type a word, then its colours on each open board: ", key("0"), key("1"), key("2"), " or "],
      [
        key("b"),
        key("y"),
        key("g"),
        ". ",
        key("Space"),
        " leaves the rest of a board grey. Tap a played word to edit it.",
      ],
    ],
    options: ["model", "strategy", "answers"],
    notation: WORDLE_MARKS,
    preview: true,
    buckets: true,
    reviewable: true,
    titles: { win_probability: "Solves" },
    left: (advice) => `${counted(advice.boards.filter(({ solved }) => !solved).length, "board")} left`,
    hosted: ({ answers }) => Boolean(answers),
    groups: (draft, { before, answers }) => (answers ? 0 : slotsOf(draft, before, boards, sequence).length),
    row: (draft, { before, answers }) => (answers ? draft.word : rowOf(draft, before, boards, sequence)),
    draw: (context) => drawBoards(context, boards, sequence),
  };
}

export function boardsView(signal) {
  const element = h("div");
  let visit;

  function open(variant) {
    remember("boards", { variant });
    visit?.abort();
    visit = new AbortController();
    const chooser = select(
      "Game",
      VARIANTS.map((one) => [one, variantTitle(one)]),
      variant,
      open,
    );
    fill(element, new Screen(gameOf(variant), visit.signal, chooser).element);
  }

  const { variant } = recall("boards", { variant: "quordle" });
  open(VARIANTS.includes(variant) ? variant : "quordle");
  signal.addEventListener("abort", () => visit.abort());
  return element;
}
