// The box in which a row is typed or pasted. Typing anywhere else on the page lands in it too.

import { fill, h } from "../lib/dom.js";
import { textInput } from "../parts/controls.js";
import { problem } from "../parts/notes.js";

const LONGEST = 8000;

function takesText(element) {
  return element.matches("select, textarea, input:not([type=checkbox])");
}

export class Entry {
  /** `on` has `input`, `submit`, `cancel`, `undo` and `lines`, which gets a paste of several lines. */
  constructor({ placeholder, help }, on, signal) {
    this.input = textInput({ id: "entry", placeholder, maxlength: LONGEST, "aria-describedby": "entry-help" });
    this.label = h("label", { for: "entry" });
    this.submit = h("button.primary", { type: "submit" }, "Enter");
    this.message = h("div");
    this.help = h("p.small", { id: "entry-help" }, help);
    const onsubmit = (event) => {
      event.preventDefault();
      on.submit();
    };
    this.element = h("form.entry", { onsubmit }, this.label, h("div", null, this.input, this.submit), this.message);

    this.input.addEventListener("input", (event) => event.isComposing || on.input());
    this.input.addEventListener("compositionend", on.input);
    document.addEventListener("keydown", (event) => this.#key(event, on), { signal });
    document.addEventListener("paste", (event) => this.#paste(event, on), { signal });
  }

  get text() {
    return this.input.value;
  }

  set text(text) {
    if (this.input.value === text) return;
    this.input.value = text;
    this.input.scrollLeft = this.input.scrollWidth;
  }

  get caretAtEnd() {
    return this.input.selectionStart === this.input.value.length;
  }

  focus(options) {
    this.input.focus(options);
    this.input.setSelectionRange(LONGEST, LONGEST);
  }

  complain(error) {
    fill(this.message, error && problem(error));
    this.input.setAttribute("aria-invalid", String(Boolean(error)));
  }

  #key(event, on) {
    const { key, target } = event;
    if (target !== this.input && takesText(target)) return;
    if (event.ctrlKey || event.metaKey || event.altKey) {
      if (key !== "z" || event.altKey || this.text) return;
      event.preventDefault();
      on.undo();
    } else if (key === "Escape") {
      on.cancel();
    } else if (key === "Enter" && target.matches("body, main, .tile")) {
      event.preventDefault();
      on.submit();
    } else if (target !== this.input && (key === "Backspace" || /^[\w.+-]$/.test(key))) {
      this.focus();
    }
  }

  #paste(event, on) {
    if (event.target !== this.input && takesText(event.target)) return;
    const text = event.clipboardData.getData("text").trim();
    const lines = text.split(/\s*[\r\n]\s*/);
    if (lines.length === 1 && event.target === this.input) return;
    event.preventDefault();
    this.focus();
    if (lines.length > 1) return on.lines(lines);
    this.text += text.slice(0, LONGEST);
    on.input();
  }
}
