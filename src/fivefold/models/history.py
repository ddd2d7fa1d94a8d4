"""The past answers that a user has: as a value, and as they are stored."""

import bisect
import datetime as dt
import json
from collections.abc import Callable, Mapping
from dataclasses import dataclass, replace
from functools import cached_property, lru_cache
from itertools import pairwise
from typing import NamedTuple

from fivefold.errors import StorageError
from fivefold.formats.documents import HISTORY
from fivefold.rules.calendar import FIRST_DAY, LAST_DAY, today
from fivefold.rules.words import is_answer
from fivefold.runtime import current

ONE_DAY = dt.timedelta(days=1)


@dataclass(frozen=True)
class Days:
    from_: dt.date
    to: dt.date


class Span(NamedTuple):
    """Consecutive days, both ends included."""

    first: dt.date
    last: dt.date

    @property
    def length(self) -> int:
        return (self.last - self.first).days + 1

    def days(self) -> list[dt.date]:
        return [self.first + ONE_DAY * offset for offset in range(self.length)]

    def as_json(self) -> Days:
        return Days(self.first, self.last)

    def __str__(self) -> str:
        return str(self.first) if self.length == 1 else f"{self.first} to {self.last}"


@dataclass(frozen=True, repr=False)
class History:
    """Immutable and picklable. Make one with `History.of`, or read the user's with `load_history`."""

    days: tuple[dt.date, ...] = ()  # Ascending.
    words: tuple[str, ...] = ()  # The answer of each of `days`.
    # Words from "already used" lists, each with the first day on which that was known.
    undated: tuple[tuple[str, dt.date], ...] = ()
    synced: bool = False  # Whether the user has synced, which lets advice use the network.

    @classmethod
    def of(
        cls, answers: Mapping[dt.date, str], undated: Mapping[str, dt.date] | None = None, *, synced: bool = False
    ) -> "History":
        days = tuple(sorted(answers))
        return cls(days, tuple(answers[day] for day in days), tuple(sorted((undated or {}).items())), synced)

    @cached_property
    def answers(self) -> Mapping[dt.date, str]:
        return dict(zip(self.days, self.words, strict=True))

    @property
    def first_day(self) -> dt.date | None:
        return self.days[0] if self.days else None

    @property
    def last_day(self) -> dt.date | None:
        return self.days[-1] if self.days else None

    @cached_property
    def used(self) -> frozenset[str]:
        """Every word known to have been an answer."""
        return frozenset(self.words).union(word for word, _ in self.undated)

    def before(self, day: dt.date) -> "History":
        """What could be known on the morning of `day`."""
        end = bisect.bisect_left(self.days, day)
        return History(self.days[:end], self.words[:end], tuple(entry for entry in self.undated if entry[1] <= day))

    def with_answers(self, answers: Mapping[dt.date, str]) -> "History":
        return replace(History.of({**self.answers, **answers}), undated=self.undated, synced=self.synced)

    def gaps(self) -> list[Span]:
        """The days missing between the first stored day and the last."""
        return [Span(a + ONE_DAY, b - ONE_DAY) for a, b in pairwise(self.days) if b - a > ONE_DAY]

    def missing(self, day: dt.date) -> list[Span]:
        """Every puzzle before `day` whose answer is not known, from the very first."""
        return History((FIRST_DAY - ONE_DAY, *self.before(day).days, day)).gaps()

    def __repr__(self) -> str:
        return f"<History of {len(self.days):,} days" + (
            f", {self.first_day} to {self.last_day}>" if self.days else ">"
        )


@dataclass(frozen=True)
class Update:
    """What a sync or an import did."""

    history: History
    added: int = 0
    replaced: tuple[dt.date, ...] = ()
    undated: int = 0  # Words newly known to have been used.
    notes: tuple[str, ...] = ()

    @classmethod
    def between(cls, old: History, new: History, notes: tuple[str, ...] = ()) -> "Update":
        replaced = tuple(day for day, word in old.answers.items() if new.answers.get(day, word) != word)
        return cls(new, len(new.days) - len(old.days), replaced, len(new.undated) - len(old.undated), notes)


REMEDY = "It was left untouched. Mend it, or move it away and sync or import again."


STORED = "history.jsonl"  # A header line, then a line for each day and for each undated word.


def load_history() -> History:
    """The user's history, without touching the network. It never holds today's answer or a later one."""
    history, now = _read(), today()
    if history.days and history.days[-1] >= now:  # The clock was put back, or the user flew west.
        known = history.before(now)
        return History(known.days, known.words, history.undated, history.synced)
    return history


def change_history(change: Callable[[History], History]) -> tuple[History, History]:
    """Store `change(history)`, with other writers kept out. Returns the old history and the new."""
    with current().locked(STORED):
        old = _read()
        new = change(old)
        if new != old:
            current().write(STORED, _text(new).encode())
    return old, new


def _text(history: History) -> str:
    lines = [HISTORY.stamp({"synced": history.synced})]
    lines += [{"date": day.isoformat(), "solution": word} for day, word in history.answers.items()]
    lines += [{"used_before": day.isoformat(), "solution": word} for word, day in history.undated]
    return "".join(json.dumps(line) + "\n" for line in lines)


def _read() -> History:
    content = current().read(STORED)
    return History() if content is None else _parsed(content, current().place(STORED))


@lru_cache(maxsize=2)  # Every request reads it.
def _parsed(content: bytes, path: str) -> History:
    lines = content.decode("utf-8-sig", "replace").splitlines() or [""]
    answers: dict[dt.date, str] = {}
    undated: dict[str, dt.date] = {}
    number, decode = 1, json.JSONDecoder().raw_decode  # Half the cost of `json.loads`, on every run.
    try:
        synced = HISTORY.check(json.loads(lines[0]), path).get("synced") is True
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


def history_for(day: dt.date) -> History:
    """The history for advice on `day`. If the user has synced before, its latest days are topped up first."""
    history = load_history()
    if not history.synced or not history.days or history.days[-1] + ONE_DAY >= min(day, today()):
        return history
    current().top_up_history()
    return load_history()


def answer_on(day: dt.date) -> str | None:
    """A past day's answer, if it is stored or a top-up brings it. Never today's."""
    return history_for(day + ONE_DAY).answers.get(day)
