"""Running independent tasks in other processes, or on the workers of a Dask cluster."""

import logging
import math
import multiprocessing
import os
import pickle
import signal
import sys
import threading
import time
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import BrokenExecutor, Executor, Future, ProcessPoolExecutor
from concurrent.futures import CancelledError as FutureCancelled
from contextlib import contextmanager
from functools import lru_cache, partial
from operator import length_hint
from typing import Any, TypeVar

from fivefold.errors import FivefoldError, InputError, RefusedError
from fivefold.formats.documents import code_identity
from fivefold.host.extras import require_packages
from fivefold.host.pools import as_finished
from fivefold.notes import quoted
from fivefold.runtime import Stop, current, install

T = TypeVar("T")
R = TypeVar("R")
# A worker takes a second or two to start, so shorter jobs are done sooner without any.
WORTH_WORKERS_SECONDS = 4.0
MOST_WORKERS_ON_WINDOWS = 61
WORKER_LOST = "A worker stopped, perhaps for lack of memory. --workers 1 uses none."

log = logging.getLogger(__name__)


def in_processes(
    work: Callable[[T], R], tasks: Iterable[T | None], workers: int, stop: Stop, tick: Callable[[], None]
) -> Iterator[tuple[int, R]]:
    """Tasks run here until the rest look long enough to repay starting processes."""
    waiting, began = iter(tasks), time.monotonic()
    for done, task in enumerate(waiting, 1):
        if task is None:
            return
        stop.due()
        yield done - 1, work(task)
        tick()
        left, spent = length_hint(waiting, workers), time.monotonic() - began
        if min(workers, left) > 1 and min(spent * 4, spent / done * left) >= WORTH_WORKERS_SECONDS:
            try:
                pickle.dumps(work)
            except (pickle.PicklingError, AttributeError, TypeError) as error:
                log.info("Using one core, because the work cannot be sent to another process: %s", error)
                workers = 1
                continue
            with local_workers(min(workers, left)) as pool:
                for index, result in through(pool, work, waiting, workers, stop, tick):
                    yield done + index, result
            return


def through(
    executor: Executor,
    work: Callable[[T], R],
    tasks: Iterable[T | None],
    workers: int,
    stop: Stop,
    tick: Callable[[], None],
) -> Iterator[tuple[int, R]]:
    """Tasks and results travel as bytes, so that an executor cannot take them apart or fail to read them.

    A worker unpickles `work` only once, so what the tasks share belongs in it. It gets this kind of runtime.
    """
    code, pickled = code_identity(), pickle.dumps((type(current()), work))
    room = executor.room if isinstance(executor, _Cluster) else lambda: workers

    def submit(task: T) -> Future[bytes]:
        return executor.submit(_run, code, pickled, pickle.dumps(task))

    try:
        for index, result in as_finished(submit, tasks, room, stop, tick, abandon=True):
            yield index, pickle.loads(result)
    except BrokenExecutor as error:
        raise FivefoldError(WORKER_LOST) from error


@contextmanager
def local_workers(count: int) -> Iterator[Executor]:
    """Fresh processes. Ctrl-C, an error or this process's death ends them at once, even inside a kernel."""
    if sys.platform == "win32":
        count = min(count, MOST_WORKERS_ON_WINDOWS)
    pool = ProcessPoolExecutor(count, multiprocessing.get_context("spawn"), _serve_parent)
    try:
        yield pool
    except BaseException:
        for process in list((pool._processes or {}).values()):  # Public only from Python 3.14.
            process.terminate()
        raise
    finally:
        pool.shutdown(cancel_futures=True)


def _serve_parent() -> None:
    """Leave Ctrl-C to the parent, and end when it does. A parent that is killed has no chance to say so."""

    def follow() -> None:
        if parent := multiprocessing.parent_process():
            parent.join()
            os._exit(1)

    signal.signal(signal.SIGINT, signal.SIG_IGN)
    threading.Thread(target=follow, daemon=True).start()


def _run(code: str, work: bytes, task: bytes) -> bytes:
    if code != code_identity():
        raise RefusedError("A worker has a different fivefold from this one. Install the same on every machine.")
    runtime, function = _unpickled(work)
    install(runtime())
    return pickle.dumps(function(pickle.loads(task)))


@lru_cache(maxsize=2)
def _unpickled(work: bytes) -> Any:
    return pickle.loads(work)


CONNECT_SECONDS = 10
RECOUNT_SECONDS = 2.0  # Workers may come and go.


class _Cluster(Executor):
    """Hands on each result once it has been fetched, so that a worker's death just before then loses nothing."""

    def __init__(self, client: Any) -> None:
        self._client = client
        self._waiting: set[Any] = set()  # Dask drops a task that nothing refers to.
        self._threads, self._counted = 0, -math.inf

    def room(self) -> int:
        """How many tasks to have under way: two for each thread, so that none waits for the network."""
        if time.monotonic() - self._counted >= RECOUNT_SECONDS:
            self._threads, self._counted = sum(self._client.nthreads().values()), time.monotonic()
        return 2 * max(1, self._threads)

    def submit(self, fn: Callable[..., Any], /, *args: Any, **kwargs: Any) -> Future[Any]:
        ours: Future[Any] = Future()
        theirs = self._client.submit(fn, *args, pure=False, **kwargs)
        self._waiting.add(theirs)
        theirs.add_done_callback(partial(self._pass_on, ours))
        return ours

    def _pass_on(self, ours: Future[Any], theirs: Any) -> None:
        if ours.set_running_or_notify_cancel():
            try:
                ours.set_result(theirs.result())  # If it has been lost, this waits for it to be computed again.
            except BaseException as error:
                ours.set_exception(error)
        self._waiting.discard(theirs)


@contextmanager
def executor_at(address: str | None) -> Iterator[Executor | None]:
    """The executor to give `Runtime.each`: the scheduler's at `address`, or with no address None, for this machine.

    The scheduler gives a lost worker's tasks to another. Leaving the block withdraws those still waiting.
    """
    if address is None:
        yield None
        return
    require_packages("--scheduler", "distributed")
    from distributed import Client, KilledWorker
    from distributed.comm.core import CommClosedError

    if not address.strip():
        raise InputError("--scheduler needs an address, such as tcp://127.0.0.1:8786.")
    try:
        client = Client(address, timeout=CONNECT_SECONDS, set_as_default=False)
    except (OSError, ValueError, TypeError, RuntimeError, OverflowError) as error:
        raise InputError(f"Cannot reach a Dask scheduler at {quoted(address)}: {error}") from error
    try:
        if not client.nthreads():
            log.warning("The scheduler has no worker yet. Start one with `dask worker %s`.", address)
        yield _Cluster(client)
    except KilledWorker as error:
        raise FivefoldError("One task stopped several workers in turn, perhaps for lack of memory.") from error
    except (FutureCancelled, CommClosedError) as error:
        raise FivefoldError(f"The scheduler at {address} stopped before the work was done.") from error
    except (RuntimeError, ModuleNotFoundError) as error:
        if isinstance(error, RuntimeError) and "deserialization" not in str(error):
            raise
        cause = str(error).partition(". ")[0]
        raise RefusedError(f"{cause}. The scheduler and its workers need this fivefold, with its extras.") from error
    finally:
        client.close()
