"""What the tasks of a proof share: the resources that they may use, the words laid out, and the memo."""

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
SEARCH_SHARE = 0.7  # Of the memory for memos. The rest is for sketches and for a certificate.
# A memo larger than the proof can fill only wastes time on clearing pages. These sizes are measured. A proof over every
# opener meets far more sets than one after fixed openers, and hard mode stores a set again for each pool of guesses.
FIXED_BYTES_A_WORD, OPEN_BYTES_A_WORD, OPEN_HARD_BYTES_A_WORD = 6_000, 40_000, 190_000
QUICK_WORDS = 2048  # Beyond this many words, the number of sets that a proof meets grows about as their cube.
SIEVE_WORDS = 4096  # With fewer, a proof ends before it has repaid the time that making a sieve takes.
SIEVE_ROOM = 3  # A sieve is made only if the spare memory is so many times the table of replies.
SKETCH_BYTES = 256  # A sketch's memo has this for each word and each guess of its width,
SKETCH_SHARE = 1 / 64  # but no more than this share of the spare memory.
NEVER_STOP = np.zeros(1, np.int64)


@dataclass(frozen=True)
class Resources:
    """What a proof may use. Its result is the same whatever these are."""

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
        """Call `work(flag, item)` for each item, in threads. A cancellation raises the flag."""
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
    """The words, tables and memo that all of one proof's searchers use.

    It pickles as its arguments alone, so a worker on another machine builds its own.
    """

    def __init__(self, position: Position, support: Candidates, costs: Costs, megabytes: int, *, open_: bool) -> None:
        """`open_` says that no opener is fixed. Every guess is then measured, so that good ones are tried early."""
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
        space = SearchSpace(self.position, support, order if self.position.rules.mode == "normal" else None)
        return space, int(measures.buckets.max()), np.argsort(order)[space.words]

    def _make_sieve(self) -> Sieve:
        """A sieve needs equal weights and replies of one byte."""
        table, weights = self.space.problem.table, self.support.weights  # Made once here, and not by each thread.
        suits = table.itemsize == 1 and weights[0] == weights[-1]
        if not suits or len(table) <= SIEVE_WORDS or SIEVE_ROOM * table.nbytes > self._spare_bytes:
            return NO_SIEVE
        sieve = make_sieve(table)
        self._spare_bytes -= sieve.planes.nbytes
        return sieve

    def new_memo(self, share: float) -> Bits:
        """A memo with this share of the spare memory, or of what the proof could fill if that is less."""
        words, bytes_a_word = len(self.support), FIXED_BYTES_A_WORD
        if self.open:
            bytes_a_word = OPEN_BYTES_A_WORD if self.position.rules.mode == "normal" else OPEN_HARD_BYTES_A_WORD
        useful = words * bytes_a_word * max(1.0, words / QUICK_WORDS) ** 2
        return new_memo(int(share * min(useful, self._spare_bytes)))

    def searcher(self, stop_flag: Ints) -> Searcher:
        """The calling thread's exact searcher, reset to the whole support and to no limit on its nodes."""
        searcher: Searcher | None = getattr(self._threads, "searcher", None)
        if searcher is None or searcher.state.stop_flag is not stop_flag:
            searcher = self._threads.searcher = self._searcher(self._memo, stop_flag, NO_LIMIT)
        searcher.enter(np.arange(len(self.support)), self.position.turn)
        searcher.allow(NO_LIMIT)
        return searcher

    def narrow_searcher(self, stop_flag: Ints, width: int, words: int) -> Searcher:
        """A searcher that tries only `width` guesses a set. Its bounds may be too high, so it has its own memo."""
        memo = new_memo(min(words * width * SKETCH_BYTES, int(self._spare_bytes * SKETCH_SHARE)))
        return self._searcher(memo, stop_flag, width)

    def _searcher(self, memo: Bits, stop_flag: Ints, width: int) -> Searcher:
        problem = self.space.problem
        return Searcher(problem, self.costs, memo, stop_flag, width=width, capacity=self.capacity, sieve=self._sieve)
