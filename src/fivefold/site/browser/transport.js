// The page's only way to the engine: here, Python in a worker. It takes the place of the server's transport.

import { replyAhead } from "./site/ahead.js";
import { Engine } from "./site/engine.js";
import { hasUnsaved, readFiles, writeFiles } from "./site/files.js";
import { install, keepCurrent, takeShared } from "./site/installing.js";
import { RELEASE, refusal, warn } from "./site/release.js";

let [everyday, occupied, longJobs] = [new Engine(), undefined, 0];
let started = false;

async function work(name, fields, options) {
  // Lengthy work goes on while the player does other things. So it takes the worker, and those start another.
  const long = RELEASE.lengthy.includes(name);
  if (long && !longJobs++) [occupied, everyday] = [everyday, new Engine()];
  const engine = long ? occupied : everyday;
  try {
    return await engine.inTurn(async (send) => {
      for (;;) {
        const files = await readFiles();
        const own = [...files.values()].map(({ name, content }) => [name, content]);
        const { outcome, changed } = await send({ name, fields: JSON.stringify(fields), own });
        if (!(await writeFiles(changed, files))) continue;
        if (outcome.error) throw refusal(outcome);
        return outcome.reply;
      }
    }, options);
  } finally {
    if (long && !--longJobs) {
      if (everyday.isUsed) occupied.stop();
      else everyday = occupied;
    }
  }
}

/** Promises the reply to a request. It rejects with an error that has `code` and `values`, or with the signal's reason. */
export function ask(name, fields = {}, { signal, progress } = {}) {
  return new Promise((resolve, reject) => {
    const over = new AbortController();
    const withdraw = () => {
      reject(signal.reason);
      over.abort();
    };
    if (signal?.aborted) return withdraw();
    signal?.addEventListener("abort", withdraw, { once: true });
    // Both ways give the same reply, so the first to come is taken.
    const ahead = started ? Promise.resolve() : replyAhead(name, fields, readFiles).catch(() => undefined);
    ahead.then((reply) => {
      if (!reply) return;
      resolve(reply);
      over.abort();
    });
    work(name, fields, { signal: over.signal, progress }).then(resolve, (error) => ahead.then(() => reject(error)));
  });
}

// The offline copy comes last, so that it takes nothing from the first advice.
everyday
  .start()
  .then(
    () => (started = true),
    ({ code, message }) => code === "no_engine" && warn("unfit", message),
  )
  .then(install);
addEventListener("load", takeShared);
keepCurrent(() => longJobs || hasUnsaved());
