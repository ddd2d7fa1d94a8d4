"""The user's own layer over the models: added words, banned words and multipliers. Tuning never writes it."""

import datetime as dt
from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass, field, replace
from typing import Any

from fivefold.errors import InputError, WordError
from fivefold.formats.documents import Format
from fivefold.rules.calendar import today
from fivefold.rules.words import MAX_LETTERS, MIN_LETTERS, parse_word, shout
from fivefold.runtime import current
from fivefold.settings import check_multiplier

FORMAT = Format("words", 1)
STORED = "words.json"


@dataclass(frozen=True)
class UserWords:
    """Immutable and picklable. Each method checks its words and returns a changed copy."""

    added: frozenset[str] = frozenset()  # Accepted, and as likely as an original answer.
    banned: frozenset[str] = frozenset()  # Accepted in rows, but never an answer or a suggestion.
    multipliers: Mapping[str, float] = field(default_factory=dict, hash=False)
    # When each word's entries last changed. An older file does not say.
    changed_on: Mapping[str, dt.date] = field(default_factory=dict, hash=False)

    @property
    def words(self) -> frozenset[str]:
        return self.added.union(self.banned, self.multipliers)

    def entries(self, word: str) -> tuple[bool, bool, float]:
        return word in self.added, word in self.banned, self.multipliers.get(word, 1.0)

    def only(self, words: Iterable[str]) -> "UserWords":
        kept = frozenset(words)
        multipliers = {word: factor for word, factor in self.multipliers.items() if word in kept}
        return replace(self, added=self.added & kept, banned=self.banned & kept, multipliers=multipliers)

    def before(self, day: dt.date) -> "UserWords":
        """What is known to have been set before `day`, which is all that a backtest may use."""
        return self.only(word for word, changed in self.changed_on.items() if changed < day)

    def informing(self, day: dt.date) -> "UserWords":
        """For advice on `day`: less the additions and multipliers that came later. A ban holds on every day."""
        earlier = self.only(word for word in self.words if self.changed_on.get(word, day) <= day)
        return replace(earlier, banned=self.banned)

    def adding(self, words: Iterable[str]) -> "UserWords":
        named = _checked(words)
        return replace(self, added=self.added | named, banned=self.banned - named)

    def banning(self, words: Iterable[str]) -> "UserWords":
        return replace(self, banned=self.banned | _checked(words))

    def without(self, *, added: Iterable[str] = (), banned: Iterable[str] = ()) -> "UserWords":
        return replace(self, added=self.added - _checked(added), banned=self.banned - _checked(banned))

    def multiplying(self, multipliers: Mapping[str, float]) -> "UserWords":
        """A multiplier of 1 removes the word's entry."""
        merged = dict(self.multipliers)
        for text, factor in multipliers.items():
            (word,) = _checked([text])
            check_multiplier(word, factor)
            merged[word] = float(factor)
        return replace(self, multipliers={word: factor for word, factor in sorted(merged.items()) if factor != 1})


def _checked(words: Iterable[str]) -> frozenset[str]:
    if isinstance(words, str):
        raise InputError("Give the words as a list, not as one string.")
    checked = frozenset(map(parse_word, words))
    for word in checked:
        if not MIN_LETTERS <= len(word) <= MAX_LETTERS:
            raise WordError(f"{shout(word[:40])} has {len(word)} letters; words have {MIN_LETTERS} to {MAX_LETTERS}.")
    return checked


def load_user_words() -> UserWords:
    def build(fields: dict[str, Any]) -> UserWords:
        words = UserWords().adding(fields["added"]).banning(fields["banned"]).multiplying(fields["multipliers"])
        days = {word: dt.date.fromisoformat(day) for word, day in fields.get("changed_on", {}).items()}
        return replace(words, changed_on=days)

    return FORMAT.load(STORED, build) or UserWords()


def change_user_words(change: Callable[[UserWords], UserWords]) -> UserWords:
    """Store `change(words)`, with other writers kept out, and return it."""
    with current().locked(STORED):
        old = load_user_words()
        new = change(old)
        days = {word: day for word, day in old.changed_on.items() if word in new.words}
        days |= {word: today() for word in sorted(new.words) if new.entries(word) != old.entries(word)}
        fields = {"added": sorted(new.added), "banned": sorted(new.banned), "multipliers": dict(new.multipliers)}
        FORMAT.save(STORED, fields | {"changed_on": {word: str(day) for word, day in days.items()}}, indent=2)
    return replace(new, changed_on=days)
