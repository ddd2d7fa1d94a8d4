"""A Dask cluster as a `concurrent.futures.Executor`. Its workers need fivefold installed, and no shared disk."""

import logging
from collections.abc import Iterator
from concurrent.futures import CancelledError as FutureCancelled
from concurrent.futures import Executor
from contextlib import contextmanager

from fivefold.errors import FivefoldError, InputError, RefusedError
from fivefold.storage.text import quoted

CONNECT_SECONDS = 10

log = logging.getLogger(__name__)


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
        yield client.get_executor(pure=False)
    except KilledWorker as error:
        raise FivefoldError("One task stopped several workers in turn, perhaps for lack of memory.") from error
    except (FutureCancelled, CommClosedError) as error:
        raise FivefoldError(f"The scheduler at {address} stopped before the work was done.") from error
    finally:
        client.close()
