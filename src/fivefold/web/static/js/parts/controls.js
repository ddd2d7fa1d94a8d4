// Labelled controls, and the frames that every view uses.

import { h } from "../lib/dom.js";

export function button(label, onclick, attributes) {
  return h("button", { type: "button", onclick, ...attributes }, label);
}

export function field(label, control) {
  return h("label.field", null, h("span", null, label), control);
}

/** A choice is a value, or a pair of a value and its label. */
export function select(label, choices, value, onchange) {
  const option = (choice) => {
    const [key, text] = Array.isArray(choice) ? choice : [choice, choice];
    return h("option", { value: String(key), selected: key === value }, text);
  };
  const attributes = { "aria-label": label, "data-key": label, onchange: (event) => onchange(event.target.value) };
  return field(label, h("select", attributes, choices.map(option)));
}

export function checkbox(label, checked, onchange) {
  const box = h("input", { type: "checkbox", checked, "data-key": label });
  box.addEventListener("change", () => onchange(box.checked));
  return h("label.check", null, box, label);
}

export function textInput(attributes) {
  const plain = { autocomplete: "off", autocapitalize: "off", autocorrect: "off", spellcheck: "false" };
  return h("input", { type: "text", ...plain, ...attributes });
}

export function dateInput(label, value, onchange) {
  const input = h("input", { type: "date", min: "2021-06-19", max: "2999-12-31", value });
  // A year passes through 0002 and 0020 while it is typed.
  input.addEventListener("change", () => input.validity.valid && onchange(input.value));
  return field(label, input);
}

export function heading(title, lead, ...controls) {
  return h("div.heading", null, h("div", null, h("h1", null, title), h("p", null, lead)), controls);
}

export function card(title, ...content) {
  return h("section.card", { "aria-label": title }, h("h2", null, title), content);
}

/** Pairs of a name and a value. A pair that is false is left out. */
export function facts(pairs, kind = "facts") {
  const fact = ([name, value]) => h("div", null, h("dt", null, name), h("dd", null, value));
  return h(`dl.${kind}`, null, pairs.filter(Boolean).map(fact));
}

export function badge(text, tone = "plain") {
  return h(`span.badge.${tone}`, null, text);
}

/** Content that may scroll, which the keyboard must then be able to reach. */
export function scroller(label, ...content) {
  return h("div.scroller", { tabindex: 0, role: "group", "aria-label": label }, content);
}
