"""Alex Selby's solver beside ours, each doing the same job."""

import os
import random
import re
import statistics
import subprocess
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

from fivefold.errors import InputError
from fivefold.games.candidates import candidates_of
from fivefold.games.game import Position, Rules
from fivefold.lab.benchmarks.advice import plain_model
from fivefold.lab.benchmarks.figures import Bench, Figure, empty_home, timed
from fivefold.lab.benchmarks.proofs import timed_proof
from fivefold.models.model import Model
from fivefold.proofs.policy import costs_of
from fivefold.proofs.search import Goal, ProofSearch, Resources
from fivefold.rules.clues import Mode

SAMPLE = 40
ROUNDS = 5
SALET = Goal(openers=("salet",))


class Seconds(NamedTuple):
    """CPU time."""

    search: float
    whole: float  # With making the table of replies.


def run(bench: Bench) -> Iterator[Figure]:
    if bench.peer is None:
        return
    model, resources = plain_model("original"), Resources(1, progress=bench.progress)
    modes: dict[Mode, list[str]] = {"normal": [], "hard": ["-H"]}
    for mode, flags in modes.items():
        position, rounds = Position(model, Rules(mode=mode)), []
        for _ in range(1 if bench.quick else ROUNDS):
            his_search = _peer_seconds(bench.peer, model, [*flags, "-w", "salet"]).search
            his_whole = _peer_seconds(bench.peer, model, [*flags, "-w", "salet", "-p", "tree"]).whole
            our_whole = timed_proof(position, SALET, resources).cpu_seconds
            rounds.append((his_search, _search_seconds(position, resources), his_whole, our_whole))
        medians = [statistics.median(column) for column in zip(*rounds, strict=True)]
        for job, (his, ours) in {"the search": medians[:2], "with table and tree": medians[2:]}.items():
            times = f"{his:.2f} against {ours:.3f} CPU-seconds, medians of {len(rounds)}"
            yield Figure(f"SALET, {mode}: {job}", his / ours, "times faster", at_least=10, detail=times)
    if not bench.quick:
        sample = random.Random(bench.seed).sample(model.guesses, SAMPLE)
        his = _peer_seconds(bench.peer, model, ["-t", "openers", "-b", "7920"], sample).search / SAMPLE
        ours = timed_proof(Position(model), Goal(), resources).cpu_seconds / len(model.guesses)
        paces = f"{his:.2f} s an opener on {SAMPLE} at random, against {ours * 1000:.2f} ms over all"
        yield Figure("Refuting openers", his / ours, "times his pace", at_least=250, detail=paces)


def _search_seconds(position: Position, resources: Resources) -> float:
    support = position.derived(candidates_of)
    costs = costs_of(SALET.objective, position.rules.limit, support)
    proof, flag = ProofSearch(position, support, costs, resources.memory_megabytes, open_=False), resources.stop().flag
    return timed(lambda: proof.space.sequence_cost(proof.searcher(flag), SALET.openers)).cpu_seconds


def _peer_seconds(peer: Path, model: Model, flags: list[str], openers: list[str] | None = None) -> Seconds:
    """The search's time is his own report. Windows does not count a child's time, so there it stands for both."""
    with empty_home() as folder:
        for name, words in {"guesses": model.guesses, "answers": sorted(model.answers), "openers": openers}.items():
            (folder / name).write_text("".join(f"{word}\n" for word in words or ()))
        command = [str(peer.resolve()), "-a", "guesses", "-h", "answers", *flags]
        before = os.times()
        try:
            output = subprocess.run(command, cwd=folder, capture_output=True, text=True, errors="replace").stdout
        except OSError as error:
            raise InputError(f"Cannot run {peer}: {error.strerror}.") from error
        after = os.times()
    if not (reported := re.search(r"Time taken = ([0-9]+\.[0-9]+)s", output)):
        raise InputError(f"{peer} reported no time. It should be a build of alex1770/wordle.")
    whole = after.children_user + after.children_system - before.children_user - before.children_system
    return Seconds(float(reported[1]), max(whole, float(reported[1])))
