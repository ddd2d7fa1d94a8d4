// The small parts that every view is made of.

import { base64, chooseFiles, h } from "../dom.js";
import { capitals, counted, dated, fixed, times } from "../format.js";
import { need } from "../requests.js";
import { KINDS } from "../state/kinds.js";
import { recall, show, view } from "../store.js";
import { REMEDIES } from "../state/kinds.generated.js";

export const MODES = [
  ["normal", "Normal"],
  ["hard", "Hard"],
  ["strict", "Strict: only words that fit every clue"],
];
/** @type {Record<string, string>} */
export const MEANINGS = { g: "correct", y: "elsewhere", ".": "absent" };
const MOST_MEGABYTES = 8;
const TOP_SCORE = 99;

/** @type {Record<string, string>} */
const ICONS = {
  play: "M4 4h6v6H4zM14 4h6v6h-6zM4 14h6v6H4zM14 14h6v6h-6z",
  review: "M5 20V5M12 20v-9M19 20v-4",
  practice: "M12 3a9 9 0 1 0 0 18 9 9 0 0 0 0-18M12 8a4 4 0 1 0 0 8 4 4 0 0 0 0-8M12 12h.01",
  setup:
    "M12 9a3 3 0 1 0 0 6 3 3 0 0 0 0-6M10 2h4l.6 3.1 2.1 1.2 3-1 2 3.4-2.4 2.1v2.4l2.4 2.1-2 3.4-3-1-2.1 1.2L14 22h-4" +
    "l-.6-3.1-2.1-1.2-3 1-2-3.4 2.4-2.1v-2.4L2.3 8.7l2-3.4 3 1 2.1-1.2z",
  undo: "M9 14 4 9l5-5M4 9h10a6 6 0 0 1 0 12h-3",
  fresh: "M12 5v14M5 12h14",
  options: "M4 7h9M19 7h1M4 17h1M11 17h9M16 4v6M8 14v6",
  erase: "M21 5H9l-6 7 6 7h12zM12 9.5l5 5M17 9.5l-5 5",
  tick: "m5 13 4 4L19 7",
  back: "m15 5-7 7 7 7",
};

/** @param {string} name */
export const icon = (name) =>
  h("svg.icon", { viewBox: "0 0 24 24", "aria-hidden": true }, h("path", { d: ICONS[name] }));

/** @param {Child} label @param {(event: any) => unknown} act @param {Attributes} [attributes] */
export const button = (label, act, attributes) =>
  h("button", { type: "button", onclick: (/** @type {Event} */ event) => void act(event), ...attributes }, label);

/** @param {string} route @param {string} label */
export const backTo = (route, label) => h("a.back", { href: `#/${route}` }, icon("back"), label);

/** @param {string} label @param {boolean} on @param {() => void} flip */
export const toggle = (label, on, flip) => button(label, flip, { class: "toggle", "aria-pressed": on });

/** @param {string} label @param {(file: Promise<{name: string, base64: string}>) => void} use */
export function fileButton(label, use, attributes = {}) {
  /** @param {File} file */
  async function read(file) {
    if (file.size > MOST_MEGABYTES * 2 ** 20)
      throw new Error(`The file is larger than the limit of ${MOST_MEGABYTES} MB.`);
    return { name: file.name, base64: await base64(file) };
  }
  return button(label, () => chooseFiles(([file]) => use(read(file))), attributes);
}

/**
 * A button that asks before it acts, and then acts once. The other buttons give way while it asks.
 * @param {string} name @param {string} label @param {string} sure @param {() => void} act @param {...Child} others
 */
export function confirmed(name, label, sure, act, ...others) {
  if (view.confirming !== name)
    return h(
      "div.actions",
      others,
      button(label, () => show({ confirming: name })),
    );
  const keep = () => show({ confirming: null });
  function go() {
    keep();
    act();
  }
  return h("div.actions", { key: "sure" }, button(sure, go), button("Keep", keep));
}

/** @param {(value: string) => void} set @returns {(event: any) => void} */
export const valued = (set) => (event) => void set(event.target.value);

/** @param {string} label @param {string} value @param {(value: string) => void} set @param {Attributes} [attributes] */
export function field(label, value, set, { when = "oninput", tag = "input", ...attributes } = {}) {
  const plain = { autocomplete: "off", autocapitalize: "none", spellcheck: "false" };
  return h("label.field", h("span", label), h(tag, { ...plain, value, [when]: valued(set), ...attributes }));
}

/** @param {string} label @param {string} value @param {(value: string) => void} set */
export const dateField = (label, value, set) => field(label, value, set, { type: "date", when: "onchange" });

/** @param {string} label @param {(string | string[])[]} options @param {string} value @param {(value: string) => void} set */
export function select(label, options, value, set) {
  const pairs = options.map((one) => (Array.isArray(one) ? one : [one, one]));
  const list = pairs.map(([value, text]) => h("option", { value }, text));
  return h("label.field", h("span", label), h("select", { value, onchange: valued(set), "aria-label": label }, list));
}

/** @param {string} value @param {(value: string) => void} set */
export function modelSelect(value, set) {
  const names = need("status").reply?.models.filter((name) => !KINDS[name]?.model) ?? [];
  return select("Model", [["", "The usual one"], ...new Set([...names, value].filter(Boolean))], value, set);
}

/** @param {string} label @param {boolean} checked @param {(on: boolean) => void} set */
export const checkbox = (label, checked, set) =>
  h("label.check", h("input", { type: "checkbox", checked, onchange: () => void set(!checked) }), label);

/** @param {() => void} submit @param {...Child} children */
export function form(submit, ...children) {
  /** @param {Event} event */
  const onsubmit = (event) => {
    event.preventDefault();
    submit();
  };
  return h("form.stack", { onsubmit }, children);
}

/** @param {string} title @param {...Child} children */
export const card = (title, ...children) =>
  h("section.card", { "aria-label": title, key: title }, h("h2", title), children);

/** @param {string} title @param {...Child} children */
export const fold = (title, ...children) => h("details", { key: title }, h("summary", title), h("div.stack", children));

/** @param {(Child[] | false | null | undefined | 0 | "")[]} pairs */
export const facts = (pairs) =>
  h(
    "dl.facts",
    pairs.map((pair) => pair && h("div", h("dt", pair[0]), h("dd", pair[1]))),
  );

/** @param {number} share */
export const meter = (share, tone = "") => h("span.meter", { "--share": share, class: tone });

/** @param {string} name @param {number} value */
export const score = (name, value, most = TOP_SCORE) =>
  h("div.score", h("span", name), meter(value / most, name.toLowerCase()), h("b", value));

/** @param {string} word @param {string} colours */
export function spoken(word, colours) {
  const letters = [...capitals(word)];
  const told = [...colours].map((mark, place) => `${letters[place] ?? ""} ${MEANINGS[mark]}`.trim());
  return told.join(", ") || capitals(word);
}

/** @param {string} [letter] @param {string} [mark] @param {Attributes} [attributes] */
export const tile = (letter = "", mark = "", attributes = {}) =>
  h("span.tile", { "data-mark": mark[0], class: letter && "typed", ...attributes }, capitals(letter));

/** A row as a picture. The colours of many boards are left out. @param {string} word @param {string} [feedback] */
export function tiles(word, feedback = "", size = "") {
  const colours = feedback.includes(",") ? "" : feedback.replaceAll("b", ".");
  const letters = [...word];
  const row = times(letters.length || colours.length, (place) => tile(letters[place], colours[place]));
  return h("span.tiles", { role: "img", "aria-label": spoken(word, colours), class: size, dir: "auto" }, row);
}

/** Rows as the engine writes them. @param {string[]} texts */
export const playedRows = (texts) =>
  h(
    "div.rows",
    texts.map((text) => tiles(text.split(":")[0], text.split(":")[1], "tiny")),
  );

/** Any column sorts. @template R @param {string} name @param {Column<R>[]} columns @param {R[]} rows */
export function table(name, columns, rows) {
  const { title, sign } = view[`order ${name}`] ?? {};
  const by = columns.find((column) => column.title === title)?.value;
  const sorted = by ? [...rows].sort((a, b) => sign * (Number(by(a) > by(b)) - Number(by(a) < by(b)))) : rows;
  const heads = columns.map((one) => {
    const order = one.title === title && (sign > 0 ? "ascending" : "descending");
    const sort = () => show({ [`order ${name}`]: { title: one.title, sign: order === "ascending" ? -1 : 1 } });
    return h(
      "th",
      { scope: "col", class: one.text && "text", "aria-sort": order || null },
      button(one.title, sort, { title: one.help, "aria-label": one.title }),
    );
  });
  /** @param {R} row */
  const cells = (row) =>
    columns.map(({ value, show = String, text }) =>
      h("td", { class: text && "text" }, value(row) != null && show(value(row), row)),
    );
  const body = h(
    "tbody",
    sorted.map((row) => h("tr", cells(row))),
  );
  return h(
    "div.scroll",
    { tabindex: 0, role: "group", "aria-label": name },
    h("table", h("thead", h("tr", heads)), body),
  );
}

/** @param {string} description @param {{name: string, values: number[]}[]} series @param {string[]} labels spread along the foot */
export function chart(description, series, labels, top = 99, write = (/** @type {number} */ value) => fixed(value, 0)) {
  /** @param {number[]} values */
  const points = (values) =>
    values.map((value, at) => `${(100 * at) / (values.length - 1)},${100 - (100 * value) / top}`).join(" ");
  const frame = { viewBox: "0 0 100 100", preserveAspectRatio: "none", role: "img", "aria-label": description };
  const rules = [0, 50, 100].map((y) => h("line", { x1: 0, x2: 100, y1: y, y2: y }));
  return h(
    "figure.chart",
    h(
      "div.upright",
      [top, top / 2, 0].map((tick) => h("span", write(tick))),
    ),
    h(
      "svg",
      frame,
      rules,
      series.map(({ values }, index) => h(`polyline.series-${index}`, { points: points(values) })),
    ),
    h(
      "div.along",
      labels.map((label) => h("span", label)),
    ),
    h(
      "figcaption",
      series.map(({ name }, index) => h(`span.series-${index}`, name)),
    ),
  );
}

/** What the player can do about a note or an error. @param {string} code */
function remedy(code) {
  const given = REMEDIES[code];
  return given && [" ", Array.isArray(given) ? h("a", { href: given[1] }, given[0]) : given];
}

/** The engine's sentence, with dates in words and colours named as the palette shows them. @param {string} text */
export function worded(text, code = "") {
  if (code === "offline") return "This copy of fivefold is set to stay off the network. Import a file instead.";
  text = text.replace(
    / \([yro](\d)(\d?)\)/g,
    (_, one, other) => ` (${other ? `${one} and ${other} arrows` : counted(+one, "arrow")})`,
  );
  text = text.replace(/\b\d{4}-\d\d-\d\d\b/g, (day) => (Date.parse(day) ? dated(day) : day));
  const swap = recall("appearance").contrast && ["rows_clash", "no_word_fits", "impossible_colours"].includes(code);
  return [swap ? text.replace(/\bgreen\b/g, "orange").replace(/\byellow\b/g, "blue") : text, remedy(code)];
}

/** @param {Api.NoteData[]} [all] */
export function notes(all = []) {
  // A published history always lacks the last day or two.
  const told = all.filter(({ code, values }) => code !== "stale_history" || values.days > 2);
  return (
    told.length > 0 &&
    h(
      "ul.notes",
      told.map(({ text, code }) => h("li", worded(text, code))),
    )
  );
}

/** @param {Refusal} error @param {...Child} remedies */
export const problem = ({ message, code }, ...remedies) =>
  h("div.callout.problem", { role: "alert", key: "problem" }, h("p", worded(message, code)), remedies);

/** @param {Child} text */
export const waiting = (text) => h("p.waiting", h("span.spinner"), text);

/** A request's reply as `draw` shows it, or else its progress or its error. @template R @param {Asked<R> | undefined} asked @param {(reply: R) => Child} draw */
export function awaited(asked, draw, cancellable = false) {
  if (!asked) return null;
  asked.seen = Boolean(asked.error);
  if (asked.error) return problem(asked.error, asked.retry && button("Try again", asked.retry));
  if (asked.reply) return draw(asked.reply);
  const { stage = "Working", done = 0, total } = asked.progress ?? {};
  const bar = total ? h("progress", { max: total, value: done, "aria-label": stage }) : null;
  return h("div.bar", waiting(`${stage}…`), bar, cancellable && button("Cancel", asked.cancel));
}
