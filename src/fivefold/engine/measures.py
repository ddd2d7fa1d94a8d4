"""What each guess does to a set of answers, one turn ahead."""

from collections.abc import Iterator
from functools import cached_property
from typing import Any, NamedTuple

import numpy as np

from fivefold.engine.arrays import LANES, Floats, Ints, Replies
from fivefold.engine.kernel import Matrix, kernel
from fivefold.engine.spelling import Spelling, reply_table

TABLE_CELLS = 2**23
# A bucket's tally is its weight above its count of words, so that one addition updates both.
COUNT_BITS = 20
COUNT_MASK = 2**COUNT_BITS - 1
# Most buckets are light, and looking up their logarithm is several times quicker than taking it.
_MASSES = np.arange(2**15, dtype=np.float64)
MASS_LOGS: Floats = np.log2(np.maximum(_MASSES, 1)) * _MASSES


class Measures(NamedTuple):
    """One value for each guess. The win counts as a bucket of one word."""

    entropy: Floats
    expected_remaining: Floats
    worst_bucket: Floats
    buckets: Floats


class Split:
    """How each of some guesses splits the remaining answers into buckets, one bucket for each feedback.

    Every array has a row for each guess. The win counts as a bucket of one word.
    """

    turn = 1  # The number of the guess that is being chosen.
    position: Any = None  # The game's `Position`, for a user's own strategy; None when openers are ranked.

    def __init__(self, guesses: Spelling, answers: Ints, weights: Ints, ends: Ints | None = None) -> None:
        """`answers` are rows of letters. `ends` closes each run of them that is told apart already."""
        self._guesses, self._answers, self._weights = guesses, answers, weights
        self._table, self._patterns = reply_table(guesses, answers), 3**guesses.length
        self._count: int = guesses.size
        self._ends = np.array([len(weights)]) if ends is None else ends

    def __len__(self) -> int:
        return self._count

    @cached_property
    def guesses(self) -> tuple[str, ...]:
        """The word of each row."""
        return self._guesses.words(self._guesses.letters)

    @cached_property
    def candidates(self) -> tuple[str, ...]:
        """The words that are left on this board."""
        return self._guesses.words(self._answers)

    @property
    def chances(self) -> Floats:
        """The probability of each of `candidates`."""
        return self._weights / float(self._weights.sum())

    @property
    def replies(self) -> Replies:
        """`[guess, candidate]`: the colours in base 3, first letter first, with 0 for grey and 2 for green."""
        replies = self._table[:, : self._count].T
        replies.flags.writeable = False
        return replies

    @property
    def words_left(self) -> int:
        """On this board, before the guess."""
        return len(self._weights)

    @property
    def entropy(self) -> Floats:
        """The bits of information expected."""
        total = self._weights.sum()
        return np.where(self.buckets > 1, np.log2(total) - self._totals[:, 0] / total, 0.0)

    @property
    def expected_remaining(self) -> Floats:
        """The number of words expected to be left."""
        return self._totals[:, 1] / float(self._weights.sum())

    @property
    def worst_bucket(self) -> Floats:
        return self._totals[:, 2]

    @property
    def buckets(self) -> Floats:
        return self._totals[:, 3]

    @property
    def pinned(self) -> Floats:
        """How many answers are left alone in a bucket."""
        return self._totals[:, 4]

    @property
    def fifty_fifty(self) -> Floats:
        """How many answers are left in a bucket of two."""
        return self._totals[:, 5]

    @cached_property
    def sizes(self) -> Ints:
        """`[guess, bucket]`: words in each bucket, in no set order, and then zeros."""
        return np.asarray(self._tallies & COUNT_MASK, np.int64)

    @cached_property
    def probabilities(self) -> Floats:
        """`[guess, bucket]`: the chance of each bucket of `sizes`."""
        return (self._tallies >> COUNT_BITS) / float(self._weights.sum())

    def percentile(self, share: float) -> Floats:
        """The size of the bucket reached at this cumulative probability, largest first."""
        sizes = np.empty(self._count)
        needed = share * float(self._weights.sum()) * (1 - 1e-14)
        _percentiles(np.ascontiguousarray(self._tallies), needed, np.zeros(len(self._weights) + 1, np.int64), sizes)
        return sizes

    @cached_property
    def _totals(self) -> Floats:
        return self._scan(np.zeros((0, 0), np.int64))

    @cached_property
    def _tallies(self) -> Ints:
        most = min(len(self._weights), self._patterns * len(self._ends))
        tallies = np.zeros((self._count, most), np.int64)
        self._totals = self._scan(tallies)
        return tallies[:, : int(self.buckets.max())]

    def _scan(self, tallies: Ints) -> Floats:
        answers = len(self._weights)
        totals = np.empty((self._count, 6))
        steps = (self._weights.astype(np.int64) << COUNT_BITS) + 1
        columns = np.empty((LANES, answers | 16), self._table.dtype)
        buckets, seen = np.zeros(self._patterns, np.int64), np.empty(answers + 1, np.int64)
        table, ends = np.ascontiguousarray(self._table), np.ascontiguousarray(self._ends, np.int64)
        _measure(table, steps, ends, MASS_LOGS, columns, buckets, seen, totals, tallies)
        return totals


def slabs(guesses: Spelling, answer_count: int) -> Iterator[Spelling]:
    """`guesses` in runs whose table of replies takes little memory."""
    step = max(4, TABLE_CELLS // answer_count // LANES) * LANES
    if step >= guesses.size:
        yield guesses
        return
    for start in range(0, guesses.size, step):
        yield guesses.take(slice(start, start + step))


def measure(guesses: Spelling, answers: Ints, weights: Ints) -> Measures:
    """Measure every guess against `answers` (rows of letters), a slab of guesses at a time to bound memory."""
    splits = (Split(slab, answers, weights) for slab in slabs(guesses, len(answers)))
    return Measures(*np.hstack([[getattr(one, name) for name in Measures._fields] for one in splits]))


@kernel
def _measure(
    table: Matrix[Replies],
    steps: Ints,
    ends: Ints,
    mass_logs: Floats,
    columns: Matrix[Replies],
    buckets: Ints,
    seen: Ints,
    totals: Matrix[Floats],
    tallies: Matrix[Ints],
) -> None:
    """Fill `totals`, and `tallies` unless it is empty. Unsigned indices spare the checks for negative ones."""
    for first in range(0, len(totals), LANES):
        lanes = min(LANES, len(totals) - first)
        for answer in range(len(steps)):
            for lane in range(lanes):
                columns[lane, answer] = table[answer, np.uint64(first + lane)]
        for lane in range(lanes):
            logs, squares, worst, count, alone, paired, start = 0.0, 0.0, 0, 0, 0, 0, 0
            for end in ends:
                found = 0
                for answer in range(start, end):
                    reply = columns[lane, np.uint64(answer)]
                    before = buckets[reply]
                    seen[np.uint64(found)] = reply
                    found += before == 0
                    buckets[reply] = before + steps[np.uint64(answer)]
                for index in range(found):
                    tally = buckets[np.uint64(seen[index])]
                    buckets[np.uint64(seen[index])] = 0
                    size, mass = tally & COUNT_MASK, tally >> COUNT_BITS
                    logs += mass_logs[np.uint64(mass)] if mass < len(mass_logs) else mass * np.log2(mass)
                    squares += float(mass) * size
                    worst = max(worst, size)
                    alone += size == 1
                    paired += size == 2
                    if len(tallies):
                        tallies[first + lane, count + index] = tally
                count += found
                start = end
            guess = first + lane
            totals[guess, 0], totals[guess, 1], totals[guess, 2] = logs, squares, worst
            totals[guess, 3], totals[guess, 4], totals[guess, 5] = count, alone, 2 * paired


@kernel
def _percentiles(tallies: Matrix[Ints], needed: float, mass_by_size: Ints, sizes: Floats) -> None:
    for guess in range(len(sizes)):
        worst = 0
        for bucket in range(tallies.shape[1]):
            size = tallies[guess, bucket] & COUNT_MASK
            mass_by_size[size] += tallies[guess, bucket] >> COUNT_BITS
            worst = max(worst, size)
        passed = 0
        for size in range(worst, 0, -1):
            if passed < needed or size == worst:
                sizes[guess] = size
            passed += mass_by_size[size]
            mass_by_size[size] = 0
