// Saved games and their trend, the lessons in them, and a league of friends.

import { h } from "../dom.js";
import { counted, dated, fixed, titled, whole } from "../format.js";
import { forget, jobs, need, run } from "../requests.js";
import { DEFAULTS } from "../state/stored.js";
import { recall, remember, show, view } from "../store.js";
import {
  awaited,
  button,
  card,
  chart,
  facts,
  field,
  fileButton,
  fold,
  form,
  notes,
  select,
  table,
  tiles,
  worded,
} from "./parts.js";
import { score } from "./story.js";

const [GAMES_CHARTED, FIRST_GAMES, FIRST_DAYS] = [60, 20, 7];
/** @type {Column<Fields>[]} */
const PERIODS = [
  { title: "Period", value: (period) => period.label, text: true },
  { title: "Games", value: (period) => period.games },
  { title: "Guesses", value: (period) => period.score, show: (mean) => fixed(mean) },
  { title: "Skill", value: (period) => period.skill, show: whole },
  { title: "Luck", value: (period) => period.luck, show: whole },
];

const whose = () => ({ game: view.saved ?? "wordle" });

function gamePicker() {
  const others = need("trend", whose()).reply?.other_games ?? [];
  const names = [whose().game, ...others].sort().map((name) => [name, titled(name)]);
  return others.length > 0 && select("Game", names, whose().game, (saved) => show({ saved }));
}

const nothingSaved = () =>
  card(
    "No games yet",
    h(
      "p",
      h("a", { href: "#/review" }, "Review a game"),
      " and save it. Your record and your lessons grow from there.",
    ),
  );

/** @param {Replies["trend"]} trend */
function record({ games, overall, months, change, distribution }) {
  const recent = games.slice(-GAMES_CHARTED);
  const series = (/** @type {string} */ name, key = name.toLowerCase()) => ({
    name,
    values: recent.map((game) => game[key]),
  });
  const ends = [recent[0], recent[recent.length - 1]].map(({ date }) => dated(date));
  const most = Math.max(...Object.values(distribution));
  return card(
    "Your record",
    facts(PERIODS.slice(1).map(({ title, value, show: write = String }) => [title, write(value(overall), overall)])),
    h(
      "div.scores",
      Object.entries(distribution).map(([turns, count]) => score(turns === "X" ? "Lost" : `In ${turns}`, count, most)),
    ),
    recent.length > 1 && [
      chart("Skill and luck, game by game", [series("Skill"), series("Luck")], ends, 100),
      chart(
        "Guesses, game by game",
        [series("Guesses", "score")],
        ends,
        2 * Math.ceil(Math.max(...series("score").values) / 2),
      ),
    ],
    change && table("Means by period", PERIODS, [...months.slice(-6), change.earlier, change.latest]),
  );
}

/** @param {SavedGame} saved */
function savedGame({ id, date, won, guesses, feedback, answers, game, mode, model, sequence, skill, luck }) {
  const reopen = () => {
    const text = guesses.map((word, turn) => (answers ? word : `${word}:${feedback[turn]}`)).join("\n");
    remember("review", {
      ...DEFAULTS.review,
      text,
      answers: String(answers ?? ""),
      game,
      mode,
      model,
      sequence,
      date,
      asked: true,
    });
    location.hash = "#/review";
  };
  const remove = () => run("delete", "delete_game", { id }, () => forget("games", "trend", "lessons"));
  return h(
    "li.bar",
    { key: id },
    h(
      "div",
      h("b", `${dated(date)}: ${won ? counted(guesses.length, "guess") : "lost"}`),
      h("p.small", guesses.slice(0, 7).join(" ").toUpperCase()),
      h("p.small", `Skill ${skill}, luck ${luck}`),
    ),
    view.deleting === id
      ? h(
          "div.actions",
          { key: "sure" },
          button("Delete it", remove),
          button("Keep", () => show({ deleting: null })),
        )
      : h(
          "div.actions",
          button("Open", reopen),
          button("Delete", () => show({ deleting: id })),
        ),
  );
}

export function gamesView() {
  const list = (/** @type {Replies["games"]} */ { games }) =>
    games.length > 0 &&
    card(
      "Saved games",
      jobs.delete?.error && awaited(jobs.delete, () => null),
      h(
        "ul.chapters",
        [...games]
          .reverse()
          .slice(0, view.allGames ? Infinity : FIRST_GAMES)
          .map(savedGame),
      ),
      !view.allGames &&
        games.length > FIRST_GAMES &&
        button(`Show all ${games.length}`, () => show({ allGames: true })),
    );
  return [
    gamePicker(),
    h(
      "div.columns",
      awaited(need("trend", whose()), (trend) => (trend.overall ? record(trend) : nothingSaved())),
      awaited(need("games", whose()), list),
    ),
  ];
}

export function lessonsView() {
  const lesson = (/** @type {Lesson} */ { text, example }) =>
    h(
      "li.stack",
      h("p", worded(text)),
      example &&
        h(
          "div.example",
          h(
            "div.rows",
            example.rows.map(({ word, feedback }) => tiles(word, feedback, "tiny")),
          ),
          h("p.small", worded(example.text)),
        ),
    );
  const draw = (/** @type {Replies["lessons"]} */ { games, sections, note_data: remarks }) =>
    games
      ? [
          h(
            "div.columns",
            sections.map(({ title, lessons }) => card(title, h("ul.chapters", lessons.map(lesson)))),
          ),
          notes(remarks),
        ]
      : nothingSaved();
  return [gamePicker(), awaited(need("lessons", whose()), draw)];
}

/** @param {League} league */
function standings({ players, head_to_head: pairs, days, note_data: remarks }) {
  /** @param {string} title @param {string} key @returns {Column<Fields>} */
  const column = (title, key, text = false) => ({ title, value: (row) => row[key], text });
  const mean = { ...column("Guesses", "mean"), show: (/** @type {number} */ value) => fixed(value) };
  const day = (/** @type {League["days"][0]} */ { date, number, results }) =>
    h(
      "li.stack",
      h("h3", date ? dated(date) : `Puzzle ${number ?? "without a number"}`),
      h(
        "div.grids",
        results.map((one) =>
          h(
            "div.rows",
            h("span.small", h("bdi", one.name), ` ${one.won ? one.score : "X"}${one.hard ? "*" : ""}`),
            one.colours.map((row) => tiles("", row, "tiny")),
          ),
        ),
      ),
    );
  return [
    card(
      "League",
      table(
        "League table",
        [
          column("#", "rank", true),
          column("Name", "name", true),
          mean,
          column("Games", "games"),
          column("Days won", "days_won"),
          column("Lost", "losses"),
        ],
        players,
      ),
      notes(remarks),
    ),
    pairs.length > 0 &&
      card(
        "Head to head",
        table(
          "Records",
          [
            column("Player", "first", true),
            column("Against", "second", true),
            column("Won", "wins"),
            column("Drew", "draws"),
            column("Lost", "losses"),
          ],
          pairs,
        ),
      ),
    card(
      "Day by day",
      h("ul.chapters", days.slice(0, FIRST_DAYS).map(day)),
      days.length > FIRST_DAYS && fold("Earlier days", h("ul.chapters", days.slice(FIRST_DAYS).map(day))),
    ),
  ];
}

export function leagueView() {
  const { text } = recall("league");
  const entry = card(
    "Your group’s chat",
    form(
      () => run("league", "group", { text }),
      field(
        "Paste it from WhatsApp, Discord, Slack or Telegram",
        text,
        (typed) => remember("league", { text: typed }),
        { tag: "textarea", rows: 5 },
      ),
      h(
        "div.actions",
        h("button.primary", { type: "submit" }, "Make the table"),
        fileButton("Open an export", (file) =>
          run(
            "league",
            "group",
            file.then((read) => ({ file: read })),
          ),
        ),
      ),
    ),
    h("p.small", "The chat stays on this device."),
  );
  return h(
    "div.columns.lopsided",
    entry,
    h("div.stack", { "data-seek": jobs.league?.reply && "league" }, awaited(jobs.league, standings)),
  );
}
