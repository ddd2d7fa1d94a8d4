"""Adding a file of past answers to the history, and taking out what is wrong."""

import datetime as dt
import threading
from collections.abc import Sequence

from fivefold.errors import CancelledError, InputError, RefusedError
from fivefold.formats.past_answers import MAX_BYTES, Found, read_answers
from fivefold.formats.text import File
from fivefold.models.history import ONE_DAY, History, Update, change_history
from fivefold.models.lexicon import word_list
from fivefold.notes import Note, quoted
from fivefold.rules.calendar import parse_day, puzzle_number, today
from fivefold.rules.words import is_answer, shout
from fivefold.runtime import Progress, silent

# Some lists also count the few words that the NYT withdrew on their day.
SPARE_UNDATED_WORDS = 50
WORDS_NAMED = 5


def read_history(file: File) -> History:
    """A file's past answers as a value, with nothing stored."""
    return _merged(History(), read_answers(file.text(MAX_BYTES), file.name), today(), replace=False, source=file.name)


def import_history(
    file: File,
    *,
    replace: bool = False,
    as_of: dt.date | None = None,
    progress: Progress = silent,
    cancel: threading.Event | None = None,
) -> Update:
    """Store all of a file's past answers, or none.

    A list without dates informs only `as_of` (by default, today) and later days.
    """
    progress("Importing", 0, 2)
    found, source = read_answers(file.text(MAX_BYTES), file.name), file.name
    progress("Importing", 1, 2)
    if cancel and cancel.is_set():
        raise CancelledError("The import was cancelled, and nothing was stored.")
    now = today()
    if as_of and as_of > now:
        raise InputError(f"A list cannot be as of {as_of}, which is after today.")
    old, new = change_history(lambda stored: _merged(stored, found, as_of or now, replace=replace, source=source))
    progress("Importing", 2, 2)
    notes: list[str] = []
    if spoilers := sum(day >= now for day in found.answers):
        notes.append(f"Left out the answers dated today or later: {spoilers:,}.")
    if found.skipped:
        notes.append(f"Skipped what holds no answer: {len(found.skipped):,} in all, the first at {found.skipped[0]}.")
    if strange := sorted(
        new.used.difference(word_list("nyt-guesses")).intersection([*found.answers.values(), *found.undated])
    ):
        days = {word: f" on {day}" for day, word in new.answers.items()}
        listed = ", ".join(shout(word) + days.get(word, "") for word in strange[:WORDS_NAMED])
        more = f" and {len(strange) - WORDS_NAMED:,} more" if len(strange) > WORDS_NAMED else ""
        notes.append(Note("strange_answers", listed=listed + more, word=strange[0]))
    if found.numbers_ignored:
        notes.append("The numbers may only count the words, so they were not taken for puzzles'. Puzzle 0 is CIGAR.")
    if found.undated:
        since = min(dict(new.undated)[word] for word in found.undated)
        notes.append(Note("undated_words", day=str(since)))
    return Update.between(old, new, tuple(notes))


def remove_from_history(days_or_words: Sequence[str]) -> History:
    """All of them or none. A word goes from every day that has it. Returns what is left."""
    if not days_or_words:
        raise InputError("Give a day or a word to remove.")

    def without(stored: History) -> History:
        answers, undated = dict(stored.answers), dict(stored.undated)
        for text in days_or_words:
            word = text.strip().lower()
            days = [day for day, answer in stored.answers.items() if answer == word]
            days = days if is_answer(word) else [parse_day(text)]
            if word not in stored.used and not any(day in stored.answers for day in days):
                raise InputError(f"The history has nothing for {quoted(text)}. Nothing was removed.")
            undated.pop(word, None)
            for day in days:
                answers.pop(day, None)
        return History.of(answers, undated, synced=stored.synced)

    return change_history(without)[1]


def _merged(stored: History, found: Found, as_of: dt.date, *, replace: bool, source: str) -> History:
    now = today()
    answers = {day: word for day, word in found.answers.items() if day < now}
    clashes = sorted(day for day, word in answers.items() if stored.answers.get(day, word) != word)
    if clashes and not replace:
        day, more = clashes[0], f", and differs on {len(clashes) - 1:,} more" if len(clashes) > 1 else ""
        raise RefusedError(
            Note(
                "history_clash",
                file=source,
                word=shout(answers[day]),
                day=str(day),
                stored=shout(stored.answers[day]),
                more=more,
            )
        )
    if len(found.undated) > puzzle_number(as_of) + SPARE_UNDATED_WORDS:
        raise InputError(
            Note("too_many_used", file=source, words=len(found.undated), days=puzzle_number(as_of), day=str(as_of))
        )
    undated = dict(stored.undated)
    for word, exported in found.undated.items():
        # An export may hold the answer of its own day.
        known = min(exported + ONE_DAY, as_of) if exported else as_of
        undated[word] = min(known, undated.get(word, known))
    return History.of({**stored.answers, **answers}, undated, synced=stored.synced)
