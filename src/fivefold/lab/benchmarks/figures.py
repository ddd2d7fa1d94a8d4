"""What a benchmark suite is given, and what it reports."""

import os
import tempfile
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path
from typing import Generic, NamedTuple, TypeVar
from unittest import mock

from fivefold.runtime import Progress, silent

T = TypeVar("T")


@dataclass(frozen=True)
class Bench:
    data: Path | None = None  # A folder of reference data. Figures that need it are left out without it.
    peer: Path | None = None  # Another solver's binary, to time beside ours.
    quick: bool = False  # Use small samples, to show that a suite runs.
    seed: int = 0
    workers: int | None = None
    progress: Progress = silent


@dataclass(frozen=True)
class Figure:
    """A measurement. A wrong `expected` value fails the run; a missed target is only marked."""

    name: str
    value: float | str
    unit: str = ""
    at_most: float | None = None
    at_least: float | None = None
    expected: float | str | None = None
    detail: str = ""  # The lists, rules, sample and interval behind it.


class Timed(NamedTuple, Generic[T]):
    result: T
    seconds: float
    cpu_seconds: float  # Of all this process's threads.


def timed(work: Callable[[], T]) -> Timed[T]:
    began, cpu_began = time.perf_counter(), time.process_time()
    result = work()
    return Timed(result, time.perf_counter() - began, time.process_time() - cpu_began)


@contextmanager
def empty_home() -> Iterator[Path]:
    """Keep the user's words and caches out of a measurement. Kernels that are loaded stay so."""
    with (
        tempfile.TemporaryDirectory() as folder,
        mock.patch.dict(os.environ, FIVEFOLD_HOME=folder, FIVEFOLD_OFFLINE="1"),
    ):
        yield Path(folder)
