// The options of a game.

import { fill, h } from "../lib/dom.js";
import { server } from "../lib/server.js";
import { dateInput, field, select, textInput } from "../parts/controls.js";

export const MODES = [
  ["normal", "Normal"],
  ["hard", "Hard"],
  ["strict", "Strict"],
];

export function modelChoices() {
  return [["", "Default"], ...server.models];
}

const CONTROLS = {
  date: (value, set) => dateInput("Date", value || server.today, (day) => set(day === server.today ? "" : day)),
  model: (value, set) => select("Model", modelChoices(), value, set),
  strategy: (value, set) => select("Strategy", server.strategies, value, set),
  mode: (value, set) => select("Mode", MODES, value, set),
  answers: (value, set) =>
    field(
      "Answers, if you know them",
      textInput({ value, name: "answers", maxlength: 400, onchange: (event) => set(event.target.value) }),
    ),
};

export class Options {
  #summary = h("span.small");

  constructor(names, session, onchange) {
    Object.assign(this, { names, session });
    const control = (name) => CONTROLS[name](session.state[name], (value) => onchange({ [name]: value }));
    const title = h("summary", null, h("b", null, "Options"), " ", this.#summary);
    this.element = h("details.card.options", null, title, h("div.fields", null, names.map(control)));
  }

  draw() {
    const { state, position } = this.session;
    const answers = this.element.querySelector("[name=answers]");
    if (answers && answers !== document.activeElement) answers.value = state.answers;
    const parts = [
      position?.model.name,
      position?.model.date,
      state.strategy,
      this.names.includes("mode") && `${state.mode} mode`,
    ];
    fill(this.#summary, parts.filter(Boolean).join(" · "));
  }
}
