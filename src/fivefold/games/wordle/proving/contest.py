"""Trying every first guess, on all cores, with a checkpoint to resume from."""

import logging
import threading
import time
from bisect import insort
from functools import partial

import numpy as np

from fivefold.engine.arrays import Ints
from fivefold.engine.search.searcher import Valued
from fivefold.errors import OutOfBudget
from fivefold.execution.executors import run_tasks
from fivefold.games.wordle.proving.court import Court
from fivefold.games.wordle.proving.goal import Means
from fivefold.storage.cache import code_identity, recall, remember
from fivefold.storage.documents import digest

SAVE_EVERY_SECONDS = 2.0
BATCH = 8
SETTLED_HERE = 32  # Guesses tried before any go to other machines, which need a good ceiling to start from.
NEVER_STOP = np.zeros(1, np.int64)

log = logging.getLogger(__name__)


class Contest:
    """A guess's ceiling is fixed when its search starts. It can only be too high, so whatever the order
    in which threads finish, the leaders end as the `top` least pairs of cost and tie rank."""

    def __init__(self, court: Court, top: int, ceiling: int, ties: Ints, means: Means) -> None:
        self._court, self._top, self._ceiling, self._ties, self._means = court, top, ceiling, ties, means
        self._lock = threading.Lock()
        self._stop = means.stop()
        self._leaders: list[tuple[int, int, int]] = []  # Cost, tie rank, guess.
        self._done: set[int] = set()
        self._saved = time.monotonic()
        self._entrants = 0
        position, words = court.position, court.arena.words
        problem = [position.model.identity, position.rules.mode, position.rows, len(court.support), court.costs]
        self._key = digest(code_identity("engine"), problem, words.tolist(), ties.tolist(), top, ceiling)

    def run(self) -> list[Valued]:
        """The best guesses below the ceiling, best first."""
        try:
            self._run()
        except OutOfBudget:
            self._report()  # Only a cancellation raises the flag, and the report says so.
            raise
        finally:
            self._save()
        return [Valued(cost, guess) for cost, _, guess in self._leaders]

    def _run(self) -> None:
        court, means = self._court, self._means
        guesses, bounds = self._stop.run(lambda: court.searcher(self._stop.flag).bounds(self._ceiling))
        self._bounds = dict(zip(guesses.tolist(), bounds.tolist(), strict=True))
        self._entrants = len(guesses)
        if checkpoint := recall("checkpoints", self._key):
            self._done, self._leaders = set(checkpoint["done"]), [tuple(one) for one in checkpoint["leaders"]]
            log.info("Resuming: %s of %s first guesses are settled.", f"{len(self._done):,}", f"{len(guesses):,}")
        waiting = sorted(self._bounds.keys() - self._done, key=court.promise_ranks.__getitem__)
        # The best come first, to set the ceiling. The rest are shuffled, which makes the ETA honest.
        first, rest = waiting[:SETTLED_HERE], waiting[SETTLED_HERE:]
        batches = [rest[at : at + BATCH] for at in range(0, len(rest), BATCH)]
        batches = [batches[at] for at in sorted(range(len(batches)), key=lambda at: (at >= 32) * (at * 0.618 % 1))]
        here = [[guess] for guess in first] + (batches if means.executor is None else [])
        self._stop.map(self._judge, here, means.workers, self._report)
        if means.executor is not None:
            self._send(batches)

    def _ceiling_for(self, guess: int) -> int:
        with self._lock:
            if len(self._leaders) < self._top:
                return self._ceiling
            cost, tie, _ = self._leaders[-1]
            return cost + int(self._ties[guess] < tie)

    def _judge(self, batch: list[int]) -> None:
        searcher = self._court.searcher(self._stop.flag)
        for guess in batch:
            ceiling = self._ceiling_for(guess)
            self._record(guess, searcher.cost(guess, ceiling) if self._bounds[guess] < ceiling else ceiling, ceiling)

    def _send(self, batches: list[list[int]]) -> None:
        tasks = [[(guess, self._ceiling_for(guess)) for guess in batch] for batch in batches]
        for index, costs in run_tasks(partial(_judge_remotely, self._court), tasks, executor=self._means.executor):
            for (guess, ceiling), cost in zip(tasks[index], costs, strict=True):
                self._record(guess, cost, ceiling)
            self._report()

    def _record(self, guess: int, cost: int, ceiling: int) -> None:
        with self._lock:
            self._done.add(guess)
            if cost < ceiling:
                insort(self._leaders, (cost, int(self._ties[guess]), guess))
                del self._leaders[self._top :]

    def _report(self) -> None:
        if time.monotonic() - self._saved >= SAVE_EVERY_SECONDS:
            self._save()
        self._means.report("Trying first guesses", len(self._done), self._entrants)

    def _save(self) -> None:
        with self._lock:
            checkpoint = {"done": sorted(self._done), "leaders": list(self._leaders)}
        if checkpoint["done"]:
            remember("checkpoints", self._key, checkpoint)
        self._saved = time.monotonic()


def _judge_remotely(court: Court, task: list[tuple[int, int]]) -> list[int]:
    searcher = court.searcher(NEVER_STOP)
    return [searcher.cost(guess, ceiling) for guess, ceiling in task]
