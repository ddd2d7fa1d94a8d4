"""What is laid over every prior: the user's own words, and the offensive ones."""

import codecs
from collections.abc import Iterable
from functools import cache, lru_cache

import numpy as np

from fivefold.engine.arrays import Floats
from fivefold.history.archive import is_answer
from fivefold.models.bundled import DATA, bundled_lexicon
from fivefold.models.lexicon import Lexicon
from fivefold.models.user_words import UserWords
from fivefold.storage.settings import Settings


@cache
def offensive_words() -> frozenset[str]:
    """Slurs and the coarsest obscenities. The list is model-labelled, and stored in ROT13."""
    return frozenset(codecs.decode((DATA / "offensive-rot13.txt").read_text(encoding="utf-8"), "rot13").split())


def lexicon_with(name: str, words: Iterable[str]) -> Lexicon:
    """A bundled list of guesses, with any of `words` that it lacks and that fit it."""
    base = bundled_lexicon(name)
    extra = frozenset(filter(is_answer, set(words).difference(base.index)))
    return _extended(name, extra) if extra else base


@lru_cache(maxsize=4)
def _extended(name: str, extra: frozenset[str]) -> Lexicon:
    return Lexicon([*bundled_lexicon(name).words, *extra])


def multipliers(lexicon: Lexicon, user: UserWords, settings: Settings) -> Floats:
    """Each word's factor: the user's times the config's, and 0 if it is banned."""
    factors = np.where(lexicon.flags(user.banned), 0.0, 1.0)
    for table in (user.multipliers, UserWords().multiplying(settings.multipliers).multipliers):
        for word in table.keys() & lexicon.index.keys():
            factors[lexicon.index[word]] *= table[word]
    return factors
