// The offline copy. The builder puts `PAGE`, `FILES` and `ON_DEMAND` at the top.
//
// Every file but index.html is named for its content, and a page names all its files. So old and new never mix: a page
// that is open goes on with its own, and the next one to open is the newest that can be had whole.

/* global FILES, ON_DEMAND, PAGE, clients, registration, skipWaiting */

const ROOT = registration.scope;
const PREFIX = `fivefold ${ROOT} `;
const CACHE = PREFIX + PAGE;
// How long the network has to offer a newer page.
const PATIENCE_MILLISECONDS = 400;

const fileName = (path) => path.split("/").pop();
const releases = async () => (await caches.keys()).filter((name) => name.startsWith(PREFIX));

async function download(path) {
  const response = await fetch(ROOT + path);
  if (!response.ok) throw new Error(`${path} gave the status ${response.status}.`);
  if (!path.endsWith(".bin")) return response;
  return new Response(response.body.pipeThrough(new DecompressionStream("gzip")), { headers: { Unzipped: "yes" } });
}

async function copy(path) {
  const response = (await caches.match(ROOT + path)) ?? (await download(path));
  await (await caches.open(CACHE)).put(ROOT + path, response);
}

/** With the files on demand that the player has wanted of earlier releases. */
async function copyRelease() {
  const kept = await Promise.all((await releases()).map(async (name) => (await caches.open(name)).keys()));
  const names = new Set(kept.flat().map(({ url }) => fileName(url)));
  await Promise.all([...FILES, ...ON_DEMAND.filter((path) => names.has(fileName(path))), PAGE].map(copy));
  await skipWaiting();
}

/** Open pages are told what the offline copy now holds, so that they can see whether they are out of date. */
async function takeOver() {
  await clients.claim();
  for (const client of await clients.matchAll()) client.postMessage(FILES);
  await caches.delete(`snapshot ${ROOT}`); // Browsers once made their own, of 45 MB.
}

async function file(request, path) {
  if (ON_DEMAND.includes(path)) await copy(path).catch(() => {});
  return (await caches.match(request)) ?? fetch(request);
}

/** Caches are listed oldest first. They stay while any other page is open, which may be using one. */
async function dropEarlierReleases(opening) {
  if (
    (await clients.matchAll({ includeUncontrolled: true })).some(
      ({ id, url }) => id !== opening && url.startsWith(ROOT),
    )
  )
    return;
  const names = await releases();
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
  const form = await request.formData().catch(() => new FormData());
  await (await caches.open(`shared ${ROOT}`)).put(`${ROOT}share`, new Response(form));
  return Response.redirect(`${ROOT}?shared`, 303);
}

addEventListener("install", (event) => event.waitUntil(copyRelease()));
addEventListener("activate", (event) => event.waitUntil(takeOver()));
addEventListener("fetch", (event) => {
  const { request } = event;
  if (!request.url.startsWith(ROOT)) return;
  const path = request.url.slice(ROOT.length).split(/[?#]/)[0];
  if (request.method === "POST" && path === "share") event.respondWith(putAside(request));
  else if (request.mode === "navigate" && ["", "index.html"].includes(path)) {
    event.respondWith(page(request));
    event.waitUntil(dropEarlierReleases(event.resultingClientId));
  } else if (request.method === "GET") event.respondWith(file(request, path));
});
