"""What each guess does to a set of answers, one turn ahead."""

from typing import NamedTuple

import numpy as np

from fivefold.engine.arrays import LANES, Floats, Ints, Replies
from fivefold.engine.patterns import reply_table
from fivefold.engine.spelling import Spelling
from fivefold.execution.compiling import kernel

TABLE_CELLS = 2**24


class Measures(NamedTuple):
    """One value for each guess. The win counts as a bucket of one word."""

    entropy: Floats
    expected_remaining: Floats
    worst_bucket: Floats
    buckets: Floats


def measure(guesses: Spelling, answers: Ints, weights: Ints) -> Measures:
    """Measure every guess against `answers` (rows of letters), a slab of guesses at a time to bound memory."""
    results = np.empty((4, guesses.size))
    chances = weights / weights.sum()
    step = max(LANES, TABLE_CELLS // len(answers) // LANES * LANES)
    for start in range(0, guesses.size, step):
        stop = min(start + step, guesses.size)
        slab = guesses if stop - start == guesses.size else guesses.take(np.arange(start, stop))
        totals = np.zeros((stop - start, 4))
        sizes, seen = np.zeros((2, 3**guesses.length), np.int64)
        _measure(reply_table(slab, answers), chances, sizes, np.zeros(len(sizes)), seen, totals)
        results[:, start:stop] = totals.T
    return Measures(*results)


@kernel
def _measure(table: Replies, chances: Floats, sizes: Ints, masses: Floats, seen: Ints, totals: Floats) -> None:
    for guess in range(len(totals)):
        buckets = 0
        for answer in range(len(chances)):
            reply = table[answer, guess]
            if sizes[reply] == 0:
                seen[buckets] = reply
                buckets += 1
            sizes[reply] += 1
            masses[reply] += chances[answer]
        for bucket in range(buckets):
            reply = seen[bucket]
            totals[guess, 0] -= masses[reply] * np.log2(min(masses[reply], 1.0))
            totals[guess, 1] += masses[reply] * sizes[reply]
            totals[guess, 2] = max(totals[guess, 2], sizes[reply])
            sizes[reply] = 0
            masses[reply] = 0.0
        totals[guess, 3] = buckets
