"""What a benchmark suite is given, what it reports, and how its figures are judged."""

import datetime as dt
import os
import platform
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass
from importlib.metadata import version
from pathlib import Path
from typing import Generic, NamedTuple, TypeVar
from unittest import mock

from fivefold.engine.loader import cache_folder
from fivefold.games.game import Player, Strategy
from fivefold.models.catalog import make_model
from fivefold.models.history import History
from fivefold.models.model import Model
from fivefold.models.user_words import UserWords
from fivefold.rules.calendar import FIRST_DAY
from fivefold.runtime import Progress, current, silent
from fivefold.settings import Settings

T = TypeVar("T")


@dataclass(frozen=True)
class Bench:
    data: Path | None = None  # A folder of reference data. Figures that need it are left out without it.
    peer: Path | None = None  # Another solver's binary, to time beside ours.
    quick: bool = False  # Use small samples, to show that a suite runs.
    seed: int = 0
    workers: int | None = None
    progress: Progress = silent
    history: History = History()  # noqa: RUF009  The reference data's, or else the user's.

    def player(self, strategy: Strategy = "optimal") -> Player:
        return Player(strategy, seed=self.seed, workers=self.workers)


def plain_model(name: str, day: dt.date = FIRST_DAY, history: History | None = None) -> Model:
    """A built-in model with the default settings and none of the user's words."""
    return make_model(name, day, history or History(), UserWords(), Settings())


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


# It runs Python and prints what that cost. The parent must be small, since a child's peak starts at its size.
MEASURED = """
import resource, subprocess, sys
subprocess.run([sys.executable, *sys.argv[1:]], check=True)
used = resource.getrusage(resource.RUSAGE_CHILDREN)
print(used.ru_utime + used.ru_stime, used.ru_maxrss)
"""
PEAK_UNITS_PER_MB = 2**20 if sys.platform == "darwin" else 2**10


def python(*arguments: str, variables: Mapping[str, str] | None = None) -> subprocess.CompletedProcess[str]:
    return subprocess.run([sys.executable, *arguments], env=variables, capture_output=True, text=True, check=True)


def process_cost(*arguments: str, variables: Mapping[str, str] | None = None) -> tuple[float, float]:
    """The CPU seconds and the peak MB of a Python process. Windows reports neither."""
    seconds, peak = map(float, python("-c", MEASURED, *arguments, variables=variables).stdout.split()[-2:])
    return seconds, peak / PEAK_UNITS_PER_MB


@contextmanager
def empty_home() -> Iterator[Path]:
    """Keep the user's words, settings and caches out of a measurement, all but the compiled kernels."""
    with (
        tempfile.TemporaryDirectory() as folder,
        mock.patch.dict(os.environ, FIVEFOLD_HOME=folder, FIVEFOLD_OFFLINE="1", NUMBA_CACHE_DIR=str(cache_folder())),
    ):
        yield Path(folder)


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
