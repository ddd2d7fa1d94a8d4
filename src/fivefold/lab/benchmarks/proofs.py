"""The published optima, the proof over every opener, and the certificates."""

import sys
from collections.abc import Iterator
from dataclasses import replace

from fivefold.games.game import Position, Rules
from fivefold.lab.benchmarks.advice import plain_model
from fivefold.lab.benchmarks.figures import Bench, Figure, Timed, empty_home, timed
from fivefold.models.lexicon import word_list
from fivefold.models.model import Model
from fivefold.proofs.policy import build_policy
from fivefold.proofs.search import Goal, Policy, Resources
from fivefold.rules.clues import Mode
from fivefold.runtime import current

# Alex Selby's results: answers, guesses, mode, limit, opener and total.
PUBLISHED: list[tuple[str, str, Mode, int, str, int]] = [
    ("original", "original", "normal", 6, "salet", 7920),
    ("original", "original", "hard", 6, "salet", 8122),
    ("original", "original", "hard", 5, "palet", 8206),
    ("nyt2022", "original", "normal", 6, "salet", 7897),
    ("nyt2022", "original", "hard", 6, "salet", 8099),
    ("nyt2022", "nyt", "normal", 6, "tarse", 7883),
    ("nyt2022", "nyt", "hard", 6, "salet", 8097),
    ("wordlebot", "nyt", "normal", 6, "tarse", 11219),
    ("wordlebot", "nyt", "hard", 6, "tarse", 11627),
]
BEST_FIVE = "salet 7920, reast 7923, crate 7926, trace 7926, slate 7928"


def timed_proof(position: Position, goal: Goal, resources: Resources) -> Timed[Policy]:
    """From an empty cache, with the kernels loaded. It includes making the tables and the tree."""
    with empty_home():
        build_policy(Position(Model.from_words(["bound", "found", "hound"]), Rules(max_guesses=4)))
        return timed(lambda: build_policy(position, goal, resources))


def run(bench: Bench) -> Iterator[Figure]:
    resources = Resources(bench.workers, progress=bench.progress)
    for answers, guesses, mode, limit, opener, total in PUBLISHED[: 2 if bench.quick else None]:
        model = Model.from_words(word_list(f"{answers}-answers"), word_list(f"{guesses}-guesses"))
        proof = timed_proof(Position(model, Rules(mode=mode, max_guesses=limit)), Goal(openers=(opener,)), resources)
        name = f"{opener.upper()}, {len(model.answers):,} / {len(model.guesses):,}, {mode}, {limit} guesses"
        yield Figure(name, proof.result.choices[0].total, expected=total, detail=f"{proof.cpu_seconds:.2f} CPU-seconds")
    if not bench.quick:
        yield from _every_opener(resources)


def _every_opener(resources: Resources) -> Iterator[Figure]:
    classic = Position(plain_model("original"))
    alone = timed_proof(classic, Goal(), replace(resources, workers=1))
    yield Figure("Every opener: total", alone.result.choices[0].total, expected=7920, detail="original")
    yield Figure("Every opener: CPU time", alone.cpu_seconds, "s", at_most=60, detail="One worker")
    if current().cores > 1:
        paired = timed_proof(classic, Goal(), replace(resources, workers=2))
        walls = f"{alone.seconds:.1f} s, then {paired.seconds:.1f} s"
        yield Figure(
            "Every opener: two workers", alone.seconds / paired.seconds, "times faster", at_least=1.8, detail=walls
        )
    five = timed_proof(classic, Goal(top=5), resources)
    found = ", ".join(f"{choice.word} {choice.total}" for choice in five.result.choices)
    yield Figure("The best five", found, expected=BEST_FIVE, detail=f"{five.cpu_seconds:.0f} CPU-seconds")
    if sys.platform != "win32":
        import resource

        peak = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / (2**20 if sys.platform == "darwin" else 2**10)
        yield Figure("Peak memory", peak, "MB", at_most=2048, detail="Of this whole process")
