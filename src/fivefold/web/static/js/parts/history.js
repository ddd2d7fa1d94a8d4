// The stored history's range.

import { h } from "../lib/dom.js";
import { counted, whole } from "../lib/format.js";
import { facts } from "./controls.js";

const GAPS_SHOWN = 5;

export function historyFacts(history) {
  if (!history.days && !history.undated_words)
    return h("p", null, "No history is stored. The solver plays without it.");
  const gaps = history.gaps
    .slice(0, GAPS_SHOWN)
    .map((gap) => (gap.from === gap.to ? gap.from : `${gap.from} to ${gap.to}`));
  if (history.gaps.length > GAPS_SHOWN) gaps.push(`and ${whole(history.gaps.length - GAPS_SHOWN)} more`);
  return facts([
    ["Stored", counted(history.days, "day")],
    history.days > 0 && ["Range", `${history.from} to ${history.to}`],
    ["Missing", history.missing_days ? counted(history.missing_days, "day") : "Nothing"],
    gaps.length > 0 && ["Gaps", gaps.join(", ")],
    history.undated_words > 0 && ["Without dates", counted(history.undated_words, "word")],
    ["Top-ups", history.synced ? "Automatic" : "Off until the first sync"],
  ]);
}
