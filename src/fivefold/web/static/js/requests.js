// Replies for the views. A view says what it needs each time that it is drawn; a request that is no longer needed
// is cancelled, so no late reply can reach the screen. Jobs, which change something, go on across views.

import { redraw } from "./store.js";
import { ask } from "./transport.js";

const REPLIES_KEPT = 40;
const SLOW_MILLISECONDS = 400;

/** @type {Map<string, Asked<any>>} */
const replies = new Map();
/** @type {Set<string>} */
const needed = new Set();
/** The latest job of each name. @type {Record<string, Asked<any> | undefined>} */
export const jobs = {};

/** @param {string} name @param {object | Promise<object>} fields @param {(reply: any) => void} [then] */
function start(name, fields, then) {
  const [stop, began] = [new AbortController(), performance.now()];
  /** @type {Asked<any>} */
  const asked = { pending: true, slow: false, cancel: () => stop.abort(), milliseconds: 0 };
  /** @param {Partial<Asked<any>>} changes */
  const update = (changes) => {
    Object.assign(asked, changes);
    redraw();
  };
  const timer = setTimeout(update, SLOW_MILLISECONDS, { slow: true });
  asked.done = Promise.resolve(fields)
    .then((given) => ask(name, given, { signal: stop.signal, progress: (progress) => update({ progress }) }))
    .then(
      (reply) => {
        Object.assign(asked, { reply, pending: false, milliseconds: performance.now() - began });
        if (!stop.signal.aborted) then?.(reply);
      },
      (error) => void (asked.error = stop.signal.aborted ? new Error("It was cancelled.") : error),
    )
    .finally(() => {
      clearTimeout(timer);
      update({ pending: false, slow: false });
    });
  return asked;
}

/**
 * @template {keyof Api.Replies} K
 * @param {K} name @param {object} [fields] @param {(reply: Api.Replies[K]) => void} [then] called once, when the reply comes
 * @returns {Asked<Api.Replies[K]>}
 */
export function need(name, fields = {}, then = undefined) {
  const key = JSON.stringify([name, fields]);
  const asked = replies.get(key) ?? start(name, fields, then);
  asked.retry = () => {
    replies.delete(key);
    redraw();
  };
  replies.delete(key);
  replies.set(key, asked);
  needed.add(key);
  return asked;
}

/** Draw, and then drop what the drawing did not need. @param {() => void} draw */
export function drawing(draw) {
  needed.clear();
  draw();
  for (const [key, asked] of replies) {
    if (needed.has(key) || (asked.reply && replies.size <= REPLIES_KEPT)) continue;
    asked.cancel();
    replies.delete(key);
  }
}

/** Ask again for these, or for all but the status. @param {...string} names */
export function forget(...names) {
  for (const [key, asked] of replies) {
    const [name] = JSON.parse(key);
    if (names.length ? !names.includes(name) : name === "status") continue;
    asked.cancel();
    replies.delete(key);
  }
}

/** @param {string} job @param {string} name @param {object | Promise<object>} fields @param {(reply: any) => void} [then] */
export function run(job, name, fields, then) {
  const asked = (jobs[job] = start(name, fields, then));
  asked.retry = () => run(job, name, fields, then);
  redraw();
  return asked;
}

/** A failure that the player has seen ends when they leave its screen. */
export function dropSeenFailures() {
  for (const [name, job] of Object.entries(jobs)) if (job?.seen) delete jobs[name];
}

/** Whether the request never got an answer, so that it is worth making again. @param {Refusal} error */
export const isTransportFault = ({ code = "" }) => ["unreachable", "crashed", "unexpected", "http"].includes(code);

export const isBusy = () => [...replies.values()].some(({ slow }) => slow);

/** Whether the engine is a server on this computer, and not a worker in the page. */
export const isLocal = () => Boolean(need("status").reply?.can?.includes("stop"));
