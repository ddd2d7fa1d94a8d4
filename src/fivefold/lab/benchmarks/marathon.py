"""The long proofs over every opener, each given twenty minutes."""

import threading
from collections.abc import Iterator

from fivefold.errors import CancelledError
from fivefold.games.game import Position, Rules
from fivefold.lab.benchmarks.advice import plain_model
from fivefold.lab.benchmarks.figures import Bench, Figure
from fivefold.lab.benchmarks.proofs import timed_proof
from fivefold.proofs.search import Goal, Resources


def run(bench: Bench) -> Iterator[Figure]:
    yield _attempt(bench, "Every opener, hard mode", Position(plain_model("original"), Rules(mode="hard")), 8122)
    yield _attempt(bench, "Every opener, wordlebot", Position(plain_model("wordlebot")), 11219)


def _attempt(bench: Bench, name: str, position: Position, total: int) -> Figure:
    cancel, reached = threading.Event(), [0.0]
    allowed = 2 if bench.quick else 20 * 60

    def progress(stage: str, done: float, entrants: float) -> None:
        reached[0] = done
        bench.progress(stage, done, entrants)

    timer = threading.Timer(allowed, cancel.set)
    timer.start()
    try:
        proof = timed_proof(position, Goal(), Resources(bench.workers, progress=progress, cancel=cancel))
    except CancelledError:
        return Figure(name, reached[0], "openers", detail=f"Stopped after {allowed} s")
    finally:
        timer.cancel()
    times = f"{proof.result.choices[0].word}, {proof.seconds:.0f} s, {proof.cpu_seconds:.0f} CPU-seconds"
    return Figure(name, proof.result.choices[0].total, expected=total, detail=times)
