"""The past answers that a user has, as a value."""

import bisect
import datetime as dt
from collections.abc import Mapping
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import pairwise
from typing import NamedTuple, TypeGuard

from fivefold.rules.calendar import FIRST_DAY

ONE_DAY = dt.timedelta(days=1)


def is_answer(word: object) -> TypeGuard[str]:
    """Whether this has the shape of an answer: five letters of a to z."""
    return isinstance(word, str) and len(word) == 5 and word.isascii() and word.isalpha() and word.islower()


class Span(NamedTuple):
    """Consecutive days, both ends included."""

    first: dt.date
    last: dt.date

    @property
    def length(self) -> int:
        return (self.last - self.first).days + 1

    def days(self) -> list[dt.date]:
        return [self.first + ONE_DAY * offset for offset in range(self.length)]

    def to_dict(self) -> dict[str, str]:
        return {"from": self.first.isoformat(), "to": self.last.isoformat()}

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

    def status(self, today: dt.date) -> dict[str, object]:
        return {
            "days": len(self.days),
            "from": self.first_day and self.first_day.isoformat(),
            "to": self.last_day and self.last_day.isoformat(),
            "gaps": [gap.to_dict() for gap in self.gaps()],
            "missing_days": sum(span.length for span in self.missing(today)),
            "undated_words": len(self.used) - len(set(self.words)),
            "synced": self.synced,
        }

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

    def to_dict(self) -> dict[str, object]:
        return {
            "added": self.added,
            "replaced": [day.isoformat() for day in self.replaced],
            "undated_added": self.undated,
            "notes": list(self.notes),
        }
