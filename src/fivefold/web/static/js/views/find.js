// Look-up: the words that fit a pattern, as it is typed.

import { h } from "../dom.js";
import { counted, dated, times, whole } from "../format.js";
import { need } from "../requests.js";
import { KINDS } from "../state/kinds.js";
import { recall, show, view } from "../store.js";
import { button, field, problem, valued, waiting } from "./parts.js";
import { named } from "./wording.js";

const [FIRST_WORDS, MORE_WORDS] = [60, 300];
const EMPTY = { places: [], notAt: [], has: "", lacks: "", top: FIRST_WORDS };
const PLAIN = { autocomplete: "off", autocapitalize: "none", autocorrect: "off", spellcheck: "false" };

/** @typedef {{id: string, places: string[], notAt: string[], has: string, lacks: string, top: number}} Search */

/** @param {Kind} kind */
const isOfWords = ({ game, terms }) => game === KINDS.wordle.game && terms.word === "word";

/** @returns {Search} */
function currentSearch() {
  const helped = KINDS[recall("player").game];
  return { ...EMPTY, id: helped && isOfWords(helped) ? recall("player").game : "wordle", ...view.search };
}

/** @param {Partial<Search>} changes */
const set = (changes) => show({ search: { ...currentSearch(), top: FIRST_WORDS, ...changes } });

/** @param {string} text */
const lettersIn = (text) => [...(text.normalize().match(/[\p{L}\p{M}]/gu) ?? [])];

/** A letter moves on to the next box, and so does a space. Delete in an empty box moves back. @param {Search} search */
function boxes({ id, places }) {
  const { length, direction } = KINDS[id];
  const focus = (/** @type {number} */ place) => {
    const box = document.querySelectorAll(".boxes.known input")[Math.min(place, length - 1)];
    if (box instanceof HTMLInputElement) box.select();
  };
  const box = (/** @type {number} */ place) => {
    const oninput = (/** @type {any} */ { target, data, isComposing }) => {
      // A whole pattern may be pasted. An Android keyboard composes even a plain letter.
      const keys = [...(isComposing || !data ? target.value.replace(places[place] ?? "", "") : data)].slice(
        0,
        length - place,
      );
      const typed = keys.map((key) => lettersIn(key).join(""));
      target.value = typed[0] ?? "";
      set({ places: times(length, (at) => (at === place ? target.value : (typed[at - place] ?? places[at] ?? ""))) });
      if (keys.length) focus(place + keys.length);
    };
    const onkeydown = (/** @type {KeyboardEvent} */ { key }) =>
      void (key === "Backspace" && !places[place] && place && focus(place - 1));
    const label = `Letter ${place + 1}`;
    return h("input", {
      ...PLAIN,
      value: places[place] ?? "",
      oninput,
      onkeydown,
      "aria-label": label,
      "data-mark": places[place] ? "g" : null,
    });
  };
  return h("div.boxes.known", { dir: direction }, times(length, box));
}

/** @param {Search} search */
function notHere({ id, notAt }) {
  const { length, direction } = KINDS[id];
  const box = (/** @type {number} */ place) => {
    const oninput = (/** @type {any} */ { target }) =>
      set({ notAt: times(length, (at) => (at === place ? target.value : (notAt[at] ?? ""))) });
    return h("input", {
      ...PLAIN,
      value: notAt[place] ?? "",
      oninput,
      "aria-label": `Not letter ${place + 1}`,
      maxlength: 12,
    });
  };
  return h(
    "details",
    h("summary", "Rule a letter out of a place"),
    h("div.boxes", { dir: direction }, times(length, box)),
  );
}

/** @param {Search} search */
function queryOf({ id, places, notAt, has, lacks, top }) {
  const { length, model } = KINDS[id];
  const pattern = (/** @type {(place: number) => string | false | undefined} */ letter) =>
    times(length, (at) => letter(at) || ".").join("");
  return {
    model: model || null,
    pattern: pattern((at) => places[at]),
    has: lettersIn(has).join(""),
    lacks: lettersIn(lacks).join(""),
    not_at: notAt.flatMap((text, place) => lettersIn(text).map((letter) => pattern((at) => at === place && letter))),
    top,
  };
}

/** @param {Search} search @param {Api.Replies["find"]} found */
function results({ id, top }, { words, count }) {
  const kind = KINDS[id];
  const item = (/** @type {Api.Replies["find"]["words"][0]} */ one) =>
    h(
      "li",
      { class: one.used && "used", title: one.last_used && `The answer on ${dated(one.last_used)}` },
      named(kind, one),
      one.used && h("span.unseen", ", used"),
    );
  const [everyday, rare] = [words.filter(({ familiar }) => familiar), words.filter(({ familiar }) => !familiar)];
  return [
    h(
      "h2",
      { "aria-live": "polite" },
      count ? `${counted(count, "word")} ${count === 1 ? "fits" : "fit"}` : "No word fits",
    ),
    words.some(({ used }) => used) && h("p.small", "An underlined word has been the answer before."),
    everyday.length > 0 && h("ul.found", { "aria-label": "Everyday words" }, everyday.map(item)),
    rare.length > 0 && [
      h("h3.small", "Rarer words"),
      h("ul.found.rare", { "aria-label": "Rarer words" }, rare.map(item)),
    ],
    count > words.length &&
      h(
        "div.actions",
        button(`Show more of the ${whole(count)}`, () => set({ top: top + MORE_WORDS })),
      ),
  ];
}

export function findView() {
  const search = currentSearch();
  const { id, has, lacks } = search;
  const { reply, error, pending } = need("find", queryOf(search));
  // The last words stay while the next are on their way, so that the page does not jump.
  const found = (view.found = reply ?? view.found);
  const lists = Object.entries(KINDS)
    .filter(([, kind]) => isOfWords(kind))
    .sort(([, a], [, b]) => a.length - b.length);
  const options = lists.map(([value, kind]) =>
    h("option", { value }, kind.own ? kind.title : `${kind.length} letters`),
  );
  return h(
    "div.columns.lopsided",
    h(
      "section.card",
      { "aria-label": "Letters that you know" },
      h(
        "div.bar.heading",
        h("h1", "Look up"),
        h(
          "select",
          { "aria-label": "Words", value: id, onchange: valued((name) => set({ id: name, places: [], notAt: [] })) },
          options,
        ),
        button("Clear", () => set(EMPTY), { class: "chip" }),
      ),
      boxes(search),
      h(
        "div.fields.pair",
        field("In the word", has, (text) => set({ has: text }), { maxlength: 20, class: "capitals" }),
        field("Not in the word", lacks, (text) => set({ lacks: text }), { maxlength: 60, class: "capitals" }),
      ),
      notHere(search),
    ),
    h(
      "section.card",
      { "aria-label": "Words that fit", "aria-busy": pending },
      error ? problem(error) : found ? results(search, found) : waiting("Looking…"),
    ),
  );
}
