// A review told as a story. A new field of the review is shown by a line here.

import { h } from "../dom.js";
import { counted, dated, fixed, percent, signed, whole } from "../format.js";
import { KINDS, kindId, shouted } from "../state/kinds.js";
import { view } from "../store.js";
import { card, facts, fold, meter, notes, score, tiles, worded } from "./parts.js";
import { retryButton } from "./retry.js";
import { shareCard } from "./sharing.js";
import { named, reworded } from "./wording.js";

/** @param {number[]} counts */
const total = (counts) => counts.reduce((sum, count) => sum + count, 0);

/** The plausible words before the first row and after each, with a bar on a scale of ratios. @param {Api.Review} review */
function fall({ rows, won }) {
  const counts = [rows[0].plausible_before, ...rows.map((row) => row.plausible_after)].map(total);
  const most = Math.log(Math.max(...counts) + 1);
  return counts.map((count, at) => {
    const solved = won && at === rows.length;
    return { text: solved ? "Solved" : whole(count), share: solved ? 0 : Math.log(count + 1) / most };
  });
}

/** @param {Api.Review} review */
const headline = ({ won, score: taken, rows }) =>
  won ? `Solved in ${counted(rows.length, "guess")}` : taken ? "Not solved" : "So far";

/** The summary, less what a headline says. @param {Api.Review} review */
export const gist = ({ summary }) => summary.replace(/^(Solved in \d+|Not solved)\. /, "");

/** @param {Api.Review} review */
const kindOf = ({ rules, model }) => KINDS[kindId(rules.game, rules.sequence, model.name)];

/** @param {Api.Review} review */
const caption = (review) =>
  [
    kindOf(review).title,
    review.date && dated(review.date),
    review.rules.mode !== "normal" && `${review.rules.mode} mode`,
  ]
    .filter(Boolean)
    .join(" · ");

/** How everyday players would do, with the player's own column marked. @param {Api.Review} review */
function par({ par: crowd, par_text: text, score: taken }) {
  if (!crowd) return null;
  const most = Math.max(...crowd.shares);
  const names = crowd.shares.map((_, at) => (at + 1 < crowd.shares.length ? String(at + 1) : "Lost"));
  const spoken = crowd.shares.map((share, at) => `${names[at]}: ${percent(share)}`).join(", ");
  const columns = crowd.shares.map((share, at) =>
    h("span", { "--share": share / most, class: at + 1 === taken && "own" }, names[at]),
  );
  return h(
    "div.par",
    h("div.crowd", { role: "img", "aria-label": `Guesses that everyday players would take. ${spoken}` }, columns),
    h("p", text),
  );
}

/** @param {Api.Review} review @param {Child} actions */
function summary(review, actions) {
  const { won, rows, skill, luck, wordlebot } = review;
  const step = (/** @type {{text: string, share: number}} */ { text, share }, /** @type {number} */ at) =>
    h(
      "li",
      at
        ? tiles(shouted(kindOf(review), rows[at - 1].word), rows[at - 1].feedback)
        : h("span.small", "Plausible words"),
      h("span.drop", meter(share), h("b", text)),
    );
  return h(
    "section.card",
    { "aria-label": "Result", key: "Result", "data-seek": view.reviewed ?? 0, "data-skill": skill },
    h("div", h("p.label", caption(review)), h("h2.headline", headline(review))),
    h("ol.fall", { "aria-label": "How the words fell" }, fall(review).map(step)),
    h("div.scores", score("Skill", skill), score("Luck", luck)),
    h("p", gist(review)),
    par(review),
    wordlebot && h("p.small", `WordleBot gave it skill ${wordlebot.skill} and luck ${wordlebot.luck}.`),
    notes(review.note_data),
    actions,
    fold(
      "How it adds up",
      facts([
        ["Expected", fixed(review.expected_at_start)],
        ["Your choices", signed(review.skill_cost)],
        ["The colours", signed(review.luck_cost)],
        ["Comes to", fixed(review.expected_at_start + review.skill_cost + review.luck_cost, won ? 0 : 2)],
      ]),
      h(
        "p.small",
        "Skill compares each guess after the opener with that of a perfect player who knows familiar words and ",
        review.past_answers ? "remembers past answers. " : "does not remember past answers. ",
        "Luck is 50 when the colours do as well as you could expect.",
      ),
    ),
  );
}

/** @param {Kind} kind @param {Api.ReviewedRow} row */
function wordsLeft(kind, { left, words_after: counts }) {
  const word = (/** @type {Api.WordLeft} */ one) =>
    `${named(kind, one)} ${percent(one.probability)}${one.last_used ? ` (used ${dated(one.last_used)})` : ""}`;
  return left?.map(
    (words, board) =>
      words.length > 0 &&
      h(
        "p.small",
        counts.length > 1 ? `Board ${board + 1}: ` : "Left: ",
        words.map(word).join(", "),
        words.length < counts[board] && " …",
      ),
  );
}

/** @param {Kind} kind @param {Api.ReviewedRow} row @param {Child} retry */
function chapter(kind, row, retry) {
  const best = named(kind, { word: row.best, offensive: row.best_offensive });
  return h(
    "li.stack",
    h(
      "div.bar",
      tiles(shouted(kind, row.word), row.feedback, "medium"),
      !row.forced && h("div.scores", score("Skill", row.skill), score("Luck", row.luck)),
    ),
    h("p", worded(row.reason), !row.good && !row.reason.includes(best) && ` The best was ${best}.`),
    h("p.small", row.luck_text),
    retry && h("div.actions", retry),
    fold(
      "Details",
      row.reason !== row.skill_text && h("p.small", row.skill_text),
      facts([
        ["Best", best],
        ["Words that fit", `${whole(total(row.words_before))} → ${whole(total(row.words_after))}`],
        ["Bits", `${fixed(row.bits_gained)} of ${fixed(row.bits_expected)}`],
      ]),
      wordsLeft(kind, row),
    ),
  );
}

/** @param {Kind} kind @param {NonNullable<Api.Review["solver"]>} solver */
function solverCard(kind, { guesses, feedback, won }) {
  const rows = guesses.map((word, turn) => tiles(shouted(kind, word), feedback[turn]));
  return card(
    "A perfect player’s game",
    h("div.rows", rows),
    h("p.small", `${won ? "Solved" : "Not solved"} in ${guesses.length}.`),
  );
}

/** @param {Api.Review} review @param {Fields} query that it answers @param {Child} actions */
export function story(review, query, actions) {
  const { rules, model, date, past_answers, solver } = review;
  const kind = kindOf(review);
  const setting = { ...rules, model: model.name, date, past_answers, practice: !date };
  const weak = query.no_spoilers ? [] : review.rows.filter((row) => row.weak);
  const [opener, ...later] = review.rows.map((row) =>
    chapter(kind, row, weak.includes(row) && retryButton(setting, [row])),
  );
  // This comes before the reasons, which name the better words.
  const retry = weak.length > 0 && retryButton(setting, weak, `Retry ${counted(weak.length, "weak guess")}`);
  const cards = [
    summary(review, [actions, retry && h("div.actions", retry)]),
    card("The opener", h("ol.chapters", opener)),
    later.length > 0 && card("Guess by guess", h("ol.chapters", later)),
    solver && solverCard(kind, solver),
  ];
  const outline = { caption: caption(review), headline: headline(review), steps: fall(review) };
  return [reworded(kind, cards), shareCard(review, outline)];
}
