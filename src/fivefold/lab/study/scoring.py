"""Scoring one config on one fold, within a budget of time and memory."""

import datetime as dt
import math
import threading
import time
from typing import NamedTuple

import psutil  # type: ignore[import-untyped]

from fivefold.errors import CancelledError, InputError
from fivefold.lab.backtest import Backtest
from fivefold.lab.days import play_days
from fivefold.lab.evidence import Evidence
from fivefold.lab.profile import Profile
from fivefold.lab.study.trial import FoldScore

POLL_SECONDS = 0.05


class Task(NamedTuple):
    profile: Profile
    days: list[dt.date]
    seconds: float = math.inf
    megabytes: float = math.inf


class Failure(NamedTuple):
    state: str
    reason: str


def score_fold(evidence: Evidence, task: Task) -> FoldScore | Failure:
    try:
        with _Watch(task) as watch:
            backtest = Backtest(task.profile, tuple(play_days(evidence, task.profile, task.days, watch.over)))
    except CancelledError:
        return Failure("over-budget", watch.reason)
    except MemoryError:
        return Failure("over-budget", "it ran out of memory")
    except InputError as error:
        return Failure("failed", str(error))
    if watch.reason:
        return Failure("over-budget", watch.reason)
    # An answer that was ruled out has no log loss; the constraints deal with those.
    values = backtest.lengths if task.profile.play else [one for one in backtest.surprises if one < math.inf]
    return FoldScore(math.fsum(values), len(values), watch.seconds, backtest.safety)


class _Watch:
    """Sets `over` once the task has had its time or its memory, which stops even a search that is under way."""

    def __init__(self, task: Task) -> None:
        self.over, self.reason, self.seconds = threading.Event(), "", 0.0
        self._task, self._done, self._began = task, threading.Event(), time.monotonic()
        self._thread = threading.Thread(target=self._watch, daemon=True)

    def __enter__(self) -> "_Watch":
        self._thread.start()
        return self

    def __exit__(self, *_: object) -> None:
        self._done.set()
        self._thread.join()

    def _watch(self) -> None:
        process, done = psutil.Process(), False
        while not done and not self.reason:
            done = self._done.wait(POLL_SECONDS)
            self.seconds = time.monotonic() - self._began
            if self.seconds > self._task.seconds:
                self.reason = "it ran out of time"
            elif process.memory_info().rss > self._task.megabytes * 2**20:
                self.reason = f"it took more than {self._task.megabytes:,.0f} MB"
        if self.reason:
            self.over.set()
