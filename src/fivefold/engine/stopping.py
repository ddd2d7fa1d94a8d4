"""The flag that stops a search, and how a caller with no second thread gets the chance to raise it."""

import ctypes
from collections.abc import Callable, Iterator
from contextlib import contextmanager

import numpy as np

from fivefold.engine import vectors as v
from fivefold.engine.arrays import Ints
from fivefold.engine.kernel import routine

# A flag's slots. One that is never polled needs only the first.
RAISED, POLL, NODES_SEEN, NODES_UNPOLLED = range(4)
NODES_BETWEEN_POLLS = 2**18


def new_flag() -> Ints:
    """Setting item 0 stops the searches that were given it."""
    return np.zeros(4, np.int64)


@contextmanager
def polling(flag: Ints, poll: Callable[[], object]) -> Iterator[None]:
    """Meanwhile, a search that was given `flag` calls `poll` every few milliseconds, and then carries on unchanged.

    An error cannot pass through a kernel. So if `poll` raises one, the search is stopped and it is raised from here.
    """
    errors: list[BaseException] = []

    def polls() -> Iterator[None]:
        # Ctrl-C strikes as soon as Python runs again. A generator resumes inside its `try`; a function would not.
        while True:
            try:
                yield
                poll()
            except GeneratorExit:
                return
            except BaseException as error:
                errors.append(error)
                flag[RAISED] = 1

    resume = polls().__next__
    resume()
    callback, outer = ctypes.CFUNCTYPE(None)(resume), flag[POLL]
    try:
        flag[POLL] = ctypes.cast(callback, ctypes.c_void_p).value or 0
        yield
    finally:
        flag[POLL] = outer
        if errors:
            raise errors[0]


@routine
def must_stop(flag: Ints, nodes: int) -> bool:
    """`nodes` is the work that the calling search has done so far."""
    if len(flag) > POLL and flag[POLL]:
        flag[NODES_UNPOLLED] += max(0, nodes - flag[NODES_SEEN])  # A new search counts from 0 again.
        flag[NODES_SEEN] = nodes
        if flag[NODES_UNPOLLED] >= NODES_BETWEEN_POLLS:
            flag[NODES_UNPOLLED] = 0
            v.call(flag[POLL])
    return bool(v.read_shared(flag, RAISED))
