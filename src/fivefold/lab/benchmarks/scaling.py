"""How time and memory grow when both lists are ten times their usual size."""

import tracemalloc
from collections.abc import Callable, Iterator
from functools import partial
from pathlib import Path
from typing import NamedTuple

import numpy as np

from fivefold.games.game import Player, Position
from fivefold.host.files import read_file
from fivefold.lab.benchmarks.figures import Bench, Figure, empty_home, timed
from fivefold.models.lexicon import word_list
from fivefold.models.own_lists import own_model
from fivefold.settings import Settings

ANSWERS, GUESSES = 2_315, 14_855
FACTOR = 10
# Sorting's logarithm, and arrays that no longer fit the processor's caches.
TIME_ALLOWANCE, MEMORY_ALLOWANCE = 2.0, 1.5


class Job(NamedTuple):
    name: str
    work: Callable[[], object]
    needs: str
    # The powers of the lists' size that it needs. No power bounds a search, which is held to the nodes that it visits.
    time_power: int | None
    memory_power: int


class Cost(NamedTuple):
    cpu_seconds: float
    megabytes: float  # The most that the job had allocated at once.
    nodes: int


def scaling(bench: Bench) -> Iterator[Figure]:
    shrink = 20 if bench.quick else 1
    with empty_home() as folder:
        small, large = (
            _jobs(folder / str(times), ANSWERS * times // shrink, GUESSES * times // shrink, bench.seed)
            for times in (1, FACTOR)
        )
        for done, (job, larger) in enumerate(zip(small, large, strict=True)):
            bench.progress("Scaling", done, len(small))
            job.work()  # Loads its kernels.
            before, after = _cost(job), _cost(larger)
            detail = f"{before.cpu_seconds:.3f} to {after.cpu_seconds:.3f} CPU-seconds; needs {job.needs}"
            if job.time_power is None:
                needed = after.nodes / max(before.nodes, 1)
                detail += f": {before.nodes:,} to {after.nodes:,}"
            else:
                needed = FACTOR**job.time_power
            yield Figure(
                f"{job.name}: time",
                after.cpu_seconds / max(before.cpu_seconds, 1e-6),
                "times",
                at_most=needed * TIME_ALLOWANCE,
                detail=detail,
            )
            yield Figure(
                f"{job.name}: memory",
                after.megabytes / before.megabytes,
                "times",
                at_most=FACTOR**job.memory_power * MEMORY_ALLOWANCE,
                detail=f"{before.megabytes:.1f} to {after.megabytes:.1f} MB",
            )


def _jobs(folder: Path, answer_count: int, guess_count: int, seed: int) -> list[Job]:
    words = _invented_words(guess_count, seed)
    folder.mkdir()
    (folder / "guesses.txt").write_text("\n".join(words))
    (folder / "answers.txt").write_text("\n".join(words[:answer_count]))
    read = partial(own_model, read_file(folder / "guesses.txt"), read_file(folder / "answers.txt"), Settings())
    start = Position(read())
    after_a_miss = start.play("crane:.....")

    def advise(position: Position, strategy: str) -> Callable[[], object]:
        return partial(position.game.advise, position, Player(strategy, workers=1), 1)

    return [
        Job("Reading the lists", read, "each word once", 1, 1),
        Job("Opener by entropy", advise(start, "entropy"), "each guess against each answer, a slab at a time", 2, 1),
        Job("Second guess by search", advise(after_a_miss, "optimal"), "its nodes", None, 2),
    ]


def _invented_words(count: int, seed: int) -> list[str]:
    """CRANE, MOIST, and words whose letters are as common at each place as in the original answers."""
    generator = np.random.default_rng(seed)
    places = list(zip(*word_list("original-answers"), strict=True))
    words = dict.fromkeys(["crane", "moist"])
    while len(words) < count:
        columns = [generator.choice(letters, 10_000).tolist() for letters in places]
        words |= dict.fromkeys(map("".join, zip(*columns, strict=True)))
    return list(words)[:count]


def _cost(job: Job) -> Cost:
    """Two runs, since tracing slows one. Each has a new home, so that it recalls nothing."""
    with empty_home():
        result, _, seconds = timed(job.work)
    with empty_home():
        tracemalloc.start()
        try:
            job.work()
            return Cost(seconds, tracemalloc.get_traced_memory()[1] / 2**20, getattr(result, "nodes", 0))
        finally:
            tracemalloc.stop()
