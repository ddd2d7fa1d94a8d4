// Proofs: build a strategy that is proven best, and walk its tree.

import { download, h } from "../dom.js";
import { counted, fixed, percent, shown, whole, wordsOf } from "../format.js";
import { forget, jobs, need, run } from "../requests.js";
import { show, view } from "../store.js";
import {
  MODES,
  awaited,
  button,
  card,
  facts,
  field,
  form,
  modelSelect,
  notes,
  select,
  spoken,
  tiles,
} from "./parts.js";

/** @type {Record<string, string>} */
const AIMS = {
  mean: "Best mean",
  "worst-then-mean": "Best worst case",
  "within:2": "Wins within 2",
  "within:3": "Wins within 3",
  "within:4": "Wins within 4",
};

/** @param {Api.Proof} proof @param {string} word */
const masked = (proof, word) => shown({ word, offensive: proof.offensive.includes(word) });

/** @param {Api.Proof} proof */
const about = ({ model, date, mode, objective }) =>
  [model, date, `${mode} mode`, (AIMS[objective] ?? objective).toLowerCase()].filter(Boolean).join(" · ");

/** The most guesses still needed, this one included. @param {Api.TreeNode} branch @returns {number} */
const depth = (branch) => 1 + Math.max(0, ...Object.values(branch.replies).map(depth));

/** The colours that lead to where `word` wins. @param {Api.TreeNode} branch @param {string} word @returns {string[] | undefined} */
function pathTo(branch, word) {
  if (branch.wins && branch.guess === word) return [];
  for (const [feedback, child] of Object.entries(branch.replies)) {
    const rest = pathTo(child, word);
    if (rest) return [feedback, ...rest];
  }
  return undefined;
}

/** @param {Api.Replies["proof"]} kept */
function walk({ proof, tree }) {
  /** @type {{path?: string[], won?: boolean, unknown?: boolean}} */
  const { path = [], won, unknown } = view.walk?.tree === tree ? view.walk : {};
  const go = (/** @type {string[]} */ to, more = {}) => show({ walk: { tree, path: to, ...more } });
  const branches = path.reduce((found, feedback, at) => [...found, found[at].replies[feedback]], [tree]);
  const [here, words] = [branches[path.length], branches.map(({ guess }) => masked(proof, guess))];
  const [word, replies] = [
    words[path.length],
    Object.entries(here.replies).sort(([, one], [, other]) => other.words - one.words),
  ];
  const ended = won || !replies.length;
  const reply = (/** @type {[string, Api.TreeNode]} */ [feedback, child]) =>
    button(
      [tiles(word, feedback, "tiny"), h("b", masked(proof, child.guess)), h("span.small", whole(child.words))],
      () => go([...path, feedback]),
      {
        "aria-label": `${spoken(word, feedback.replaceAll("b", "."))}: play ${masked(proof, child.guess)}, ${counted(child.words, "word")}`,
      },
    );
  const trace = () => {
    const found = pathTo(tree, (view.traced ?? "").trim().toLowerCase());
    go(found ?? path, { won: Boolean(found), unknown: !found });
  };
  const steps = path.map((feedback, turn) =>
    button(tiles(words[turn], feedback), () => go(path.slice(0, turn)), {
      class: "bare",
      "aria-label": `Back to guess ${turn + 1}, ${words[turn]}`,
    }),
  );
  return card(
    "The tree",
    h("div.rows", steps, tiles(word, ended ? "g".repeat(word.length) : "")),
    h(
      "p",
      { role: "status" },
      ended
        ? `${words.length > proof.max_guesses ? "Lost: it takes" : "Solved in"} ${words.length}.`
        : `Guess ${words.length}, with ${counted(here.words, "word")} left. It finishes by guess ${path.length + depth(here)}.`,
      !ended &&
        path.length + depth(here) > proof.max_guesses &&
        ` A game that needs more than ${proof.max_guesses} is lost.`,
      !ended && here.wins && " This guess may win.",
    ),
    !ended && h("div.replies.scroll.tall", replies.map(reply)),
    form(
      trace,
      h(
        "div.fields",
        field("Trace an answer", view.traced ?? "", (traced) => show({ traced }), { placeholder: "ghost" }),
        h("button", { type: "submit" }, "Trace"),
      ),
    ),
    unknown && h("p", { role: "alert" }, "That is not one of this strategy’s answers."),
  );
}

/** @param {Api.Replies["proof"]} kept */
function proofCards(kept) {
  const { proof, lines, file } = kept;
  const name = `${proof.model}-${proof.mode}-policy`;
  const { fixed_openers: openers, words, coverage, proven, mean, total, lower_bound: bound, gap } = proof;
  const rivals = openers.length ? `that opens with ${openers.join(", ").toUpperCase()}` : "with any opener";
  const over =
    coverage < 1
      ? `the ${whole(words)} likeliest words, which have ${percent(coverage)} of the probability`
      : `all ${counted(words, "answer")}`;
  const weight = total / mean;
  return [
    card(
      "The proof",
      h(
        "p.headline",
        `${masked(proof, proof.opener)}: ${proven ? (openers.length ? "Proven for this opener" : "Proven optimal") : "Not proven"}`,
      ),
      h(
        "p",
        proven
          ? `No strategy ${rivals} does better over ${over}.`
          : `This is the best tree so far. No strategy ${rivals} has a mean below ${fixed(Math.floor((1e4 * Number(bound)) / weight) / 1e4, 4)} over ${over}. Build it again to go on.`,
      ),
      facts([
        ["Mean guesses", fixed(mean, 4)],
        // Only with equal weights is the total a count of guesses.
        Math.round(weight) === words && ["In all", whole(total)],
        !proven && ["Gap", Math.round(weight) === words ? whole(gap) : fixed(gap / weight, 4)],
        ["At worst", proof.worst],
        proof.within_probability != null && ["In time", percent(proof.within_probability)],
      ]),
      h(
        "div.bar",
        h("p.small", about(proof)),
        h(
          "div.actions",
          button("Download the tree", () => download(`${name}.json`, file)),
          button("As text", () => download(`${name}.txt`, lines)),
        ),
      ),
    ),
    walk(kept),
  ];
}

export function proofsView() {
  const { model = "original", mode = "normal", objective = "mean", opener = "salet", seconds = "" } = view.prove ?? {};
  const set = (/** @type {string} */ name) => (/** @type {string} */ value) =>
    show({ prove: { ...view.prove, [name]: value } });
  const timed = objective === "mean";
  const asked = {
    model: model || null,
    mode,
    objective,
    openers: wordsOf(opener),
    seconds: timed && seconds ? Number(seconds) : null,
  };
  const build = () =>
    run("prove", "prove", asked, ({ id }) => {
      view.proof = id;
      forget("proofs", "proof");
    });
  const shelf = need("proofs");
  const kept = Object.entries(shelf.reply?.policies ?? {});
  const chosen = view.proof ?? kept[0]?.[0];
  const item = (/** @type {[string, Api.Proof]} */ [id, proof]) =>
    button(
      [
        h("b", `${masked(proof, proof.opener)} ${fixed(proof.mean, 4)}`),
        " ",
        h("span.small", `${about(proof)}${proof.proven ? "" : " · not proven"}`),
      ],
      () => show({ proof: id }),
      { "aria-pressed": id === chosen },
    );
  const builder = card(
    "Prove a strategy",
    h(
      "p",
      "A strategy gives the next guess for every game that can happen. With an opener its proof takes seconds; with none, every opener is tried.",
    ),
    form(
      build,
      h(
        "div.fields",
        modelSelect(model, set("model")),
        select("Mode", MODES, mode, set("mode")),
        select("Aim", Object.entries(AIMS), objective, set("objective")),
        field("Opener", opener, set("opener"), { placeholder: "any", maxlength: 40 }),
        timed &&
          field("Seconds", seconds, set("seconds"), { type: "number", min: 0, step: "any", placeholder: "no limit" }),
      ),
      h("div.actions", h("button.primary", { type: "submit", disabled: jobs.prove?.pending }, "Build")),
    ),
    awaited(jobs.prove, (/** @type {Api.KeptPolicy} */ reply) => notes(reply.note_data), true),
  );
  const yours = awaited(
    shelf,
    ({ note_data: faults }) => kept.length + faults.length > 0 && card("Your proofs", kept.map(item), notes(faults)),
  );
  return h(
    "div.columns.lopsided",
    h("div.stack", builder, yours),
    h("div.stack", chosen && awaited(need("proof", { id: chosen }), proofCards)),
  );
}
