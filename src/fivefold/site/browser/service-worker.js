// The offline copy. The builder puts `PAGE` and `FILES` at the top.
//
// Every file but index.html is named for its content, and a page names all its files. So old and new never mix: a page
// that is open goes on with its own, and the next one to open is the newest that can be had whole.

/* global FILES, PAGE, clients, registration, skipWaiting */

const ROOT = registration.scope;
const PREFIX = `fivefold ${ROOT} `;
const CACHE = PREFIX + PAGE;
// How long the network has to offer a newer page.
const PATIENCE_MILLISECONDS = 400;

async function copyRelease() {
  const cache = await caches.open(CACHE);
  const copy = async (path) => {
    const response = (await caches.match(ROOT + path)) ?? (await fetch(ROOT + path));
    if (!response.ok) throw new Error(`${path} gave the status ${response.status}.`);
    await cache.put(ROOT + path, response);
  };
  await Promise.all([...FILES, PAGE].map(copy));
  await skipWaiting();
}

/** Caches are listed oldest first. They stay while any other page is open, which may be using one. */
async function dropEarlierReleases(opening) {
  if (
    (await clients.matchAll({ includeUncontrolled: true })).some(
      ({ id, url }) => id !== opening && url.startsWith(ROOT),
    )
  )
    return;
  const names = (await caches.keys()).filter((name) => name.startsWith(PREFIX));
  await Promise.all(names.slice(0, Math.max(0, names.indexOf(CACHE))).map((name) => caches.delete(name)));
}

async function page(request) {
  const kept = await caches.match(ROOT + PAGE, { cacheName: CACHE });
  if (!kept) return fetch(request);
  const late = new Promise((resolve) => setTimeout(resolve, PATIENCE_MILLISECONDS));
  const fresh = await Promise.race([fetch(ROOT, { cache: "no-cache" }).catch(() => undefined), late]);
  const chosen = fresh?.ok ? fresh : kept;
  return new Response(chosen.body, chosen); // A copy, since a page may not come from a redirect.
}

async function putAside(request) {
  await (await caches.open(`shared ${ROOT}`)).put(`${ROOT}share`, new Response(await request.formData()));
  return Response.redirect(`${ROOT}?shared`, 303);
}

addEventListener("install", (event) => event.waitUntil(copyRelease()));
addEventListener("activate", (event) => event.waitUntil(clients.claim()));
addEventListener("fetch", (event) => {
  const { request } = event;
  if (!request.url.startsWith(ROOT)) return;
  const path = request.url.slice(ROOT.length).split(/[?#]/)[0];
  if (request.method === "POST" && path === "share") event.respondWith(putAside(request));
  else if (request.mode === "navigate" && ["", "index.html"].includes(path)) {
    event.respondWith(page(request));
    event.waitUntil(dropEarlierReleases(event.resultingClientId));
  } else if (request.method === "GET") event.respondWith(caches.match(request).then((kept) => kept ?? fetch(request)));
});
