// Policy: build a proven strategy, and browse it.

import { MODES } from "../games/options.js";
import { get, post } from "../lib/api.js";
import { fill, h } from "../lib/dom.js";
import { download } from "../lib/export.js";
import { counted, fixed, percent, shown, whole } from "../lib/format.js";
import { server, watchStatus } from "../lib/server.js";
import { badge, button, card, facts, field, heading, select, textInput } from "../parts/controls.js";
import { JobPanel } from "../parts/job.js";
import { notes, problem } from "../parts/notes.js";
import { treeBrowser } from "../parts/tree.js";

const OBJECTIVES = new Map([
  ["mean", "Best mean"],
  ["worst-then-mean", "Best worst case"],
  ["within:2", "Wins within 2"],
  ["within:3", "Wins within 3"],
  ["within:4", "Wins within 4"],
]);

const openerOf = ({ opener, offensive }) => shown({ word: opener, offensive: offensive.includes(opener) });
const aboutOf = ({ model, date, mode, objective }) =>
  [model, date, `${mode} mode`, (OBJECTIVES.get(objective) ?? objective).toLowerCase()].filter(Boolean).join(" · ");

function claim({ fixed_openers: openers, words, coverage }) {
  const rivals = openers.length ? `that opens with ${openers.join(", ").toUpperCase()}` : "with any opener";
  const about =
    coverage < 1
      ? `the ${whole(words)} likeliest words, which have ${percent(coverage)} of the probability`
      : `all ${counted(words, "answer")}`;
  return `No strategy ${rivals} does better over ${about}.`;
}

function policyCards({ proof, tree, lines }) {
  const status = proof.proven
    ? badge(proof.fixed_openers.length ? "Proven for this opener" : "Proven optimal", "good")
    : badge("Not proven", "warn");
  const save = () => download(`${proof.model}-${proof.mode}-policy.txt`, lines, "text/plain");
  return [
    h(
      "section.card",
      { "aria-label": "The proof" },
      h("div.bar", null, h("h2.outcome", null, openerOf(proof)), status),
      proof.proven && h("p", null, claim(proof)),
      facts(
        [
          ["Mean guesses", fixed(proof.mean, 4)],
          // Only with equal weights is the total a count of guesses.
          Math.round(proof.total / proof.mean) === proof.words && ["In all", whole(proof.total)],
          ["At worst", proof.worst],
          proof.within_probability != null && ["In time", percent(proof.within_probability)],
        ],
        "headline",
      ),
      h("div.bar", null, h("p.small", null, aboutOf(proof)), button("Download the tree", save, { class: "quiet" })),
    ),
    card("The tree", treeBrowser(tree, proof.offensive)),
  ];
}

function buildCard(signal, onbuilt) {
  const choice = { model: "original", mode: "normal", objective: "mean" };
  const set = (name) => (value) => (choice[name] = value);
  const opener = textInput({ value: "salet", maxlength: 40, placeholder: "any" });
  const start = h("button.primary", { type: "submit" }, "Build");
  const job = new JobPanel("policy", signal, {
    starters: [start],
    describe: (result) => [h("p", null, "The policy is built."), notes(result.notes)],
    onend: ({ result }) => result && onbuilt(result.id),
  });
  function onsubmit(event) {
    event.preventDefault();
    const query = { ...choice, openers: opener.value.match(/[^\s,]+/g) ?? [] };
    watchStatus();
    job.start(() => post("policies", query));
  }
  const fields = [
    select("Model", server.models, choice.model, set("model")),
    select("Mode", MODES, choice.mode, set("mode")),
    select("Aim", [...OBJECTIVES], choice.objective, set("objective")),
    field("Opener", opener),
  ];
  return card(
    "Build a policy",
    h("form.stack", { onsubmit }, h("div.fields.paired", null, fields), h("div.actions", null, start)),
    job.element,
    h(
      "p.small",
      null,
      "With an opener it takes seconds. With none, every opener is tried, which takes longer. A cancelled build resumes where it stopped.",
    ),
  );
}

export function policyView(signal) {
  const [shelf, shownPolicy] = [h("div.stack"), h("div.stack")];
  let wanted;

  async function open(id) {
    const asked = (wanted = {});
    try {
      const { policies, notes: faults } = await get("policies");
      const chosen = id ?? Object.keys(policies)[0];
      const policy = chosen && (await get(`policies/${encodeURIComponent(chosen)}`).then(policyCards, problem));
      if (asked !== wanted) return;
      const item = ([key, proof]) =>
        button(
          [h("b", null, `${openerOf(proof)} ${fixed(proof.mean, 4)}`), h("span.small", null, aboutOf(proof))],
          () => open(key),
          {
            "aria-pressed": String(key === chosen),
            "data-key": key,
          },
        );
      fill(
        shelf,
        (chosen || faults.length > 0) &&
          card("Your policies", h("div.shelf", null, Object.entries(policies).map(item)), notes(faults)),
      );
      fill(
        shownPolicy,
        policy ??
          card(
            "No policy yet",
            h(
              "p",
              null,
              "A policy gives the next guess for every game that can happen. Build one, and walk its tree here.",
            ),
          ),
      );
    } catch (error) {
      fill(shownPolicy, problem(error));
    }
  }

  open();
  return [
    heading("Policy", "A whole strategy, proven best."),
    h("div.game", null, h("div.stack", null, buildCard(signal, open), shelf), shownPolicy),
  ];
}
