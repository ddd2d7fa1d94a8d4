// The player's own word lists. The engine keeps the words, and the browser each one's shape, so that its board is
// there before the engine is.

import { h } from "../dom.js";
import { counted } from "../format.js";
import { forget, jobs, need, run } from "../requests.js";
import { freshGame } from "../state/game.js";
import { KINDS, adoptLists } from "../state/kinds.js";
import { changeGame, recall, remember, show, view } from "../store.js";
import { awaited, button, card, checkbox, confirmed, field, fileButton, problem } from "./parts.js";

const loadLists = () => adoptLists(recall("lists").kept);
loadLists();
addEventListener("storage", loadLists);

/** @param {Api.KeptList[]} kept */
function rememberLists(kept) {
  adoptLists(kept);
  remember("lists", { kept });
}

/** @param {string} id */
function playWith(id) {
  remember("player", { game: id });
  location.hash = "#/play";
}

/** @param {Promise<object>} file @param {Fields} [answers] to what the engine has asked about it */
function keep(file, answers = {}) {
  const { folds = false, kept = "" } = view.accents ?? {};
  const fields = file.then((read) => ({
    file: read,
    fold_accents: folds,
    keep_letters: folds ? kept : "",
    ...answers,
  }));
  view.keeping = { file, answers };
  run("list", "keep_list", fields, (/** @type {Api.KeptList} */ list) => {
    // A list that replaces another has its name, and so its old replies and its board.
    forget();
    rememberLists([...recall("lists").kept.filter(({ model }) => model !== list.model), list]);
    changeGame(() => freshGame(list.model), list.model);
    if (recall("hosted").id === list.model) remember("hosted", { id: "" });
    playWith(list.model);
  });
}

/** @param {Refusal} error */
function refused(error) {
  const again = (/** @type {Fields} */ more) => keep(view.keeping.file, { ...view.keeping.answers, ...more });
  const { letters = String(error.values?.usual) } = view.keeping;
  const length = h(
    "div.fields",
    field("Letters in a word", letters, (text) => show({ keeping: { ...view.keeping, letters: text } }), {
      type: "number",
    }),
    button("Keep those", () => again({ letters: Number(letters) })),
  );
  /** @type {Record<string, Child>} */
  const remedies = { mixed_lengths: length, list_exists: button("Replace it", () => again({ replace: true })) };
  return problem(error, remedies[error.code ?? ""]);
}

/** @param {Api.KeptList} list */
function keptList({ model, answers, length }) {
  const remove = () =>
    run("list", "forget_list", { name: model }, ({ lists }) => {
      forget("kept_lists");
      rememberLists(lists);
    });
  return h(
    "div.bar",
    h("span", h("b", KINDS[model].title), `: ${counted(answers, "word")} of ${length} letters`),
    confirmed(
      model,
      "Delete",
      "Delete the list",
      remove,
      button("Use it", () => playWith(model)),
    ),
  );
}

export function listsCard() {
  const stored = need("kept_lists", {}, ({ lists }) => rememberLists(lists));
  const { folds = false, kept = "" } = view.accents ?? {};
  return card(
    "Your own word list",
    h("p.small", "A text or CSV file of words in any alphabet. It stays on this device, and joins the list of games."),
    stored.error && awaited(stored, () => null),
    recall("lists")
      .kept.filter(({ model }) => model in KINDS)
      .map(keptList),
    h(
      "div.actions",
      fileButton("Add a list", (file) => keep(file), { disabled: jobs.list?.pending }),
      checkbox("Ignore accents", folds, (on) => show({ accents: { folds: on, kept } })),
    ),
    folds &&
      field("Except on these letters", kept, (text) => show({ accents: { folds, kept: text } }), { placeholder: "ñ" }),
    jobs.list?.error ? refused(jobs.list.error) : awaited(jobs.list, () => null),
  );
}
