// The theme and the palette.

import { recall, remember } from "./storage.js";

export const appearance = recall("appearance", { theme: "system", contrast: false, marks: true });

export function applyAppearance(changes) {
  if (changes) remember("appearance", Object.assign(appearance, changes));
  Object.assign(document.documentElement.dataset, appearance);
}
