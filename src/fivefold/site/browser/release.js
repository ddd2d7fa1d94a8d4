// What the builder wrote into the page about this release.

const json = document.getElementById("release")?.textContent;

/** The folders `pyodide`, `engine` and `ahead`; the files that it `carries`; its `days`, `openers` and `defaults`. */
export const RELEASE = JSON.parse(json ?? "{}");
export const ROOT = new URL(".", document.baseURI).href;

export const refusal = ({ error, code, values = {} }) => Object.assign(new Error(error), { error, code, values });

/** A message above the page, or none. */
export function warn(text) {
  document.getElementById("warning")?.remove();
  if (!text) return;
  const fields = { id: "warning", className: "callout", role: "alert", textContent: text };
  document.body.prepend(Object.assign(document.createElement("p"), fields));
}
