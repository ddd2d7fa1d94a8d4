"""A Dask cluster as a `concurrent.futures.Executor`. Its workers need fivefold installed, and no shared disk."""

import logging
from collections.abc import Callable, Iterator
from concurrent.futures import CancelledError as FutureCancelled
from concurrent.futures import Executor, Future
from contextlib import contextmanager
from functools import partial
from typing import Any

from fivefold.errors import FivefoldError, InputError, RefusedError
from fivefold.storage.text import quoted

CONNECT_SECONDS = 10

log = logging.getLogger(__name__)


class _Cluster(Executor):
    """Hands on each result once it has been fetched, so that a worker's death just before then loses nothing."""

    def __init__(self, client: Any) -> None:
        self._client = client
        self._waiting: set[Any] = set()  # Dask drops a task that nothing refers to.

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
    try:
        from distributed import Client, KilledWorker
        from distributed.comm.core import CommClosedError
    except ImportError as error:
        raise RefusedError("--scheduler needs Dask: pip install 'fivefold[cluster]'") from error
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
