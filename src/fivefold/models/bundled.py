"""The word lists and frequencies that ship in the package."""

from functools import cache, lru_cache
from itertools import repeat
from pathlib import Path

import numpy as np

from fivefold.engine.arrays import Floats
from fivefold.errors import InputError
from fivefold.models.lexicon import Lexicon
from fivefold.storage.text import quoted

DATA = Path(__file__).parent / "data"
LIST_NAMES = ("nyt-guesses", "wordlebot-answers", "original-answers", "original-guesses", "nyt2022-answers")
# wordfreq lists nothing below 1 on the Zipf scale; a word that it lacks is taken to be half as common.
UNLISTED_ZIPF = 0.7


@cache
def word_list(name: str) -> tuple[str, ...]:
    if name not in LIST_NAMES:
        raise InputError(f"There is no list {quoted(name)}. The lists are {', '.join(LIST_NAMES)}.")
    return tuple((DATA / f"{name}.txt").read_text(encoding="utf-8").split())


@cache
def bundled_lexicon(name: str) -> Lexicon:
    return Lexicon(word_list(name))


@cache
def _zipf_table() -> dict[str, float]:
    fields = (DATA / "zipf-frequencies.txt").read_text(encoding="utf-8").split()
    return dict(zip(fields[::2], map(float, fields[1::2]), strict=True))


def zipf(lexicon: Lexicon) -> Floats:
    """Each word's frequency in English: the base-10 logarithm of its uses in a billion words."""
    return _zipf(lexicon).copy()


@lru_cache(maxsize=2)
def _zipf(lexicon: Lexicon) -> Floats:
    return np.fromiter(map(_zipf_table().get, lexicon.words, repeat(UNLISTED_ZIPF)), np.float64, len(lexicon))
