"""How much work a search may do, and what it may use of the machine that it runs on."""

from __future__ import annotations

import math
import threading
import time
from collections.abc import Callable, Iterable, Iterator, MutableMapping, Sequence
from contextlib import AbstractContextManager, nullcontext
from dataclasses import dataclass, field
from numbers import Real
from typing import TYPE_CHECKING, TypeVar

from fivefold.errors import InputError

if TYPE_CHECKING:
    from concurrent.futures import Executor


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
        if self.nodes is not None and not (isinstance(self.nodes, Real) and 1 <= self.nodes < math.inf):
            raise InputError(f"A budget needs at least one node, not {self.nodes!r}.")
        if self.seconds is not None and not (isinstance(self.seconds, Real) and 0 < self.seconds < math.inf):
            raise InputError(f"The seconds must be a number above 0, not {self.seconds!r}.")
        if self.cancel is not None and not hasattr(self.cancel, "is_set"):
            raise InputError("A budget's cancel must be a threading.Event.")

    def node_limit(self, default: int) -> int:
        """A budget of time alone is not held to the default count of nodes."""
        if self.nodes is not None:
            return min(int(self.nodes), UNLIMITED)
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


def idle() -> None:
    """Do nothing while work runs."""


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
        self, work: Callable[[T], R], items: Sequence[T], workers: int | None = None, tick: Callable[[], None] = idle
    ) -> list[R]:
        """The results of `Runtime.each` under this clock, in the order of the items."""
        results = dict(current().each(work, items, workers, stop=self, tick=tick))
        return [results[index] for index in range(len(items))]

    def run(self, work: Callable[[], R]) -> R:
        """One piece of work under this clock."""
        return self.map(lambda call: call(), [work])[0]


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

    def each(
        self,
        work: Callable[[T], R],
        tasks: Iterable[T | None],
        workers: int | None = None,
        *,
        processes: bool = False,
        executor: Executor | None = None,
        stop: Stop | None = None,
        tick: Callable[[], None] = idle,
    ) -> Iterator[tuple[int, R]]:
        """Do `work` on the tasks side by side, and give each one's index and result as it finishes.

        Threads do the work, which suits kernels. Work that is mostly Python asks for `processes`, and an `executor`
        stands for other machines. Then the work, a module's function or a `partial` of one, must pickle.

        An iterator is asked for a task only when a worker is free, so its tasks may depend on earlier results.
        It gives None while it needs another result first.

        Meanwhile `tick` is called now and then, and the clock of `stop` is watched. When that is due, work here is
        expected to return early, and work elsewhere is abandoned. Only `work` ever runs outside the calling thread.
        """
        from fivefold.engine.stopping import polling

        stop = stop or Stop(Budget())

        def watch() -> None:
            stop.due()
            tick()

        stop.due()
        for index, task in enumerate(tasks):
            if task is None:
                return
            with polling(stop.flag, watch):
                result = work(task)
            yield index, result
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
