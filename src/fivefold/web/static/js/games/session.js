// One game's rows and options, kept across reloads, with undo.

import { post } from "../lib/api.js";
import { server } from "../lib/server.js";
import { recall, remember } from "../lib/storage.js";

const UNDO_STEPS = 100;
const FRESH = {
  rows: [],
  past: [], // Earlier values of `rows`.
  finished: "", // The day on which the game ended.
  date: "",
  model: "",
  strategy: "optimal",
  mode: "normal",
  answers: "",
  hinting: false,
};

const areRows = (rows) => Array.isArray(rows) && rows.every((row) => /^[a-z]{5}:[\w.,*?/]+$/.test(row));

export class Session {
  /** The server's account of `state.rows`, once it has come. */
  position = null;
  #turn = Promise.resolve();

  /** `rules` are the fields of every request that make it this game. */
  constructor(rules) {
    this.rules = rules;
    this.key = `game.${rules.game}${rules.sequence ? ".sequence" : ""}`;
    this.state = recall(this.key, FRESH);
    if (![this.state.rows, ...this.state.past].every(areRows)) this.set({ rows: [], past: [] });
    const { finished, rows, past } = this.state;
    if (finished && finished !== server.today) {
      this.set({ rows: [], past: [...past, rows], finished: "", date: "", answers: "" });
    }
  }

  set(changes) {
    remember(this.key, Object.assign(this.state, changes));
  }

  get answers() {
    return this.state.answers.toLowerCase().match(/[^\s,;]+/g);
  }

  query(rows = this.state.rows) {
    const { date, model, mode } = this.state;
    return { ...this.rules, rows, mode, date: date || "today", model: model || null, answers: this.answers };
  }

  /** Steps run one at a time, so a quick typist's rows each build on the last. */
  inTurn(step) {
    const result = this.#turn.then(step);
    this.#turn = result.catch(() => {});
    return result;
  }

  /** Make these the rows, if the server accepts them. */
  async play(rows) {
    const position = await post("position", this.query(rows));
    this.replace(position.rows);
    this.#adopt(position);
  }

  async check() {
    this.position = null;
    this.#adopt(await post("position", this.query()));
  }

  replace(rows) {
    const { rows: old, past } = this.state;
    if (String(rows) !== String(old)) this.set({ rows, past: [...past, old].slice(-UNDO_STEPS) });
  }

  undo() {
    const { rows, past } = this.state;
    this.set({ rows: past.at(-1) ?? rows.slice(0, -1), past: past.slice(0, -1) });
  }

  #adopt(position) {
    this.position = position;
    this.set({ finished: position.over ? server.today : "" });
  }
}
