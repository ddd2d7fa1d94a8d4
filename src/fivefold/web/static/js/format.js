// Numbers, dates and words as the page writes them.

/** @param {number} value */
export const fixed = (value, digits = 2) =>
  value.toLocaleString("en", { minimumFractionDigits: digits, maximumFractionDigits: digits });

/** @param {number} value */
export const whole = (value) => fixed(value, 0);

/** @param {number} value */
export const signed = (value) => (value <= -0.005 ? "−" : "+") + fixed(Math.abs(value));

/** Never 0% or 100% unless it is so. @param {number} share */
export function percent(share) {
  if (share > 0 && share < 0.001) return "<0.1%";
  if (share < 1 - 1e-9 && share > 0.999) return ">99.9%";
  return `${fixed(100 * share, (share > 0 && share < 0.095) || (share > 0.99 && share <= 0.999) ? 1 : 0)}%`;
}

/** @param {number} count @param {string} one */
export const counted = (count, one, many = one + (one.endsWith("s") ? "es" : "s")) =>
  `${whole(count)} ${count === 1 ? one : many}`;

/** @param {string} text */
export const titled = (text) => text.charAt(0).toUpperCase() + text.slice(1);

/** @param {(string | number)[]} items */
export const listed = (items) => new Intl.ListFormat("en-GB").format(items.map(String));

/** Letter for letter, so that ß does not become SS. @param {string} text */
export const capitals = (text) =>
  [...text].map((letter) => ([...letter.toUpperCase()].length > 1 ? letter : letter.toUpperCase())).join("");

/** A word in capitals, masked if it is offensive. @param {{word: string, offensive?: boolean}} one */
export const shown = ({ word, offensive }) => capitals(offensive ? word[0].padEnd(word.length, "*") : word);

/** @param {string} day */
export const dated = (day) => new Date(`${day}T12:00`).toLocaleDateString("en-GB", { dateStyle: "medium" });

export function today() {
  const now = new Date();
  return new Date(now.getTime() - 60_000 * now.getTimezoneOffset()).toISOString().slice(0, 10);
}

/** @param {string} text */
export const wordsOf = (text) => [...(text.toLowerCase().match(/[^\s,;]+/g) ?? [])];

/** @template T @param {number} count @param {(index: number) => T} make */
export const times = (count, make) => Array.from({ length: count }, (_, index) => make(index));

/** No spreadsheet runs a cell of this as a formula. @param {(string | number)[][]} rows */
export function csv(rows) {
  /** @param {string | number} value */
  const cell = (value) => {
    if (typeof value !== "string") return String(value);
    const text = /^[=+\-@\t\r]/.test(value) ? `'${value}` : value;
    return /[",;\r\n]/.test(text) ? `"${text.replaceAll('"', '""')}"` : text;
  };
  return rows.map((row) => `${row.map(cell).join(",")}\r\n`).join("");
}
