"""The runtime of a real machine: threads, processes, the network and the user's folders."""

from __future__ import annotations

import os
import sys
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import Executor, Future, ThreadPoolExecutor
from contextlib import AbstractContextManager
from importlib.util import find_spec
from pathlib import Path
from queue import Empty, SimpleQueue
from typing import TYPE_CHECKING, TypeVar

from fivefold.errors import RefusedError, StorageError
from fivefold.host.files import (
    cache_folder,
    check_writable,
    config_folder,
    data_folder,
    locked,
    retried,
    write_atomically,
)
from fivefold.runtime import Runtime

if TYPE_CHECKING:
    from fivefold.engine.arrays import Ints

T = TypeVar("T")
R = TypeVar("R")

POLL_SECONDS = 0.02


def require_packages(purpose: str, *packages: str) -> None:
    """Refuse at the start if an optional package is missing. The hint names this Python, which may be run.py's."""
    if missing := [package for package in packages if find_spec(package) is None]:
        python = f'"{sys.executable}"' if " " in sys.executable else sys.executable
        raise RefusedError(f"{purpose} needs {', '.join(missing)}. Run: `{python} -m pip install {' '.join(missing)}`")


class Machine(Runtime):
    @property
    def cores(self) -> int:
        return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1

    def map(
        self, work: Callable[[T], R], items: Sequence[T], workers: int | None, watch: Callable[[], None], flag: Ints
    ) -> list[R]:
        """In threads, while this one watches. Ctrl-C, or an error while other items run, raises the flag too."""
        pool = ThreadPoolExecutor(max(1, min(workers or self.cores, len(items))))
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
                watch()
            return [future.result() for future in futures]
        except BaseException as error:
            if not isinstance(error, Exception) or not all(future.done() for future in futures):
                flag[0] = 1
            raise
        finally:
            pool.shutdown(wait=False, cancel_futures=True)

    def tasks(
        self, work: Callable[[T], R], tasks: Sequence[T], workers: int | None = None, executor: Executor | None = None
    ) -> Iterator[tuple[int, R]]:
        from fivefold.host.processes import run_tasks

        return run_tasks(work, tasks, workers or self.cores, executor)

    def share(
        self,
        work: Callable[[T], R],
        take: Callable[[], tuple[T, Callable[[R], None]] | None],
        watch: Callable[[], None],
        flag: Ints,
        workers: int | None = None,
        executor: Executor | None = None,
    ) -> None:
        from fivefold.host.processes import share_tasks

        share_tasks(work, take, watch, flag, workers or self.cores, executor)

    def top_up_history(self) -> None:
        from fivefold.host.sync import top_up

        top_up()

    def path(self, name: str) -> Path:
        if name.startswith("cache/"):
            return cache_folder() / name.removeprefix("cache/")
        return (config_folder() if name == "settings.toml" else data_folder()) / name

    def read(self, name: str) -> bytes | None:
        try:
            return self.path(name).read_bytes()
        except (FileNotFoundError, NotADirectoryError):
            return None
        except OSError as error:
            raise StorageError(f"Cannot read {self.path(name)}: {error.strerror or error}.") from error

    def write(self, name: str, content: bytes) -> None:
        write_atomically(self.path(name), content)

    def check_writable(self, name: str) -> None:
        check_writable(self.path(name))

    def delete(self, name: str) -> None:
        try:
            retried(lambda: self.path(name).unlink(missing_ok=True))
        except OSError as error:
            raise StorageError(f"Cannot remove {self.path(name)}: {error.strerror or error}.") from error

    def names(self, folder: str) -> list[str]:
        paths = [path for path in self.path(folder).glob("*.json") if path.is_file()]
        return [f"{folder}/{path.name}" for path in sorted(paths, key=lambda path: -path.stat().st_mtime)]

    def locked(self, name: str) -> AbstractContextManager[None]:
        return locked(self.path(name))

    def place(self, name: str) -> str:
        return str(self.path(name))
