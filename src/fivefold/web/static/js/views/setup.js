// Set-up: the history of past answers, and how the page looks.

import { get, post } from "../lib/api.js";
import { appearance, applyAppearance } from "../lib/appearance.js";
import { fill, h } from "../lib/dom.js";
import { counted } from "../lib/format.js";
import { server } from "../lib/server.js";
import { button, card, checkbox, heading, select } from "../parts/controls.js";
import { historyFacts } from "../parts/history.js";
import { JobPanel } from "../parts/job.js";
import { notes, problem } from "../parts/notes.js";
import { tiles } from "../parts/tiles.js";

const MOST_MEGABYTES = 8;
const THEMES = [
  ["system", "As the system"],
  ["light", "Light"],
  ["dark", "Dark"],
];

function describe(update) {
  const done = [
    `Added ${counted(update.added, "day")}`,
    update.undated_added && `${counted(update.undated_added, "word")} without a date`,
    update.replaced.length && `replaced ${counted(update.replaced.length, "day")}`,
  ];
  return [h("p", null, `${done.filter(Boolean).join(" and ")}.`), notes(update.notes)];
}

function historyCard(signal) {
  let replace = false;
  const range = h("div");
  const showRange = () =>
    get("history")
      .then(historyFacts, problem)
      .then((content) => fill(range, content));
  const sync = button("Sync from the NYT", () => job.start(() => post("history/sync")), { class: "primary" });
  const picker = h("input", { type: "file", hidden: true, onchange: importFile });
  const pick = button("Import a file", () => picker.click());
  const job = new JobPanel("history", signal, { starters: [sync, pick], describe, onend: showRange });

  function importFile() {
    const [file] = picker.files;
    picker.value = "";
    job.start(async () => {
      if (file.size > MOST_MEGABYTES * 2 ** 20)
        throw new Error(`The file is larger than the limit of ${MOST_MEGABYTES} MB.`);
      const content = await file.arrayBuffer().catch(() => {
        throw new Error("The file has changed or cannot be read. Choose it again.");
      });
      return post(`history/import?replace=${replace}`, new Blob([content]));
    });
  }

  showRange();
  return card(
    "Past answers",
    h("p", null, "The editor seldom repeats a word, so knowing the past answers sharpens the advice."),
    range,
    h(
      "div.actions",
      null,
      sync,
      pick,
      picker,
      checkbox("Let the file win over stored days", false, (on) => (replace = on)),
    ),
    job.element,
    h(
      "p.small",
      null,
      "A sync stops at yesterday: today’s answer is never fetched or stored. The data is the NYT’s, for your personal use only. ",
      "A file may be CSV, JSON or text, with or without dates.",
    ),
  );
}

function appearanceCard() {
  return card(
    "Appearance",
    h(
      "div.fields",
      null,
      select("Theme", THEMES, appearance.theme, (theme) => applyAppearance({ theme })),
    ),
    checkbox("High-contrast colours", appearance.contrast, (contrast) => applyAppearance({ contrast })),
    checkbox("Marks on the tiles", appearance.marks, (marks) => applyAppearance({ marks })),
    tiles("crane", "bbybg", "medium"),
    h("p.small", null, "A filled dot marks a letter in the right place, and a ring marks one that belongs elsewhere."),
  );
}

function serverCard() {
  const outcome = h("div");
  const stopped = () => h("p.callout", { role: "status" }, "fivefold has stopped. You can close this tab.");
  const stop = () =>
    post("stop")
      .then(stopped, problem)
      .then((content) => fill(outcome, content));
  return card(
    "This server",
    h(
      "p",
      null,
      `fivefold ${server.version} runs on this computer. Its routes have an `,
      h("a", { href: "/api/openapi.json" }, "OpenAPI description"),
      ".",
    ),
    h("div.actions", null, button("Stop fivefold", stop)),
    outcome,
  );
}

export function setupView(signal) {
  return [
    heading("Set-up", "Nothing here is needed to play."),
    h("div.columns", null, historyCard(signal), h("div.stack", null, appearanceCard(), serverCard())),
  ];
}
