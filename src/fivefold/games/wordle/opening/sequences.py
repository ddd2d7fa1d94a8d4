"""The best two or three words to play blind, after any fixed ones."""

import math
import threading
from collections.abc import Sequence
from itertools import combinations
from typing import NamedTuple

import numpy as np

from fivefold.engine.arrays import Ints, reply_type
from fivefold.engine.measures import slabs
from fivefold.engine.patterns import reply_table
from fivefold.engine.sequences.screen import Groups, refined, survivors
from fivefold.errors import RefusedError
from fivefold.execution.progress import Progress
from fivefold.execution.threads import Stop
from fivefold.games.wordle import strategies
from fivefold.games.wordle.opening.figures import Gauge
from fivefold.games.wordle.opening.losses import Losses
from fivefold.games.wordle.opening.overlap import Overlap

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

    def __init__(self, gauge: Gauge, fixed: Sequence[int], pool: Ints, stop: Stop, progress: Progress) -> None:
        self._gauge, self._fixed, self._stop, self._progress = gauge, tuple(fixed), stop, progress
        self._losses = Losses(gauge.cost, gauge.weights)
        spelling, count = gauge.spelling, self._losses.answers
        if len(pool) * count * reply_type(spelling.length).itemsize > MAX_TABLE_BYTES:
            raise RefusedError(
                f"Pairs of {len(pool):,} words need more than {MAX_TABLE_BYTES // 2**20:,} MB. "
                "Fix a first word with --opener, or use --answers-only."
            )
        self._words, _, self._bits = gauge.ranked(fixed, pool)
        self._patterns = 3**spelling.length
        self._replies = np.empty((len(pool), count), reply_type(spelling.length))
        filled = 0
        for slab in slabs(spelling.take(self._words), count):
            table = reply_table(slab, spelling.letters[gauge.answers[:count]])
            self._replies[filled : filled + slab.size] = table[:, : slab.size].T
            filled += slab.size
        self._groups = Groups(np.arange(count), np.array([count]))
        for word in fixed:
            replies = spelling.replies(word, gauge.answers[:count]).astype(self._replies.dtype)
            self._groups = refined(self._groups, replies, self._patterns)
        self._fixed_bits = gauge.figures(fixed)["entropy"] if fixed else 0.0
        self._overlap = None
        if gauge.cost is strategies.entropy and not fixed:
            self._overlap = Overlap(spelling.letters[self._words], spelling.letters[gauge.answers], gauge.weights)
        self._best: list[Entry] = []
        self._kept = 0
        self._lock = threading.Lock()

    def best(self, length: int, top: int) -> tuple[list[tuple[int, ...]], bool]:
        """The `top` best sets of `length` further words, and whether that is proven."""
        self._climb(length, max(top, CLIMBERS[length]))
        self._best, self._kept = self._best[:top], top
        perfect = len(self._best) == top and self._tells_all_apart(self._best[-1].ranks)
        exhaustive = not perfect and (length == 2 or len(self._words) <= MOST_WORDS_FOR_ALL_TRIPLES)
        if exhaustive:
            self._try_all(length)
        proven = perfect or (exhaustive and not self._stop.flag[0])
        return [tuple(self._words[list(entry.ranks)].tolist()) for entry in self._best], proven

    def _tells_all_apart(self, ranks: Ranks) -> bool:
        return self._gauge.figures([*self._fixed, *self._words[list(ranks)]])["worst_bucket"] == 1

    def _climb(self, length: int, kept: int) -> None:
        self._kept = kept
        seeds: list[Ranks] = [(rank,) for rank in range(min(SEEDS[length], len(self._words)))]
        self._progress("Climbing", 0, 1)
        if length == 3:
            seeds = self._stop.map(self._with_partner, [rank for (rank,) in seeds], self._gauge.workers)
        self._extend(seeds[0], 0, len(self._words))  # Even with no time left, there is a result.
        tried: set[Ranks] = set()
        while seeds and not self._stop.due():
            self._stop.map(lambda ranks: self._extend_in_time(ranks, 0), seeds, self._gauge.workers)
            tried.update(seeds)
            seeds = sorted({rest for entry in self._best for rest in combinations(entry.ranks, length - 1)} - tried)
            self._progress("Climbing", len(tried), len(tried) + len(seeds))

    def _with_partner(self, rank: int) -> Ranks:
        others = np.delete(np.arange(len(self._words)), rank)[: 1 if self._stop.flag[0] else None]
        cost, bits = self._gauge.scores([*self._fixed, self._words[rank]], self._words[others])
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

        self._stop.map(work, range(len(batches)), self._gauge.workers, report)

    @property
    def _ceiling(self) -> float:
        best = self._best
        return best[-1].cost if len(best) == self._kept else math.inf

    def _reach(self, ranks: Ranks) -> int:
        """How far down the ranking a last word may be. Words together tell no more than the sum of each alone."""
        if self._gauge.cost is not strategies.entropy:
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
        cost, bits = self._gauge.scores([*self._fixed, *self._words[list(ranks)]], self._words[lasts])
        order = np.lexsort((-bits, cost))[: self._kept]
        found = [Entry(cost[at], -bits[at], tuple(sorted((*ranks, int(lasts[at]))))) for at in order]
        with self._lock:
            self._best = sorted({entry.ranks: entry for entry in (*found, *self._best)}.values())[: self._kept]
