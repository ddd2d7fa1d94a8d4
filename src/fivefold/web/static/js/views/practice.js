// The home of Practice, and the links by which friends set each other words.

import { h } from "../dom.js";
import { counted, today } from "../format.js";
import { jobs, need, run } from "../requests.js";
import { hasEnded } from "../state/hosted.js";
import { KINDS } from "../state/kinds.js";
import { recall, remember, show, view } from "../store.js";
import { drillsCard } from "./drills.js";
import { begin, deal, hostedGame, hostedView, titleOf } from "./hosted.js";
import { awaited, button, card, checkbox, field, fold, form, select } from "./parts.js";
import { addressOf, sending } from "./sharing.js";
import { checked } from "./wording.js";

const MOST_BOARDS = 4;

/** The game that is under way, if one is. */
function unfinished() {
  const game = hostedGame();
  return game && !hasEnded(game) && game.rows.length + game.waiting.length > 0 ? game : undefined;
}

function playCard() {
  const { pick, hard, coached } = recall("practice");
  const kinds = Object.entries(KINDS).filter(([, kind]) => !kind.grid && !kind.sequence && kind.boards <= MOST_BOARDS);
  const id = kinds.some(([name]) => name === pick) ? pick : "wordle";
  const [kind, going] = [KINDS[id], unfinished()];
  const start = (/** @type {string} */ source, date = "") => deal(id, hard ? "hard" : "normal", source, date);
  const { day = "" } = view;
  return card(
    "Play here",
    going && h("a.button", { href: "#/practice/play" }, `Carry on: ${titleOf(going)}, guess ${going.rows.length + 1}`),
    select(
      "Game",
      kinds.map(([name, { title }]) => [name, title]),
      id,
      (name) => remember("practice", { pick: name }),
    ),
    h(
      "div.actions",
      checkbox("Coach each guess", coached, (on) => remember("practice", { coached: on })),
      kind.modes && checkbox("Hard mode", hard, (on) => remember("practice", { hard: on })),
    ),
    h(
      "div.actions",
      button("New game", () => start("random"), { class: !going && "primary" }),
      !kind.model && !kind.adversary && button(kind.boards > 1 ? "Hard words" : "A hard word", () => start("tough")),
      id === "wordle" && button("A past day", () => start("past")),
    ),
    id === "wordle" &&
      fold(
        "Choose the day",
        form(
          () => start("past", day),
          h(
            "div.fields",
            field("Day", day, (value) => show({ day: value }), { type: "date", max: today(), required: true }),
            h("button", { type: "submit" }, "Play that day"),
          ),
        ),
      ),
    awaited(jobs.deal, () => null),
    h("p.small", "Practice never counts in your record or your streak."),
  );
}

/** @param {Api.Replies["set_word"]} reply */
const offerLink = ({ link }) => [
  field("The link", addressOf(link), () => {}, { readonly: true }),
  sending(`I have set you a word: ${addressOf(link)}`),
];

function friendCard() {
  const { secret = "" } = view;
  const { hard } = recall("practice");
  const job = jobs[`set ${hard} ${secret}`];
  const make = () => run(`set ${hard} ${secret}`, "set_word", { word: secret.trim(), mode: hard ? "hard" : "normal" });
  return card(
    "Set a friend a word",
    form(
      make,
      h(
        "div.fields",
        field("Four to seven letters", secret, (text) => show({ secret: text }), { maxlength: 20, required: true }),
        h("button", { type: "submit" }, hard ? "Make a hard-mode link" : "Make a link"),
      ),
    ),
    checked(KINDS.wordle, job, offerLink),
  );
}

export const practiceView = () =>
  h(
    "div.page",
    h("h1.unseen", "Practice"),
    h(
      "div.columns",
      playCard(),
      drillsCard(),
      friendCard(),
      card(
        "More",
        h("a", { href: "#/play/find" }, "Look up words by their letters"),
        h("a", { href: "#/practice/sheet" }, "Make a sheet of second guesses"),
      ),
    ),
  );

export function practiceGameView() {
  const game = hostedGame();
  return game ? hostedView(game) : practiceView();
}

/** Nothing that is stored changes until the player agrees to play. */
export function invitationView() {
  const [link, going] = [location.hash.toLowerCase(), unfinished()];
  const resumes = hostedGame()?.link === link;
  const invite = (/** @type {Api.Replies["deal"]} */ puzzle) => {
    const play = () => {
      if (!resumes) begin(puzzle, "friend", link);
      location.replace("#/practice/play");
    };
    const mode = puzzle.rules.mode === "normal" ? "" : `, in ${puzzle.rules.mode} mode`;
    return [
      h("p", `A friend has set you a word of ${counted([...puzzle.answers[0]].length, "letter")}${mode}.`),
      going && !resumes && h("p.callout", `It takes the place of your unfinished game, ${titleOf(going)}.`),
      h("div.actions", button(resumes ? "Back to it" : "Play it", play, { class: "primary" })),
    ];
  };
  return card("A friend’s word", checked(KINDS.wordle, need("deal", { link }), invite));
}
