// Made by scripts/page_kinds.py. Do not edit.

/** @type {Record<string, Shape>} */
// prettier-ignore
export const SHAPES = {
  "wordle": {"title": "Wordle", "game": "wordle", "sequence": false, "model": "", "boards": 1, "length": 5, "limit": 6, "alphabet": "abcdefghijklmnopqrstuvwxyz", "grid": false, "adversary": false, "modes": true, "reviewable": true},
  "dordle": {"title": "Dordle", "game": "dordle", "sequence": false, "model": "", "boards": 2, "length": 5, "limit": 7, "alphabet": "abcdefghijklmnopqrstuvwxyz", "grid": false, "adversary": false, "modes": false, "reviewable": true},
  "quordle": {"title": "Quordle", "game": "quordle", "sequence": false, "model": "", "boards": 4, "length": 5, "limit": 9, "alphabet": "abcdefghijklmnopqrstuvwxyz", "grid": false, "adversary": false, "modes": false, "reviewable": true},
  "quordle.sequence": {"title": "Quordle Sequence", "game": "quordle", "sequence": true, "model": "", "boards": 4, "length": 5, "limit": 10, "alphabet": "abcdefghijklmnopqrstuvwxyz", "grid": false, "adversary": false, "modes": false, "reviewable": true},
  "octordle": {"title": "Octordle", "game": "octordle", "sequence": false, "model": "", "boards": 8, "length": 5, "limit": 13, "alphabet": "abcdefghijklmnopqrstuvwxyz", "grid": false, "adversary": false, "modes": false, "reviewable": true},
  "octordle.sequence": {"title": "Octordle Sequence", "game": "octordle", "sequence": true, "model": "", "boards": 8, "length": 5, "limit": 15, "alphabet": "abcdefghijklmnopqrstuvwxyz", "grid": false, "adversary": false, "modes": false, "reviewable": true},
  "sedecordle": {"title": "Sedecordle", "game": "sedecordle", "sequence": false, "model": "", "boards": 16, "length": 5, "limit": 21, "alphabet": "abcdefghijklmnopqrstuvwxyz", "grid": false, "adversary": false, "modes": false, "reviewable": true},
  "sedecordle.sequence": {"title": "Sedecordle Sequence", "game": "sedecordle", "sequence": true, "model": "", "boards": 16, "length": 5, "limit": 21, "alphabet": "abcdefghijklmnopqrstuvwxyz", "grid": false, "adversary": false, "modes": false, "reviewable": true},
  "duotrigordle": {"title": "Duotrigordle", "game": "duotrigordle", "sequence": false, "model": "", "boards": 32, "length": 5, "limit": 37, "alphabet": "abcdefghijklmnopqrstuvwxyz", "grid": false, "adversary": false, "modes": false, "reviewable": true},
  "duotrigordle.sequence": {"title": "Duotrigordle Sequence", "game": "duotrigordle", "sequence": true, "model": "", "boards": 32, "length": 5, "limit": 39, "alphabet": "abcdefghijklmnopqrstuvwxyz", "grid": false, "adversary": false, "modes": false, "reviewable": true},
  "absurdle": {"title": "Absurdle", "game": "absurdle", "sequence": false, "model": "", "boards": 1, "length": 5, "limit": 64, "alphabet": "abcdefghijklmnopqrstuvwxyz", "grid": false, "adversary": true, "modes": true, "reviewable": false},
  "squardle": {"title": "Squardle", "game": "squardle", "sequence": false, "model": "", "boards": 1, "length": 5, "limit": 15, "alphabet": "abcdefghijklmnopqrstuvwxyz", "grid": true, "adversary": false, "modes": false, "reviewable": false},
  "english-4": {"title": "4 letters", "game": "wordle", "sequence": false, "model": "english-4", "boards": 1, "length": 4, "limit": 6, "alphabet": "abcdefghijklmnopqrstuvwxyz", "grid": false, "adversary": false, "modes": true, "reviewable": true},
  "english-6": {"title": "6 letters", "game": "wordle", "sequence": false, "model": "english-6", "boards": 1, "length": 6, "limit": 6, "alphabet": "abcdefghijklmnopqrstuvwxyz", "grid": false, "adversary": false, "modes": true, "reviewable": true},
  "english-7": {"title": "7 letters", "game": "wordle", "sequence": false, "model": "english-7", "boards": 1, "length": 7, "limit": 6, "alphabet": "abcdefghijklmnopqrstuvwxyz", "grid": false, "adversary": false, "modes": true, "reviewable": true},
  "primel": {"title": "Primel", "game": "wordle", "sequence": false, "model": "primel", "boards": 1, "length": 5, "limit": 6, "alphabet": "0123456789", "grid": false, "adversary": false, "modes": true, "reviewable": true},
  "nerdle": {"title": "Nerdle", "game": "wordle", "sequence": false, "model": "nerdle", "boards": 1, "length": 8, "limit": 6, "alphabet": "*+-/0123456789=", "grid": false, "adversary": false, "modes": true, "reviewable": true},
  "mini-nerdle": {"title": "Mini Nerdle", "game": "wordle", "sequence": false, "model": "mini-nerdle", "boards": 1, "length": 6, "limit": 6, "alphabet": "*+-/0123456789=", "grid": false, "adversary": false, "modes": true, "reviewable": true},
};

/** @type {Record<string, string | [text: string, href: string]>} */
// prettier-ignore
export const REMEDIES = {
  "too_many_rows": "Open a row to remove it.",
  "day_missing": ["Get the past answers", "#/setup"],
  "gaps": ["Get the past answers", "#/setup"],
  "no_history": ["Get the past answers", "#/setup"],
  "stale_history": ["Get the past answers", "#/setup"],
  "undated_history": ["Get the past answers", "#/setup"],
  "answer_unknown": "Give it in the answer field.",
  "needs_answers": "Give that in the answer field.",
  "no_game": "Type your guesses, or paste a share.",
  "no_past_days": ["Get the past answers", "#/setup"],
};
