// Python in a worker, as the page sees it: one request at a time, each of which can be withdrawn.

import { RELEASE, ROOT, refusal } from "./release.js";

// A worker that does not stop when told to is replaced, but only once waiting has cost twice what a new one would.
const PATIENCE_IN_STARTS = 2;
const LEAST_PATIENCE_MILLISECONDS = 3000;
// WebAssembly's memory never shrinks, so a worker that large work has swollen is replaced too.
const LARGEST_IDLE_BYTES = 192 * 2 ** 20;
// A module with one vector instruction.
const USES_SIMD = "AGFzbQEAAAABBQFgAAF7AwIBAAoKAQgAQQD9D/1iCw==";
const NEEDS = {
  WebAssembly: () => globalThis.WebAssembly,
  "WebAssembly with SIMD": () => WebAssembly.validate(Uint8Array.from(atob(USES_SIMD), (one) => one.charCodeAt(0))),
  DecompressionStream: () => globalThis.DecompressionStream,
  workers: () => globalThis.Worker,
};
const UNREACHABLE = "fivefold’s engine could not be downloaded. Check the connection, and try again.";
const CRASHED = "fivefold’s engine stopped, perhaps for lack of memory. Try again, or run fivefold web on a computer.";

const unfit = (cause) =>
  refusal({
    code: "no_engine",
    error:
      `This browser cannot run fivefold’s engine: ${cause}. ` +
      "Use Safari 16.4, Chrome 110, Firefox 121 or later, with no lockdown mode.",
  });

export class Engine {
  #worker;
  #started;
  #patience;
  #queue = Promise.resolve();
  #abandon = () => {};

  isUsed = false;

  start() {
    return (this.#started ??= this.#launch());
  }

  async #launch() {
    const lacking = Object.keys(NEEDS).find((name) => !NEEDS[name]());
    if (lacking) throw unfit(`it lacks ${lacking}`);
    const began = performance.now();
    this.#worker = new Worker(new URL("worker.js", import.meta.url), { type: "module" });
    const { failure } = await this.#exchange({
      pyodide: ROOT + RELEASE.pyodide,
      engine: ROOT + RELEASE.engine,
      carries: ROOT + RELEASE.carries,
    });
    this.#patience = Math.max(LEAST_PATIENCE_MILLISECONDS, PATIENCE_IN_STARTS * (performance.now() - began));
    if (!failure) return;
    this.stop();
    if (failure.name === "RangeError") throw refusal({ code: "crashed", error: CRASHED, values: failure });
    // With no name, the worker's own script did not come.
    if (failure.name && failure.name !== "NetworkError") throw unfit(failure.message.replace(/\.$/, ""));
    throw refusal({ code: "unreachable", error: UNREACHABLE, values: failure });
  }

  stop() {
    this.#worker?.terminate();
    this.#worker = this.#started = undefined;
    this.#abandon();
  }

  #exchange(message, progress) {
    return new Promise((resolve) => {
      this.#abandon = this.#worker.onerror = () => resolve({ failure: {} });
      this.#worker.onmessage = ({ data }) => (data.progress ? progress?.(data.progress) : resolve(data));
      this.#worker.postMessage(message);
    });
  }

  /** Calls `work(send)` when all earlier work is over. `send(message)` gives its `outcome` and the `changed` files. */
  inTurn(work, { signal, progress }) {
    this.isUsed = true;
    const done = this.#queue.then(async () => {
      signal?.throwIfAborted();
      await this.start();
      return work((message) => this.#send(message, signal, progress));
    });
    this.#queue = done.catch(() => {});
    return done;
  }

  async #send(message, signal, progress) {
    await this.start();
    signal?.throwIfAborted();
    const wanted = URL.createObjectURL(new Blob());
    let timer;
    const withdraw = () => {
      URL.revokeObjectURL(wanted);
      timer = setTimeout(() => this.stop(), this.#patience);
    };
    signal?.addEventListener("abort", withdraw);
    const result = await this.#exchange({ ...message, wanted }, (report) => signal?.aborted || progress?.(report));
    signal?.removeEventListener("abort", withdraw);
    clearTimeout(timer);
    URL.revokeObjectURL(wanted);
    if (result.failure || result.heap > LARGEST_IDLE_BYTES) this.stop();
    if (result.failure) throw refusal({ code: "crashed", error: CRASHED, values: result.failure });
    return result;
  }
}
