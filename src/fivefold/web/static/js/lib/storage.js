// What the browser keeps between visits. Without storage, the page only forgets.

const VERSION = 1;

/** The stored fields that have the types of `defaults`, over those defaults. */
export function recall(key, defaults) {
  const kind = (value) => (Array.isArray(value) ? "array" : value === null ? "null" : typeof value);
  try {
    const stored = JSON.parse(localStorage.getItem(`fivefold.${key}`));
    if (stored.version !== VERSION) return { ...defaults };
    const kept = (name) => (kind(stored[name]) === kind(defaults[name]) ? stored : defaults)[name];
    return Object.fromEntries(Object.keys(defaults).map((name) => [name, kept(name)]));
  } catch {
    return { ...defaults };
  }
}

export function remember(key, fields) {
  try {
    localStorage.setItem(`fivefold.${key}`, JSON.stringify({ ...fields, version: VERSION }));
  } catch {
    // Storage is full or forbidden.
  }
}
