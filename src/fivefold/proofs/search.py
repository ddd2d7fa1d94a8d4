"""What the tasks of a proof share: the resources that they may use, the words laid out, and the table."""

import threading
from collections.abc import Callable, Sequence
from concurrent.futures import Executor
from dataclasses import dataclass
from functools import partial
from typing import Any, TypeVar

import numpy as np

from fivefold.engine.arrays import Bits, Ints
from fivefold.engine.measures import measure
from fivefold.engine.search.memo import new_memo
from fivefold.engine.search.searcher import NO_LIMIT, Searcher, load_kernels
from fivefold.engine.search.sieve import NO_SIEVE, Sieve, make_sieve
from fivefold.errors import CancelledError, InputError, OutOfBudget, RefusedError
from fivefold.games.candidates import Candidates
from fivefold.games.game import Position
from fivefold.games.wordle.space import SearchSpace, promise, table_bytes
from fivefold.notes import Note
from fivefold.rules.objective import Costs
from fivefold.runtime import Budget, Progress, Stop, current, silent

T = TypeVar("T")
R = TypeVar("R")

MEGABYTE = 2**20
PROGRAM_MEGABYTES = 320  # Python, the kernels and each thread's scratch.
SEARCH_SHARE = 0.7  # Of the memory that is left. The rest is for sketches and for a certificate.
# The table that a proof can use. Over every opener it meets many times as many sets as it does after fixed ones.
OPEN_BYTES_A_WORD, FIXED_BYTES_A_WORD = 2**17, 2**12
QUICK_WORDS = 2048  # Beyond this many, the sets that one opener's proof meets grow about as the cube of the words.
SIEVE_WORDS = 2 * QUICK_WORDS
SKETCH_BYTES, SKETCH_SHARE = 256, 1 / 64  # A sketch's table: for each word and unit of width, and at most.
NEVER_STOP = np.zeros(1, np.int64)


@dataclass(frozen=True)
class Resources:
    """None of these changes the result."""

    workers: int | None = None
    memory_megabytes: int = 1024
    progress: Progress = silent
    cancel: threading.Event | None = None
    executor: Executor | None = None  # For other machines; by default the work is done in threads here.

    def __post_init__(self) -> None:
        if self.workers is not None and self.workers < 1:
            raise InputError(f"At least one worker is needed, not {self.workers}.")

    def report(self, stage: str, done: float, total: float) -> None:
        if self.cancel is not None and self.cancel.is_set():
            raise CancelledError("The proof was cancelled. Asking for it again takes it up where it stopped.")
        self.progress(stage, done, total)

    def map(self, stage: str, work: Callable[[Ints, T], R], items: Sequence[T]) -> list[R]:
        """`work` on each item, in threads, with the flag that a cancellation raises."""
        stop, results = Stop(Budget(cancel=self.cancel)), dict[int, R]()

        def report() -> None:
            self.report(stage, len(results), len(items))

        try:
            results.update(current().each(partial(work, stop.flag), items, self.workers, stop=stop, tick=report))
        except OutOfBudget:
            report()  # Only a cancellation raises the flag, and the report says so.
            raise
        return [results[index] for index in range(len(items))]


class ProofSearch:
    """It pickles as its arguments alone, so another machine can set it up again."""

    def __init__(self, position: Position, support: Candidates, costs: Costs, megabytes: int, *, open_: bool) -> None:
        """In an `open_` proof every first guess is tried, which repays measuring them all beforehand."""
        self.position, self.support, self.costs, self.open = position, support, costs, open_
        self.lossless = costs == Costs.without_loss(len(costs.wins), int(support.weights.sum()))
        self.dearest = costs.wins[-1] if self.lossless else costs.loss  # The most that a strategy pays for a word.
        self._megabytes = megabytes
        self._threads = threading.local()
        lexicon = position.model.lexicon
        table = table_bytes(len(support), lexicon)
        self._spare_bytes = (megabytes - PROGRAM_MEGABYTES) * MEGABYTE - table
        if self._spare_bytes < MEGABYTE:
            needed = PROGRAM_MEGABYTES + table // MEGABYTE + 2
            raise RefusedError(Note("needs_memory", megabytes=needed))
        load_kernels(lexicon.length)
        self.space, self.capacity, self.promise_ranks = self._lay_out()
        self._sieve = self._make_sieve()
        self._memo = self.new_memo(SEARCH_SHARE)

    def __reduce__(self) -> tuple[Any, ...]:
        bare = Position(self.position.model, self.position.rules, self.position.rows)
        return partial(ProofSearch, open_=self.open), (bare, self.support, self.costs, self._megabytes)

    def _lay_out(self) -> tuple[SearchSpace, int | None, Ints]:
        """The space, the most buckets that a guess makes, and each guess's place in the order of promise."""
        if not self.open:
            space = SearchSpace(self.position, self.support)
            return space, None, np.arange(len(space.words))
        spelling, support = self.position.model.lexicon.spelling, self.support
        measures = measure(spelling, spelling.letters[support.words], support.weights)
        wins = np.zeros(spelling.size)
        wins[support.words] = support.weights / support.weights.sum()
        order = np.argsort(-promise(measures, wins).round(9), kind="stable")
        space = SearchSpace(self.position, support, order)
        return space, int(measures.buckets.max()), np.argsort(order)[space.words]

    def _make_sieve(self) -> Sieve:
        """There is one if it suits these words, the proof is long enough to repay it, and there is room."""
        table, weights = self.space.problem.table, self.support.weights  # Made once here, and not by each thread.
        suits = table.itemsize == 1 and weights[0] == weights[-1]
        if not suits or len(table) <= SIEVE_WORDS or 3 * table.nbytes > self._spare_bytes:
            return NO_SIEVE
        sieve = make_sieve(table)
        self._spare_bytes -= sieve.planes.nbytes
        return sieve

    def new_memo(self, share: float) -> Bits:
        """A table as large as the proof can use, within this share of the spare memory."""
        words = len(self.support)
        bytes_a_word = FIXED_BYTES_A_WORD * max(1, (words // QUICK_WORDS) ** 2)
        if self.open:
            bytes_a_word = max(bytes_a_word, OPEN_BYTES_A_WORD)
        return new_memo(min(words * bytes_a_word, int(self._spare_bytes * share)))

    def searcher(self, stop_flag: Ints) -> Searcher:
        """This thread's, with every word of the support in hand and no limit on its nodes."""
        searcher: Searcher | None = getattr(self._threads, "searcher", None)
        if searcher is None or searcher.state.stop_flag is not stop_flag:
            searcher = self._threads.searcher = self._searcher(self._memo, stop_flag, NO_LIMIT)
        searcher.enter(np.arange(len(self.support)), self.position.turn)
        searcher.allow(NO_LIMIT)
        return searcher

    def narrow_searcher(self, stop_flag: Ints, width: int, words: int) -> Searcher:
        """For a set of so many words. Its bounds prove nothing, so it has a table of its own."""
        memo = new_memo(min(words * width * SKETCH_BYTES, int(self._spare_bytes * SKETCH_SHARE)))
        return self._searcher(memo, stop_flag, width)

    def _searcher(self, memo: Bits, stop_flag: Ints, width: int) -> Searcher:
        problem = self.space.problem
        return Searcher(problem, self.costs, memo, stop_flag, width=width, capacity=self.capacity, sieve=self._sieve)
