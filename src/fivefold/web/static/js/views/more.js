// The sheet of second guesses, and the set-up.

import { download, h } from "../dom.js";
import { counted, dated, percent, whole } from "../format.js";
import { forget, jobs, need, run } from "../requests.js";
import { recall, redraw, remember, show, view } from "../store.js";
import {
  MODES,
  awaited,
  button,
  card,
  checkbox,
  facts,
  field,
  fileButton,
  form,
  notes,
  select,
  tiles,
  worded,
} from "./parts.js";

const GAPS_SHOWN = 5;
const THEMES = [
  ["system", "As the system"],
  ["light", "Light"],
  ["dark", "Dark"],
];

/** @param {Fields & {rows: Fields[], lines: string[]}} sheet */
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
  const { opener = player.opener || player.usual || "slate", mode = "normal", short = false } = view.sheet ?? {};
  const set = (/** @type {Fields} */ changes) => show({ sheet: { ...view.sheet, ...changes } });
  const entry = card(
    "A sheet of second guesses",
    h("p", "What to play after your opener, for each pattern of colours. Print it, or learn the first few."),
    form(
      () => run("sheet", "sheet", { openers: [opener.trim()], mode, short }),
      h(
        "div.fields",
        field("Opener", opener, (word) => set({ opener: word }), { maxlength: 5 }),
        select("Mode", MODES, mode, (value) => set({ mode: value })),
      ),
      h(
        "div.actions",
        h("button.primary", { type: "submit", disabled: jobs.sheet?.pending }, "Make the sheet"),
        checkbox("A short one", short, (on) => set({ short: on })),
      ),
    ),
  );
  return h("div.columns.lopsided", entry, h("div.stack.printed", awaited(jobs.sheet, sheetCard, true)));
}

/** @param {Replies["history"]} history */
export function historyFacts({ days, from, to, gaps, missing_days: missing, undated_words: undated, synced }) {
  if (!days && !undated) return h("p", "No history is stored. The solver plays without it.");
  const spans = gaps.slice(0, GAPS_SHOWN).map((gap) => [...new Set([gap.from, gap.to])].map(dated).join(" to "));
  return facts([
    ["Stored", counted(days, "day")],
    days > 0 && ["Range", `${dated(from)} to ${dated(to)}`],
    ["Missing", missing ? counted(missing, "day") : "Nothing"],
    gaps.length > 0 && [
      "Gaps",
      spans.join(", ") + (gaps.length > GAPS_SHOWN ? `, and ${whole(gaps.length - GAPS_SHOWN)} more` : ""),
    ],
    undated > 0 && ["Without dates", counted(undated, "word")],
    synced && ["Top-ups", "Automatic"],
  ]);
}

/** @param {string[]} can */
function historyCard(can) {
  // Even a sync that fails or is cancelled may have added days.
  const start = (/** @type {string} */ name, /** @type {object} */ fields) =>
    run("history", name, fields, () => forget())
      .done?.then(() => forget("history"))
      .then(redraw);
  const added = (/** @type {Fields} */ { added: days, undated_added: words, replaced, note_data: remarks }) => {
    const done = [
      `Added ${counted(days, "day")}`,
      words && `${counted(words, "word")} without a date`,
      replaced.length && `replaced ${counted(replaced.length, "day")}`,
    ];
    return [h("p", { role: "status" }, `${done.filter(Boolean).join(" and ")}.`), notes(remarks)];
  };
  const [disabled, replace] = [jobs.history?.pending, Boolean(view.replace)];
  return card(
    "Past answers",
    h("p", "The editor seldom repeats a word, so knowing the past answers sharpens the advice."),
    awaited(need("history"), historyFacts),
    h(
      "div.actions",
      can.includes("sync") && button("Sync from the NYT", () => start("sync", {}), { class: "primary", disabled }),
      fileButton(
        "Import a file",
        (file) =>
          start(
            "import",
            file.then((read) => ({ file: read, replace })),
          ),
        { disabled },
      ),
      checkbox("Let the file win over stored days", replace, (on) => show({ replace: on })),
    ),
    awaited(jobs.history, added, true),
    h(
      "p.small",
      "Today’s answer is never fetched or stored. The data is the NYT’s, for your personal use only. A file may be CSV, JSON or text, with or without dates.",
    ),
  );
}

function appearanceCard() {
  const { theme, contrast, marks } = recall("appearance");
  return card(
    "Appearance",
    select("Theme", THEMES, theme, (value) => remember("appearance", { theme: value })),
    checkbox("High-contrast colours", contrast, (on) => remember("appearance", { contrast: on })),
    checkbox("Marks on the tiles", marks, (on) => remember("appearance", { marks: on })),
    tiles("crane", "..y.g", "medium"),
    h("p.small", "A dot marks a letter in the right place, and a ring one that belongs elsewhere."),
  );
}

function filesCard() {
  const offer = (/** @type {{files: {name: string, text: string}[]}} */ { files }) =>
    files.length
      ? h(
          "div.actions",
          files.map(({ name, text }) => button(`Save ${name}`, () => download(name, text))),
        )
      : h("p", "Nothing is saved yet.");
  const restored = (/** @type {Fields} */ { kind, added }) =>
    h("p", { role: "status" }, kind === "games" ? `Added ${counted(added, "game")}.` : "The settings are restored.");
  const restore = (/** @type {Promise<object>} */ file) =>
    run(
      "restore",
      "restore",
      file.then((read) => ({ file: read })),
      () => forget(),
    );
  return card(
    "Your games and settings",
    h("p", "Take them to another device, or keep a copy."),
    h(
      "div.actions",
      button("Export", () => run("export", "export", {})),
      fileButton("Restore from a file", restore),
    ),
    awaited(jobs.export, offer),
    awaited(jobs.restore, restored),
  );
}

export function setupView() {
  const { version = "", can = [] } = need("status").reply ?? {};
  const about = card(
    "About",
    h(
      "p",
      `fivefold ${version} runs on this device. `,
      can.includes("stop") && ["Its routes have an ", h("a", { href: "api/openapi.json" }, "OpenAPI description"), "."],
    ),
    can.includes("stop") &&
      h(
        "div.actions",
        button("Stop fivefold", () => run("stop", "stop", {})),
      ),
    awaited(jobs.stop, () => h("p.callout", { role: "status" }, "fivefold has stopped. You can close this tab.")),
  );
  const hobbyists = h("a.card", { href: "#/hobbyists" }, "For hobbyists");
  return h(
    "div.page",
    { key: "setup" },
    h("h1.unseen", "Set-up"),
    h("div.columns", historyCard(can), appearanceCard(), filesCard(), about, hobbyists),
  );
}
