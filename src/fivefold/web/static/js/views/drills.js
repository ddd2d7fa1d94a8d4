// A few positions a day, and the picture of how they have gone.

import { h } from "../dom.js";
import { counted, dated, times, today } from "../format.js";
import { forget, need } from "../requests.js";
import { currentGame, recall, remember } from "../store.js";
import { awaited, backTo, button, card, worded } from "./parts.js";
import { attempts } from "./retry.js";

const A_DAY = 5;
const MOST_SQUARES = 10;
const ORIGINS = {
  starter: "Save your games, and your own mistakes will come first.",
  own: "Your own mistakes come first.",
  again: "Those that you got wrong come first.",
  fresh: "They are of the kinds that you find hardest.",
};

function sitting() {
  const stored = recall("drills");
  return stored.day === today() ? stored : { day: today(), count: A_DAY, open: [] };
}

/** @param {Partial<ReturnType<typeof sitting>>} changes */
const sit = (changes) => remember("drills", { ...sitting(), ...changes });

const todays = () => need("drills", { count: sitting().count, mode: currentGame("wordle").mode });

/** A column a day, with a square for each position. @param {Api.DrillProgress} progress */
function picture({ days, text }) {
  const played = days.filter(({ right, wrong }) => right + wrong > 0);
  const spoken = played.map(({ date, right, wrong }) => `${dated(date)}: ${right} of ${right + wrong} right`);
  const column = (/** @type {typeof days[0]} */ { right, wrong }) => {
    const count = Math.min(right + wrong, MOST_SQUARES);
    const filled = Math.round((count * right) / (right + wrong));
    return h(
      "div",
      times(count, (at) => h(at < filled ? "span.right" : "span")),
    );
  };
  if (!played.length) return null;
  return [
    h(
      "figure",
      h("div.days", { role: "img", "aria-label": spoken.join("; ") }, days.map(column)),
      h("figcaption.bar.small", h("span", "Two weeks ago"), h("span", "Today")),
    ),
    h("p.small", text),
  ];
}

/** @param {number} done */
function more(done) {
  location.hash = "#/practice/drills";
  sit({ count: done + A_DAY, open: [] });
}

export function drillsCard() {
  const start = () => (location.hash = "#/practice/drills");
  const draw = (/** @type {Api.Drills} */ { drills, done, progress }) => [
    h(
      "p",
      drills.length
        ? `${counted(drills.length, "position")} ${done ? "left " : ""}for today. ${ORIGINS[drills[0].source]}`
        : "That is all for today. Come back tomorrow.",
    ),
    picture(progress),
    h(
      "div.actions",
      drills.length
        ? button(done ? "Go on" : "Start", start, { class: "primary" })
        : button("A few more", () => more(done)),
    ),
  ];
  return card("Drills", awaited(todays(), draw));
}

export function drillsView() {
  const { open, count } = sitting();
  const drills = open.length ? open : (todays().reply?.drills ?? []);
  const [drill, ...later] = drills;
  if (!drill)
    return h("div.page", backTo("practice", "Practice"), h("h1.unseen", "Drills"), h("div.narrow", drillsCard()));
  return attempts({
    name: "practise",
    position: { rows: drill.rows, mode: drill.mode },
    back: "#/practice",
    title: `Drill ${count - later.length} of ${count}`,
    prompt: worded(drill.prompt),
    next: button("Next", () => sit({ open: later }), { class: "primary" }),
    // A position leaves the engine's list at its first try, and the list takes time to make, so the page holds it.
    then() {
      forget("drills");
      sit({ open: drills });
    },
  });
}
