"""The information that two guesses are sure to repeat."""

import numpy as np

from fivefold.engine.arrays import Floats, Ints

MOST_LETTERS = 6
_SETS = np.arange(2**MOST_LETTERS)
# For each set of letters that two guesses share, the cell that each set of letters present falls in.
_CELLS = (_SETS[:, None] * len(_SETS) + (_SETS[:, None] & _SETS)).ravel()


class Overlap:
    """Either guess tells which of their shared letters the answer has, so those bits count only once."""

    def __init__(self, guesses: Ints, answers: Ints, weights: Ints) -> None:
        """`guesses` and `answers` are rows of letters."""
        self._guesses, self._chances = guesses, weights / weights.sum()
        self._columns = np.ascontiguousarray(np.vstack([guesses, answers]).T, np.int32)

    def bits(self, guess: int) -> Floats:
        """What each of the guesses repeats of this one, at least."""
        sets = np.zeros(self._columns.shape[1], np.uint8)
        for bit, letter in enumerate(np.unique(self._guesses[guess])[:MOST_LETTERS].tolist()):
            sets |= (self._columns == letter).any(axis=0).view(np.uint8) << bit
        present = np.bincount(sets[len(self._guesses) :], self._chances, len(_SETS))
        chances = np.bincount(_CELLS, np.tile(present, len(_SETS)), len(_SETS) ** 2).reshape(len(_SETS), -1)
        by_set: Floats = -(chances * np.log2(np.maximum(chances, 1e-300))).sum(axis=1)
        return by_set[sets[: len(self._guesses)]]
