// The engine's sentences and words, as one game shows them.

import { h } from "../dom.js";
import { shown, whole } from "../format.js";
import { isTransportFault } from "../requests.js";
import { inTermsOf, shouted } from "../state/kinds.js";
import { awaited, tiles, worded } from "./parts.js";

/** Views speak of letters and words. This rewords one for a game of digits or equations. @param {Kind} kind @param {Child} child @returns {Child} */
export function reworded(kind, child) {
  if (kind.terms.word === "word") return child;
  if (typeof child === "string") return inTermsOf(kind, child);
  if (Array.isArray(child)) return child.map((one) => reworded(kind, one));
  if (!child || typeof child !== "object") return child;
  const label = reworded(kind, child.attributes["aria-label"]);
  return h(child.tag, { ...child.attributes, "aria-label": label }, reworded(kind, child.children));
}

/** A word in its alphabet's capitals, masked if it is offensive. @param {Kind} kind @param {Api.Word} one */
export const named = (kind, one) => (one.offensive ? shown(one) : shouted(kind, one.word));

/** A sentence with any colours in it as tiles. @param {Kind} kind @param {string} text @param {string} [code] */
export function told(kind, text, code) {
  const parts = text.split(new RegExp(`(?<=[ :])([.yg]{${kind.length}})(?=[ ,.]|$)`));
  return parts.map((part, at) =>
    at % 2 ? tiles("", part, "tiny") : worded(part, at === parts.length - 1 ? code : ""),
  );
}

/** @param {Kind} kind @param {Refusal} error @param {...Child} remedies */
export function refusal(kind, { message, code, values }, ...remedies) {
  const text = code === "unknown_word" ? `${values?.word} is not in the word list.` : message;
  const sentence = h("p", reworded(kind, told(kind, text, code)));
  return h("div.callout.problem", { role: "alert", key: "problem" }, sentence, remedies);
}

/**
 * As `awaited`, for a request about what the player entered. To make a refused one again would be no use.
 * @template R @param {Kind} kind @param {Asked<R> | undefined} asked @param {(reply: R) => Child} draw
 */
export const checked = (kind, asked, draw) =>
  asked?.error && !isTransportFault(asked.error) ? refusal(kind, asked.error) : awaited(asked, draw);

/** The coach's verdict on a word. @param {Kind} kind @param {{word: string, skill: number, reason: string}} verdict */
export const judgement = (kind, { word, skill, reason }, more = "") => [
  h("b", `${shouted(kind, word)}: skill ${whole(skill)}. `),
  told(kind, `${reason} ${more}`),
];
