// A review told as a story, with a picture of how the words fell, and its text and image to share.

import { download, h } from "../dom.js";
import { counted, dated, fixed, percent, shown, signed, today, whole } from "../format.js";
import { forget, jobs, run } from "../requests.js";
import { KINDS, kindId } from "../state/kinds.js";
import { remember, show, view } from "../store.js";
import { awaited, button, card, facts, fold, meter, notes, select, tiles, worded } from "./parts.js";

const TOP_SCORE = 99;
const FINE_PRINT = ["rough_values", "coverage", "stale_history"];
const STYLES = [
  ["plain", "No words"],
  ["reddit", "Reddit spoiler tags"],
  ["discord", "Discord spoiler tags"],
];

/** @param {number[]} counts */
const total = (counts) => counts.reduce((sum, count) => sum + count, 0);

/** @param {string} name @param {number} value */
export const score = (name, value, most = TOP_SCORE) =>
  h("div.score", h("span", name), meter(value / most, name.toLowerCase()), h("b", value));

/** The plausible words before the first row and after each, with a bar on a scale of ratios. @param {Review} review */
function fall({ rows, won }) {
  const counts = [rows[0].plausible_before, ...rows.map((row) => row.plausible_after)].map(total);
  const most = Math.log(Math.max(...counts) + 1);
  return counts.map((count, at) => {
    const solved = won && at === rows.length;
    return { text: solved ? "Solved" : whole(count), share: solved ? 0 : Math.log(count + 1) / most };
  });
}

/** @param {Review} review */
const headline = ({ won, score: taken, rows }) =>
  won ? `Solved in ${counted(rows.length, "guess")}` : taken ? "Not solved" : "So far";

/** @param {Review} review */
const caption = ({ rules, model, date }) =>
  [
    KINDS[kindId(rules.game, rules.sequence, model.name)]?.title,
    date && dated(date),
    rules.mode !== "normal" && `${rules.mode} mode`,
  ]
    .filter(Boolean)
    .join(" · ");

/** @param {Review} review @param {Fields} query */
function summary(review, query) {
  const { won, rows, note_data: remarks, wordlebot } = review;
  const steps = fall(review);
  const job = `save ${JSON.stringify(query)}`;
  const save = () => run(job, "review", { ...query, save: true }, () => forget("games", "trend", "lessons"));
  const otherDay = remarks.map(({ code, values }) => {
    const day = code === "earlier_day" ? today() : ["maybe_repeat", "other_answer"].includes(code) && values.day;
    return (
      day &&
      day !== review.date &&
      button(`It was the game of ${day === today() ? "today" : dated(day)}`, () => remember("review", { date: day }))
    );
  });
  const step = (/** @type {{text: string, share: number}} */ { text, share }, /** @type {number} */ at) =>
    h(
      "li",
      at ? tiles(rows[at - 1].word, rows[at - 1].feedback) : h("span.small", "Plausible words"),
      h("span.drop", meter(share), h("b", text)),
    );
  return h(
    "section.card",
    { "aria-label": "Result", key: "Result", "data-seek": view.reviewed ?? 0 },
    h("div", h("p.label", caption(review)), h("h2.headline", headline(review))),
    h("ol.fall", { "aria-label": "How the words fell" }, steps.map(step)),
    h("div.scores", score("Skill", review.skill), score("Luck", review.luck)),
    h("p", review.summary),
    wordlebot && h("p.small", `WordleBot gave it skill ${wordlebot.skill} and luck ${wordlebot.luck}.`),
    notes(remarks.filter(({ code }) => !FINE_PRINT.includes(code))),
    h("div.actions", review.score && button("Save this game", save, { class: "primary" }), otherDay),
    awaited(jobs[job], () =>
      h("p", { role: "status" }, "Saved. ", h("a", { href: "#/review/games" }, "See your games")),
    ),
    fold(
      "Figures",
      facts([
        ["Expected", fixed(review.expected_at_start)],
        ["Your choices", signed(review.skill_cost)],
        ["The colours", signed(review.luck_cost)],
        ["Comes to", fixed(review.expected_at_start + review.skill_cost + review.luck_cost, won ? 0 : 2)],
      ]),
      notes(remarks.filter(({ code }) => FINE_PRINT.includes(code))),
    ),
  );
}

/** @param {ReviewedRow} row */
function chapter(row) {
  const word = (/** @type {Candidate} */ one) =>
    `${shown(one)} ${percent(one.probability)}${one.last_used ? ` (used ${dated(one.last_used)})` : ""}`;
  return h(
    "li.stack",
    h(
      "div.bar",
      tiles(row.word, row.feedback, "medium"),
      h("div.scores", score("Skill", row.skill), score("Luck", row.luck)),
    ),
    h("p", worded(row.reason), " ", row.luck_text),
    fold(
      "Figures and words left",
      row.reason !== row.skill_text && h("p.small", row.skill_text),
      facts([
        ["Words", `${whole(total(row.words_before))} → ${whole(total(row.words_after))}`],
        ["Bits", `${fixed(row.bits_gained)} of ${fixed(row.bits_expected)}`],
        [row.exact ? "Best" : "Best, estimated", shown({ word: row.best, offensive: row.best_offensive })],
      ]),
      row.left?.map(
        (left, board) =>
          left.length > 0 &&
          h(
            "p.small",
            row.words_after.length > 1 && `Board ${board + 1}: `,
            left.map(word).join(", "),
            left.length < row.words_after[board] && " …",
          ),
      ),
    ),
  );
}

/** The result as a picture with no letters. @param {Review} review */
function image(review) {
  const [WIDTH, MARGIN, TILE, LINE, TOP] = [720, 48, 48, 56, 230];
  const steps = fall(review);
  const canvas = new OffscreenCanvas(WIDTH, TOP + LINE * review.rows.length + 130);
  const pen = /** @type {OffscreenCanvasRenderingContext2D} */ (canvas.getContext("2d"));
  const style = getComputedStyle(document.documentElement);
  /** @type {Record<string, string>} */
  const colours = { g: style.getPropertyValue("--green"), y: style.getPropertyValue("--yellow") };
  /** @param {string} colour @param {[number, number, number, number]} place */
  const box = (colour, ...place) => {
    Object.assign(pen, { fillStyle: colour }).beginPath();
    pen.roundRect(...place, 6);
    pen.fill();
  };
  /** @param {string} text @param {number} x @param {number} y */
  const write = (text, x, y, size = 26, fillStyle = "#f2f1ec") =>
    Object.assign(pen, { font: `600 ${size}px ${style.fontFamily}`, fillStyle }).fillText(text, x, y);
  box("#15171a", -9, -9, WIDTH + 18, canvas.height + 18);
  write(caption(review), MARGIN, 72, 24, "#a9afb5");
  write(headline(review), MARGIN, 130, 48);
  const left = MARGIN + LINE * review.rows[0].word.length + 16;
  write("Plausible words", MARGIN, TOP - 22, 24, "#a9afb5");
  steps.forEach(({ text, share }, at) => {
    const [y, width, feedback = ""] = [
      TOP + LINE * (at - 1),
      share * (WIDTH - left - MARGIN - 90),
      review.rows[at - 1]?.feedback,
    ];
    if (feedback.includes(",")) write(`Guess ${at}`, MARGIN, y + 34);
    else [...feedback].forEach((mark, place) => box(colours[mark] ?? "#44494f", MARGIN + LINE * place, y, TILE, TILE));
    if (width) box("#7f8b99", left, y + 14, width, 20);
    write(text, left + (width && width + 12), y + 34);
  });
  write(`Skill ${review.skill}    Luck ${review.luck}`, MARGIN, canvas.height - 52, 34);
  write("fivefold", WIDTH - 145, canvas.height - 52, 24, "#a9afb5");
  return canvas.convertToBlob();
}

/** @param {Review} review */
function sharing(review) {
  const text = review.share[view.style ?? "plain"];
  const copy = () =>
    Promise.resolve()
      .then(() => navigator.clipboard.writeText(text))
      .then(
        () => show({ copied: [text, "Copied."] }),
        () => show({ copied: [text, "The browser refused. Select the text and copy it."] }),
      );
  async function send() {
    const file = new File([await image(review)], "fivefold.png", { type: "image/png" });
    const save = () => download(file.name, file, file.type);
    if (navigator.canShare?.({ files: [file] }))
      await navigator.share({ files: [file] }).catch((error) => error.name === "AbortError" || save());
    else save();
  }
  return card(
    "Share",
    h("pre", text),
    select("Style", STYLES, view.style ?? "plain", (style) => show({ style })),
    h(
      "div.actions",
      button("Copy", copy),
      button("Share an image", send),
      h("span.small", { role: "status" }, view.copied?.[0] === text && view.copied[1]),
    ),
  );
}

/** @param {Review} review @param {Fields} query */
export function story(review, query) {
  const { solver } = review;
  const line = solver?.guesses.map((word, turn) =>
    tiles(shown({ word, offensive: solver.offensive?.includes(word) }), solver.feedback[turn]),
  );
  return [
    summary(review, query),
    card("Guess by guess", h("ol.chapters", review.rows.map(chapter))),
    solver &&
      card(
        "The solver’s own game",
        h("div.rows", line),
        h("p.small", `${solver.won ? "Solved" : "Not solved"} in ${solver.guesses.length}.`),
      ),
    sharing(review),
  ];
}
