// Tiles. A colour is b (grey), y or g here; the server writes grey as a dot.

import { h, times } from "../lib/dom.js";

export const LENGTH = 5;
export const WIN = "ggggg";
export const MEANINGS = { b: "absent", y: "elsewhere", g: "correct" };

export const coloursOf = (feedback) => feedback.replaceAll(".", "b");

export function splitRow(row) {
  const [word, feedback = ""] = row.split(":");
  return { word, feedback: coloursOf(feedback) };
}

export function tile(letter = "", colour = null) {
  return h("span.tile", { "data-colour": colour, "data-filled": Boolean(letter) }, letter);
}

export function spoken(word, colours) {
  if (!colours) return word.toUpperCase();
  return [...colours]
    .map((colour, place) => `${word[place]?.toUpperCase() ?? ""} ${MEANINGS[colour]}`.trim())
    .join(", ");
}

/** A word, its colours, or both, as one image. */
export function tiles(word, colours = "", size = "small") {
  const label = word || colours ? { role: "img", "aria-label": spoken(word, colours) } : { "aria-hidden": "true" };
  return h(
    `span.tiles.${size}`,
    label,
    times(LENGTH, (place) => tile(word[place], colours[place])),
  );
}

/** A tile of the row being entered, which changes colour when it is tapped. */
export function tappable({ letter, colour, label, key, ontap }, ...content) {
  const attributes = { type: "button", "data-colour": colour, "data-filled": true, "data-key": key };
  return h("button.tile", { ...attributes, "aria-label": label, onclick: ontap }, letter, content);
}
