// The trend of the saved games.

import { get } from "../lib/api.js";
import { fill, h, times } from "../lib/dom.js";
import { fixed, titled, whole } from "../lib/format.js";
import { lineChart } from "./charts.js";
import { button, card, facts } from "./controls.js";
import { problem } from "./notes.js";
import { scoreBar } from "./report.js";
import { table } from "./table.js";

const GAMES_CHARTED = 60;
const PERIODS = [
  { title: "Period", value: (period) => period.label, text: true },
  { title: "Games", value: (period) => period.games, show: whole },
  { title: "Guesses", value: (period) => period.score, show: (mean) => fixed(mean, 2) },
  { title: "Skill", value: (period) => period.skill, show: whole },
  { title: "Luck", value: (period) => period.luck, show: whole },
];

function charts(games) {
  const series = (name, key) => ({ name, values: games.map((game) => game[key]) });
  const axis = {
    places: games.map((_, index) => index / (games.length - 1)),
    labels: [games[0].date, games.at(-1).date],
  };
  const scores = games.map(({ score }) => score);
  const [least, step] = [Math.min(...scores) - 1, Math.ceil((Math.max(...scores) - Math.min(...scores) + 1) / 3)];
  return h(
    "div.columns.three",
    null,
    lineChart({
      ...axis,
      description: "Skill and luck, game by game",
      series: [series("Skill", "skill"), series("Luck", "luck")],
      ticks: [0, 33, 66, 99],
    }),
    lineChart({
      ...axis,
      description: "Guesses, game by game",
      series: [series("Guesses", "score")],
      ticks: times(4, (tick) => least + tick * step),
    }),
  );
}

function figures({ games, overall, months, change, distribution }) {
  if (!overall)
    return h("p.small", null, "Save a reviewed game, and the trend of your score, skill and luck will grow here.");
  const most = Math.max(...Object.values(distribution));
  const bar = ([score, count]) => scoreBar(score === "X" ? "Lost" : `In ${score}`, count, most, "count");
  return [
    facts(
      PERIODS.slice(1).map(({ title, value, show }) => [title, show(value(overall))]),
      "headline",
    ),
    games.length > 1 && charts(games.slice(-GAMES_CHARTED)),
    h("div.scores", null, Object.entries(distribution).map(bar)),
    change && table("Means by period", PERIODS, [...months.slice(-6), change.earlier, change.latest]),
  ];
}

export class TrendCard {
  #body = h("div.stack");
  element = card("Saved games", this.#body);

  constructor() {
    this.load("wordle");
  }

  async load(game) {
    this.game = game;
    try {
      const trend = await get(`trend?game=${encodeURIComponent(game)}`);
      if (game !== this.game) return;
      const choice = (other) =>
        button(titled(other), () => this.load(other), {
          class: other === game ? "primary" : null,
          "aria-pressed": String(other === game),
          "data-key": other,
        });
      fill(
        this.#body,
        trend.other_games.length > 0 && h("div.actions", null, [game, ...trend.other_games].sort().map(choice)),
        figures(trend),
      );
    } catch (error) {
      fill(this.#body, problem(error));
    }
  }
}
