// What is one tap from the board: the figures, the ranking, every word left, and the game's options.

import { download, h } from "../dom.js";
import { counted, csv, dated, fixed, percent, shown, whole } from "../format.js";
import { need } from "../requests.js";
import { shouted } from "../state/kinds.js";
import { howToEnter } from "./options.js";
import { awaited, button, card, facts, field, meter, notes, select, table, tiles, waiting } from "./parts.js";
import { browse, browsing, play } from "./turn.js";
import { named } from "./wording.js";

const [FIRST_WORDS, MORE_WORDS] = [24, 240];
const [FIGURES_ON_A_PHONE, PIXELS_FOR_ALL_FIGURES] = [3, 1150];
const [FIRST_OTHERS, LONG_RANKING, LONGER_SECONDS] = [2, 20, 20];
/** @type {Record<string, string>} */
export const SOURCES = {
  search: "Searched",
  shortlist: "Best of a shortlist",
  book: "From a book",
  policy: "From a policy",
  forced: "Fixed opener",
  strategy: "One turn ahead",
};
/** @param {string} title @param {string} help @param {(row: Api.Suggestion) => any} value @param {(value: any) => string} show @returns {Column<Api.Suggestion>} */
const figure = (title, help, value, show) => ({ title, help, value, show: (one) => show(one) });
const thousandths = (/** @type {number} */ value) => fixed(value, 3);

const COST = figure(
  "Cost",
  "What the ranking follows: the guesses, and a price for losing",
  (row) => row.cost,
  thousandths,
);
const EXACT = figure(
  "Exact",
  "Whether its place in the ranking is proven",
  (row) => row.exact,
  (exact) => (exact ? "yes" : "no"),
);
const FIGURES = [
  figure("Guesses", "Guesses in the whole game, on average", (row) => row.expected_guesses, thousandths),
  figure("Loses", "The chance of running out of guesses", (row) => row.loss_probability, percent),
  figure("Wins", "The chance that this is an answer", (row) => row.win_probability, percent),
  figure("Bits", "The information that it gives, on average", (row) => row.entropy, fixed),
  figure(
    "Left",
    "Plausible answers left, on average",
    (row) => row.expected_plausible ?? row.expected_remaining,
    (value) => fixed(value, 1),
  ),
  figure("Worst", "Plausible answers left, at worst", (row) => row.worst_plausible ?? row.worst_bucket, whole),
];

/** @param {Turn} turn @param {Api.Suggestion[]} rows */
function rankingTable({ game, kind }, rows) {
  const { split, figures = 0 } = browsing(game);
  const cautious = rows.some(({ cost, expected_guesses: guesses }) => Number(cost) - Number(guesses) >= 0.0005);
  const mixed = new Set(rows.map(EXACT.value)).size > 1;
  const said = (/** @type {Column<Api.Suggestion>} */ column) => rows.some((row) => column.value(row));
  const all = [cautious ? COST : [], FIGURES.filter(said), mixed ? EXACT : []].flat();
  const room = innerWidth < PIXELS_FOR_ALL_FIGURES ? FIGURES_ON_A_PHONE : all.length;
  const first = figures < all.length ? figures : 0;
  const choice = (/** @type {string} */ word, /** @type {Api.Suggestion} */ row) =>
    button(named(kind, row), () => (kind.grid ? play(word) : browse(game, { split: split === word ? null : word })), {
      class: "word",
      "aria-pressed": split === word,
    });
  /** @type {Column<Api.Suggestion>} */
  const guess = { title: "Guess", value: (row) => row.word, show: choice, text: true };
  return [
    table("Ranking", [guess, ...all.slice(first, first + room)], rows),
    all.length > room &&
      h(
        "div.chips",
        button("Other figures", () => browse(game, { figures: first + room }), { "data-repeats": true }),
      ),
  ];
}

/** @param {Turn} turn @param {Api.Advice} advice @param {Api.Suggestion} best */
function ranking(turn, advice, best) {
  const { game, kind, search, further } = turn;
  const { effort = {}, split } = browsing(game);
  const others = [advice.familiar_suggestions, advice.possible_suggestions];
  const all = [...advice.suggestions, ...others.flatMap((some) => some.slice(0, effort.top ?? FIRST_OTHERS))];
  const rows = all.filter(({ word }, at) => all.findIndex((one) => one.word === word) === at);
  const again = (/** @type {string} */ label, /** @type {Fields} */ more) =>
    button(label, () => browse(game, { effort: { ...effort, ...more } }));
  const [first] = advice.suggestions;
  const saving = Number(best.expected_guesses) - Number(first.expected_guesses);
  const unproven = game.strategy === "optimal" && !first.exact && !["book", "forced"].includes(advice.source);
  const chosen = rows.find(({ word }) => word === split);
  return [
    card(
      "Suggestions",
      facts([
        best.expected_guesses != null && [`Guesses with ${named(kind, best)}`, fixed(best.expected_guesses)],
        best.win_probability != null && ["Wins now", percent(best.win_probability)],
        ["Ranking", search?.pending ? "A preview" : first.exact ? "Exact" : (SOURCES[advice.source] ?? advice.source)],
      ]),
      first.word !== best.word &&
        saving >= 0.0005 &&
        h("p", `${named(kind, first)}, a rarer word, would save ${thousandths(saving)} guesses on average.`),
      rankingTable(turn, rows),
      further && !further.reply && awaited(further, () => null),
      !search?.pending &&
        further?.reply &&
        h(
          "div.actions",
          !effort.top && again("Show more guesses", { top: LONG_RANKING }),
          unproven && !effort.seconds && again(`Search for ${LONGER_SECONDS} seconds`, { seconds: LONGER_SECONDS }),
        ),
      notes(advice.note_data),
    ),
    chosen && splitBy(turn, chosen, boardOf(game, advice)),
  ];
}

/** The board whose words are listed. @param {Game} game @param {Api.Advice} advice */
function boardOf(game, { boards }) {
  const firstUnsolved = boards.findIndex(({ solved }) => !solved);
  return browsing(game).board ?? Math.max(0, firstUnsolved);
}

/** @param {Turn} turn @param {Api.Suggestion} guess @param {number} board */
function splitBy({ game, query }, guess, board) {
  const draw = (/** @type {Api.Replies["buckets"]} */ { buckets }) => {
    const alone = buckets.reduce((sum, { words, probability }) => sum + (words.length === 1 ? probability : 0), 0);
    const bars = buckets.map(({ feedback, probability, words }) =>
      h(
        "details.bucket",
        h(
          "summary",
          tiles(shown(guess), feedback, "tiny"),
          meter(probability / buckets[0].probability),
          h("span", percent(probability)),
          h("span", whole(words.length)),
        ),
        h("p.small", words.map(shown).join(" ")),
      ),
    );
    return [
      h(
        "p.small",
        `${counted(buckets.length, "pattern")} of colours, each with its chance and its words. The chance that one word is left is ${percent(alone)}.`,
      ),
      h("div.scroll.tall", bars),
    ];
  };
  return card(
    `How ${shown(guess)} splits the words`,
    h(
      "div.actions",
      { "data-seek": guess.word },
      button(`Play ${shown(guess)}`, () => play(guess.word), { class: "primary" }),
      button("Close", () => browse(game, { split: null })),
    ),
    awaited(need("buckets", { ...query, guess: guess.word, board }), draw),
  );
}

/** @param {Turn} turn @param {Api.Advice} advice */
function words({ game, kind, query }, advice) {
  const [board, { filter = "", limit = FIRST_WORDS }] = [boardOf(game, advice), browsing(game)];
  const listed = advice.boards[board];
  const wanted = (filter || limit > FIRST_WORDS) && listed.candidates.length < listed.remaining;
  const everything = () => need("candidates", { ...query, board });
  const { candidates } = (wanted && everything().reply) || listed;
  const pattern = new RegExp(
    [...shouted(kind, filter.trim())]
      .map((one) => ("?_.".includes(one) ? "." : one.replace(/[$()*+/[\\\]^{|}]/, "\\$&")))
      .join(""),
  );
  const matching = (/** @type {Api.ListedWord[]} */ all) => all.filter((one) => pattern.test(named(kind, one)));
  const matches = matching(candidates);
  async function save() {
    browse(game, { limit: Math.max(limit, FIRST_WORDS + 1) });
    const asked = listed.candidates.length < listed.remaining ? everything() : undefined;
    await asked?.done;
    if (asked?.error) return;
    const rows = matching((asked?.reply ?? listed).candidates).map((one) => [
      shown(one).toLowerCase(),
      one.probability,
    ]);
    download("candidates.csv", csv([["word", "probability"], ...rows]), "text/csv");
  }
  const name = (/** @type {number} */ at) =>
    kind.grid ? `${at < 3 ? "Row" : "Column"} ${2 * (at % 3) + 1}` : `Board ${at + 1}`;
  const open = advice.boards.flatMap(({ solved }, at) => (solved ? [] : [[String(at), name(at)]]));
  const item = (/** @type {Api.ListedWord} */ one) =>
    h(
      "li",
      button(
        [
          h("b", named(kind, one)),
          h("span", percent(one.probability)),
          one.last_used && h("small", `Used ${dated(one.last_used)}`),
        ],
        () => play(one.word),
      ),
    );
  return card(
    "Words left",
    h(
      "div.fields",
      open.length > 1 && select("Words on", open, String(board), (at) => browse(game, { board: Number(at) })),
      field("Filter", filter, (text) => browse(game, { filter: text }), {
        placeholder: "? stands for any",
        maxlength: 20,
      }),
    ),
    h("ul.candidates", matches.slice(0, limit).map(item)),
    wanted && awaited(everything(), () => null),
    h(
      "div.actions",
      h(
        "span.small",
        filter ? `${whole(matches.length)} of ${whole(listed.remaining)} match` : counted(listed.remaining, "word"),
      ),
      (filter ? matches.length : listed.remaining) > limit &&
        button("Show more words", () => browse(game, { limit: limit + MORE_WORDS })),
      button("Export CSV", save),
    ),
  );
}

/** @param {Turn} turn */
export function details(turn) {
  const { advice, best, search, game } = turn;
  if (!advice || game.doubts)
    return search?.pending && !game.doubts ? card("Suggestions", waiting("Searching…")) : howToEnter(turn);
  return [!game.rows.length && howToEnter(turn), best && ranking(turn, advice, best), words(turn, advice)];
}
