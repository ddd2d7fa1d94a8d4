"""The runtime of a real machine: threads, processes, the network and the user's folders."""

from __future__ import annotations

import os
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import Executor
from contextlib import AbstractContextManager
from pathlib import Path
from typing import TypeVar

from fivefold.errors import StorageError
from fivefold.host.files import (
    cache_folder,
    check_writable,
    config_folder,
    data_folder,
    locked,
    retried,
    write_atomically,
)
from fivefold.host.pools import in_threads
from fivefold.runtime import Budget, Runtime, Stop, idle

T = TypeVar("T")
R = TypeVar("R")


class Machine(Runtime):
    @property
    def cores(self) -> int:
        return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1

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
        workers, stop = workers or self.cores, stop or Stop(Budget())
        if executor is None and not processes:
            return in_threads(work, tasks, workers, stop, tick)
        from fivefold.host.processes import in_processes, through  # Late, so that advice starts quickly.

        if executor is None:
            return in_processes(work, tasks, workers, stop, tick)
        return through(executor, work, tasks, workers, stop, tick)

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
