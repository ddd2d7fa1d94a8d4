// What the builder wrote into the page about this release.

const json = document.getElementById("release")?.textContent;

/**
 * The folders `page`, `pyodide`, `engine` and `ahead`; the files that it `carries`; the `days` that were worked out
 * ahead, with the `defaults` of those requests; and the requests that are `lengthy`.
 */
export const RELEASE = JSON.parse(json ?? "{}");
export const ROOT = new URL(".", document.baseURI).href;

export const refusal = ({ error, code, values = {} }) => Object.assign(new Error(error), { error, code, values });

/** A message above the page on some subject, or with no text none. `action` is a button's label and its effect. */
export function warn(subject, text, action) {
  const make = (tag, fields) => Object.assign(document.createElement(tag), fields);
  document.getElementById(subject)?.remove();
  if (!text) return;
  const message = make("p", { id: subject, className: "callout", textContent: text });
  message.setAttribute("role", "alert");
  if (action) message.append(" ", make("button", { textContent: action.label, onclick: action.effect }));
  document.body.prepend(message);
}
