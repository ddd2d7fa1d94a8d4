"""Running kernels in threads, so that Ctrl-C, a deadline or a cancellation can stop them."""

import os
import threading
import time
from collections.abc import Callable, Sequence
from concurrent.futures import Future, ThreadPoolExecutor
from queue import Empty, SimpleQueue
from typing import TypeVar

import numpy as np

from fivefold.execution.budget import Budget

T = TypeVar("T")
R = TypeVar("R")
POLL_SECONDS = 0.02


def core_count() -> int:
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


class Stop:
    """A budget's clock, started now, and the flag that kernels read at each node."""

    def __init__(self, budget: Budget) -> None:
        self.flag = np.zeros(1, np.int64)
        self._cancel = budget.cancel or threading.Event()
        self._deadline = None if budget.seconds is None else time.monotonic() + budget.seconds

    def due(self) -> bool:
        if self._cancel.is_set() or (self._deadline is not None and time.monotonic() >= self._deadline):
            self.flag[0] = 1
        return bool(self.flag[0])

    def map(
        self,
        work: Callable[[T], R],
        items: Sequence[T],
        workers: int | None = None,
        tick: Callable[[], None] | None = None,
    ) -> list[R]:
        """`work` on each item, in threads, while this thread watches the clock and calls `tick`.

        When time is up the flag is raised and `work` is expected to return early. On Ctrl-C, or an
        error while other items run, it is raised too, and the items not yet begun are dropped.
        """
        self.due()
        pool = ThreadPoolExecutor(max(1, min(workers or core_count(), len(items))))
        futures: list[Future[R]] = []
        try:
            futures += [pool.submit(work, item) for item in items]
            # `futures.wait` would visit every pending item at each look, which takes a tenth of a core in a proof.
            finished: SimpleQueue[Future[R]] = SimpleQueue()
            for future in futures:
                future.add_done_callback(finished.put)
            pending = len(futures)
            while pending:
                try:
                    future = finished.get(timeout=POLL_SECONDS)
                except Empty:
                    pass
                else:
                    future.result()
                    pending -= 1
                self.due()
                if tick:
                    tick()
            return [future.result() for future in futures]
        except BaseException as error:
            if not isinstance(error, Exception) or not all(future.done() for future in futures):
                self.flag[0] = 1
            raise
        finally:
            pool.shutdown(wait=False, cancel_futures=True)

    def run(self, work: Callable[[], R]) -> R:
        return self.map(lambda _: work(), [None])[0]
