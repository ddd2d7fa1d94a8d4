// The home of Practice.

import { h } from "../dom.js";
import { card } from "./parts.js";

export const practiceView = () =>
  h(
    "div.page",
    h("h1.unseen", "Practice"),
    card("Learn your second guesses", h("a", { href: "#/practice/sheet" }, "Make a sheet")),
  );
