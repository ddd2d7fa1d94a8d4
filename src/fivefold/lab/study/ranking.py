"""What the complete trials cost to run, measured one at a time, and their Pareto ranks."""

import time
import tracemalloc
from collections.abc import Mapping, Sequence

from fivefold.errors import ContradictionError, RefusedError
from fivefold.games.game import Position
from fivefold.games.wordle import optimal
from fivefold.lab.evidence import Evidence
from fivefold.lab.positions import OPENERS
from fivefold.lab.profile import Profile
from fivefold.lab.statistics import milliseconds
from fivefold.lab.study.store import Study
from fivefold.runtime import Progress

TIMED_DAYS = 14


def measure_alone(study: Study, evidence: Evidence, progress: Progress) -> None:
    """In this process, with no trial running beside it."""
    waiting = [trial for trial in study.trials if trial.state == "complete" and trial.latency_ms is None]
    for done, trial in enumerate(waiting):
        progress("Timing", done, len(waiting))
        profile = study.design.profile(trial.parameters)
        trial.latency_ms, trial.memory_mb = _cost(profile, _positions(evidence, profile, study.design.stage))
        study.save()


def pareto_ranks(points: Mapping[int, Sequence[float]]) -> dict[int, int]:
    """1 for the points that no other matches in everything and beats in something; 2 for the next front; and so on."""
    ranks: dict[int, int] = {}
    for key in sorted(points, key=lambda key: tuple(points[key])):  # Whatever dominates a point sorts before it.
        better = [
            ranks[other]
            for other in ranks
            if points[other] != points[key] and all(a <= b for a, b in zip(points[other], points[key], strict=True))
        ]
        ranks[key] = 1 + max(better, default=0)
    return ranks


def _positions(evidence: Evidence, profile: Profile, stage: str) -> list[Position]:
    """What the stage makes quicker or slower: choosing the opener for `book`, and otherwise the second guess."""
    positions = []
    for day in evidence.days[-TIMED_DAYS:] if stage != "book" else ():
        start = evidence.start(profile, day)
        try:
            positions.append(start.play(start.game.reply(start, OPENERS[0], [evidence.history.answers[day]])))
        except (RefusedError, ContradictionError):
            continue
    return [position for position in positions if not position.over] or [evidence.start(profile, evidence.days[-1])]


def _cost(profile: Profile, positions: Sequence[Position]) -> tuple[float, float]:
    """A move's p95 in milliseconds and its peak in megabytes. Tracing is slow, so it has a pass of its own."""
    player, seconds = profile.player, []
    optimal.search(positions[0], player, 1, 0)  # Loads the kernels.
    for position in positions:
        began = time.perf_counter()
        optimal.search(position, player, 1, 0)
        seconds.append(time.perf_counter() - began)
    tracemalloc.start()
    try:
        for position in positions:
            optimal.search(position, player, 1, 0)
        peak = tracemalloc.get_traced_memory()[1]
    finally:
        tracemalloc.stop()
    return (milliseconds(seconds) or {})["p95"], round(peak / 2**20, 1)
