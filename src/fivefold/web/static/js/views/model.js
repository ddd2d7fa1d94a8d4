// The model and diagnostics: what the solver believes, and where its last advice came from.

import { modelChoices } from "../games/options.js";
import { Latest, get } from "../lib/api.js";
import { fill, h, times } from "../lib/dom.js";
import { fixed, percent, titled, whole } from "../lib/format.js";
import { server } from "../lib/server.js";
import { recall } from "../lib/storage.js";
import { lineChart } from "../parts/charts.js";
import { badge, card, dateInput, facts, field, heading, select, textInput } from "../parts/controls.js";
import { historyFacts } from "../parts/history.js";
import { notes, problem, waiting } from "../parts/notes.js";
import { SOURCES, lastAdvice } from "../parts/provenance.js";
import { table } from "../parts/table.js";

const KINDS = { wordlebot: "WordleBot’s answers", other: "Other words", repeat: "Repeats" };

function modelFacts({ model, notes: texts }) {
  return [
    facts([
      ["Name", model.name],
      model.date && ["For", model.date],
      model.date && ["Informed to", model.history_to ?? "No history"],
      ["Answers", whole(model.answers)],
      ["Guesses", whole(model.guesses)],
      ["Identity", h("code", null, model.identity.slice(0, 16))],
    ]),
    notes(texts),
  ];
}

function adviceFacts() {
  const advice = lastAdvice();
  if (!advice) return h("p", null, "No advice has been given yet.");
  return facts([
    ["For", `${titled(advice.game)}, guess ${advice.turn}`],
    ["Under", `${advice.model}, ${advice.mode} mode`],
    ["Proven best", advice.exact ? badge("Exact", "good") : "No"],
    ["Source", SOURCES[advice.source] ?? advice.source],
    ["Covers", `${percent(advice.coverage)} of the probability`],
    ["Work", `${whole(advice.nodes)} nodes, shown in ${fixed(advice.milliseconds / 1000, 2)} s`],
  ]);
}

function mixChart(mix) {
  if (mix.length < 2)
    return h(
      "p",
      null,
      "This needs past answers since November 2022. ",
      h("a", { href: "#/setup" }, "Sync or import them."),
    );
  const days = mix.map(({ date }) => Date.parse(date));
  const [first, last] = [days[0], days.at(-1)];
  const latest = mix.at(-1).shares;
  const series = Object.entries(KINDS).map(([kind, name]) => ({
    name: `${name}: ${percent(latest[kind])}`,
    values: mix.map(({ shares }) => shares[kind]),
  }));
  const step = Math.ceil(25 * Math.max(...series.flatMap(({ values }) => values))) / 100;
  return [
    h(
      "p.small",
      null,
      `Unused original answers now have an estimated ${percent(latest.original)}. These are the shares of the rest, day by day.`,
    ),
    lineChart({
      description: `The share of each kind of answer from ${mix[0].date} to ${mix.at(-1).date}`,
      series,
      places: days.map((day) => (day - first) / (last - first)),
      ticks: times(5, (tick) => tick * step),
      labels: [first, (first + last) / 2, last].map((day) => new Date(day).toISOString().slice(0, 7)),
      show: (share) => `${whole(100 * share)}%`,
    }),
  ];
}

function settingsTable(settings) {
  const text = (value) =>
    typeof value === "number"
      ? value.toLocaleString("en", { maximumSignificantDigits: 6 })
      : typeof value === "string"
        ? value
        : JSON.stringify(value);
  const changed = (one) => text(one.value) !== text(one.default);
  const columns = [
    { title: "Setting", value: (one) => one.name, show: (name) => h("code", null, name), text: true },
    {
      title: "Value",
      value: (one) => text(one.value),
      show: (value, one) => [changed(one) && badge("Changed", "warn"), " ", value],
    },
    { title: "Meaning", value: (one) => one.help, text: true },
  ];
  return table("All settings", columns, [...settings.filter(changed), ...settings.filter((one) => !changed(one))]);
}

function explanation({ word, probability, rank, used_on: used, reasons }) {
  const factor = (value) =>
    `× ${value && value < 0.001 ? `1/${whole(1 / value)}` : value.toLocaleString("en", { maximumSignificantDigits: 3 })}`;
  const columns = [
    { title: "Reason", value: (reason) => titled(reason.name), text: true },
    { title: "Factor", value: (reason) => reason.factor, show: factor },
  ];
  return [
    facts(
      [
        [word.toUpperCase(), probability ? `1 in ${whole(1 / probability)}` : "Not an answer"],
        rank && ["Rank", whole(rank)],
        used.length > 0 && ["Used on", used.join(", ")],
      ],
      "headline",
    ),
    table(
      "Reasons",
      columns,
      reasons.filter((reason, index) => !index || Math.abs(reason.factor - 1) >= 0.005),
    ),
  ];
}

export function modelView(signal) {
  const choice = recall("game.wordle", { model: "", date: "" });
  const [model, mix, settings, history, weight] = [
    h("div.stack"),
    h("div.stack"),
    h("div.tall"),
    h("div"),
    h("div.stack"),
  ];
  const [modelRequest, weightRequest] = [new Latest(), new Latest()];
  const word = textInput({ maxlength: 40, size: 10, placeholder: "crane" });
  const query = () => ({ model: choice.model || null, date: choice.date || "today" });

  function explain(event) {
    event?.preventDefault();
    if (!word.value.trim()) return;
    const show = (content) => fill(weight, content);
    weightRequest.post(
      "weight",
      { ...query(), word: word.value },
      (reply) => show(explanation(reply)),
      (error) => show(problem(error)),
    );
  }

  function load(changes) {
    Object.assign(choice, changes);
    fill(model, waiting("Loading…"));
    const show = (reply) => {
      fill(model, modelFacts(reply));
      fill(mix, mixChart(reply.mix));
      fill(settings, settingsTable(reply.settings));
    };
    modelRequest.post("model", query(), show, (error) =>
      fill(
        model,
        problem(error, () => load()),
      ),
    );
    explain();
  }

  load();
  get("history")
    .then(historyFacts, problem)
    .then((content) => fill(history, content));
  signal.addEventListener("abort", () => modelRequest.drop());
  return [
    heading(
      "Model and diagnostics",
      "Which words the solver expects, and why.",
      select("Model", modelChoices(), choice.model, (name) => load({ model: name })),
      dateInput("Date", choice.date || server.today, (date) => load({ date })),
    ),
    h(
      "div.stack",
      null,
      h(
        "div.columns.three",
        null,
        card("The model", model),
        card("The history", history),
        card("The last advice", adviceFacts()),
      ),
      h(
        "div.columns",
        null,
        card(
          "Why a word has its weight",
          h("form.fields", { onsubmit: explain }, field("Word", word), h("button", { type: "submit" }, "Explain")),
          weight,
        ),
        card("The editor’s mix", mix),
      ),
      card("Settings in force", settings),
    ),
  ];
}
