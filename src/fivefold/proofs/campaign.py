"""The driver of every proof: it shares out the tasks, saves the work and watches the clock."""

import time
from collections.abc import Callable, Iterator, Sequence
from functools import partial

from fivefold.proofs.openings import AllOpenings, Opening, shortlist
from fivefold.proofs.search import ProofSearch, Resources
from fivefold.proofs.tasks import Findings, Task, perform
from fivefold.runtime import Budget, Stop, current

SAVE_EVERY_SECONDS = 3.0


def conduct(
    proof: ProofSearch, openers: Sequence[str], top: int, resources: Resources, seconds: float | None = None
) -> Opening | AllOpenings:
    """Work until the proof is settled or time is up, going on from its checkpoint if it has one."""
    workers = resources.workers or current().cores
    work = Opening(proof, openers) if openers else AllOpenings(proof, top, workers, timed=seconds is not None)
    stop = Stop(Budget(seconds=seconds, cancel=resources.cancel))
    recorders: dict[int, Callable[[Findings], None]] = {}
    began = saved = time.monotonic()

    def tasks() -> Iterator[Task | None]:
        handed_out = 0
        while not stop.due():
            if assignment := work.take():
                task, recorders[handed_out] = assignment
                handed_out += 1
                yield task
            else:
                yield None

    def save() -> None:
        nonlocal saved
        work.save()
        saved = time.monotonic()
        if len(openers) == 1 and (seconds or saved - began >= SAVE_EVERY_SECONDS):
            shortlist(proof, openers[0])

    def tick() -> None:
        if time.monotonic() - saved >= SAVE_EVERY_SECONDS:
            save()
        if work.settled:
            stop.flag[0] = 1
        if seconds:
            resources.report("Searching until time is up", min(time.monotonic() - began, seconds), seconds)
        else:
            resources.report(*work.progress)

    doing = partial(perform, proof, stop.flag)
    try:
        for index, found in current().each(doing, tasks(), workers, executor=resources.executor, stop=stop, tick=tick):
            if not stop.due():  # Or the task may have been cut short.
                recorders.pop(index)(found)
        tick()  # It raises the error, if the proof was cancelled.
    finally:
        save()
    return work
