// A league of friends. The browser keeps its results, and never the chat that they came in.

import { h } from "../dom.js";
import { counted, dated, fixed, signed, whole } from "../format.js";
import { jobs, need, run } from "../requests.js";
import { recall, remember, show, view } from "../store.js";
import { awaited, card, confirmed, field, fileButton, fold, form, notes, select, table, tiles } from "./parts.js";

const FIRST_DAYS = 7;

/** @param {Fields | Promise<Fields>} chat */
function add(chat) {
  const fields = Promise.resolve(chat).then((given) => ({ ...given, kept: recall("league").kept || undefined }));
  return run("league", "group", fields, ({ kept }) => {
    view.chat = "";
    remember("league", { kept });
  });
}

/** An earlier release stored the whole chat. If it has no results, it goes back to its field. */
export async function keepOnlyResults() {
  const { text } = recall("league");
  if (!text) return;
  const job = add({ text });
  await job.done;
  if (job.error?.code === "unreachable") return;
  if (job.error) view.chat = text;
  remember("league", { text: "" });
}

/** @param {string} name */
const named = (name) => h("bdi.name", name);

/** @param {Api.Standing[]} players */
function standings(players) {
  /** @param {string} name @param {Api.Standing} player */
  const player = (name, { games, days_won: won, losses }) => [
    h("b", named(name)),
    h("p.small", counted(games, "game"), won > 0 && `, ${counted(won, "day")} won`, losses > 0 && `, ${losses} lost`),
  ];
  /** @type {Column<Api.Standing & { skill?: number | null }>[]} */
  const columns = [
    { title: "#", value: (one) => one.rank, text: true },
    { title: "Name", value: (one) => one.name, show: player, text: true },
    { title: "Guesses", value: (one) => one.mean, show: (mean) => fixed(mean) },
    { title: "Par", value: (one) => one.against_par, show: signed },
    { title: "Skill", value: (one) => one.skill, show: whole },
  ];
  const known = columns.filter(({ value }) => players.some((one) => value(one) != null));
  const has = (/** @type {string} */ title) => known.some((column) => column.title === title);
  return [
    table("League table", known, players),
    h(
      "p.small",
      has("Par") && "Par is an estimate of what everyday players took on the same days: below zero beats them. ",
      has("Skill")
        ? "Skill comes from the review links in the chat."
        : "Post review links in the chat to compare skill.",
    ),
  ];
}

/** @type {Column<Api.Rivalry>[]} */
const MEETINGS = [
  { title: "Player", value: (pair) => pair.first, show: named, text: true },
  { title: "Against", value: (pair) => pair.second, show: named, text: true },
  { title: "Won", value: (pair) => pair.wins },
  { title: "Drew", value: (pair) => pair.draws },
  { title: "Lost", value: (pair) => pair.losses },
];

/** @param {Api.Day} day */
function grids({ date, number, results }) {
  /** @param {Api.Entry} result */
  const grid = ({ name, won, score, hard, colours, link }) =>
    h(
      "div.rows",
      h("span.small", named(name), ` ${won ? score : "X"}${hard ? "*" : ""}`),
      colours.map((row) => tiles("", row, "tiny")),
      link && h("a.small", { href: link }, "Review"),
    );
  return h(
    "li.stack",
    h("h3", date ? dated(date) : `Puzzle ${number ?? "without a number"}`),
    h("div.grids", results.map(grid)),
  );
}

/** @param {Api.League} league @param {Api.Table} chosen */
function leagueCard(league, { game, players }) {
  const names = [league, ...league.other_games].map((one) => one.game);
  return card(
    "League",
    names.length > 1 && select("Game", names, game, (leagueGame) => show({ leagueGame })),
    standings(players),
    // What a chat's reading left out is not among the kept results.
    notes((jobs.league?.reply ?? league).note_data),
  );
}

/** @param {Api.Table} chosen */
function meetings({ head_to_head: pairs, days }) {
  return [
    pairs.length > 0 && card("Head to head", table("Records", MEETINGS, pairs)),
    card(
      "Day by day",
      h("ul.chapters", days.slice(0, FIRST_DAYS).map(grids)),
      days.length > FIRST_DAYS && fold("Earlier days", h("ul.chapters", days.slice(FIRST_DAYS).map(grids))),
    ),
  ];
}

function clear() {
  delete jobs.league;
  remember("league", { kept: "", text: "" });
}

export function leagueView() {
  const [{ kept }, text] = [recall("league"), view.chat ?? ""];
  const entry = card(
    "Your group’s chat",
    form(
      () => add({ text }),
      field("Paste it from WhatsApp, Discord, Slack or Telegram", text, (chat) => show({ chat }), {
        tag: "textarea",
        rows: kept ? 2 : 5,
      }),
      h(
        "div.actions",
        h("button.primary", { type: "submit", disabled: !text.trim() }, kept ? "Add to the table" : "Make the table"),
        fileButton("Open an export", (file) => add(file.then((read) => ({ file: read })))),
      ),
    ),
    awaited(jobs.league, () => null, true),
    h("p.small", "Only the results are kept, on this device. The talk is not."),
    kept && confirmed("league", "Clear the results", "Clear them", clear),
  );
  const league = kept ? need("group", { kept }) : undefined;
  const chosen = league?.reply?.other_games.find(({ game }) => game === view.leagueGame);
  return h(
    "div.columns",
    h(
      "div.stack",
      awaited(league, (reply) => leagueCard(reply, chosen || reply)),
      entry,
    ),
    league?.reply && h("div.stack", meetings(chosen || league.reply)),
  );
}
