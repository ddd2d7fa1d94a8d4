// What the server offers, and the banner that says when it is compiling.

import { get } from "./api.js";

const POLL_MILLISECONDS = 1000;
const COMPILING =
  "Compiling the search for this machine. That takes up to half a minute, once. You can enter guesses meanwhile.";

export const server = {};
let timer;

export async function readStatus() {
  Object.assign(server, await get("status"));
  const banner = document.getElementById("banner");
  if (banner.hidden === server.compiling) banner.textContent = server.compiling ? COMPILING : "";
  banner.hidden = !server.compiling;
  if (server.compiling || server.searches) watchStatus();
}

/** Call it when a slow request begins. It goes on until the server is idle. */
export function watchStatus() {
  clearTimeout(timer);
  timer = setTimeout(
    () => readStatus().catch(() => (document.getElementById("banner").hidden = true)),
    POLL_MILLISECONDS,
  );
}
