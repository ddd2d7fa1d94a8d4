// The sheet of second guesses.

import { download, h } from "../dom.js";
import { percent } from "../format.js";
import { jobs, run } from "../requests.js";
import { currentGame, recall, show, view } from "../store.js";
import { MODES, awaited, button, card, checkbox, field, form, notes, select, tiles, worded } from "./parts.js";

/** @param {Api.Sheet} sheet */
function sheetCard({ opener, title, lines, rows, files, note_data: remarks }) {
  const save = (/** @type {string} */ label, /** @type {string} */ type) =>
    button(label, () => download(`${opener}.${type}`, files[type]));
  return card(
    title,
    lines.map((line) => h("p", worded(line))),
    h(
      "div.actions",
      button("Print", () => print(), { class: "primary" }),
      save("Save as a page", "html"),
      save("Markdown", "md"),
      save("CSV", "csv"),
    ),
    h(
      "ul.replies",
      rows.map(({ feedback, guess, probability }) =>
        h("li", tiles(opener, feedback, "tiny"), h("b", guess.toUpperCase()), h("span.small", percent(probability))),
      ),
    ),
    notes(remarks),
  );
}

export function sheetView() {
  const player = recall("player");
  const usual = { opener: player.opener || player.usual || "slate", mode: currentGame("wordle").mode, short: false };
  const { opener, mode, short } = { ...usual, ...view.sheet };
  const set = (/** @type {Fields} */ changes) => show({ sheet: { ...view.sheet, ...changes } });
  const fields = { openers: [opener.trim()], mode, short, model: currentGame("wordle").model || null };
  // A sheet is shown only beside the choices that made it.
  const job = `sheet ${JSON.stringify(fields)}`;
  const entry = card(
    "A sheet of second guesses",
    h("p", "What to play after your opener, for each pattern of colours. Print it, or learn the first few."),
    form(
      () => run(job, "sheet", fields),
      h(
        "div.fields",
        field("Opener", opener, (word) => set({ opener: word }), { maxlength: 5 }),
        select("Mode", MODES, mode, (value) => set({ mode: value })),
      ),
      h(
        "div.actions",
        h("button.primary", { type: "submit", disabled: jobs[job]?.pending }, "Make the sheet"),
        checkbox("A short one", short, (on) => set({ short: on })),
      ),
    ),
  );
  return [
    h("h1.unseen", "Sheet"),
    h("div.columns.lopsided", entry, h("div.stack.printed", awaited(jobs[job], sheetCard, true))),
  ];
}
