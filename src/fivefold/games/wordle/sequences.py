"""The best two or three words to play blind, after any fixed ones.

Answers join their buckets heaviest first. So counting an answer's own weight for each earlier one can
only understate a loss, as can leaving out the lightest answers or rounding weights down.
"""

import math
import threading
from collections.abc import Sequence
from itertools import combinations
from typing import NamedTuple

import numpy as np

from fivefold.engine.arrays import Floats, Ints, reply_type
from fivefold.engine.measures import slabs
from fivefold.engine.sequences import Groups, Loss, refined, survivors
from fivefold.engine.spelling import reply_table
from fivefold.errors import InputError, RefusedError
from fivefold.games.wordle import strategies
from fivefold.games.wordle.strategies import Cost, Percentile, SequenceMeasure
from fivefold.notes import Note
from fivefold.runtime import Progress, Stop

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


HEAVIEST = 4096
LEVELS = 2**18
UNITS_A_BIT = 2**16
# More than the rounding of a cost.
SLACK = 2e-9
# With percentiles, the strategies that have a loss here. Any other is refused, since it could not be screened safely.
BOUNDED = (strategies.entropy, strategies.expected_size, strategies.most_buckets, strategies.pinned, strategies.minimax)


class Losses:
    def __init__(self, cost: Cost, weights: Ints) -> None:
        if not isinstance(cost, Percentile) and cost not in BOUNDED:
            raise InputError("Pairs and triples cannot be searched by this strategy. It can choose one word.")
        self._cost, self._words, self._total = cost, len(weights), int(weights.sum())
        by_count = cost in (strategies.most_buckets, strategies.pinned, strategies.minimax)
        self._weights = weights if by_count or weights[0] == weights[-1] else weights[:HEAVIEST]
        if cost is strategies.entropy:
            self._shrink = min(1.0, LEVELS / self._total)
            steps = np.floor(self._weights * self._shrink).astype(np.int64)
            self._weights = steps[steps > 0]
            levels = np.arange(steps.sum() + 1)
            self._curve = np.rint(levels * np.log2(np.maximum(levels, 1)) * UNITS_A_BIT).astype(np.int64)
            self._most_bits = float(weights @ np.log2(self._total / weights) / self._total)
        self.answers = len(self._weights)  # How many of the heaviest answers the losses look at.

    def within(self, ceiling: float) -> Loss:
        cost, ones, sizes = self._cost, np.ones(self.answers, np.int64), np.arange(self.answers + 1)
        if cost is strategies.entropy:
            lost = (self._most_bits + ceiling + SLACK) * self._total * self._shrink
            return Loss(self._weights, ones, self._curve, math.ceil(lost * UNITS_A_BIT) + 2 * self.answers)
        if cost is strategies.expected_size:
            return Loss(ones, self._weights, sizes**2, math.ceil((ceiling - 1 + SLACK) * self._total))
        if cost is strategies.most_buckets:
            return Loss(ones, ones, np.maximum(sizes - 1, 0), self._words + round(ceiling))
        if cost is strategies.pinned:
            return Loss(ones, ones, sizes * (sizes > 1), self._words + round(ceiling))
        if isinstance(cost, Percentile):
            return Loss(ones, self._weights, sizes * (sizes > ceiling), math.ceil(cost.share * self._total))
        return Loss(ones, ones, sizes * (sizes > ceiling), 0)


MAX_TABLE_BYTES = 2**30
SLACK_BITS = 1e-8  # More than the rounding of a few entropies.
# Every triple is tried on a list of up to this many words. Pairs always are.
MOST_WORDS_FOR_ALL_TRIPLES = 700
# The climb starts from so many first words, and swaps a word in so many of its best sequences.
SEEDS = {2: 8, 3: 40}
CLIMBERS = {2: 10, 3: 60}

Ranks = tuple[int, ...]  # Words by their place in the ranking of single words, in rising order.


class Entry(NamedTuple):
    cost: float
    negative_bits: float
    ranks: Ranks


class SequenceSearch:
    """A climb finds good sequences; then their cost lets a screen discard nearly all the others unseen."""

    def __init__(
        self, measurer: SequenceMeasure, fixed: Sequence[int], pool: Ints, stop: Stop, progress: Progress
    ) -> None:
        self._measure, self._fixed, self._stop, self._progress = measurer, tuple(fixed), stop, progress
        self._losses = Losses(measurer.cost, measurer.weights)
        spelling, count = measurer.spelling, self._losses.answers
        if len(pool) * count * reply_type(spelling.length).itemsize > MAX_TABLE_BYTES:
            raise RefusedError(Note("too_many_pairs", words=len(pool), megabytes=MAX_TABLE_BYTES // 2**20))
        self._words, _, self._bits = measurer.ranked(fixed, pool)
        self._patterns = 3**spelling.length
        self._replies = np.empty((len(pool), count), reply_type(spelling.length))
        filled = 0
        for slab in slabs(spelling.take(self._words), count):
            table = reply_table(slab, spelling.letters[measurer.answers[:count]])
            self._replies[filled : filled + slab.size] = table[:, : slab.size].T
            filled += slab.size
        self._groups = Groups(np.arange(count), np.array([count]))
        for word in fixed:
            replies = spelling.replies(word, measurer.answers[:count]).astype(self._replies.dtype)
            self._groups = refined(self._groups, replies, self._patterns)
        self._fixed_bits = measurer.figures(fixed)["entropy"] if fixed else 0.0
        self._overlap = None
        if measurer.cost is strategies.entropy and not fixed:
            self._overlap = Overlap(spelling.letters[self._words], spelling.letters[measurer.answers], measurer.weights)
        self._best: list[Entry] = []
        self._kept = 0
        self.tried = 0
        self._lock = threading.Lock()

    def best(self, length: int, top: int, *, thorough: bool = True) -> tuple[list[tuple[int, ...]], bool]:
        """The `top` best sets of `length` further words, and whether that is proven."""
        self._climb(length, max(top, CLIMBERS[length]))
        self._best, self._kept = self._best[:top], top
        perfect = len(self._best) == top and self._tells_all_apart(self._best[-1].ranks)
        exhaustive = thorough and not perfect and (length == 2 or len(self._words) <= MOST_WORDS_FOR_ALL_TRIPLES)
        if exhaustive:
            self._try_all(length)
        proven = perfect or (exhaustive and not self._stop.flag[0])
        return [tuple(self._words[list(entry.ranks)].tolist()) for entry in self._best], proven

    def _tells_all_apart(self, ranks: Ranks) -> bool:
        return self._measure.figures([*self._fixed, *self._words[list(ranks)]])["worst_bucket"] == 1

    def _climb(self, length: int, kept: int) -> None:
        self._kept = kept
        seeds: list[Ranks] = [(rank,) for rank in range(min(SEEDS[length], len(self._words)))]
        self._progress("Climbing", 0, 1)
        if length == 3:
            seeds = self._stop.map(self._with_partner, [rank for (rank,) in seeds], self._measure.workers)
        self._extend(seeds[0], 0, len(self._words))  # Even with no time left, there is a result.
        tried: set[Ranks] = set()
        while seeds and not self._stop.due():
            self._stop.map(lambda ranks: self._extend_in_time(ranks, 0), seeds, self._measure.workers)
            tried.update(seeds)
            seeds = sorted({rest for entry in self._best for rest in combinations(entry.ranks, length - 1)} - tried)
            self._progress("Climbing", len(tried), len(tried) + len(seeds))

    def _with_partner(self, rank: int) -> Ranks:
        others = np.delete(np.arange(len(self._words)), rank)[: 1 if self._stop.flag[0] else None]
        cost, bits = self._measure.scores([*self._fixed, self._words[rank]], self._words[others])
        return tuple(sorted((rank, int(others[np.lexsort((-bits, cost))[0]]))))

    def _try_all(self, length: int) -> None:
        starts = [ranks for ranks in combinations(range(len(self._words)), length - 1) if self._span(ranks) > 0]
        batches = [starts[first : first + 32] for first in range(0, len(starts), 32)]
        sizes, done = [sum(map(self._span, batch)) for batch in batches], [0]

        def work(index: int) -> None:
            for ranks in batches[index]:
                self._extend_in_time(ranks, ranks[-1] + 1)
            done.append(sizes[index])

        def report() -> None:
            self._progress("Trying every sequence", sum(done), max(1, sum(sizes)))

        self._stop.map(work, range(len(batches)), self._measure.workers, report)

    @property
    def _ceiling(self) -> float:
        best = self._best
        return best[-1].cost if len(best) == self._kept else math.inf

    def _reach(self, ranks: Ranks) -> int:
        """How far down the ranking a last word may be. Words together tell no more than the sum of each alone."""
        if self._measure.cost is not strategies.entropy:
            return len(self._words)
        needed = -self._ceiling - sum(self._bits[rank] - self._fixed_bits for rank in ranks) - SLACK_BITS
        return len(self._words) - int(np.searchsorted(self._bits[::-1], needed))

    def _span(self, ranks: Ranks) -> int:
        return self._reach(ranks) - ranks[-1] - 1

    def _extend_in_time(self, ranks: Ranks, first: int) -> None:
        if not self._stop.flag[0]:
            self._extend(ranks, first, self._reach(ranks))

    def _extend(self, ranks: Ranks, first: int, stop: int) -> None:
        """Consider `ranks` with each word from `first` to `stop`. Ties survive, so timing never changes the result."""
        lasts = np.arange(first, stop)
        with self._lock:
            self.tried += len(lasts)
        if (ceiling := self._ceiling) < math.inf:
            if self._overlap and len(ranks) == 1:
                most = self._bits[ranks[0]] + self._bits - self._overlap.bits(ranks[0])
                lasts = lasts[most[lasts] >= -ceiling - SLACK_BITS]
            groups = self._groups
            for rank in ranks:
                groups = refined(groups, self._replies[rank], self._patterns)
            lasts = survivors(groups, self._replies, self._patterns, self._losses.within(ceiling), lasts)
        for rank in ranks:
            lasts = lasts[lasts != rank]
        if not len(lasts):
            return
        cost, bits = self._measure.scores([*self._fixed, *self._words[list(ranks)]], self._words[lasts])
        order = np.lexsort((-bits, cost))[: self._kept]
        found = [Entry(cost[at], -bits[at], tuple(sorted((*ranks, int(lasts[at]))))) for at in order]
        with self._lock:
            self._best = sorted({entry.ranks: entry for entry in (*found, *self._best)}.values())[: self._kept]
