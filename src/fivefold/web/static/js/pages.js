// Every screen, by its address.

import { h } from "./dom.js";
import { drillsView } from "./views/drills.js";
import { findView } from "./views/find.js";
import { leagueView } from "./views/league.js";
import { lessonsView } from "./views/lessons.js";
import { linkView } from "./views/link.js";
import { modelView } from "./views/model.js";
import { backTo, icon } from "./views/parts.js";
import { playView } from "./views/play.js";
import { invitationView, practiceGameView, practiceView } from "./views/practice.js";
import { proofsView } from "./views/proofs.js";
import { retryView } from "./views/retry.js";
import { reviewView } from "./views/review.js";
import { gamesView } from "./views/saved.js";
import { setupView } from "./views/setup.js";
import { sheetView } from "./views/sheet.js";

/**
 * A page with a `tab` stands beside the others of its folder. One with a `back` leads there. One with neither draws the
 * whole screen. A view is given what follows its address.
 * @typedef {{view: (rest: string) => Child, tab?: string, back?: [string, string]}} Page
 */

/** @type {Record<string, Page>} */
const PAGES = {
  play: { view: playView },
  "play/find": { view: findView, back: ["play", "Help"] },
  review: { view: reviewView, tab: "A game" },
  "review/games": { view: gamesView, tab: "Saved" },
  "review/lessons": { view: lessonsView, tab: "Lessons" },
  "review/league": { view: leagueView, tab: "League" },
  "review/retry": { view: retryView },
  r: { view: linkView, back: ["review", "Review your own game"] },
  practice: { view: practiceView },
  "practice/play": { view: practiceGameView },
  w: { view: invitationView, back: ["practice", "Practice"] },
  "practice/drills": { view: drillsView },
  "practice/sheet": { view: sheetView, back: ["practice", "Practice"] },
  setup: { view: setupView },
  hobbyists: { view: modelView, tab: "Model", back: ["setup", "Set-up"] },
  "hobbyists/proofs": { view: proofsView, tab: "Proofs", back: ["setup", "Set-up"] },
};
const PLACES = { play: "Help", review: "Review", practice: "Practice" };

/** Addresses that players may have bookmarked. @type {Record<string, string>} */
const FORMER = {
  more: "practice/sheet",
  "more/setup": "setup",
  "more/model": "hobbyists",
  "more/proofs": "hobbyists/proofs",
  model: "hobbyists",
  policy: "hobbyists/proofs",
};

/** @param {string} route */
const folderOf = (route) => route.split("/")[0];

/** The longest route that the address begins with, and the rest of the address. */
export function whereabouts() {
  const asked = location.hash.slice(2);
  const path = Object.hasOwn(FORMER, asked) ? FORMER[asked] : asked;
  const routes = Object.keys(PAGES).filter((route) => `${path}/`.startsWith(`${route}/`));
  const route = routes.sort((a, b) => b.length - a.length)[0];
  return route ? { route, rest: path.slice(route.length + 1) } : { route: "play", rest: "" };
}

/** @param {string} to @param {Child} label @param {boolean} here @param {Attributes} [attributes] */
const link = (to, label, here, attributes) =>
  h("a", { href: `#/${to}`, "aria-current": here ? "page" : null, ...attributes }, label);

export function header() {
  const { route } = whereabouts();
  const folder = folderOf(PAGES[route].back?.[0] ?? route);
  return h(
    "header",
    h("a.brand", { href: "#/play" }, "fivefold"),
    h(
      "nav.places",
      { "aria-label": "Places" },
      Object.entries(PLACES).map(([to, title]) => link(to, [icon(to), title], to === folder)),
      link("setup", icon("setup"), !(folder in PLACES), { class: "aside", "aria-label": "Set-up", title: "Set-up" }),
    ),
  );
}

export function screen() {
  const { route, rest } = whereabouts();
  const { view, tab, back } = PAGES[route];
  if (!tab && !back) return view(rest);
  const siblings = Object.entries(PAGES).filter(([to, page]) => page.tab && folderOf(to) === folderOf(route));
  const tabs = siblings.map(([to, page]) => link(to, page.tab, to === route));
  return h(
    "div.page",
    { key: route },
    back && backTo(...back),
    tab && [h("h1.unseen", tab), h("nav.tabs", { "aria-label": "Pages" }, tabs)],
    view(rest),
  );
}
