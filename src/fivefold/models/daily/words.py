"""What is known about each word without any history."""

from functools import cache, cached_property, lru_cache

import numpy as np
from numpy.typing import NDArray

from fivefold.engine.arrays import Flags, Floats, Ints
from fivefold.models.bundled import DATA, bundled_lexicon, word_list, zipf
from fivefold.models.layers import offensive_words
from fivefold.models.lexicon import Lexicon

# A word is of the first three kinds until it is used, and a repeat from then on.
KINDS = ("original", "wordlebot", "other", "repeat")
ORIGINAL, WORDLEBOT, OTHER, REPEAT = range(4)

# The columns of `word-traits.npy`, which `scripts/make_word_traits.py` makes and explains.
TRAIT_WIDTHS = {"grammar": 2, "parts": 4, "family": 4, "name": 2, "topics": 3, "listed": 1, "typical": 1, "meaning": 64}
TRAITS_FILE = DATA / "word-traits.npy"
TRAIT_UNIT = 1 / 16


@cache
def trait_table() -> NDArray[np.int8]:
    table: NDArray[np.int8] = np.load(TRAITS_FILE)
    return table


class Words:
    """Arrays indexed as the lexicon is. Its words are five letters of a to z."""

    def __init__(self, lexicon: Lexicon) -> None:
        self.lexicon = lexicon
        self.letters: Ints = np.frombuffer("".join(lexicon.words).encode(), np.uint8).reshape(-1, 5).astype(np.int64)
        self.letters -= ord("a")
        self.zipf = zipf(lexicon)
        self.in_wordlebot = lexicon.flags(word_list("wordlebot-answers"))
        original = lexicon.flags(word_list("original-answers"))
        self.kinds: Ints = np.where(original, ORIGINAL, np.where(self.in_wordlebot, WORDLEBOT, OTHER))
        self.offensive = lexicon.flags(offensive_words())

    @cached_property
    def _traits(self) -> NDArray[np.int8]:
        bundled = bundled_lexicon("nyt-guesses")
        if self.lexicon is bundled:
            return trait_table()
        table = np.zeros((len(self.lexicon), trait_table().shape[1]), np.int8)
        table[self.lexicon.indices(bundled.words)] = trait_table()
        return table

    def trait(self, name: str, rows: Ints) -> Floats:
        start = sum(list(TRAIT_WIDTHS.values())[: list(TRAIT_WIDTHS).index(name)])
        return self._traits[rows, start : start + TRAIT_WIDTHS[name]] * np.float64(TRAIT_UNIT)

    def ends(self, suffix: str, rows: Ints) -> Flags:
        """Whether each word ends so."""
        found = np.ones(len(rows), np.bool_)
        for place, letter in enumerate(suffix, 5 - len(suffix)):
            found &= self.letters[rows, place] == ord(letter) - ord("a")
        return found

    def contains(self, rows: Ints) -> Floats:
        """`[word, letter]`: 1 where the word has the letter."""
        found = np.zeros((len(rows), 26))
        found[np.arange(len(rows))[:, None], self.letters[rows]] = 1
        return found


@lru_cache(maxsize=3)
def words_of(lexicon: Lexicon) -> Words:
    return Words(lexicon)
