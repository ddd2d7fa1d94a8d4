"""Alex Selby's solver beside ours. His times are his own report, which leaves out making his table."""

import random
import re
import statistics
import subprocess
from collections.abc import Iterator
from pathlib import Path

from fivefold.errors import InputError
from fivefold.games.position import Position, Rules
from fivefold.games.wordle.proving.goal import Goal, Means
from fivefold.lab.benchmarks.advice import plain_model
from fivefold.lab.benchmarks.figures import Bench, Figure, empty_home
from fivefold.lab.benchmarks.proofs import timed_proof
from fivefold.models.model import Model
from fivefold.rules.hard_mode import Mode

SAMPLE = 40
ROUNDS = 5


def run(bench: Bench) -> Iterator[Figure]:
    if bench.peer is None:
        return
    model, means = plain_model("original"), Means(1, progress=bench.progress)
    modes: dict[Mode, list[str]] = {"normal": [], "hard": ["-H"]}
    for mode, flags in modes.items():
        rounds = [
            (
                _peer_seconds(bench.peer, model, [*flags, "-w", "salet"]),
                timed_proof(Position(model, Rules(mode=mode)), Goal(openers=("salet",)), means).cpu_seconds,
            )
            for _ in range(1 if bench.quick else ROUNDS)
        ]
        theirs, ours = map(statistics.median, zip(*rounds, strict=True))
        times = f"{theirs:.2f} against {ours:.3f} CPU-seconds, medians of {len(rounds)}"
        yield Figure(f"SALET, {mode}", theirs / ours, "times faster", at_least=10, detail=times)
    if not bench.quick:
        sample = random.Random(bench.seed).sample(model.guesses, SAMPLE)
        theirs = _peer_seconds(bench.peer, model, ["-t", "openers", "-b", "7920"], sample) / SAMPLE
        ours = timed_proof(Position(model), Goal(), means).cpu_seconds / len(model.guesses)
        paces = f"{theirs:.2f} s an opener on {SAMPLE} at random, against {ours * 1000:.2f} ms over all"
        yield Figure("Refuting openers", theirs / ours, "times his pace", at_least=250, detail=paces)


def _peer_seconds(peer: Path, model: Model, flags: list[str], openers: list[str] | None = None) -> float:
    with empty_home() as folder:
        for name, words in {"guesses": model.guesses, "answers": sorted(model.answers), "openers": openers}.items():
            (folder / name).write_text("".join(f"{word}\n" for word in words or ()))
        command = [str(peer.resolve()), "-a", "guesses", "-h", "answers", *flags]
        try:
            output = subprocess.run(command, cwd=folder, capture_output=True, text=True, errors="replace").stdout
        except OSError as error:
            raise InputError(f"Cannot run {peer}: {error.strerror}.") from error
    if not (reported := re.search(r"Time taken = ([0-9]+\.[0-9]+)s", output)):
        raise InputError(f"{peer} reported no time. It should be a build of alex1770/wordle.")
    return float(reported[1])
