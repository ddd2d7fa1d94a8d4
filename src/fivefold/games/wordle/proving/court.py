"""One question put to the search, with the table that all its threads share."""

import threading
from functools import cached_property
from typing import Any

import numpy as np

from fivefold.engine.arrays import Bits, Ints
from fivefold.engine.measures import measure
from fivefold.engine.search.memo import new_memo
from fivefold.engine.search.searcher import Searcher, load_kernels
from fivefold.errors import RefusedError
from fivefold.games.position import Position
from fivefold.games.wordle.analysis import promise
from fivefold.games.wordle.arena import Arena
from fivefold.games.wordle.candidates import Candidates
from fivefold.games.wordle.support import table_bytes
from fivefold.rules.objective import Costs

PROGRAM_MEGABYTES = 320  # Python, Numba and the kernels.
MEMO_BYTES_PER_WORD = 2**17


class Court:
    """It pickles as its arguments alone, so another machine can set it up again."""

    def __init__(self, position: Position, support: Candidates, costs: Costs, megabytes: int, *, open_: bool) -> None:
        """In an `open_` court every first guess is tried, which repays measuring them all beforehand."""
        self.position, self.support, self.costs, self.open = position, support, costs, open_
        self._megabytes = megabytes
        self._threads = threading.local()
        lexicon = position.model.lexicon
        table = table_bytes(len(support), lexicon)
        self.spare_bytes = (megabytes - PROGRAM_MEGABYTES) * 2**20 - table
        if self.spare_bytes < 2**20:
            needed = PROGRAM_MEGABYTES + table // 2**20 + 2
            raise RefusedError(f"This proof needs at least {needed:,} MB. Allow that with --memory.")
        load_kernels(lexicon.length)
        self.arena, self.capacity, self.promise_ranks = self._lay_out()
        self.arena.problem.table  # noqa: B018  Made once here, and not by each thread.

    def __reduce__(self) -> tuple[Any, ...]:
        model = self.position.model
        bare = Position(model, self.position.rules, self.position.rows)
        return _reopen, (bare, self.support, self.costs, self._megabytes, self.open)

    def _lay_out(self) -> tuple[Arena, int | None, Ints]:
        """The arena, the most buckets that a guess makes, and each guess's place in the order of promise."""
        if not self.open:
            arena = Arena(self.position, self.support)
            return arena, None, np.arange(len(arena.words))
        spelling, support = self.position.model.lexicon.spelling, self.support
        measures = measure(spelling, spelling.letters[support.words], support.weights)
        wins = np.zeros(spelling.size)
        wins[support.words] = support.weights / support.weights.sum()
        order = np.argsort(-promise(measures, wins).round(9), kind="stable")
        arena = Arena(self.position, support, order)
        return arena, int(measures.buckets.max()), np.argsort(order)[arena.words]

    def new_memo(self, share: float) -> Bits:
        wanted = len(self.support) * (MEMO_BYTES_PER_WORD if self.open else MEMO_BYTES_PER_WORD // 32)
        return new_memo(min(wanted, int(self.spare_bytes * share)))

    @cached_property
    def memo(self) -> Bits:
        return self.new_memo(0.7)

    def searcher(self, stop_flag: Ints) -> Searcher:
        """This thread's, with every word of the support in hand."""
        searcher: Searcher | None = getattr(self._threads, "searcher", None)
        if searcher is None or searcher.fields["stop_flag"] is not stop_flag:
            searcher = Searcher(self.arena.problem, self.costs, self.memo, stop_flag, capacity=self.capacity)
            self._threads.searcher = searcher
        searcher.enter(np.arange(len(self.support)), self.position.turn)
        return searcher


def _reopen(position: Position, support: Candidates, costs: Costs, megabytes: int, open_: bool) -> Court:
    return Court(position, support, costs, megabytes, open_=open_)
