"""`history.jsonl`: a header line, then a line for each day and for each undated word."""

import datetime as dt
import json
from collections.abc import Callable
from pathlib import Path

from fivefold.errors import InputError, StorageError
from fivefold.history.archive import History, is_answer
from fivefold.rules.calendar import FIRST_DAY, LAST_DAY, today
from fivefold.storage.atomic import locked, write_atomically
from fivefold.storage.documents import Format
from fivefold.storage.paths import data_folder
from fivefold.storage.text import read_text

FORMAT = Format("history", 1)
REMEDY = "It was left untouched. Mend it, or move it away and sync or import again."


def history_path() -> Path:
    return data_folder() / "history.jsonl"


def load_history() -> History:
    """The user's history, without touching the network. It never holds today's answer or a later one."""
    history, now = _read(history_path()), today()
    if history.days and history.days[-1] >= now:  # The clock was put back, or the user flew west.
        known = history.before(now)
        return History(known.days, known.words, history.undated, history.synced)
    return history


def change_history(change: Callable[[History], History]) -> tuple[History, History]:
    """Store `change(history)`, with other writers kept out. Returns the old history and the new."""
    path = history_path()
    with locked(path):
        old = _read(path)
        new = change(old)
        if new != old:
            write_atomically(path, _text(new))
    return old, new


def _text(history: History) -> str:
    lines = [FORMAT.stamp({"synced": history.synced})]
    lines += [{"date": day.isoformat(), "solution": word} for day, word in history.answers.items()]
    lines += [{"used_before": day.isoformat(), "solution": word} for word, day in history.undated]
    return "".join(json.dumps(line) + "\n" for line in lines)


def _read(path: Path) -> History:
    try:
        if not path.exists():
            return History()
        lines = read_text(path).split("\n")
    except (InputError, OSError) as error:
        raise StorageError(f"{error} {REMEDY}") from error
    answers: dict[dt.date, str] = {}
    undated: dict[str, dt.date] = {}
    number, decode = 1, json.JSONDecoder().raw_decode  # Half the cost of `json.loads`, on every run.
    try:
        synced = FORMAT.check(json.loads(lines[0]), path).get("synced") is True
        for number, line in enumerate(lines[1:], 2):  # noqa: B007
            if line := line.strip():
                entry, end = decode(line)
                _add_entry(entry if end == len(line) else {}, answers, undated)
    except (ValueError, LookupError, TypeError, RecursionError) as error:
        raise StorageError(f"{path} is damaged at line {number}. {REMEDY}") from error
    return History.of(answers, undated, synced=synced)


def _add_entry(entry: dict[str, str], answers: dict[dt.date, str], undated: dict[str, dt.date]) -> None:
    word, dated = entry["solution"], "date" in entry
    day = dt.date.fromisoformat(entry["date" if dated else "used_before"])
    if not is_answer(word) or not FIRST_DAY <= day <= LAST_DAY:
        raise ValueError(entry)
    if not dated:
        undated[word] = day
    elif answers.setdefault(day, word) != word:
        raise ValueError(entry)
