"""The words that a game accepts."""

import hashlib
from collections.abc import Iterable
from functools import cached_property

import numpy as np

from fivefold.engine.arrays import Flags, Ints
from fivefold.engine.spelling import Spelling
from fivefold.errors import InputError, WordError
from fivefold.rules.words import MAX_LETTERS, MIN_LETTERS, fold_accents, parse_word, shout

MAX_WORDS = 250_000


class Lexicon:
    """Distinct, normalised words of one length, sorted. Arrays about words are indexed as these are."""

    def __init__(self, words: Iterable[str], *, folds_accents: bool = False) -> None:
        self.words = tuple(sorted(dict.fromkeys(words)))
        self.folds_accents = folds_accents
        lengths = sorted(set(map(len, self.words)))
        if not 1 <= len(self.words) <= MAX_WORDS:
            raise InputError(f"A word list needs from 1 to {MAX_WORDS:,} words, not {len(self.words):,}.")
        if len(lengths) > 1 or not MIN_LETTERS <= lengths[0] <= MAX_LETTERS:
            raise InputError(
                f"Words must all have one length, from {MIN_LETTERS} to {MAX_LETTERS} letters; "
                f"these have {', '.join(map(str, lengths))}."
            )
        self.length = lengths[0]

    def __len__(self) -> int:
        return len(self.words)

    def __contains__(self, word: str) -> bool:
        return word in self.index

    @cached_property
    def index(self) -> dict[str, int]:
        return dict(zip(self.words, range(len(self.words)), strict=True))

    @cached_property
    def spelling(self) -> Spelling:
        return Spelling.of(self.words)

    @cached_property
    def identity(self) -> str:
        return hashlib.sha256(("\n".join(self.words) + "\n").encode()).hexdigest()

    def indices(self, words: Iterable[str]) -> Ints:
        return np.array([self.index[word] for word in words], np.int64)

    def flags(self, words: Iterable[str]) -> Flags:
        """True at each of `words` that is here."""
        marked = np.zeros(len(self), np.bool_)
        marked[[index for index in map(self.index.get, words) if index is not None]] = True
        return marked

    def parse(self, text: str) -> str:
        """The accepted word that the user typed."""
        word = parse_word(fold_accents(text) if self.folds_accents else text, self.length)
        if word in self:
            return word
        close = [other for other in self.words if sum(map(str.__ne__, word, other)) == 1][:3]
        hint = f" Did you mean {' or '.join(map(shout, close))}?" if close else ""
        raise WordError(
            f"{shout(word)} is not one of the {len(self):,} accepted words.{hint} "
            f"If the game takes it, run: fivefold words add {word}"
        )
