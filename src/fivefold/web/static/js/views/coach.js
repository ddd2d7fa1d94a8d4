// The lessons in the saved games, and a league of friends.

import { h } from "../dom.js";
import { dated, fixed } from "../format.js";
import { jobs, need, run } from "../requests.js";
import { recall, remember } from "../store.js";
import { awaited, card, field, fileButton, fold, form, notes, table, tiles, worded } from "./parts.js";
import { chosenGame as whose, gamePicker, nothingSaved } from "./saved.js";

const FIRST_DAYS = 7;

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
