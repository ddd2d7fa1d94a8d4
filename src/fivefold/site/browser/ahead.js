// Replies that the builder worked out, which are there before Python is. One is used only for the very request that
// it answers, on its own day, and only if the player has none of the files that it was worked out without.

import { RELEASE, ROOT } from "./release.js";

const books = new Map();

function today() {
  const now = new Date();
  return new Date(now - 60_000 * now.getTimezoneOffset()).toISOString().slice(0, 10);
}

/** As `ahead.key_of` in Python. */
function keyOf(name, fields) {
  const defaults = RELEASE.defaults[name];
  const differs = ([field, value]) => value !== undefined && JSON.stringify(value) !== JSON.stringify(defaults[field]);
  return JSON.stringify([
    name,
    ...Object.entries(fields)
      .filter(differs)
      .sort(([a], [b]) => (a < b ? -1 : 1)),
  ]);
}

/** Only `config` reads the table of the player's preferences. */
function isBlank(name, file) {
  if (name === "config" || file.name !== "settings.toml") return false;
  const text = new TextDecoder().decode(file.content);
  return !text
    .replace(/^\[player\]\s*(^\w+ *=.*\s*)*/m, "")
    .replace(/^(#.*|version *= *1)$/gm, "")
    .trim();
}

function book(path) {
  if (!books.has(path)) {
    const read = fetch(ROOT + path).then((response) => response.json());
    books.set(path, read);
    read.catch(() => books.delete(path));
  }
  return books.get(path);
}

/** The reply, or undefined. `readFiles` promises the player’s own files. */
export async function replyAhead(name, fields, readFiles) {
  const [day, rows] = [today(), fields.rows ?? []];
  const part = rows.length ? String(rows[0]).split(":")[0] : "start";
  if (!(name in RELEASE.defaults) || rows.length > 1 || !RELEASE.days[day]?.includes(part)) return undefined;
  const { replies, reads } = await book(`${RELEASE.ahead}${day}-${part}.json`);
  const matters = (file) => reads[name]?.includes(file.name) && !isBlank(name, file);
  return [...(await readFiles()).values()].some(matters) ? undefined : structuredClone(replies[keyOf(name, fields)]);
}
