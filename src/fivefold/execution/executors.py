"""Running independent tasks on other cores or machines, through `concurrent.futures.Executor`."""

import logging
import multiprocessing
import pickle
import signal
import time
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import BrokenExecutor, Executor, ProcessPoolExecutor, as_completed
from contextlib import contextmanager
from functools import lru_cache
from typing import Any, TypeVar

from fivefold.errors import FivefoldError, RefusedError
from fivefold.execution.threads import core_count
from fivefold.storage.cache import code_identity

T = TypeVar("T")
R = TypeVar("R")
# A worker takes a second or two to start, so shorter jobs are done sooner without any.
WORTH_WORKERS_SECONDS = 4.0

log = logging.getLogger(__name__)


def run_tasks(
    work: Callable[[T], R], tasks: Sequence[T], workers: int | None = None, executor: Executor | None = None
) -> Iterator[tuple[int, R]]:
    """Each task's index and result, as they finish.

    `work` is a module's function, or a `functools.partial` of one. A worker unpickles it only once, so
    what the tasks share belongs in it. With no `executor`, tasks run here until the rest look long
    enough to repay starting processes.
    """
    if executor is not None:
        yield from _submit(executor, pickle.dumps(work), tasks, 0, code_identity())
        return
    workers = workers or core_count()
    began = time.monotonic()
    for index, task in enumerate(tasks):
        yield index, work(task)
        left = len(tasks) - index - 1
        spent = time.monotonic() - began
        if min(workers, left) > 1 and min(spent * 4, spent / (index + 1) * left) >= WORTH_WORKERS_SECONDS:
            try:
                pickled = pickle.dumps(work)
            except (pickle.PicklingError, AttributeError, TypeError) as error:
                log.info("Using one core, because the work cannot be sent to another process: %s", error)
                workers = 1
                continue
            with local_workers(min(workers, left)) as pool:
                yield from _submit(pool, pickled, tasks, index + 1)
            return


@contextmanager
def local_workers(count: int) -> Iterator[Executor]:
    """Fresh processes. Ctrl-C or an error ends them at once, even inside a kernel."""
    pool = ProcessPoolExecutor(count, multiprocessing.get_context("spawn"), _leave_interrupts_to_parent)
    try:
        yield pool
    except BaseException:
        for process in list((pool._processes or {}).values()):  # Public only from Python 3.14.
            process.terminate()
        raise
    finally:
        pool.shutdown(cancel_futures=True)


def _leave_interrupts_to_parent() -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)


def _submit(
    executor: Executor, work: bytes, tasks: Sequence[Any], first: int, code: str | None = None
) -> Iterator[tuple[int, Any]]:
    """Tasks and results travel as bytes, so that an executor cannot take them apart or fail to read them."""
    futures = {}
    try:
        for index in range(first, len(tasks)):
            futures[executor.submit(_run, code, work, pickle.dumps(tasks[index]))] = index
        for future in as_completed(futures):
            yield futures.pop(future), pickle.loads(future.result())
    except BrokenExecutor as error:
        raise FivefoldError("A worker stopped, perhaps for lack of memory. --workers 1 uses none.") from error
    finally:
        for future in futures:
            future.cancel()


def _run(code: str | None, work: bytes, task: bytes) -> bytes:
    if code and code != code_identity():
        raise RefusedError("A worker has a different fivefold from this one. Install the same on every machine.")
    return pickle.dumps(_unpickled(work)(pickle.loads(task)))


@lru_cache(maxsize=2)
def _unpickled(work: bytes) -> Any:
    return pickle.loads(work)
