// A review that came as a link. It is drawn from the address alone, so it changes nothing that is stored.

import { h } from "../dom.js";
import { dated, today } from "../format.js";
import { jobs, need, run } from "../requests.js";
import { KINDS } from "../state/kinds.js";
import { show, view } from "../store.js";
import { gamesChanged, savedNotice } from "./files.js";
import { awaited, button, card } from "./parts.js";
import { yardstick } from "./preferences.js";
import { story } from "./story.js";
import { checked } from "./wording.js";

/** Go to the review link in a text, and say whether it has one. @param {string} text */
export function openLinkIn(text) {
  const [link] = text.match(/#\/r\/\d+\/\w*/i) ?? [];
  if (link) location.hash = link.toLowerCase();
  return Boolean(link);
}

/** @param {string} link @param {Api.LinkPreview} preview */
function question(link, { title, date }) {
  const puzzle = !date ? "a puzzle" : date === today() ? "today’s puzzle" : `the puzzle of ${dated(date)}`;
  return card(
    title,
    h("p", `This review shows the answer to ${puzzle}. Have you played it?`),
    h(
      "div.actions",
      button("Yes, show the review", () => show({ unveiled: link }), { class: "primary" }),
      button("Not yet", () => (location.hash = "#/play")),
    ),
  );
}

/** A link may be the player's own, from another device. @param {string} link */
function keeping(link) {
  const job = `save ${link}`;
  const save = () => run(job, "review", { link, save: true }, gamesChanged);
  return awaited(jobs[job], savedNotice) ?? h("div.actions", button("It is my game: save it", save));
}

export function linkView() {
  const link = location.hash;
  const query = { link, ...yardstick() };
  const asked = need("link_preview", { link });
  const opened = (/** @type {Api.LinkPreview} */ preview) =>
    preview.could_spoil && view.unveiled !== link
      ? question(link, preview)
      : awaited(need("review", query), (review) => story(review, query, review.date && review.score && keeping(link)));
  return [h("h1.unseen", "A shared review"), h("div.stack.narrow", checked(KINDS.wordle, asked, opened))];
}
