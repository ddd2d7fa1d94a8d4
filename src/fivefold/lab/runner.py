"""Where an experiment's tasks run, and who hears of their progress."""

from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import Executor
from dataclasses import dataclass
from typing import TypeVar

from fivefold.runtime import Progress, current, silent

T = TypeVar("T")
R = TypeVar("R")


@dataclass(frozen=True)
class Runner:
    workers: int | None = None
    executor: Executor | None = None
    progress: Progress = silent

    def each(self, stage: str, work: Callable[[T], R], tasks: Sequence[T]) -> Iterator[tuple[int, R]]:
        """Each task's index and result, as they finish."""
        if tasks:
            self.progress(stage, 0, len(tasks))
        for done, finished in enumerate(current().tasks(work, tasks, self.workers, self.executor), 1):
            yield finished
            self.progress(stage, done, len(tasks))

    def map(self, stage: str, work: Callable[[T], R], tasks: Sequence[T]) -> list[R]:
        results = dict(self.each(stage, work, tasks))
        return [results[index] for index in range(len(tasks))]
