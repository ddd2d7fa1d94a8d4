"""Keeping a pool of workers fed, whether they are threads, processes or machines."""

from collections.abc import Callable, Iterable, Iterator, Sized
from concurrent.futures import Future, ThreadPoolExecutor
from itertools import count
from queue import Empty, SimpleQueue
from typing import TypeVar

from fivefold.runtime import Stop

T = TypeVar("T")
R = TypeVar("R")

POLL_SECONDS = 0.02


def in_threads(
    work: Callable[[T], R], tasks: Iterable[T | None], workers: int, stop: Stop, tick: Callable[[], None]
) -> Iterator[tuple[int, R]]:
    """The calling thread stays free to see the clock and Ctrl-C, which a thread inside a kernel cannot."""
    pool = ThreadPoolExecutor(workers)
    try:
        yield from as_finished(lambda task: pool.submit(work, task), tasks, lambda: workers, stop, tick)
    finally:
        pool.shutdown(wait=False, cancel_futures=True)


def as_finished(
    submit: Callable[[T], Future[R]],
    tasks: Iterable[T | None],
    room: Callable[[], int],
    stop: Stop,
    tick: Callable[[], None],
    *,
    abandon: bool = False,
) -> Iterator[tuple[int, R]]:
    """Submit a list of tasks all at once, and an iterator's while fewer than `room` are under way.

    With `abandon`, the tasks cannot see the flag of `stop`, so nobody waits for them once it is raised.
    """
    waiting, indexes = iter(tasks), count()
    running: dict[Future[R], int] = {}
    finished: SimpleQueue[Future[R]] = SimpleQueue()  # `futures.wait` would visit every pending task at each look.
    try:
        while not (stop.due() and abandon):
            while (isinstance(tasks, Sized) or len(running) < room()) and (task := next(waiting, None)) is not None:
                future = submit(task)
                running[future] = next(indexes)
                future.add_done_callback(finished.put)
            if not running:
                return
            try:
                future = finished.get(timeout=POLL_SECONDS)
            except Empty:
                pass
            else:
                yield running.pop(future), future.result()
            tick()
    finally:
        if not all(future.done() for future in running):
            stop.flag[0] = 1  # An error or Ctrl-C has cut the work short.
        for future in running:
            future.cancel()
