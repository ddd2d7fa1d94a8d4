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
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import (
    FIRST_COMPLETED,
    BrokenExecutor,
    Executor,
    Future,
    ProcessPoolExecutor,
    ThreadPoolExecutor,
    as_completed,
    wait,
)
from concurrent.futures import CancelledError as FutureCancelled
from contextlib import contextmanager
from functools import lru_cache, partial
from typing import TYPE_CHECKING, Any, TypeVar

from fivefold.errors import FivefoldError, InputError, RefusedError
from fivefold.formats.documents import code_identity
from fivefold.host.machine import POLL_SECONDS, Machine, require_packages
from fivefold.notes import quoted
from fivefold.runtime import install

if TYPE_CHECKING:
    from fivefold.engine.arrays import Ints

T = TypeVar("T")
R = TypeVar("R")
# A worker takes a second or two to start, so shorter jobs are done sooner without any.
WORTH_WORKERS_SECONDS = 4.0
MOST_WORKERS_ON_WINDOWS = 61
WORKER_LOST = "A worker stopped, perhaps for lack of memory. --workers 1 uses none."

log = logging.getLogger(__name__)


def run_tasks(
    work: Callable[[T], R], tasks: Sequence[T], workers: int = 1, executor: Executor | None = None
) -> Iterator[tuple[int, R]]:
    """Each task's index and result, as they finish.

    `work` is a module's function, or a `functools.partial` of one. A worker unpickles it only once, so
    what the tasks share belongs in it. With no `executor`, tasks run here until the rest look long
    enough to repay starting processes.
    """
    if executor is not None:
        yield from _submit(executor, pickle.dumps(work), tasks, 0, code_identity())
        return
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


def share_tasks(
    work: Callable[[T], R],
    take: Callable[[], tuple[T, Callable[[R], None]] | None],
    watch: Callable[[], None],
    flag: "Ints",
    workers: int,
    executor: Executor | None,
) -> None:
    """`Runtime.share`, in threads or through `executor`."""
    running: dict[Future[Any], Callable[[R], None]] = {}
    remotely = partial(_run, code_identity(), pickle.dumps(work)) if executor else None
    with ThreadPoolExecutor(workers) as threads:
        try:
            while not flag[0]:
                room = executor.room() if isinstance(executor, _Cluster) else workers
                while len(running) < room and (taken := take()):
                    if executor and remotely:
                        running[executor.submit(remotely, pickle.dumps(taken[0]))] = taken[1]
                    else:
                        running[threads.submit(work, taken[0])] = taken[1]
                if not running:
                    return
                for future in wait(running, POLL_SECONDS, FIRST_COMPLETED).done:
                    running.pop(future)(pickle.loads(future.result()) if executor else future.result())
                watch()
        except BrokenExecutor as error:
            raise FivefoldError(WORKER_LOST) from error
        finally:
            flag[0] = 1
            for future in running:
                future.cancel()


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
        raise FivefoldError(WORKER_LOST) from error
    finally:
        for future in futures:
            future.cancel()


def _run(code: str | None, work: bytes, task: bytes) -> bytes:
    if code and code != code_identity():
        raise RefusedError("A worker has a different fivefold from this one. Install the same on every machine.")
    install(Machine())
    return pickle.dumps(_unpickled(work)(pickle.loads(task)))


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
    """The executor to give `run_tasks`: the scheduler's at `address`, or with no address None, for this machine.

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
