// A job on the server: its progress, a way to cancel it, and how it ended.

import { call, get } from "../lib/api.js";
import { fill, h } from "../lib/dom.js";
import { percent } from "../lib/format.js";
import { button } from "./controls.js";
import { problem, worded } from "./notes.js";

const POLL_MILLISECONDS = 250;

export class JobPanel {
  element = h("div.job");
  #bar = h("progress", { "aria-label": "Progress" });
  #stage = h("span.small");
  #cancel = button("Cancel", () => this.#askToStop());
  #progress = h("div.bar", null, this.#bar, this.#stage, this.#cancel);
  #timer;
  #retry = null;

  /** `starters` are disabled while it runs. `describe(result)` words a success; `onend(job)` follows any ending. */
  constructor(kind, signal, { starters, describe, onend }) {
    Object.assign(this, { route: `jobs/${kind}`, signal, starters, describe, onend });
    get(this.route).then(
      (job) => job.state === "running" && this.#show(job),
      () => {},
    );
  }

  /** `begin` promises the job. It is called again to retry. */
  start(begin) {
    this.#retry = () => this.start(begin);
    this.#follow(begin());
  }

  async #follow(promised) {
    try {
      this.#show(await promised);
    } catch (error) {
      this.#show({ state: "failed", message: error.message });
    }
  }

  #askToStop() {
    this.#cancel.disabled = true;
    call("DELETE", this.route).catch(() => (this.#cancel.disabled = false));
  }

  #show(job) {
    clearTimeout(this.#timer);
    if (this.signal.aborted) return;
    const running = job.state === "running";
    for (const starter of this.starters) starter.disabled = running;
    if (running) {
      if (job.total) Object.assign(this.#bar, { max: job.total, value: job.done });
      else this.#bar.removeAttribute("value");
      fill(this.#stage, job.total ? `${job.stage}: ${percent(job.done / job.total)}` : `${job.stage}…`);
      if (!this.#progress.isConnected) fill(this.element, this.#progress);
      this.#timer = setTimeout(() => this.#follow(get(this.route)), POLL_MILLISECONDS);
      return;
    }
    this.#cancel.disabled = false;
    const told =
      job.state === "done" ? this.describe(job.result) : h("p", null, worded(job.message ?? "It has stopped."));
    const resume = job.state === "cancelled" && this.#retry && button("Resume", this.#retry);
    const calm = h("div.callout", { role: "status" }, h("div", null, told), resume);
    fill(this.element, job.state === "failed" ? problem(job.message, this.#retry) : calm);
    this.onend(job);
  }
}
