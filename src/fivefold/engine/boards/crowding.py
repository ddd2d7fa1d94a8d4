"""How crowded each guess leaves a board.

Row 0 is the chance that the answer is not the likeliest word of its bucket, so that a guess at the
board would then miss. Row 1 is the chance that it is not the second likeliest either.
"""

import numpy as np
from numpy.typing import NDArray

from fivefold.engine import vectors as v
from fivefold.engine.arrays import LANES, Floats, Ints, Replies, unsigned
from fivefold.engine.kernel import Matrix, kernel, routine

Shares = NDArray[np.uint16]
WHOLE = 65_535  # A probability of 1, in a lane of 16 bits.
MOST_PAIRED = 200  # Comparing every pair of words, 64 guesses at a time, is quicker up to about here.


@routine
def mass_of(weights: Floats, words: Ints) -> float:
    mass = 0.0
    for word in words:
        mass += weights[unsigned(word)]
    return mass


@kernel
def add_crowding(
    table: Matrix[Replies], words: Ints, weights: Floats, whole: float, totals: Matrix[Shares], fresh: bool
) -> None:
    """Add the crowding of `words`, which are rows of `table` and heaviest first, on a scale up to `whole`.

    `fresh` totals count as zeros, whatever they hold.
    """
    width, scale = table.shape[1], whole / mass_of(weights, words)
    for lane in range(0, width, LANES):
        once = twice = v.splat(totals, 0)
        if not fresh:
            once, twice = v.load(totals, lane), v.load(totals, width + lane)
        for later in range(1, len(words)):
            reply, ahead = v.load(table, words[later] * width + lane), v.splat(table, 0)
            for earlier in range(later):
                same = v.equal(reply, v.load(table, words[earlier] * width + lane))
                ahead = v.select(same, v.add_saturating(ahead, 1), ahead)
            share = np.int64(weights[unsigned(words[later])] * scale)
            once = v.select(v.less(ahead, 1), once, v.add(once, share))
            twice = v.select(v.less(ahead, 2), twice, v.add(twice, share))
        v.store(totals, lane, once)
        v.store(totals, width + lane, twice)


@kernel
def _count_crowding(
    table: Matrix[Replies], words: Ints, shares: Floats, counts: NDArray[np.uint32], totals: Matrix[Floats]
) -> None:
    """The same by counting each bucket's words, for replies of one byte."""
    ahead = v.local(np.uint32, LANES)
    for lane in range(0, table.shape[1], LANES):
        for slot in range(len(counts)):
            counts[slot] = 0
        once, twice = totals[0, lane : lane + LANES], totals[1, lane : lane + LANES]
        for word in words:
            share, replies = shares[word], table[word, lane : lane + LANES]
            for guess in range(LANES):
                cell = np.uint64(replies[guess] * LANES + guess)  # Unsigned, to spare the test for a negative index.
                ahead[guess] = counts[cell]
                counts[cell] += 1
            for guess in range(LANES):
                once[guess] += share * (ahead[guess] > 0)
                twice[guess] += share * (ahead[guess] > 1)


def crowding(table: Replies, words: Ints, weights: Floats) -> Floats:
    """The crowding of `words` under each guess."""
    if len(words) > MOST_PAIRED and table.itemsize == 1:
        chances = np.zeros((2, table.shape[1]))
        _count_crowding(table, words, weights / weights[words].sum(), np.empty(256 * LANES, np.uint32), chances)
        return chances
    totals = np.empty((2, table.shape[1]), np.uint16)
    add_crowding(table, words, weights, float(WHOLE), totals, True)
    return totals / WHOLE
