// The opener, mode, hint level and yardstick are the engine's to remember, for the command line too. The engine may
// take seconds to start, so a change is first kept in the browser, and is sent again until the engine has answered.

import { forget, jobs, need, run } from "../requests.js";
import { changeGame, recall, redraw, remember, show, view } from "../store.js";
import { button, checkbox, field, problem } from "./parts.js";

const OPENER_LENGTH = 5;

/** @param {Omit<Api.Preferences, "past_answers">} config */
const summary = ({ opener, mode, hint }) => JSON.stringify([opener, mode, hint]);

const lastSeen = () => recall("player").config || summary({ opener: null, mode: "normal", hint: 0 });

/** An opener of "" forgets it. @param {Fields} changes */
export async function configure(changes) {
  const fields = { ...recall("unsent").fields, ...changes };
  remember("unsent", { fields });
  const { opener, ...others } = fields;
  const asked = run("config", "config", opener === "" ? { ...others, unset: ["opener"] } : fields);
  await asked.done;
  const { reply, error } = asked;
  if (JSON.stringify(recall("unsent").fields) !== JSON.stringify(fields) || error?.code === "unreachable") return;
  remember("unsent", { fields: {} });
  forget("config");
  if (reply) {
    const level = reply.hint || recall("player").level;
    remember("player", { opener: reply.opener ?? "", level, config: summary(reply) });
  } else if (opener) {
    remember("player", { opener: JSON.parse(lastSeen())[0] ?? "" });
    show({ unkept: `Your opener was not changed. ${error?.message}` });
    if (Object.keys(others).length) configure(others);
  } else show({ unkept: `Your settings were not changed. ${error?.message}` });
}

/** Send what was not sent, or else take up what was set elsewhere. @param {Omit<Api.Preferences, "past_answers">} config */
export function adoptConfig(config) {
  if (Object.keys(recall("unsent").fields).length) return void configure({});
  if (lastSeen() === summary(config)) return;
  remember("player", { opener: config.opener ?? "", level: config.hint || 1, config: summary(config) });
  changeGame((game) => ({ ...game, mode: config.mode, hinting: config.hint > 0 }), "wordle");
}

/** Why a change was refused. It shows on every screen, since the player may have moved on. */
export const preferenceProblem = () =>
  view.unkept &&
  problem(
    { message: view.unkept },
    button("OK", () => show({ unkept: "" })),
  );

export function openerField() {
  /** @param {string} text */
  function fix(text) {
    const opener = text.trim().toLowerCase();
    show({ opener: undefined, unkept: "" });
    if (opener === recall("player").opener) return;
    remember("player", { opener });
    configure({ opener });
  }
  /** @param {string} text */
  const type = (text) => ([0, OPENER_LENGTH].includes(text.trim().length) ? fix(text) : show({ opener: text }));
  return field("Always open with", view.opener ?? recall("player").opener, type, {
    onblur: () => view.opener && fix(view.opener),
    maxlength: OPENER_LENGTH,
    placeholder: "the best word",
  });
}

/** The field that holds a player to past answers. It is sent, since a server may have been given other settings. */
export function yardstick() {
  const known = { ...(need("config").reply ?? jobs.config?.reply), ...recall("unsent").fields };
  return known.past_answers ? { past_answers: true } : {};
}

export function yardstickSwitch() {
  async function hold(/** @type {boolean} */ on) {
    await configure({ past_answers: on });
    forget();
    redraw();
  }
  return checkbox("Hold me to past answers in reviews", Boolean(yardstick().past_answers), hold);
}
