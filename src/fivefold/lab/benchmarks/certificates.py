"""Writing and checking certificates of real size."""

import datetime as dt
from collections.abc import Iterator

from fivefold.formats.certificates import packed_certificate, read_certificate
from fivefold.formats.text import File
from fivefold.games.game import Position, Rules
from fivefold.host.files import read_file
from fivefold.lab.benchmarks.advice import plain_model
from fivefold.lab.benchmarks.figures import Bench, Figure, timed
from fivefold.lab.benchmarks.proofs import timed_proof
from fivefold.models.history import load_history
from fivefold.models.importing import read_history
from fivefold.proofs.certifying import certify
from fivefold.proofs.search import Goal, Resources
from fivefold.proofs.verifier.checking import verify
from fivefold.rules.objective import Objective
from fivefold.runtime import current

REAL_DAY = dt.date(2026, 3, 9)


def run(bench: Bench) -> Iterator[Figure]:
    classic = plain_model("original")
    history = read_history(read_file(bench.data / "history.csv")) if bench.data else load_history()
    list(_measure(bench, "", Position(classic, rows=["crane:..y.g"]), Goal(), None))  # To load the kernels.
    yield from _measure(
        bench, "Hard mode after SALET", Position(classic, Rules(mode="hard")), Goal(openers=("salet",)), 8122
    )
    if not bench.quick:
        yield from _measure(bench, "Classic", Position(classic), Goal(), 7920)
        yield from _measure(bench, "worst-then-mean", Position(classic), Goal(Objective("worst-then-mean")), 7920)
        yield from _measure(
            bench, f"daily, {REAL_DAY}", Position(plain_model("daily", REAL_DAY, history)), Goal(), None
        )


def _measure(bench: Bench, name: str, position: Position, goal: Goal, total: int | None) -> Iterator[Figure]:
    resources = Resources(bench.workers, progress=bench.progress)
    proof = timed_proof(position, goal, resources)
    writing = timed(lambda: File("certificate", packed_certificate(certify(proof.result, resources))))
    check = timed(lambda: verify(read_certificate(writing.result), bench.workers or current().cores, bench.progress))
    size = len(writing.result.content) / 1e6
    found, policy = check.result, proof.result
    about = f"{found['opener']}, mean {found['mean']:.5f}, worst {found['worst']}, {len(policy.support):,} words"
    about += f" ({policy.coverage:.1%}), found in {proof.cpu_seconds:.1f} CPU-seconds"
    yield Figure(f"{name}: verified total", found["total"], expected=total or policy.choices[0].total, detail=about)
    headline = name == "Classic"
    yield Figure(f"{name}: size", size, "MB", at_most=10 if headline else None, detail=f"{found['claims']:,} claims")
    times = f"{check.cpu_seconds:.1f} against {writing.cpu_seconds:.1f} CPU-seconds"
    ratio = check.cpu_seconds / writing.cpu_seconds
    yield Figure(f"{name}: checking", ratio, "times writing", at_most=5 if headline else None, detail=times)
