"""The quick strategies, openers, own lists and Absurdle."""

import subprocess
import sys
import tempfile
from collections.abc import Iterator
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import Any

import numpy as np

from fivefold.games.evaluation import evaluate
from fivefold.games.game import Player, Position, Rules
from fivefold.games.openers import Opener, OpenerQuery, rank_openers
from fivefold.lab.benchmarks.advice import plain_model
from fivefold.lab.benchmarks.figures import Bench, Figure, timed
from fivefold.models.lexicon import zipf
from fivefold.models.model import Model, quantise

# Runs a command line, and then prints its peak memory, which Linux counts in kilobytes and macOS in bytes.
PEAK_MEMORY = """
import resource, sys
from fivefold.cli.app import run
assert run(sys.argv[1:]) == 0
print(resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / 2 ** (20 if sys.platform == "darwin" else 10))
"""


def run(bench: Bench) -> Iterator[Figure]:
    original = plain_model("original")
    yield from _walks(bench, original)
    yield from _openers(bench, original)
    yield from _absurdle(original)
    if not bench.quick:
        yield from _by_frequency(bench, original)
    if sys.platform != "win32":
        yield _memory(bench)


def _walks(bench: Bench, original: Model) -> Iterator[Figure]:
    player = Player("entropy", workers=bench.workers)
    evaluate(Position(original), player, games=1)  # Loads the kernels.
    for model, seconds in [(original, 2), *[(plain_model("frequency"), 20)] * (not bench.quick)]:
        walk = timed(partial(evaluate, Position(model), player, progress=bench.progress))
        detail = f"{model}: mean {walk.result.mean:.4f}, {walk.result.losses} lost"
        yield Figure(f"entropy on all of {model.name}", walk.seconds, "s", at_most=seconds, detail=detail)


def _by_frequency(bench: Bench, original: Model) -> Iterator[Figure]:
    model = replace(original, name="12,972 by frequency", prior=quantise(10 ** zipf(original.lexicon)))
    for strategy in ("entropy", "expected-size", "optimal"):
        result = evaluate(Position(model), Player(strategy, workers=bench.workers), progress=bench.progress)
        detail = f"opens {result.games[0].guesses[0]}; {result.losses} lost ({result.loss_probability:.4%})"
        yield Figure(f"{strategy} on {model.name}", result.mean, "guesses", at_most=3.87, detail=detail)


def _openers(bench: Bench, original: Model) -> Iterator[Figure]:
    def first(strategy: str = "entropy", **asked: Any) -> Opener:
        player = Player(strategy, workers=bench.workers)
        return rank_openers(OpenerQuery(Position(original), player, progress=bench.progress, **asked)).openers[0]

    def known(name: str, opener: Opener, figure: str, places: int, expected: str) -> Figure:
        return Figure(name, f"{' '.join(opener.words)} {opener.figures[figure]:.{places}f}", expected=expected)

    yield known("Most bits", first(), "entropy", 5, "soare 5.88596")
    yield known("Fewest bits", first(worst=True), "entropy", 5, "qajaq 1.89184")
    yield known("Most buckets", first("most-buckets"), "buckets", 0, "trace 150")
    yield known("Least expected size", first("expected-size"), "expected_remaining", 2, "roate 60.42")
    yield known("Least worst case", first("minimax"), "worst_bucket", 0, "raise 168")
    yield known("Best pair of answers", first(length=2, answers_only=True), "entropy", 4, "trice salon 9.5844")
    if not bench.quick:
        pairs = timed(lambda: first(length=2))
        yield known("Best pair", pairs.result, "entropy", 4, "soare clint 9.6329")
        detail = f"the best ten, proven; {pairs.cpu_seconds:.0f} CPU-seconds"
        yield Figure("Every pair of 12,972 words", pairs.seconds, "s", at_most=60, detail=detail)
        triples = timed(lambda: first(length=3))
        detail = f"{' '.join(triples.result.words)}, not proven; {triples.seconds:.0f} s"
        yield Figure("Best triple found", triples.result.figures["entropy"], "bits", detail=detail)


def _absurdle(original: Model) -> Iterator[Figure]:
    for rules in (Rules("absurdle"), Rules("absurdle", "hard")):
        start = Position(original, rules)
        advice = timed(partial(start.game.advise, start, Player(), 1))
        line, proven = advice.result.details["line"], advice.result.details["proven"]
        value, detail = (
            f"{len(line)}, {'proven' if proven else 'not proven'}",
            f"{' '.join(line)}; {advice.seconds:.2f} s",
        )
        yield Figure(f"Shortest Absurdle, {rules.mode} mode", value, expected="4, proven", detail=detail)


def _memory(bench: Bench) -> Figure:
    count = 2_000 if bench.quick else 100_000
    letters = np.random.default_rng(bench.seed).integers(ord("a"), ord("z") + 1, (count, 6), np.uint8)
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder) / "words.txt"
        path.write_bytes(b"\n".join(map(bytes, letters)))
        command = [sys.executable, "-c", PEAK_MEMORY, "suggest", "--guesses", str(path), "--strategy", "entropy"]
        done = timed(lambda: subprocess.run(command, capture_output=True, check=True))
    detail = f"suggest --strategy entropy on random words of 6 letters, no rows; {done.seconds:.0f} s"
    return Figure(
        f"Memory at {count:,} words", float(done.result.stdout.split()[-1]), "MB", at_most=2048, detail=detail
    )
