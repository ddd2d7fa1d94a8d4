"""Adding a file of past answers to the history."""

import datetime as dt
import threading
from pathlib import Path

from fivefold.errors import CancelledError, InputError, RefusedError
from fivefold.execution.progress import Progress, silent
from fivefold.history.archive import ONE_DAY, History, Update
from fivefold.history.shapes import MAX_BYTES, Found, read_answers
from fivefold.history.store import change_history
from fivefold.rules.calendar import puzzle_number, today
from fivefold.rules.words import shout
from fivefold.storage.text import decode, read_bytes

# Some lists also count the few words that the NYT withdrew on their day.
SPARE_UNDATED_WORDS = 50


def read_history(content: Path | bytes | str, source: str = "The history") -> History:
    """A file's past answers as a value, with nothing stored."""
    return _merged(History(), _parse(content, source)[0], today(), replace=False, source=source)


def import_history(
    content: Path | bytes | str,
    *,
    source: str = "The file",
    replace: bool = False,
    as_of: dt.date | None = None,
    progress: Progress = silent,
    cancel: threading.Event | None = None,
) -> Update:
    """Store all of a file's past answers, or none. `content` is a path, or the file's bytes or text.

    A list without dates informs only `as_of` (by default, today) and later days.
    """
    progress("Importing", 0, 2)
    found, source = _parse(content, source)
    progress("Importing", 1, 2)
    if cancel and cancel.is_set():
        raise CancelledError("The import was cancelled, and nothing was stored.")
    now = today()
    if as_of and as_of > now:
        raise InputError(f"A list cannot be as of {as_of}, which is after today.")
    old, new = change_history(lambda stored: _merged(stored, found, as_of or now, replace=replace, source=source))
    progress("Importing", 2, 2)
    notes = []
    if spoilers := sum(day >= now for day in found.answers):
        notes.append(f"Left out the answers dated today or later: {spoilers:,}.")
    if found.skipped:
        notes.append(f"Skipped what holds no answer: {len(found.skipped):,} in all, the first at {found.skipped[0]}.")
    if found.undated:
        since = min(dict(new.undated)[word] for word in found.undated)
        notes.append(f"Words without dates count as used in advice for {since} and later; --as-of sets that day.")
    return Update.between(old, new, tuple(notes))


def _parse(content: Path | bytes | str, source: str) -> tuple[Found, str]:
    if isinstance(content, Path):
        source, content = str(content), read_bytes(content, MAX_BYTES)
    if len(content) > MAX_BYTES:
        raise InputError(f"{source} is larger than the limit of {MAX_BYTES // 2**20} MB.")
    data = content.encode(errors="replace") if isinstance(content, str) else content
    return read_answers(decode(data, source), source), source


def _merged(stored: History, found: Found, as_of: dt.date, *, replace: bool, source: str) -> History:
    now = today()
    answers = {day: word for day, word in found.answers.items() if day < now}
    clashes = sorted(day for day, word in answers.items() if stored.answers.get(day, word) != word)
    if clashes and not replace:
        day, more = clashes[0], f", and differs on {len(clashes) - 1:,} more" if len(clashes) > 1 else ""
        raise RefusedError(
            f"{source} has {shout(answers[day])} for {day}, where {shout(stored.answers[day])} is stored{more}. "
            "Nothing was imported; --replace lets the file win."
        )
    if len(found.undated) > puzzle_number(as_of) + SPARE_UNDATED_WORDS:
        raise InputError(
            f"{source} has {len(found.undated):,} words, but there were only {puzzle_number(as_of):,} puzzles "
            f"before {as_of}. Is it a list of possible answers? Those go to --answers."
        )
    undated = dict(stored.undated)
    for word, exported in found.undated.items():
        # An export may hold the answer of its own day.
        known = min(exported + ONE_DAY, as_of) if exported else as_of
        undated[word] = min(known, undated.get(word, known))
    return History.of({**stored.answers, **answers}, undated, synced=stored.synced)
