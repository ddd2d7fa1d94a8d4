// What is one tap from the board: the figures, the ranking, every word left, and the game's options.

import { download, h } from "../dom.js";
import { counted, csv, dated, fixed, percent, shown, whole } from "../format.js";
import { need } from "../requests.js";
import { recall, remember, show, view } from "../store.js";
import {
  MODES,
  awaited,
  button,
  card,
  dateField,
  facts,
  field,
  meter,
  modelSelect,
  notes,
  select,
  table,
  tiles,
  waiting,
} from "./parts.js";
import { pictureButton } from "./picture.js";
import { openerField } from "./preferences.js";
import { play, setOptions } from "./turn.js";

const [FIRST_WORDS, MORE_WORDS] = [24, 240];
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
/** @type {[string, string, (value: any) => string, string][]} */
const FIGURES = [
  ["expected_guesses", "Guesses", (value) => fixed(value, 3), "Guesses in the whole game, on average"],
  ["win_probability", "Wins", percent, "The chance that this is an answer"],
  ["loss_probability", "Loses", percent, "The chance of running out of guesses"],
  ["entropy", "Bits", fixed, "The information that it gives, on average"],
  ["expected_remaining", "Left", (value) => fixed(value, 1), "Words left afterwards, on average"],
  ["worst_bucket", "Worst", whole, "Words left afterwards, at worst"],
];

/** @param {Turn} turn @param {Advice} advice @param {Suggestion} best */
function ranking({ game, kind, query, search }, advice, best) {
  const effort = view.effort?.rows === String(query.rows) ? view.effort.fields : {};
  const others = [advice.familiar_suggestions ?? [], advice.possible_suggestions];
  const all = [...advice.suggestions, ...others.flatMap((some) => some.slice(0, effort.top ?? FIRST_OTHERS))];
  const rows = all.filter(({ word }, at) => all.findIndex((one) => one.word === word) === at);
  const choice = (/** @type {string} */ word, /** @type {Suggestion} */ row) =>
    button(shown(row), () => (kind.grid ? play(word) : show({ split: view.split === word ? null : word })), {
      class: "word",
      "aria-pressed": view.split === word,
    });
  /** @type {Column<Suggestion>[]} */
  const columns = [
    { title: "Guess", value: (row) => row.word, show: choice, text: true },
    ...FIGURES.filter(([name]) => rows.some((row) => row[name])).map(([name, title, write, help]) => ({
      ...{ title, help, show: (/** @type {number} */ value) => write(value) },
      value: (/** @type {Suggestion} */ row) => row[name],
    })),
  ];
  if (new Set(rows.map(({ exact }) => exact)).size > 1)
    columns.splice(2, 0, { title: "Exact", value: (row) => (row.exact ? "yes" : "no") });

  const again = (/** @type {string} */ label, /** @type {Fields} */ more) =>
    button(label, () => show({ effort: { rows: String(query.rows), fields: { ...effort, ...more } } }));
  const [first] = advice.suggestions;
  const saving = best.expected_guesses - first.expected_guesses;
  const unproven = game.strategy === "optimal" && !first.exact && !["book", "forced"].includes(advice.source);
  const chosen = rows.find(({ word }) => word === view.split);
  return [
    card(
      "Suggestions",
      facts([
        best.expected_guesses != null && [`Guesses with ${shown(best)}`, fixed(best.expected_guesses)],
        best.win_probability != null && ["Wins now", percent(best.win_probability)],
        ["Ranking", search?.pending ? "A preview" : first.exact ? "Exact" : (SOURCES[advice.source] ?? advice.source)],
      ]),
      first.word !== best.word &&
        saving >= 0.0005 &&
        h("p", `${shown(first)}, a rarer word, would save ${fixed(saving, 3)} guesses on average.`),
      table("Ranking", columns, rows),
      search?.pending
        ? waiting("Searching…")
        : h(
            "div.actions",
            !effort.top && again("Show more guesses", { top: LONG_RANKING }),
            unproven && !effort.seconds && again(`Search for ${LONGER_SECONDS} seconds`, { seconds: LONGER_SECONDS }),
          ),
      notes(advice.note_data),
    ),
    chosen && split(query, chosen, boardOf(advice)),
  ];
}

/** The board whose words are listed. @param {Advice} advice */
const boardOf = ({ boards }) =>
  boards[view.listed]?.solved === false
    ? view.listed
    : Math.max(
        0,
        boards.findIndex(({ solved }) => !solved),
      );

/** @param {Fields} query @param {Suggestion} guess @param {number} board */
function split(query, guess, board) {
  const draw = (/** @type {Replies["buckets"]} */ { buckets }) => {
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
      button("Close", () => show({ split: null })),
    ),
    awaited(need("buckets", { ...query, guess: guess.word, board }), draw),
  );
}

/** @param {Turn} turn @param {Advice} advice */
function words({ kind, query }, advice) {
  const [board, { filter = "", limit = FIRST_WORDS }] = [boardOf(advice), view];
  const listed = advice.boards[board];
  const wanted = (filter || limit > FIRST_WORDS) && listed.candidates.length < listed.remaining;
  const everything = () => need("candidates", { ...query, board });
  const { candidates } = (wanted && everything().reply) || listed;
  const pattern = new RegExp(
    [...filter.trim().toUpperCase()].map((one) => ("?_.".includes(one) ? "." : one.replace(/\W/, "\\$&"))).join(""),
  );
  const matching = (/** @type {Candidate[]} */ all) => all.filter((one) => pattern.test(shown(one)));
  const matches = matching(candidates);
  async function save() {
    show({ limit: Math.max(limit, FIRST_WORDS + 1) });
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
  const item = (/** @type {Candidate} */ one) =>
    h(
      "li",
      button(
        [
          h("b", shown(one)),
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
      open.length > 1 && select("Words on", open, String(board), (at) => show({ listed: Number(at) })),
      field("Filter", filter, (text) => show({ filter: text }), { placeholder: "ight or s??re", maxlength: 20 }),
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
        button("Show more words", () => show({ limit: limit + MORE_WORDS })),
      button("Export CSV", save),
    ),
  );
}

/** @param {Turn} turn */
function help({ kind }) {
  const keys = kind.grid ? "g y r o w b" : recall("appearance").contrast ? ". b o" : "b y g";
  const colours = recall("appearance").contrast ? "grey, blue and orange" : "grey, yellow and green";
  return card(
    "How to enter a game",
    h(
      "p",
      kind.grid
        ? "Type each guess, then colour its squares from the palette."
        : "Type each guess, then tap its tiles until they match your game.",
    ),
    h("p", "Colours that the earlier rows settle are filled in. Tap a played guess to change it."),
    h(
      "p.small",
      "With a keyboard, type the colours after the word: ",
      keys.split(" ").map((key) => h("kbd", key)),
      kind.grid
        ? ", five across and five down, with any count of arrows after its colour."
        : [" or ", ["0", "1", "2"].map((key) => h("kbd", key)), ` for ${colours}.`],
      kind.boards > 1 && " A comma leaves the rest of a board grey.",
    ),
  );
}

/** @param {Turn} turn */
export function details(turn) {
  const { advice, best, search, game } = turn;
  if (!advice || game.doubts)
    return search?.pending && !game.doubts ? card("Suggestions", waiting("Searching…")) : help(turn);
  return [!game.rows.length && help(turn), best && ranking(turn, advice, best), words(turn, advice)];
}

/** @param {Turn} turn */
export function options(turn) {
  const { game, kind } = turn;
  const { level } = recall("player");
  const set = (/** @type {keyof Game} */ name) => (/** @type {string} */ value) => setOptions({ [name]: value });
  const setLevel = (/** @type {string} */ value) => {
    remember("player", { level: Number(value) });
    setOptions({ hinting: game.hinting });
  };
  return [
    card(
      "Options",
      h(
        "div.fields",
        game.id === "wordle" && openerField(),
        game.id === "wordle" && dateField("Date", game.date || game.day, set("date")),
        kind.boards === 1 && !kind.grid && select("Mode", MODES, game.mode, set("mode")),
        select(
          "Hints begin with",
          [
            ["1", "The words left"],
            ["2", "A useful letter"],
            ["3", "A good guess"],
          ],
          String(level),
          setLevel,
        ),
        !kind.model && modelSelect(game.model, set("model")),
        !kind.grid &&
          select("Strategy", need("status").reply?.strategies ?? [game.strategy], game.strategy, set("strategy")),
      ),
      kind.boards > 1 &&
        field("Answers, if you know them", game.answers, set("answers"), { when: "onchange", maxlength: 400 }),
      h("div.actions", pictureButton()),
    ),
    help(turn),
  ];
}
