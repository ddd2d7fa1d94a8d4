// Saved games and their trend.

import { h } from "../dom.js";
import { dated, fixed, times, titled, whole } from "../format.js";
import { forget, jobs, need, run } from "../requests.js";
import { KINDS } from "../state/kinds.js";
import { reopened } from "../state/review.js";
import { recall, remember, show, view } from "../store.js";
import { gamesChanged, storageWarning } from "./files.js";
import { awaited, button, card, chart, confirmed, facts, score, select, table } from "./parts.js";
import { openReview } from "./review.js";

const GAMES_CHARTED = 60;
const FIRST_GAMES = 20;
const MONTHS_SHOWN = 6;

/** @type {Column<Fields>[]} */
const MEANS = [
  { title: "Games", value: (period) => period.games },
  { title: "Guesses", value: (period) => period.score, show: (mean) => fixed(mean) },
  { title: "Skill", value: (period) => period.skill, show: whole },
  { title: "Luck", value: (period) => period.luck, show: whole },
];

/** The request for the kind of game that the player chose. */
export const chosenGame = () => ({ game: view.saved ?? "wordle" });

export function gamePicker() {
  const { game } = chosenGame();
  const others = need("trend", { game }).reply?.other_games ?? [];
  const names = [game, ...others].sort().map((name) => [name, titled(name)]);
  return others.length > 0 && select("Game", names, game, (saved) => show({ saved }));
}

export const nothingSaved = () =>
  card(
    "No games yet",
    h(
      "p",
      h("a", { href: "#/review" }, "Review a game"),
      " and save it. Your record and your lessons grow from there.",
    ),
  );

/** @param {Api.Point[]} games */
function charts(games) {
  const series = (/** @type {string} */ name, /** @type {"skill" | "luck" | "score"} */ key) => ({
    name,
    values: games.map((game) => game[key]),
  });
  const ends = [games[0], games[games.length - 1]].map(({ date }) => dated(date));
  const guesses = series("Guesses", "score");
  return [
    chart("Skill and luck, game by game", [series("Skill", "skill"), series("Luck", "luck")], ends, 100),
    chart("Guesses, game by game", [guesses], ends, 2 * Math.ceil(Math.max(...guesses.values) / 2)),
  ];
}

/** @param {Api.Trend} trend */
function record({ game, games, overall, months, change, distribution }) {
  if (!overall) return nothingSaved();
  const most = Math.max(...Object.values(distribution));
  const { boards, limit } = KINDS[game] ?? KINDS.wordle;
  const possible = Object.fromEntries(times(limit - boards + 1, (at) => [boards + at, 0]));
  const periods = [{ title: "Period", value: (/** @type {Fields} */ one) => one.label, text: true }, ...MEANS];
  return card(
    "Your record",
    facts(MEANS.map(({ title, value, show: write = String }) => [title, write(value(overall), overall)])),
    h(
      "div.scores",
      Object.entries({ ...possible, ...distribution }).map(([turns, count]) =>
        score(turns === "X" ? "Lost" : `In ${turns}`, count, most),
      ),
    ),
    games.length > 1 && charts(games.slice(-GAMES_CHARTED)),
    change && table("Means by period", periods, [...months.slice(-MONTHS_SHOWN), change.earlier, change.latest]),
  );
}

/** @param {string} id */
const remove = (id) =>
  run("delete", "delete_game", { id }, () => {
    if (recall("review").saved === id) remember("review", { saved: "", reopened: false });
    gamesChanged();
  });

/** @param {Api.Listed} game */
function open(game) {
  forget("review"); // The game may have been corrected since it was last opened.
  openReview(reopened(game));
}

/** @param {Api.Listed} game */
function savedGame(game) {
  const { id, date, won, guesses, mode, skill, luck } = game;
  return h(
    "li.kept",
    { key: id },
    h(
      "div",
      h("b", `${dated(date)}: ${won ? `in ${guesses.length}` : "lost"}`),
      h("p.small", guesses.slice(0, 7).join(" ").toUpperCase()),
      h("p.small", `Skill ${skill}, luck ${luck}`, mode !== "normal" && `, ${mode} mode`),
    ),
    confirmed(
      id,
      "Delete",
      "Delete it",
      () => remove(id),
      button("Open", () => open(game)),
    ),
  );
}

/** @param {Api.Games} reply */
function list({ games }) {
  const listed = [...games].reverse().slice(0, view.allGames ? Infinity : FIRST_GAMES);
  return (
    games.length > 0 &&
    card(
      "Saved games",
      jobs.delete?.error && awaited(jobs.delete, () => null),
      h("ul.chapters", listed.map(savedGame)),
      listed.length < games.length && button(`Show all ${games.length}`, () => show({ allGames: true })),
    )
  );
}

export const gamesView = () => [
  storageWarning(),
  gamePicker(),
  h("div.columns", awaited(need("trend", chosenGame()), record), awaited(need("games", chosenGame()), list)),
];
