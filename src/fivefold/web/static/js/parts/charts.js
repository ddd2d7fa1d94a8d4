// Line charts. The lines stretch with the page, and the labels are ordinary text, so they keep their size.

import { h, svg } from "../lib/dom.js";

const [WIDTH, HEIGHT] = [1000, 100];
const DOTTED_WHEN_AT_MOST = 40;

/**
 * Each series is `{name, values}`, with a value or null for each of `places`, which run from 0 to 1.
 * `ticks` are the values marked on the upright axis, lowest first, and `labels` are spread along the other.
 */
export function lineChart({ description, series, places, ticks, labels, show = String }) {
  const [low, high] = [ticks[0], ticks.at(-1)];
  const y = (value) => (HEIGHT * (1 - (value - low) / (high - low))).toFixed(2);
  const points = (values) =>
    values.flatMap((value, at) => (value == null ? [] : [`${(WIDTH * places[at]).toFixed(1)},${y(value)}`]));

  const line = ({ values }, index) => [
    svg("polyline", { class: `series series-${index}`, points: points(values).join(" ") }),
    places.length <= DOTTED_WHEN_AT_MOST &&
      svg("path", {
        class: `dots series-${index}`,
        d: points(values)
          .map((point) => `M${point}h0`)
          .join(""),
      }),
  ];
  const rule = (tick) => svg("line", { class: "rule", x1: 0, x2: WIDTH, y1: y(tick), y2: y(tick) });
  const sample = (index) =>
    svg(
      "svg",
      { viewBox: "0 0 28 8", "aria-hidden": "true" },
      svg("path", { class: `series series-${index}`, d: "M0,4H28" }),
    );
  const frame = {
    viewBox: `0 0 ${WIDTH} ${HEIGHT}`,
    preserveAspectRatio: "none",
    role: "img",
    "aria-label": description,
  };
  const axis = (name, texts) =>
    h(
      `div.${name}`,
      { "aria-hidden": "true" },
      texts.map((text) => h("span", null, text)),
    );

  return h(
    "figure.chart",
    null,
    axis(
      "upright",
      ticks.map((tick) => show(tick)),
    ),
    svg("svg", frame, ticks.map(rule), series.map(line)),
    axis("along", labels),
    h(
      "figcaption",
      null,
      series.map(({ name }, index) => h("span", null, sample(index), name)),
    ),
  );
}
