// The options of Help, and how to enter a game.

import { h } from "../dom.js";
import { need } from "../requests.js";
import { KINDS } from "../state/kinds.js";
import { currentGame, recall, remember } from "../store.js";
import { listsCard } from "./lists.js";
import { MODES, card, checkbox, dateField, field, modelSelect, select } from "./parts.js";
import { openerField } from "./preferences.js";
import { setOptions } from "./turn.js";
import { reworded } from "./wording.js";

const HINT_LEVELS = [
  ["1", "A nudge"],
  ["2", "A letter"],
  ["3", "A guess"],
];

/** @param {keyof Game} name */
const set = (name) => (/** @type {string} */ value) => setOptions({ [name]: value });

/** @param {Turn} turn */
export function howToEnter({ kind }) {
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
      "With a keyboard, type the colours after the guess: ",
      keys.split(" ").map((key) => h("kbd", key)),
      kind.grid
        ? ", five across and five down, with any count of arrows after its colour."
        : [" or ", ["0", "1", "2"].map((key) => h("kbd", key)), ` for ${colours}.`],
      kind.boards > 1 && " A comma leaves the rest of a board grey.",
    ),
  );
}

/** The menus for hobbyists. They are for the game that Help shows. */
export function solverCard() {
  const game = currentGame();
  const kind = KINDS[game.id];
  return card(
    `The solver for ${kind.title}`,
    h(
      "div.fields",
      !kind.model && modelSelect(game.model, set("model")),
      !kind.grid &&
        select("Strategy", need("status").reply?.strategies ?? [game.strategy], game.strategy, set("strategy")),
    ),
  );
}

/** @param {Turn} turn */
export function options(turn) {
  const { game, kind } = turn;
  const { level, past } = recall("player");
  const setLevel = (/** @type {string} */ value) => {
    remember("player", { level: Number(value) });
    setOptions({ hinting: game.hinting });
  };
  const daily = game.id === "wordle";
  const chosen = [
    game.model && `the model ${game.model}`,
    game.strategy !== "optimal" && `the strategy ${game.strategy}`,
  ].filter(Boolean);
  return [
    card(
      "Options",
      h(
        "div.fields",
        daily && [openerField(), dateField("Date", game.date || game.day, set("date"))],
        kind.modes && select("Mode", MODES, game.mode, set("mode")),
        reworded(kind, select("Hints begin with", HINT_LEVELS, String(level), setLevel)),
      ),
      daily && !game.model && checkbox("Use past answers", past, (on) => remember("player", { past: on })),
      kind.boards > 1 &&
        field("Answers, if you know them", game.answers, set("answers"), { when: "onchange", maxlength: 400 }),
      h(
        "p.small",
        chosen.length > 0 && `The advice follows ${chosen.join(" and ")}. `,
        h("a", { href: "#/hobbyists" }, "For hobbyists"),
      ),
    ),
    howToEnter(turn),
    listsCard(),
  ];
}
