// A few positions a day, and the picture of how they have gone.

import { h } from "../dom.js";
import { counted, dated, times, today } from "../format.js";
import { forget, need } from "../requests.js";
import { currentGame, show, view } from "../store.js";
import { awaited, button, card, icon, worded } from "./parts.js";
import { attempts } from "./retry.js";

const A_DAY = 5;
const MOST_SQUARES = 10;

/** What the tab holds of today's drills: how many were asked for, and the one that is open. */
const sitting = () => (view.sitting?.day === today() ? view.sitting : { day: today(), count: A_DAY, drill: null });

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
      h("figcaption.bar.small", h("span", "Two weeks ago"), h("span", "Filled: right first time"), h("span", "Today")),
    ),
    h("p.small", text),
  ];
}

/** @param {number} done */
function more(done) {
  location.hash = "#/practice/drills";
  show({ sitting: { ...sitting(), count: done + A_DAY } });
}

export function drillsCard() {
  const start = () => (location.hash = "#/practice/drills");
  const draw = (/** @type {Api.Drills} */ { drills, done, progress }) => [
    h(
      "p",
      drills.length
        ? `${counted(drills.length, "position")} ${done ? "left " : ""}for today. Your own mistakes come first.`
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

/** A position leaves the day's list at its first try, so the tab holds it until the player moves on. */
function openDrill() {
  const { drills = [], done = 0 } = sitting().drill ? {} : (todays().reply ?? {});
  if (drills.length) {
    view.attempt = null;
    view.sitting = { ...sitting(), drill: drills[0], title: `Drill ${done + 1} of ${done + drills.length}` };
  }
  return sitting();
}

export function drillsView() {
  const { drill, title } = openDrill();
  if (!drill) {
    const back = h("a.back", { href: "#/practice" }, icon("back"), "Practice");
    return h("div.page", back, h("h1.unseen", "Drills"), h("div.narrow", drillsCard()));
  }
  return attempts({
    name: "practise",
    position: { rows: drill.rows, mode: drill.mode },
    back: "#/practice",
    title,
    prompt: worded(drill.prompt),
    next: button("Next", () => show({ sitting: { ...sitting(), drill: null } }), { class: "primary" }),
    then: () => forget("drills"),
  });
}
