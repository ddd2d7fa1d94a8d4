// The installed app: its offline copy, and what other apps share with it.

import { ROOT } from "./release.js";

/** A browser that refuses a service worker still runs the page, while it has a network. */
export const install = () => navigator.serviceWorker?.register(`${ROOT}service-worker.js`).catch(() => {});

/** The service worker has put the shared form aside, and sent the browser here. */
export async function takeShared() {
  if (location.search !== "?shared") return;
  history.replaceState(null, "", ROOT + location.hash);
  const shelf = await caches.open(`shared ${ROOT}`);
  const form = await (await shelf.match(`${ROOT}share`))?.formData();
  await caches.delete(`shared ${ROOT}`);
  if (!form) return;
  const detail = { files: form.getAll("files").filter(({ size }) => size), text: form.get("text") ?? "" };
  dispatchEvent(new CustomEvent("shared", { detail }));
}
