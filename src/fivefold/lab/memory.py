"""Finished tasks are kept in the cache, which is how a baseline is reused and a stopped run resumes."""

from collections.abc import Callable, Sequence
from typing import Any, NamedTuple, TypeVar

from fivefold.formats.documents import digest, recall, remember
from fivefold.lab.benchmarks.running import machine
from fivefold.lab.evidence import Evidence, code_on_disk
from fivefold.lab.runner import Runner

T = TypeVar("T")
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
