// A table that sorts by any column.

import { fill, h } from "../lib/dom.js";
import { button, scroller } from "./controls.js";

/**
 * A column has a `title`, a `value(row)` to sort by, and perhaps `show(value, row)`, `help`, `text` (aligned left)
 * and `descending` (the first click's order). With `order`, an object that outlives the table, it can be sorted.
 */
export function table(label, columns, rows, order = null) {
  const [head, body] = [h("tr"), h("tbody")];

  function sortBy(column) {
    order.descending = order.title === column.title ? !order.descending : Boolean(column.descending);
    order.title = column.title;
    draw();
  }

  function sorted() {
    const column = columns.find(({ title }) => title === order?.title);
    if (!column) return rows;
    return [...rows].sort((one, other) => {
      const [a, b] = [column.value(one), column.value(other)];
      if (a == null || b == null) return (a == null) - (b == null);
      return (a < b ? -1 : a > b ? 1 : 0) * (order.descending ? -1 : 1);
    });
  }

  function header(column) {
    const sort = order?.title === column.title && (order.descending ? "descending" : "ascending");
    const title = order ? button(column.title, () => sortBy(column), { "data-key": column.title }) : column.title;
    return h("th", { scope: "col", "aria-sort": sort, title: column.help, class: column.text && "text" }, title);
  }

  function cell(row, { value, show = String, text }) {
    const content = value(row);
    return h("td", { class: text && "text" }, content == null ? "–" : show(content, row));
  }

  function draw() {
    fill(head, columns.map(header));
    fill(
      body,
      sorted().map((row) =>
        h(
          "tr",
          null,
          columns.map((column) => cell(row, column)),
        ),
      ),
    );
  }

  draw();
  return scroller(label, h("table", null, h("thead", null, head), body));
}
