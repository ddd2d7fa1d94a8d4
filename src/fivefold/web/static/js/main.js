// The navigation: one view at a time, chosen by the address after its #.

import { absurdleView } from "./games/absurdle.js";
import { boardsView } from "./games/boards.js";
import { squardleView } from "./games/squardle.js";
import { wordleView } from "./games/wordle.js";
import { applyAppearance } from "./lib/appearance.js";
import { fill, h } from "./lib/dom.js";
import { readStatus } from "./lib/server.js";
import { problem } from "./parts/notes.js";
import { modelView } from "./views/model.js";
import { policyView } from "./views/policy.js";
import { reviewView } from "./views/review.js";
import { setupView } from "./views/setup.js";

// A view takes a signal, which is aborted when the user leaves it, and returns its content.
const VIEWS = new Map([
  ["play", ["Play", wordleView]],
  ["boards", ["Boards", boardsView]],
  ["absurdle", ["Absurdle", absurdleView]],
  ["squardle", ["Squardle", squardleView]],
  ["review", ["Review", reviewView]],
  ["policy", ["Policy", policyView]],
  ["model", ["Model", modelView]],
  ["setup", ["Set-up", setupView]],
]);

const [main, view, nav] = ["main", "#view", "nav"].map((selector) => document.querySelector(selector));
let visit;

function show() {
  const asked = location.hash.slice(2);
  const name = VIEWS.has(asked) ? asked : "play";
  const [title, build] = VIEWS.get(name);
  visit?.abort();
  visit = new AbortController();
  document.title = `${title} · fivefold`;
  const link = ([key, [label]]) => h("a", { href: `#/${key}`, "aria-current": key === name && "page" }, label);
  fill(nav, [...VIEWS].map(link));
  fill(view, build(visit.signal));
}

applyAppearance();
document.querySelector(".skip").addEventListener("click", (event) => {
  event.preventDefault();
  main.focus();
});
try {
  await readStatus();
  show();
  addEventListener("hashchange", () => {
    show();
    main.focus({ preventScroll: true });
    scrollTo(0, 0);
  });
} catch (error) {
  fill(view, problem(error));
}
