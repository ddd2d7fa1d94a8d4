"""Running a study's trials by successive halving, each fold within a budget of time and memory.

A trial's fate depends only on the trials before it. So the number of workers, a kill, or a total that is raised
later changes no result.
"""

import datetime as dt
import logging
import math
import threading
import time
from collections.abc import Sequence
from dataclasses import replace
from functools import partial
from typing import NamedTuple

import psutil  # type: ignore[import-untyped]

from fivefold.errors import CancelledError, InputError, RefusedError
from fivefold.lab.backtest import Backtest, play_days
from fivefold.lab.comparison import folds_of, veto
from fivefold.lab.evidence import Evidence, Profile
from fivefold.lab.runner import Runner
from fivefold.lab.study.design import FoldScore, Study, Trial, study_path
from fivefold.lab.study.sampling import Sampler
from fivefold.runtime import silent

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


BATCH = 4  # Trials that are proposed together, and so can run together.
STRIDES = (4, 2, 1)  # Each rung takes every nth fold, counting back from the latest.
# What a sampler hears of a trial that broke a constraint: worse than any real loss of guesses or nats.
PENALTY = 100.0

log = logging.getLogger(__name__)


def rungs_of(folds: int) -> list[list[int]]:
    rungs = [sorted(range(folds - 1, -1, -stride)) for stride in STRIDES]
    return [rung for index, rung in enumerate(rungs) if rung not in rungs[:index]]


def survives(trial: Trial, earlier: Sequence[Trial], rung: int, folds: Sequence[int]) -> bool:
    """Whether it is in the better half of the trials that have been ranked on this rung, up to itself."""
    rivals = [other.score(folds) for other in earlier if other.rungs > rung]
    return sum(score < trial.score(folds) for score in rivals) < math.ceil((len(rivals) + 1) / 2)


class Halving:
    def __init__(self, study: Study, evidence: Evidence, runner: Runner) -> None:
        self._study, self._evidence = study, evidence
        self._runner, self._progress = replace(runner, progress=silent), runner.progress
        self._folds = [[day for day in fold.days() if day in evidence.history.answers] for fold in folds_of(evidence)]
        self._rungs = rungs_of(len(self._folds))

    def run(self) -> None:
        """Trial 0 is the base config. It is the yardstick, so it goes first and has no budget."""
        study, sampler = self._study, Sampler(self._study.design)
        total = max(study.limits.trials, len(study.trials))
        for first in (0, *range(1, total, BATCH)):
            numbers = range(first, min(first + BATCH, total) if first else 1)
            batch = [trial for number in numbers if (trial := self._trial(number, sampler))]
            for rung in range(len(self._rungs)):
                self._climb([trial for trial in batch if trial.state == "running" and trial.rungs == rung], rung)
            for trial in batch:
                scored = trial.state in ("complete", "pruned")
                sampler.report(trial.number, trial.gain(study.trials[0]) if scored else PENALTY)
            if len(batch) < len(numbers):
                log.warning(
                    "The %s sampler has no new config after %d trials.", study.design.sampler, len(study.trials)
                )
                break

    def _trial(self, number: int, sampler: Sampler) -> Trial | None:
        trials = self._study.trials
        values = sampler.propose() if number <= len(trials) else None
        if number < len(trials) and values != trials[number].parameters:
            raise RefusedError(
                f"The sampler no longer gives trial {number} of {study_path(self._study.name)}, perhaps because "
                "Optuna has changed. Start a study under a new name."
            )
        if values is None:
            return None
        if number == len(trials):
            trials.append(Trial(number, values))
        return trials[number]

    def _climb(self, trials: Sequence[Trial], rung: int) -> None:
        if not trials:
            return
        folds, study = self._rungs[rung], self._study
        self._play([(trial, fold) for trial in trials for fold in folds if fold not in trial.folds])
        for trial in (trial for trial in trials if trial.state == "running"):
            if reason := veto(trial.safety(folds), study.trials[0].safety(folds)):
                trial.stop("infeasible", reason)
                continue
            trial.rungs = rung + 1
            if trial.rungs == len(self._rungs):
                trial.state = "complete"
            elif not survives(trial, study.trials[: trial.number], rung, folds):
                trial.stop("pruned", f"it was in the worse half on {len(folds)} of {len(self._folds)} folds")
        study.save()

    def _play(self, jobs: Sequence[tuple[Trial, int]]) -> None:
        study, failures = self._study, {}
        study.save()
        self._report()
        tasks = [self._task(trial, fold, sum(other is trial for other, _ in jobs)) for trial, fold in jobs]
        for index, outcome in self._runner.each("", partial(score_fold, self._evidence), tasks):
            trial, fold = jobs[index]
            if not isinstance(outcome, Failure):
                trial.folds[fold] = outcome
                study.save()
                self._report()
            elif trial.number == 0:
                raise InputError(f"The base config cannot be scored: {outcome.reason}")
            else:
                failures[index] = outcome
        for index in sorted(failures):
            jobs[index][0].stop(*failures[index])

    def _task(self, trial: Trial, fold: int, sharing: int) -> Task:
        """The folds of one rung share what is left of the trial's time."""
        limits, task = self._study.limits, Task(self._study.design.profile(trial.parameters), self._folds[fold])
        left = limits.seconds - sum(score.seconds for score in trial.folds.values())
        return task._replace(seconds=left / sharing, megabytes=limits.megabytes) if trial.number else task

    def _report(self) -> None:
        trials = self._study.trials
        done = sum(len(trial.folds) / len(self._folds) if trial.state == "running" else 1 for trial in trials)
        self._progress("Trials", done, max(self._study.limits.trials, len(trials)))
