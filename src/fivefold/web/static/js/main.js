// The three places, and the one function that draws the page from its state.

import { h, patch } from "./dom.js";
import { today } from "./format.js";
import { drawing, forget, isBusy, need } from "./requests.js";
import { onDay } from "./state/game.js";
import { changeGame, recall, redraw, remember, show, view } from "./store.js";
import { ask } from "./transport.js";
import { gamesView, leagueView, lessonsView } from "./views/coach.js";
import { isForField, onKey, takeText } from "./views/keyboard.js";
import { modelView } from "./views/model.js";
import { setupView, sheetView } from "./views/more.js";
import { icon } from "./views/parts.js";
import { readPictures } from "./views/picture.js";
import { WIDE, playView } from "./views/play.js";
import { proofsView } from "./views/proofs.js";
import { reviewView } from "./views/review.js";
import { adoptConfig } from "./views/turn.js";

const POLL_MILLISECONDS = 1500;
const PLACES = { play: "Play", review: "Review", more: "More" };
/** @type {Record<string, [string, () => Child]>} */
const PAGES = {
  review: ["A game", reviewView],
  "review/games": ["Saved", gamesView],
  "review/lessons": ["Lessons", lessonsView],
  "review/league": ["League", leagueView],
  more: ["Sheet", sheetView],
  "more/proofs": ["Proofs", proofsView],
  "more/model": ["Model", modelView],
  "more/setup": ["Set-up", setupView],
};
/** Addresses that players may have bookmarked. @type {Record<string, string>} */
const FORMER = { policy: "more/proofs", model: "more/model", setup: "more/setup" };
const app = /** @type {HTMLElement} */ (document.getElementById("app"));

function page() {
  const asked = location.hash.slice(2);
  const route = FORMER[asked] ?? asked;
  const place = route in PAGES ? route.split("/")[0] : "play";
  const link = (/** @type {string} */ to, /** @type {Child} */ label, /** @type {boolean} */ here) =>
    h("a", { href: `#/${to}`, "aria-current": here ? "page" : null }, label);
  const tabs = Object.entries(PAGES).map(([to, [title]]) => to.startsWith(place) && link(to, title, to === route));
  need("status");
  need("config", {}, adoptConfig);
  return [
    h(
      "header",
      h("a.brand", { href: "#/play" }, "fivefold"),
      h(
        "nav.places",
        { "aria-label": "Places" },
        Object.entries(PLACES).map(([to, title]) => link(to, [icon(to), title], to === place)),
      ),
    ),
    h(
      "main",
      { tabindex: -1 },
      view.unstored &&
        h(
          "p.callout",
          { role: "alert" },
          "The browser’s storage is full or refused, so this game lasts only while the tab is open.",
        ),
      place === "play"
        ? playView(route.split("/")[1])
        : h(
            "div.page",
            { key: route },
            h("h1.unseen", PAGES[route][0]),
            h("nav.tabs", { "aria-label": "Pages" }, tabs),
            PAGES[route][1](),
          ),
    ),
  ];
}

let [busy, sought] = [false, ""];

function draw() {
  // Removing a field that has the focus fires its change event in the middle of a drawing.
  if (busy) return queueMicrotask(draw);
  const focused = document.activeElement;
  Object.assign(document.documentElement.dataset, recall("appearance"));
  busy = true;
  try {
    drawing(() => patch(app, page()));
  } finally {
    busy = false;
  }
  if (focused && (!focused.isConnected || focused.matches(":disabled")))
    app.querySelector("main")?.focus({ preventScroll: true });
  // What a message is about scrolls into view, once.
  const target = app.querySelector("[data-seek]");
  const name = `${target?.getAttribute("aria-label")} ${target?.getAttribute("data-seek")}`;
  if (name !== sought) target?.scrollIntoView({ block: "nearest" });
  sought = name;
}

/** Each kind of game once had an address of its own. */
function navigate() {
  const name = location.hash.slice(2);
  if (!["boards", "absurdle", "squardle"].includes(name)) return redraw();
  location.replace("#/play");
  remember("player", { game: name === "boards" ? recall("boards").variant.replace(" ", ".") : name });
}

let day = "";

function wake() {
  if (day !== today()) {
    day = today();
    forget();
    changeGame((game) => onDay(game, day));
  }
  navigate();
}

/** What was pasted, dropped, or shared to the installed app. @param {Event} event @param {Iterable<File>} files */
function take(event, files = [], text = "") {
  const pictures = [...files];
  if (text.trim() ? isForField(event) : !pictures.length) return;
  event.preventDefault();
  if (pictures.length) readPictures(pictures);
  else takeText(text);
}

addEventListener("redraw", draw);
addEventListener("storage", redraw);
addEventListener("hashchange", navigate);
addEventListener("keydown", onKey);
addEventListener("paste", (event) => take(event, event.clipboardData?.files, event.clipboardData?.getData("text")));
addEventListener("shared", (/** @type {any} */ event) => take(event, event.detail.files, event.detail.text ?? ""));
addEventListener("dragover", (event) => event.dataTransfer?.types.includes("Files") && event.preventDefault());
addEventListener("drop", (event) => take(event, event.dataTransfer?.files));
document.addEventListener("visibilitychange", wake);
WIDE.addEventListener("change", redraw);
// A server's first search of each game waits for its kernels to be compiled.
setInterval(async () => {
  const waits = isBusy() && need("status").reply?.can?.includes("stop");
  const compiling = waits && (await ask("status").catch(() => ({}))).compiling;
  if (compiling !== view.compiling) show({ compiling });
}, POLL_MILLISECONDS);
wake();
