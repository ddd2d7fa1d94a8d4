// The model: what the solver believes, and where its last advice came from.

import { h } from "../dom.js";
import { dated, fixed, percent, titled, whole } from "../format.js";
import { need } from "../requests.js";
import { KINDS } from "../state/kinds.js";
import { currentGame, recall, show, view } from "../store.js";
import { SOURCES } from "./details.js";
import { historyFacts } from "./setup.js";
import { solverCard } from "./options.js";
import { awaited, card, chart, dateField, facts, field, form, notes, table } from "./parts.js";

const KINDS_OF_ANSWER = { wordlebot: "WordleBot’s answers", other: "Other words", repeat: "Repeats" };

/** @param {Api.Replies["model"]} reply */
const modelFacts = ({ model, note_data: remarks }) => [
  facts([
    ["Name", model.name],
    model.date && ["For", dated(model.date)],
    model.date && ["Informed to", model.history_to ? dated(model.history_to) : "No history"],
    ["Answers", whole(model.answers)],
    ["Guesses", whole(model.guesses)],
    ["Identity", h("code", model.identity.slice(0, 16))],
  ]),
  notes(remarks),
];

function lastAdvice() {
  const { source, game, turn, model, mode, exact, coverage, nodes, milliseconds } = recall("advice");
  if (!source) return h("p", "No advice has been given yet.");
  return facts([
    ["For", `${titled(game)}, guess ${turn}`],
    ["Under", `${model}, ${mode} mode`],
    ["Proven best", exact ? "Exact" : "No"],
    ["Source", SOURCES[source] ?? source],
    ["Covers", `${percent(coverage)} of the probability`],
    ["Work", `${whole(nodes)} nodes in ${fixed(milliseconds / 1000)} s`],
  ]);
}

/** @param {Api.Replies["model"]} reply */
function mixChart({ mix }) {
  if (mix.length < 2)
    return h("p", "This needs past answers since November 2022. ", h("a", { href: "#/setup" }, "Get them"));
  const [first, last] = [mix[0], mix[mix.length - 1]];
  const series = Object.entries(KINDS_OF_ANSWER).map(([kind, name]) => ({
    name: `${name}: ${percent(last.shares[kind])}`,
    values: mix.map(({ shares }) => shares[kind]),
  }));
  const top = Math.ceil(50 * Math.max(...series.flatMap(({ values }) => values))) / 50;
  return [
    h(
      "p.small",
      `Unused original answers now have an estimated ${percent(last.shares.original)}. These are the shares of the rest, day by day.`,
    ),
    chart(
      "The share of each kind of answer",
      series,
      [dated(first.date), dated(last.date)],
      top,
      (share) => `${whole(100 * share)}%`,
    ),
  ];
}

/** @param {Api.Replies["model"]} reply */
function settingsTable({ settings }) {
  const text = (/** @type {unknown} */ value) =>
    typeof value === "number"
      ? value.toLocaleString("en", { maximumSignificantDigits: 6 })
      : typeof value === "string"
        ? value
        : JSON.stringify(value);
  const changed = (/** @type {Fields} */ one) => text(one.value) !== text(one.default);
  /** @type {Column<Fields>[]} */
  const columns = [
    { title: "Setting", value: (one) => one.name, show: (name) => h("code", name), text: true },
    {
      title: "Value",
      value: (one) => text(one.value),
      show: (value, one) => [changed(one) && h("mark", "Changed"), " ", value],
    },
    { title: "Meaning", value: (one) => one.help, show: (help) => h("span.prose", help), text: true },
  ];
  return table(
    "All settings",
    columns,
    [...settings].sort((a, b) => Number(changed(b)) - Number(changed(a))),
  );
}

/** @param {Api.Replies["weight"]} reply */
function explanation({ word, probability, rank, used_on: used, reasons }) {
  const factor = (/** @type {number} */ value) =>
    `×\u00a0${value && value < 0.001 ? `1/${whole(1 / value)}` : value.toLocaleString("en", { maximumSignificantDigits: 3 })}`;
  /** @type {Column<Fields>[]} */
  const columns = [
    { title: "Reason", value: (reason) => titled(reason.name), text: true },
    { title: "Factor", value: (reason) => reason.factor, show: factor },
  ];
  return [
    facts([
      [word.toUpperCase(), probability ? `1 in ${whole(1 / probability)}` : "Not an answer"],
      rank && ["Rank", whole(rank)],
      used.length > 0 && ["Used on", used.map(dated).join(", ")],
    ]),
    table(
      "Reasons",
      columns,
      reasons.filter((reason, at) => !at || Math.abs(reason.factor - 1) >= 0.005),
    ),
  ];
}

export function modelView() {
  const game = currentGame();
  const { date = game.date, word = "", asked = "" } = view.model ?? {};
  const set = (/** @type {string} */ name) => (/** @type {string} */ value) =>
    show({ model: { ...view.model, [name]: value } });
  const query = { model: KINDS[game.id].model || game.model || null, date: date || "today" };
  const described = need("model", query);
  return [
    h(
      "div.columns",
      solverCard(),
      card("The model", h("div.fields", dateField("Date", date, set("date"))), awaited(described, modelFacts)),
      card(
        "Why a word has its weight",
        form(
          () => set("asked")(word.trim()),
          h(
            "div.fields",
            field("Word", word, set("word"), { maxlength: 40, placeholder: "crane" }),
            h("button", { type: "submit" }, "Explain"),
          ),
        ),
        asked && awaited(need("weight", { ...query, word: asked }), explanation),
      ),
      card("The last advice", lastAdvice()),
      card("The history", awaited(need("history"), historyFacts)),
    ),
    described.reply && [
      card("The editor’s mix", mixChart(described.reply)),
      card("Settings in force", settingsTable(described.reply)),
    ],
  ];
}
