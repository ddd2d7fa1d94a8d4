"""Words by skeleton: their first, third and fifth letters, which are those that cross other words."""

import numpy as np

from fivefold.engine.arrays import Ints

LETTERS = 26
SKELETONS = LETTERS**3


def skeletons_of(letters: Ints) -> Ints:
    codes: Ints = (letters[..., 0] * LETTERS + letters[..., 2]) * LETTERS + letters[..., 4]
    return codes


def skeleton_starts(codes: Ints) -> Ints:
    """For codes in rising order: those equal to k are from `starts[k]` up to `starts[k + 1]`."""
    starts = np.zeros(SKELETONS + 1, np.int64)
    np.cumsum(np.bincount(codes, minlength=SKELETONS), out=starts[1:])
    return starts
