"""What a benchmark suite is given, what it reports, and how its figures are judged."""

import importlib
import os
import pkgutil
import platform
import tempfile
import time
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from importlib.metadata import version
from pathlib import Path
from typing import Generic, NamedTuple, TypeVar
from unittest import mock

from fivefold.errors import InputError
from fivefold.lab import benchmarks
from fivefold.notes import quoted
from fivefold.runtime import Progress, current, silent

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


def suites() -> dict[str, Callable[[Bench], Iterator[Figure]]]:
    names = [module.name for module in pkgutil.iter_modules(benchmarks.__path__)]
    modules = {name: importlib.import_module(f"{benchmarks.__name__}.{name}") for name in names}
    return {name: module.run for name, module in modules.items() if hasattr(module, "run")}


def run_suites(names: Sequence[str], bench: Bench) -> dict[str, list[Figure]]:
    known = suites()
    for name in names:
        if name not in (*known, "all"):
            raise InputError(f"There is no suite {quoted(name)}. The suites are {', '.join(known)} and all.")
    return {name: list(known[name](bench)) for name in (known if "all" in names else names)}


def verdict(figure: Figure) -> str:
    if figure.expected is not None:
        return "right" if figure.value == figure.expected else "wrong"
    if figure.at_most is not None:
        return "met" if float(figure.value) <= figure.at_most else "missed"
    if figure.at_least is not None:
        return "met" if float(figure.value) >= figure.at_least else "missed"
    return ""


def value_text(figure: Figure) -> str:
    return f"{_number(figure.value)} {figure.unit}".strip()


def target_text(figure: Figure) -> str:
    targets = {"=": figure.expected, "<=": figure.at_most, ">=": figure.at_least}
    return ", ".join(f"{sign} {_number(target)}" for sign, target in targets.items() if target is not None)


def _number(value: float | str) -> str:
    if isinstance(value, str):
        return value
    return f"{value:,.0f}" if abs(value) >= 1000 else f"{value:.5g}"


def machine() -> str:
    from llvmlite.binding import get_host_cpu_name

    software = f"Python {platform.python_version()}, Numba {version('numba')}"
    return f"{current().cores} cores of {get_host_cpu_name()}, {platform.system()}, {software}"
