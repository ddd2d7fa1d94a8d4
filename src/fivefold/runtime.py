"""How much work a search may do, and what it may use of the machine that it runs on."""

from __future__ import annotations

import math
import threading
import time
from collections.abc import Callable, Iterator, MutableMapping, Sequence
from contextlib import AbstractContextManager, nullcontext
from dataclasses import dataclass, field
from typing import TYPE_CHECKING, TypeVar

from fivefold.errors import InputError

if TYPE_CHECKING:
    from concurrent.futures import Executor

    import numpy as np
    from numpy.typing import NDArray

    Ints = NDArray[np.int64]


@dataclass(frozen=True)
class Budget:
    """Limits on one search. With neither given, the `search.nodes` setting applies.

    A node budget gives the same result on every machine; `seconds` does not. Setting `cancel`
    from another thread makes the search return the best move that it has.
    """

    nodes: int | None = None
    seconds: float | None = None
    cancel: threading.Event | None = field(default=None, compare=False)

    def __post_init__(self) -> None:
        if self.nodes is not None and self.nodes < 1:
            raise InputError(f"A budget needs at least one node, not {self.nodes}.")
        if self.seconds is not None and not 0 < self.seconds < math.inf:
            raise InputError(f"The seconds must be a number above 0, not {self.seconds}.")

    def node_limit(self, default: int) -> int:
        """A budget of time alone is not held to the default count of nodes."""
        if self.nodes is not None:
            return min(self.nodes, UNLIMITED)
        return default if self.seconds is None else UNLIMITED

    @property
    def cancelled(self) -> bool:
        return self.cancel is not None and self.cancel.is_set()


UNLIMITED = 2**62


# Called with the stage's name, the amount done and the amount in all.
Progress = Callable[[str, float, float], None]


def silent(stage: str, done: float, total: float) -> None:
    """Report to nobody."""


T = TypeVar("T")
R = TypeVar("R")


class Stop:
    """A budget's clock, started now, and the flag that kernels read at each node."""

    def __init__(self, budget: Budget) -> None:
        from fivefold.engine.stopping import new_flag  # Late, so that `--help` is quick.

        self.flag = new_flag()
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
        """`work` on each item, while the clock is watched and `tick` is called now and then.

        When time is up the flag is raised and `work` is expected to return early.
        """

        def watch() -> None:
            self.due()
            if tick:
                tick()

        self.due()
        return current().map(work, items, workers, watch, self.flag)

    def run(self, work: Callable[[], R]) -> R:
        return self.map(lambda _: work(), [None])[0]


class Runtime:
    """Threads, processes and stored files, as the core sees them.

    This one has none: work is done inline, and files are bytes in a dict, as in a browser. A front on a real
    machine installs `host.machine.Machine` in its place. A file's name is its path under `FIVEFOLD_HOME`.
    """

    def __init__(self, files: MutableMapping[str, bytes] | None = None) -> None:
        self.files = {} if files is None else files

    @property
    def cores(self) -> int:
        return 1

    def map(
        self, work: Callable[[T], R], items: Sequence[T], workers: int | None, watch: Callable[[], None], flag: Ints
    ) -> list[R]:
        """`work` on each item, in this process. `watch` may raise `flag`, which makes kernels return."""
        from fivefold.engine.stopping import polling

        results = []
        with polling(flag, watch):
            for item in items:
                results.append(work(item))
                watch()
        return results

    def tasks(
        self, work: Callable[[T], R], tasks: Sequence[T], workers: int | None = None, executor: Executor | None = None
    ) -> Iterator[tuple[int, R]]:
        """Each task's index and result, as they finish. They may be sent to other processes, so they must pickle."""
        return enumerate(map(work, tasks))

    def share(
        self,
        work: Callable[[T], R],
        take: Callable[[], tuple[T, Callable[[R], None]] | None],
        watch: Callable[[], None],
        flag: Ints,
        workers: int | None = None,
        executor: Executor | None = None,
    ) -> None:
        """`work` on tasks that depend on earlier results, until there are no more or `watch` raises `flag`.

        `take` gives a task and the function that gets its result, or None if it needs another result first.
        Both are only called from this thread. A result that comes after the flag is dropped.
        """
        from fivefold.engine.stopping import polling

        with polling(flag, watch):
            while not flag[0] and (taken := take()):
                result = work(taken[0])
                if not flag[0]:
                    taken[1](result)
                watch()

    def top_up_history(self) -> None:
        """Fetch the last few past answers, where there is a network and the user has allowed it."""

    def read(self, name: str) -> bytes | None:
        return self.files.get(name)

    def write(self, name: str, content: bytes) -> None:
        self.files[name] = content

    def check_writable(self, name: str) -> None:
        """Fail now, and not after long work, if that file could not be written."""

    def delete(self, name: str) -> None:
        self.files.pop(name, None)

    def names(self, folder: str) -> list[str]:
        """The JSON files in a folder, newest first."""
        return [name for name in reversed(list(self.files)) if name.startswith(f"{folder}/")]

    def locked(self, name: str) -> AbstractContextManager[None]:
        """Keep other writers out, for a read followed by a write. Readers need no lock."""
        return nullcontext()

    def place(self, name: str) -> str:
        """Where a file is, for a message."""
        return name


_current = Runtime()


def current() -> Runtime:
    return _current


def install(runtime: Runtime) -> Runtime:
    """Make this the process's runtime, and return the one that was."""
    global _current
    earlier, _current = _current, runtime
    return earlier
