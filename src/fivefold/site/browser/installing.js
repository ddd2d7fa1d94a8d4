// The installed app: its offline copy, its updates, and what other apps share with it.

import { RELEASE, ROOT, warn } from "./release.js";

// A shorter absence may be a visit to the game or to a file chooser, which a reload would spoil.
const ABSENCE_MILLISECONDS = 30 * 60_000;
const NEWER = "A newer fivefold is ready, with the latest past answers.";
const NOTHING_SHARED =
  "Nothing came with that share. Copy the result and paste it here, or choose the screenshot here.";

/** A browser that refuses a service worker still runs the page, while it has a network. */
export const install = () => navigator.serviceWorker?.register(`${ROOT}service-worker.js`).catch(() => {});

/**
 * An installed app stays open for days, and has no button to reload it. So it looks for a new release whenever the
 * player comes back. That is opened at once if nothing has been touched since, and is otherwise offered.
 */
export function keepCurrent(isBusy) {
  let [lastSeen, untouched, outdated] = [Date.now(), false, false];

  function renew() {
    if (untouched && !isBusy()) location.reload();
    else warn("newer", NEWER, { label: "Update", effect: () => location.reload() });
  }

  document.addEventListener("visibilitychange", async () => {
    const absence = Date.now() - lastSeen;
    lastSeen = Date.now();
    if (document.hidden) return;
    untouched = absence >= ABSENCE_MILLISECONDS;
    if (outdated) renew();
    await (await navigator.serviceWorker?.getRegistration())?.update().catch(() => {});
  });
  for (const name of ["pointerdown", "keydown"]) addEventListener(name, () => (untouched = false), true);
  navigator.serviceWorker?.addEventListener("message", ({ data: files }) => {
    const isKept = (part) => files.some((path) => path.startsWith(RELEASE[part]));
    outdated = !["page", "engine", "carries"].every(isKept);
    if (outdated) renew();
  });
}

/** The service worker has put the shared form aside, and sent the browser here. */
export async function takeShared() {
  if (location.search !== "?shared") return;
  history.replaceState(null, "", ROOT + location.hash);
  const kept = await caches.match(`${ROOT}share`, { cacheName: `shared ${ROOT}` });
  const form = (await kept?.formData().catch(() => {})) ?? new FormData();
  await caches.delete(`shared ${ROOT}`);
  const files = form.getAll("files").filter(({ size }) => size);
  const text = [form.get("text"), form.get("url")].join("\n").trim();
  if (files.length || text) dispatchEvent(new CustomEvent("shared", { detail: { files, text } }));
  else warn("unshared", NOTHING_SHARED, { label: "Close", effect: () => warn("unshared") });
}
