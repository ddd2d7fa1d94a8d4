"""Running an experiment's tasks, keeping what they found, and its result file.

Finished tasks are kept in the cache, which is how a baseline is reused and a stopped run resumes."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from concurrent.futures import Executor
from dataclasses import dataclass
from typing import Any, NamedTuple, TypeVar

from fivefold.formats.documents import Format, digest, recall, remember
from fivefold.lab.benchmarks.figures import machine
from fivefold.lab.evidence import Evidence, Profile, code_on_disk
from fivefold.results import to_json
from fivefold.runtime import Progress, current, silent

T = TypeVar("T")
R = TypeVar("R")


@dataclass(frozen=True)
class Runner:
    workers: int | None = None
    executor: Executor | None = None
    progress: Progress = silent

    def each(self, stage: str, work: Callable[[T], R], tasks: Sequence[T]) -> Iterator[tuple[int, R]]:
        """Each task's index and result, as they finish."""
        if tasks:
            self.progress(stage, 0, len(tasks))
        results = current().each(work, tasks, self.workers, processes=True, executor=self.executor)
        for done, finished in enumerate(results, 1):
            yield finished
            self.progress(stage, done, len(tasks))

    def map(self, stage: str, work: Callable[[T], R], tasks: Sequence[T]) -> list[R]:
        results = dict(self.each(stage, work, tasks))
        return [results[index] for index in range(len(tasks))]


KIND = "lab"


class Outcome(NamedTuple):
    value: Any
    reused: bool


def remembered(
    runner: Runner,
    evidence: Evidence,
    stage: str,
    work: Callable[[T], Any],
    tasks: Sequence[T],
    keys: Sequence[object],
    *,
    reuse: bool = True,
) -> list[Outcome]:
    """`work` on each task. It returns JSON, and depends on nothing but the evidence and the task's key.

    Results are stored by this process as they arrive, so workers need no disk.
    """
    context = [stage, evidence.sources, machine()]  # Results hold timings.
    names = [digest(context, key) for key in keys]
    stored = {index: recall(KIND, name) if reuse else None for index, name in enumerate(names)}
    outcomes = {index: Outcome(value, True) for index, value in stored.items() if value is not None}
    missing = [index for index in stored if index not in outcomes]
    for place, value in runner.each(stage, work, [tasks[index] for index in missing]):
        outcomes[missing[place]] = Outcome(value, False)
        if code_on_disk() == evidence.sources["code"]:
            remember(KIND, names[missing[place]], value)
    return [outcomes[index] for index in range(len(tasks))]


FORMAT = Format("result", 1)
# The fields that name words of single days, and so could give the NYT's answers away, or a path on this machine.
DETAILS = ("games", "positions", "first_guesses", "config")

Findings = dict[str, Any]  # What a result file holds.


def result_of(kind: str, evidence: Evidence, profiles: Sequence[Profile], figures: Mapping[str, Any]) -> Findings:
    context = {"sealed": evidence.sealed, "identity": evidence.identity(*profiles), "machine": machine()}
    return FORMAT.stamp({"kind": kind, **to_json(evidence.span), **figures, **context})


def without_details(value: Any) -> Any:
    if isinstance(value, dict):
        kept = (name for name in value if name not in DETAILS or isinstance(value[name], int))  # A count may stay.
        return {name: without_details(value[name]) for name in kept}
    return [without_details(item) for item in value] if isinstance(value, list) else value
