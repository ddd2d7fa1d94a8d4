"""The user's own layer over the models: added words, banned words and multipliers. Tuning never writes it."""

from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass, field, replace
from typing import Any

from fivefold.errors import InputError, WordError
from fivefold.formats.documents import Format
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

    def to_dict(self) -> dict[str, object]:
        return {"added": sorted(self.added), "banned": sorted(self.banned), "multipliers": dict(self.multipliers)}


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
        return UserWords().adding(fields["added"]).banning(fields["banned"]).multiplying(fields["multipliers"])

    return FORMAT.load(STORED, build) or UserWords()


def change_user_words(change: Callable[[UserWords], UserWords]) -> UserWords:
    """Store `change(words)`, with other writers kept out, and return it."""
    with current().locked(STORED):
        words = change(load_user_words())
        FORMAT.save(STORED, words.to_dict(), indent=2)
    return words
