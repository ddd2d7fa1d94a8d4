// Figures and words as text.

export const whole = (number) => Math.round(number).toLocaleString("en");
export const fixed = (number, digits) =>
  number.toLocaleString("en", { minimumFractionDigits: digits, maximumFractionDigits: digits });
export const counted = (count, noun, plural = `${noun}s`) => `${whole(count)} ${count === 1 ? noun : plural}`;
export const titled = (text) => text.charAt(0).toUpperCase() + text.slice(1);

export function signed(number, digits) {
  const size = fixed(Math.abs(number), digits);
  return Number(size) === 0 ? size : `${number < 0 ? "−" : "+"}${size}`;
}

/** A chance that is neither impossible nor certain never reads as either. */
export function percent(chance) {
  if (chance > 0 && chance < 0.0005) return chance < 0.00005 ? "<0.01%" : `${fixed(100 * chance, 2)}%`;
  if (chance >= 0.9995 && chance < 1 - 1e-12) return ">99.9%";
  return `${fixed(100 * chance, 1)}%`;
}

/** A word that the user did not type: masked if the server flags it. */
export function shown({ word, offensive }) {
  return (offensive ? word[0].padEnd(word.length, "*") : word).toUpperCase();
}
