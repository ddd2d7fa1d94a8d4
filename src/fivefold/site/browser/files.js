// The player's files, under the command line's own names and in its formats, kept in IndexedDB.

import { ROOT, warn } from "./release.js";

const VERSION = 1;
const STORE = "files";
const MOST_CACHED = 200;
const UNSAVED =
  "The browser’s storage is full or refused, so your latest changes last only while this tab is open. " +
  "Nothing saved before is lost. Free some space, or export your games and settings under Set-up.";

/** Changes that could not be stored. They are tried again with every later request. A deletion has no `content`. */
const unsaved = new Map();
let stored = new Map();
let connection;

const isCache = (name) => name.startsWith("cache/");
const settled = (request) =>
  new Promise((resolve, reject) => {
    request.onsuccess = request.oncomplete = () => resolve(request.result);
    request.onerror = request.onabort = () => reject(request.error);
  });

async function transaction(mode) {
  try {
    if (!connection) {
      // Sites under other paths of one origin keep apart.
      const opening = indexedDB.open(`fivefold ${new URL(ROOT).pathname}`, VERSION);
      opening.onupgradeneeded = () => opening.result.createObjectStore(STORE, { keyPath: "name" });
      connection = settled(opening);
    }
    return (await connection).transaction(STORE, mode, { durability: "strict" }).objectStore(STORE);
  } catch (error) {
    connection = undefined;
    throw error;
  }
}

const everything = async (store) => new Map((await settled(store.getAll())).map((file) => [file.name, file]));

/** Each file by name, oldest first, as {name, content, time}. */
export async function readFiles() {
  stored = await transaction("readonly")
    .then(everything)
    .catch(() => stored);
  const files = [...new Map([...stored, ...unsaved]).values()].filter(({ content }) => content);
  return new Map(files.sort((a, b) => a.time - b.time).map((file) => [file.name, file]));
}

export const hasUnsaved = () => unsaved.size > 0;

/** The page warns a player whose storage the browser may erase, so it is drawn again with the answer. */
async function askToPersist() {
  await navigator.storage?.persist?.().catch(() => {});
  dispatchEvent(new Event("redraw"));
}

/** Store all of `changed` or none. False if one of them was changed since `read`, by another tab or request. */
export async function writeFiles(changed, read) {
  const time = Date.now() + Math.random();
  const files = changed.map(([name, content]) => ({ name, content, time }));
  const writes = [...unsaved.values(), ...files];
  if (!writes.length) return true;
  try {
    const store = await transaction("readwrite");
    const now = await everything(store);
    const overtaken = ({ name }) =>
      !isCache(name) && !unsaved.has(name) && now.get(name)?.time !== read.get(name)?.time;
    if (files.some(overtaken)) return false;
    const cached = [...now.values()].filter(({ name }) => isCache(name)).sort((a, b) => b.time - a.time);
    for (const { name } of cached.slice(MOST_CACHED)) store.delete(name);
    for (const file of writes) file.content ? store.put(file) : store.delete(file.name);
    await settled(store.transaction);
    for (const file of writes) if (unsaved.get(file.name)?.time <= time) unsaved.delete(file.name);
    if (writes.some(({ name }) => !isCache(name))) askToPersist();
  } catch {
    for (const file of files) if (!isCache(file.name)) unsaved.set(file.name, file);
  }
  warn("unsaved", unsaved.size ? UNSAVED : "");
  return true;
}

addEventListener("beforeunload", (event) => unsaved.size && event.preventDefault());
