// The player's own files: taking them away, bringing them back, and the warning that a browser may erase them.

import { download, h } from "../dom.js";
import { listed } from "../format.js";
import { forget, isLocal, jobs, need, run } from "../requests.js";
import { redraw, show, view } from "../store.js";
import { awaited, button, card, fileButton, notes, problem, worded } from "./parts.js";

/** Whatever is made from the saved games is asked for again. */
export function gamesChanged() {
  forget("games", "trend", "lessons", "drills");
  redraw();
}

/** Each export is made when it is asked for, so it is never an older one. @param {string} [only] the one file wanted */
const save = (only) =>
  run("export", "export", {}, (/** @type {Api.Exported} */ { files }) => {
    for (const { name, text } of files) if (!only || name === only) download(name, text);
  });

const exportButton = () => button("Export", () => save());

/** @param {Api.Exported} reply */
function exported({ files }) {
  if (!files.length) return h("p", { role: "status" }, "Nothing is saved yet.");
  return [
    h("p", { role: "status" }, `Exported ${listed(files.map(({ name }) => name))}.`),
    h(
      "div.actions",
      // A browser may let one tap download only one file.
      files.map(({ name }) => button(`Save ${name}`, () => save(name))),
    ),
  ];
}

/** @param {string} job @param {Promise<object>} file */
function takeIn(job, file, replace = false) {
  view.file = file;
  const fields = file.then((read) => ({ file: read, replace }));
  run(job, "restore", fields, () => forget());
}

/** Takes any file of ours, wherever it stands. @param {string} job */
export const importButton = (job) => fileButton("Import a file", (file) => takeIn(job, file));

/** @param {string} job */
export function imported(job) {
  const asked = jobs[job];
  const overrule = button("Let the file win", () => takeIn(job, view.file, true));
  if (asked?.error) return problem(asked.error, asked.error.code === "history_clash" && overrule);
  return awaited(asked, ({ text, note_data }) => [h("p", { role: "status" }, worded(text)), notes(note_data)], true);
}

export const filesCard = () =>
  card(
    "Your games and settings",
    h("p", "Take them to another device, or keep a copy."),
    storageWarning(false),
    h("div.actions", exportButton(), importButton("restore")),
    awaited(jobs.export, exported),
    imported("restore"),
  );

addEventListener("beforeinstallprompt", (event) => show({ installer: event }));

/** The browser's answer comes later, and may change once something has been saved. */
async function askIfLasting() {
  const installed = matchMedia("(display-mode: standalone)").matches;
  const erasable = !installed && !(await navigator.storage?.persisted?.().catch(() => false));
  if (erasable !== view.erasable) show({ erasable });
}

export const savedNotice = () => [
  h("p", { role: "status" }, "Saved. ", h("a", { href: "#/review/games" }, "See your games")),
  storageWarning(),
];

/** A server keeps the games on disk. The site has only the browser's storage. */
export function storageWarning(withExport = true) {
  if (!need("status").reply || isLocal()) return null;
  askIfLasting();
  if (!view.erasable || !need("games").reply?.games.length) return null;
  function install() {
    view.installer.prompt();
    show({ installer: null });
  }
  return h(
    "div.callout",
    { role: "note", key: "erasable" },
    h("p", "This browser may erase your saved games. Safari does so after a week without a visit."),
    h(
      "p",
      view.installer
        ? "Install fivefold to keep them, or export a copy."
        : "To keep them, export a copy. Then choose Add to Home Screen in the browser’s menu, and import the copy there.",
    ),
    h("div.actions", view.installer && button("Install", install), withExport && exportButton()),
    withExport && awaited(jobs.export, exported),
  );
}
