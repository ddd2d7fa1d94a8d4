"""The core's notes and errors in the command line's words: each code's remedy, as a flag or a command."""

import shlex

from fivefold.notes import Note

SYNC = "Run `fivefold history sync`."
MORE_TIME = "More time, with --seconds, may settle it."
GO_ON = "The same command goes on from there."

# Each is formatted with the note's values.
REMEDIES = {
    "answer_unknown": "Give it with --answer.",
    "book_gap": "Fill it with `fivefold history sync`, or pass --allow-gaps.",
    "could_spoil": "--yes opens it.",
    "daily_and_answers": "Use --hidden or --daily, not both.",
    "day_missing": "Run `fivefold history sync`, or `history import`.",
    "earlier_day": "If it is today's, add --date today.",
    "gaps": SYNC,
    "history_clash": "--replace lets the file win.",
    "list_exists": "Give another --name, or --replace.",
    "maybe_repeat": "For that day, add --date {day}.",
    "mixed_lengths": "Choose one with --letters N, as in --letters {usual}.",
    "model_and_lists": "Use --model, or --guesses and --answers.",
    "needs_answers": "Add --answer, with commas between several.",
    "needs_board_colours": "Write them as in {example} If you know the answers, give them with --hidden.",
    "needs_budget": MORE_TIME,
    "needs_colours": "Write them as in crane:..y.g",
    "needs_list": "Use --model english-4, english-6 or english-7, or give your own with --guesses FILE.",
    "needs_memory": "Allow that with --memory.",
    "needs_opener": "Give it with --opener, or keep one with `fivefold config set opener WORD`.",
    "no_day": "--date gives it one.",
    "no_game": "Give its guesses, as in: fivefold review crane moist ghost",
    "no_history": SYNC,
    "no_openers": "`fivefold suggest` gives its first move.",
    "no_past_days": SYNC,
    "no_such_game": "`fivefold games list` shows them.",
    "no_such_list": "Keep one with `fivefold words keep FILE`.",
    "no_tree_yet": GO_ON,
    "not_past": "Try --date yesterday.",
    "offline": "Unset it, or use `fivefold history import FILE`.",
    "old_blacklist": "Give it once with --blacklist FILE.",
    "openers_unproven": "Add --exact to try them all, which takes minutes or more.",
    "other_answer": "Check the date, or set it with --date.",
    "other_host": "That list would give {colours}",
    "pattern_length": "For another length, add --model english-4, english-6 or english-7.",
    "recovery_refused": "`--recovery frequency` would consider them.",
    "sampled_games": "--games N plays more.",
    "saved_games": "Add them with `fivefold games import`.",
    "several_boards": "Name the game, as in --game quordle.",
    "several_words": "Known answers go in --hidden {words} with the guesses after it.",
    "book_outdated": "`fivefold book build` makes it again.",
    "shortlist": "--seconds, or `book build --prove`, may prove it best.",
    "squardle_answers": "The real game's are those of --model original.",
    "stale_history": SYNC,
    "strange_answers": "If so, run `fivefold history remove {word}`, and sync or import that day again.",
    "timed_proof": "Leave out --seconds, or else --top and --objective. --max-guesses sets a worst case.",
    "too_many_pairs": "Fix a first word with --opener, or use --answers-only.",
    "too_many_rows": "--max-guesses raises that.",
    "too_many_used": "Those go to --answers.",
    "undated_history": SYNC,
    "undated_words": "--as-of sets that day.",
    "unfinished_proof": "Run the same command again, or leave out --seconds.",
    "unproven_tree": GO_ON,
    "which_draw": "Write one as in roast:.y...,...y.,y.y..,..... or give the game's list with --blacklist FILE.",
    "which_games": "Use --targets or --games, or else --hidden or --daily.",
    "worst_one_word": "Fix the others with --opener.",
}


def worded(text: str) -> str:
    note = Note.of(text)
    parts = [str(note), REMEDIES.get(note.code, "").format(**note.values)]
    if note.code == "unknown_word":
        parts += [f"Did you mean {' or '.join(note.values['close'])}?"] * bool(note.values["close"])
        parts.append(f"If the game takes it, run: fivefold words add {note.values['word'].lower()}")
    if rebuild := note.values.get("rebuild"):
        flags = [word for name, value in rebuild.items() for word in (f"--{name}", value) if word is not True]
        parts.append(f"To build it again, run:\n  fivefold optimal build {shlex.join(flags)}")
    if "fix" in note.values:
        parts.append(f"Did you mean {note.values['fix']} ?")
    return " ".join(filter(None, parts))
