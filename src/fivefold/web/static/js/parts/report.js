// A review: the totals, each row's skill and luck, the solver's game and text to share.

import { post } from "../lib/api.js";
import { fill, h } from "../lib/dom.js";
import { counted, fixed, shown, signed, titled, whole } from "../lib/format.js";
import { button, card, facts, select } from "./controls.js";
import { notes, problem } from "./notes.js";
import { coloursOf, tiles } from "./tiles.js";

const TOP_SCORE = 99;
const SHARE_STYLES = [
  ["plain", "No words"],
  ["reddit", "Reddit spoiler tags"],
  ["discord", "Discord spoiler tags"],
];

/** With many boards, the word alone. */
const rowTiles = (word, feedback) => tiles(word, feedback.includes(",") ? "" : coloursOf(feedback));
const total = (counts) => whole(counts.reduce((sum, count) => sum + count, 0));

export function scoreBar(name, score, most = TOP_SCORE, tone = name.toLowerCase()) {
  return h(
    `div.score.${tone}`,
    null,
    h("span", null, name),
    h("span.meter", { "--share": score / most, "data-empty": !score }),
    h("b", null, score),
  );
}

function summary(review, query, onsaved) {
  const saved = h("div");
  const save = button("Save this game", async () => {
    save.disabled = true;
    try {
      await post("review", { ...query, save: true });
      fill(saved, h("p.small", { role: "status" }, "Saved."));
      onsaved();
    } catch (error) {
      save.disabled = false;
      fill(saved, problem(error));
    }
  });
  const { won, score, rows, rules, model } = review;
  const title = won ? `Solved in ${counted(rows.length, "guess", "guesses")}` : score ? "Not solved" : "So far";
  const sum = review.expected_at_start + review.skill_cost + review.luck_cost;
  return h(
    "section.card",
    { "aria-label": "Result" },
    h("div.bar", null, h("h2.outcome", null, title), score && [saved, save]),
    h("div.scores.overall", null, scoreBar("Skill", review.skill), scoreBar("Luck", review.luck)),
    !won && h("p", null, review.summary),
    facts(
      [
        ["Expected at the start", fixed(review.expected_at_start, 2)],
        ["Your choices", signed(review.skill_cost, 2)],
        ["The colours", signed(review.luck_cost, 2)],
        [won ? "Guesses taken" : "Comes to", fixed(sum, won ? 0 : 2)],
      ],
      "headline",
    ),
    h(
      "p.small",
      null,
      [titled(rules.game), review.date, `${rules.mode} mode`, `model ${model.name}`].filter(Boolean).join(" · "),
    ),
    notes(review.notes),
  );
}

function reviewedRow(row) {
  const figures = [
    `Words: ${total(row.words_before)} → ${total(row.words_after)}`,
    `Bits: ${fixed(row.bits_gained, 2)} of ${fixed(row.bits_expected, 2)} expected`,
    `Best: ${shown({ word: row.best, offensive: row.best_offensive })}${row.exact ? "" : " (estimated)"}`,
  ];
  return h(
    "li",
    null,
    rowTiles(row.word, row.feedback),
    h("div.scores", null, scoreBar("Skill", row.skill), scoreBar("Luck", row.luck)),
    h(
      "div.remarks",
      null,
      h("p", null, row.skill_text, " ", row.luck_text),
      row.ignored.length > 0 && h("p", null, `Clues not used: ${row.ignored.join("; ")}.`),
      h("p.small", null, figures.join(" · ")),
    ),
  );
}

function solverCard({ guesses, feedback, won, offensive = [] }) {
  const row = (word, turn) => rowTiles(shown({ word, offensive: offensive.includes(word) }), feedback[turn]);
  return card(
    "The solver’s own game",
    h("div.replay", null, guesses.map(row)),
    h("p.small", null, `${won ? "Solved" : "Not solved"} in ${guesses.length}, from its own first guess.`),
  );
}

function shareCard(texts) {
  const text = h("pre.share", null, texts.plain);
  const told = h("span.small", { role: "status" });
  const choose = (style) => {
    fill(text, texts[style]);
    fill(told);
  };
  async function copy() {
    try {
      await navigator.clipboard.writeText(text.textContent);
      fill(told, "Copied.");
    } catch {
      getSelection().selectAllChildren(text);
      fill(told, "Selected: copy it with the keyboard.");
    }
  }
  return card(
    "Share",
    text,
    h("div.fields", null, select("Style", SHARE_STYLES, "plain", choose), button("Copy", copy), told),
  );
}

export function report(review, query, onsaved) {
  return [
    summary(review, query, onsaved),
    card("Skill and luck by row", h("ol.reviewed", null, review.rows.map(reviewedRow))),
    h("div.columns.three", null, review.solver && solverCard(review.solver), shareCard(review.share)),
  ];
}
