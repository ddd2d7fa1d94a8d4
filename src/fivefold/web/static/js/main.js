// The one function that draws the page from its state, and the events that reach it.

import { h, patch } from "./dom.js";
import { today } from "./format.js";
import { header, screen, whereabouts } from "./pages.js";
import { drawing, dropSeenFailures, forget, isBusy, isLocal, need } from "./requests.js";
import { onDay } from "./state/game.js";
import { onDay as reviewOnDay } from "./state/review.js";
import { changeGame, currentGame, recall, redraw, remember, show, view } from "./store.js";
import { ask } from "./transport.js";
import { ignoreDoubleTaps, onKey, takeText } from "./views/input.js";
import { focusBoard, isForField } from "./views/keyboard.js";
import { keepOnlyResults } from "./views/league.js";
import { openLinkIn } from "./views/link.js";
import { readPictures } from "./views/picture.js";
import { WIDE } from "./views/play.js";
import { adoptConfig, preferenceProblem } from "./views/preferences.js";
import { isNextShare, reviewPicture } from "./views/review.js";

const POLL_MILLISECONDS = 1500;
const PURPOSE = "A Wordle coach: help, reviews and practice.";
const UNSTORED = "The browser’s storage is full or refused, so this game lasts only while the tab is open.";
const app = /** @type {HTMLElement} */ (document.getElementById("app"));

/** Whether a new player is looking at the empty board. */
function isFirstVisit() {
  const [{ route, rest }, { id, past }] = [whereabouts(), currentGame()];
  return route === "play" && !rest && id === "wordle" && !past.length && !recall("player").usual;
}

function page() {
  need("status");
  need("config", {}, adoptConfig);
  return [
    header(),
    h(
      "main",
      { tabindex: -1, "data-address": location.hash },
      isFirstVisit() && h("p.welcome", PURPOSE),
      view.unstored && h("p.callout", { role: "alert" }, UNSTORED),
      preferenceProblem(),
      screen(),
    ),
  ];
}

let [busy, sought] = [false, ""];

function draw() {
  // Removing a field that has the focus fires its change event in the middle of a drawing.
  if (busy) return queueMicrotask(draw);
  const [focused, main] = [document.activeElement, app.querySelector("main")];
  if (main && main.dataset.address !== location.hash) main.scrollTop = 0;
  Object.assign(document.documentElement.dataset, recall("appearance"));
  busy = true;
  try {
    drawing(() => patch(app, page()));
  } finally {
    busy = false;
  }
  if (focused && (!focused.isConnected || focused.matches(":disabled"))) focusBoard();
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
    const review = reviewOnDay(recall("review"), day);
    if (review !== recall("review")) remember("review", review);
  }
  navigate();
}

/** What was pasted, dropped, or shared to the installed app. @param {Event} event @param {Iterable<File>} files */
function take(event, files = [], text = "") {
  const pictures = [...files];
  if (text.trim() ? isForField(event) && !isNextShare(text) : !pictures.length) return;
  event.preventDefault();
  const { route } = whereabouts();
  if (pictures.length) readPictures(pictures, route.startsWith("review") ? reviewPicture : undefined);
  else if (route === "review/league") show({ chat: text });
  else if (!openLinkIn(text)) takeText(text);
}

addEventListener("redraw", draw);
addEventListener("storage", redraw);
addEventListener("hashchange", () => {
  dropSeenFailures();
  view.confirming = null;
  navigate();
});
addEventListener("keydown", onKey);
addEventListener("paste", (event) => take(event, event.clipboardData?.files, event.clipboardData?.getData("text")));
addEventListener("shared", (/** @type {any} */ event) => take(event, event.detail.files, event.detail.text ?? ""));
addEventListener("dragover", (event) => event.dataTransfer?.types.includes("Files") && event.preventDefault());
addEventListener("drop", (event) => take(event, event.dataTransfer?.files));
document.addEventListener("visibilitychange", wake);
WIDE.addEventListener("change", redraw);
// A server's first search of each game waits for its kernels to be compiled.
setInterval(async () => {
  const waits = isBusy() && isLocal();
  const compiling = waits && (await ask("status").catch(() => ({}))).compiling;
  if (compiling !== view.compiling) show({ compiling });
}, POLL_MILLISECONDS);
ignoreDoubleTaps();
wake();
keepOnlyResults();
