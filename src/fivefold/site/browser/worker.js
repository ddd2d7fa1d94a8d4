// The worker that runs Python. Its first message names the engine's folders; each later one is a request.

import { startPython } from "./python.js";

const PROGRESS_MILLISECONDS = 100;

/** A search never yields, so no message can reach it. The page revokes a URL instead, which can be seen from here. */
function isRevoked(url) {
  const request = new XMLHttpRequest();
  request.open("GET", url, false);
  try {
    request.send();
    return request.status !== 200;
  } catch {
    return true;
  }
}

function answer({ handle, python }, message) {
  let reported = 0;
  const progress = (stage, done, total) => {
    if (performance.now() - reported < PROGRESS_MILLISECONDS) return;
    reported = performance.now();
    postMessage({ progress: { stage, done, total } });
  };
  const result = handle(message, () => isRevoked(message.wanted), progress);
  const [outcome, changed] = result.toJs();
  result.destroy();
  return { outcome: JSON.parse(outcome), changed, heap: python._module.HEAP8.length };
}

let engine;

onmessage = async ({ data }) => {
  try {
    if (engine) postMessage(answer(engine, data));
    else {
      const python = await startPython(data);
      engine = { python, handle: python.pyimport("fivefold.site.worker").handle };
      postMessage({});
    }
  } catch (error) {
    postMessage({ failure: { name: error.name, message: error.message ?? JSON.stringify(error) } });
  }
};
