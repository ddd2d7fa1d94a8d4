// Set-up: the past answers, the look of the page and the player's files.

import { h } from "../dom.js";
import { counted, dated, whole } from "../format.js";
import { forget, isLocal, jobs, need, run } from "../requests.js";
import { recall, redraw, remember } from "../store.js";
import { filesCard, importButton, imported } from "./files.js";
import { awaited, button, card, checkbox, facts, notes, select, tiles } from "./parts.js";
import { yardstickSwitch } from "./preferences.js";

const GAPS_SHOWN = 5;
const THEMES = [
  ["system", "As the system"],
  ["light", "Light"],
  ["dark", "Dark"],
];

/** @param {Api.Replies["history"]} history */
export function historyFacts({ days, from, to, gaps, missing_days: missing, undated_words: undated, synced }) {
  if (!days && !undated) return h("p", "No history is stored. The solver plays without it.");
  const spans = gaps.slice(0, GAPS_SHOWN).map((gap) => [...new Set([gap.from, gap.to])].map(dated).join(" to "));
  return facts([
    ["Stored", counted(days, "day")],
    from && to && ["Range", `${dated(from)} to ${dated(to)}`],
    ["Missing", missing ? counted(missing, "day") : "Nothing"],
    gaps.length > 0 && [
      "Gaps",
      spans.join(", ") + (gaps.length > GAPS_SHOWN ? `, and ${whole(gaps.length - GAPS_SHOWN)} more` : ""),
    ],
    undated > 0 && ["Without dates", counted(undated, "word")],
    synced && ["Top-ups", "Automatic"],
  ]);
}

async function sync() {
  await run("sync", "sync", {}).done;
  // Even one that fails or is cancelled may have added days.
  forget();
  redraw();
}

/** @param {string[]} can */
function historyCard(can) {
  const synced = (/** @type {Fields} */ { added, note_data: remarks }) => [
    h("p", { role: "status" }, `Added ${counted(added, "day")}.`),
    notes(remarks),
  ];
  return card(
    "Past answers",
    h("p", "The editor seldom repeats a word, so knowing the past answers sharpens the advice."),
    checkbox("Use past answers", recall("player").past, (past) => remember("player", { past })),
    yardstickSwitch(),
    awaited(need("history"), historyFacts),
    h(
      "div.actions",
      can.includes("sync") && button("Sync from the NYT", sync, { class: "primary", disabled: jobs.sync?.pending }),
      importButton("history"),
    ),
    awaited(jobs.sync && { ...jobs.sync, retry: sync }, synced, true),
    imported("history"),
    h(
      "p.small",
      "Today’s answer is never fetched or stored. The data is the NYT’s, for your personal use only. ",
      "A file may be CSV, JSON or text, with or without dates.",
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

export function setupView() {
  const { version = "", can = [] } = need("status").reply ?? {};
  const about = card(
    "About",
    h(
      "p",
      `fivefold ${version} runs on this device. `,
      isLocal() && ["Its routes have an ", h("a", { href: "api/openapi.json" }, "OpenAPI description"), "."],
    ),
    isLocal() &&
      h(
        "div.actions",
        button("Stop fivefold", () => run("stop", "stop", {})),
      ),
    awaited(jobs.stop, () => h("p.callout", { role: "status" }, "fivefold has stopped. You can close this tab.")),
  );
  const hobbyists = h(
    "a.card.doorway",
    { href: "#/hobbyists" },
    h("h2", "For hobbyists"),
    h("p.small", "Models, strategies and proofs."),
  );
  return h(
    "div.page",
    { key: "setup" },
    h("h1.unseen", "Set-up"),
    h("div.columns", historyCard(can), appearanceCard(), filesCard(), about, hobbyists),
  );
}
