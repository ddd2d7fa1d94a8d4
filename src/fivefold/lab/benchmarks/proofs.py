"""The suites for proofs: the published optima, every opener, certificates, and Alex Selby's solver beside ours."""

import datetime as dt
import os
import random
import re
import subprocess
import sys
import threading
from collections.abc import Iterator
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import Any

from fivefold.errors import CancelledError, CheckFailedError, InputError
from fivefold.formats.certificates import packed_certificate, read_certificate
from fivefold.formats.text import File
from fivefold.games.candidates import candidates_of
from fivefold.games.game import Position, Rules
from fivefold.lab.benchmarks.figures import (
    PEAK_UNITS_PER_MB,
    Bench,
    Figure,
    Timed,
    empty_home,
    plain_model,
    process_cost,
    python,
    timed,
)
from fivefold.models.lexicon import word_list
from fivefold.models.model import Model
from fivefold.proofs.certifying import certify
from fivefold.proofs.growing import Branch
from fivefold.proofs.openings import Refutation
from fivefold.proofs.policy import Goal, Policy, build_policy, costs_of
from fivefold.proofs.search import NEVER_STOP, ProofSearch, Resources
from fivefold.proofs.tasks import Survey, perform
from fivefold.proofs.verifier.checking import verify
from fivefold.rules.clues import Mode
from fivefold.rules.objective import Objective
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


def proofs(bench: Bench) -> Iterator[Figure]:
    resources = Resources(bench.workers, progress=bench.progress)
    for answers, guesses, mode, limit, opener, total in PUBLISHED[: 2 if bench.quick else None]:
        model = Model.from_words(word_list(f"{answers}-answers"), word_list(f"{guesses}-guesses"))
        proof = timed_proof(Position(model, Rules(mode=mode, max_guesses=limit)), Goal(openers=(opener,)), resources)
        name = f"{opener.upper()}, {len(model.answers):,} / {len(model.guesses):,}, {mode}, {limit} guesses"
        yield Figure(name, proof.result.total, expected=total, detail=f"{proof.cpu_seconds:.2f} CPU-seconds")
    if not bench.quick:
        yield from _every_opener(resources)


def _every_opener(resources: Resources) -> Iterator[Figure]:
    classic = Position(plain_model("original"))
    alone = timed_proof(classic, Goal(), replace(resources, workers=1))
    yield Figure("Every opener: total", alone.result.total, expected=7920, detail="original")
    yield Figure("Every opener: CPU time", alone.cpu_seconds, "s", at_most=60, detail="One worker")
    if current().cores > 1:
        paired = timed_proof(classic, Goal(), replace(resources, workers=2))
        walls = f"{alone.seconds:.1f} s, then {paired.seconds:.1f} s"
        yield Figure(
            "Every opener: two workers", alone.seconds / paired.seconds, "times faster", at_least=1.8, detail=walls
        )
    five = timed_proof(classic, Goal(top=5), resources)
    found = ", ".join(f"{choice.opener} {choice.total}" for choice in five.result.openers)
    yield Figure("The best five", found, expected=BEST_FIVE, detail=f"{five.cpu_seconds:.0f} CPU-seconds")
    if sys.platform != "win32":
        import resource

        peak = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / PEAK_UNITS_PER_MB
        yield Figure("Peak memory", peak, "MB", at_most=2048, detail="Of this whole process")


def marathon(bench: Bench) -> Iterator[Figure]:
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
    times = f"{proof.result.opener}, {proof.seconds:.0f} s, {proof.cpu_seconds:.0f} CPU-seconds"
    return Figure(name, proof.result.total, expected=total, detail=times)


REAL_DAY = dt.date(2026, 3, 9)
OPTIMAL = "-m", "fivefold", "optimal"


def certificates(bench: Bench) -> Iterator[Figure]:
    classic = plain_model("original")
    list(_certificate(bench, "", Position(classic, rows=["crane:..y.g"]), Goal(), None))  # To load the kernels.
    yield from _certificate(
        bench, "Hard mode after SALET", Position(classic, Rules(mode="hard")), Goal(openers=("salet",)), 8122
    )
    if not bench.quick:
        yield from _classic_as_processes()
        yield from _certificate(bench, "worst-then-mean", Position(classic), Goal(Objective("worst-then-mean")), 7920)
        yield from _certificate(
            bench, f"daily, {REAL_DAY}", Position(plain_model("daily", REAL_DAY, bench.history)), Goal(), None
        )


def _classic_as_processes() -> Iterator[Figure]:
    with empty_home() as folder:
        file = folder / "classic.cert"
        proving, peak = process_cost(*OPTIMAL, "build", "--model", "original", "--certificate", str(file))
        checking, _ = process_cost(*OPTIMAL, "verify", str(file))
        yield Figure(
            "Classic: verified total", read_certificate(File(file.name, file.read_bytes()))["cost"], expected=7920
        )
        yield Figure("Classic: size", file.stat().st_size / 1e6, "MB", at_most=10)
    yield Figure(
        "Classic: proof and certificate", proving, "s", at_most=15, detail=f"CPU, whole process, {peak:.0f} MB"
    )
    yield Figure("Classic: checking", checking, "s", at_most=12, detail="CPU, whole process")


def _certificate(bench: Bench, name: str, position: Position, goal: Goal, total: int | None) -> Iterator[Figure]:
    resources = Resources(bench.workers, progress=bench.progress)
    proof = timed_proof(position, goal, resources)
    writing = timed(lambda: File("certificate", packed_certificate(certify(proof.result, resources))))
    check = timed(lambda: verify(read_certificate(writing.result), bench.workers, bench.progress))
    size = len(writing.result.content) / 1e6
    found, policy = check.result, proof.result
    about = f"{found['opener']}, mean {found['mean']:.5f}, worst {found['worst']}, {policy.support.words:,} words"
    about += f" ({policy.support.coverage:.1%}), found in {proof.cpu_seconds:.1f} CPU-seconds"
    yield Figure(f"{name}: verified total", found["total"], expected=total or policy.total, detail=about)
    yield Figure(f"{name}: size", size, "MB", detail=f"{found['claims']:,} claims")
    times = f"{check.cpu_seconds:.1f} against {writing.cpu_seconds:.1f} CPU-seconds"
    ratio = check.cpu_seconds / writing.cpu_seconds
    yield Figure(f"{name}: checking", ratio, "times writing", detail=times)


ALL_WORDS_SAMPLE, ALL_WORDS_CEILING, REFUTING_NODES = 8, 52_896, 2**34
SAMPLE, CEILING = 120, 7920
REFUTING = "import sys; from fivefold.lab.benchmarks.proofs import refute; refute(*sys.argv[1:])"


def refuting(bench: Bench) -> Iterator[Figure]:
    """Show on one core that seeded openers cannot beat LANTS in the all-words game; or if quick, SALET in its own."""
    model = plain_model("original") if bench.quick else Model.from_words(word_list("original-guesses"))
    proof, ceiling = _open_proof(model, 2048), CEILING if bench.quick else ALL_WORDS_CEILING
    root = Branch.root(proof.space)
    survey = timed(lambda: perform(proof, NEVER_STOP, Survey(root, proof.costs.loss)))
    hopeful = survey.result.bounds
    yield Figure("Lost in a trap", len(model.guesses) - len(hopeful), "openers", detail=_cpu(survey))
    for opener in random.Random(bench.seed).sample(model.guesses, 2 if bench.quick else ALL_WORDS_SAMPLE):
        if (guess := proof.space.column(opener)) in hopeful:
            done = timed(partial(perform, proof, NEVER_STOP, Refutation(root, {guess: ceiling}, REFUTING_NODES)))
            bound = done.result.bounds[guess]
            yield Figure(f"{opener.upper()}: lower bound", bound, at_least=ceiling, detail=_cpu(done))
        else:
            yield Figure(opener.upper(), "lost in a trap")


def _cpu(work: Timed[Any]) -> str:
    return f"{work.cpu_seconds:.1f} CPU-seconds"


def _open_proof(model: Model, megabytes: int = 1024) -> ProofSearch:
    position = Position(model)
    support = position.derived(candidates_of)
    return ProofSearch(position, support, costs_of(Objective(), position.rules.limit, support), megabytes, open_=True)


def peer(bench: Bench) -> Iterator[Figure]:
    """Each solver, as a whole process on one core, shows that the same openers cannot beat the classic optimum."""
    if bench.peer is None:
        return
    model = plain_model("original")
    sample = random.Random(bench.seed).sample(model.guesses, 2 if bench.quick else SAMPLE)
    python("-c", REFUTING, sample[0])  # To compile the kernels.
    halves = sample[: len(sample) // 2], sample[len(sample) // 2 :]
    for name, openers in zip(("first", "second"), halves, strict=True):  # Two, to show how steady the ratio is.
        his, (ours, _) = _peer_seconds(bench.peer, model, openers), process_cost("-c", REFUTING, *openers)
        times = f"{his:.2f} against {ours:.2f} CPU-seconds, for {len(openers)} openers"
        yield Figure(
            f"Refuting openers, {name} sample", his / ours if ours else "unknown", "times faster", detail=times
        )


def refute(*openers: str) -> None:
    """The work that `optimal build` does on each of these, once it has found the optimum."""
    proof = _open_proof(plain_model("original"))
    searcher = proof.searcher(NEVER_STOP)
    for opener in openers:
        if searcher.cost(proof.space.column(opener), CEILING) < CEILING:
            raise CheckFailedError(f"{opener} beat the published optimum.")


def _peer_seconds(peer: Path, model: Model, openers: list[str]) -> float:
    """His process's CPU time. Windows does not count a child's, so there his own report stands for it."""
    with empty_home() as folder:
        for name, words in {"guesses": model.guesses, "answers": sorted(model.answers), "openers": openers}.items():
            (folder / name).write_text("".join(f"{word}\n" for word in words))
        command = [str(peer.resolve()), "-a", "guesses", "-h", "answers", "-t", "openers", "-b", str(CEILING)]
        before = os.times()
        try:
            output = subprocess.run(command, cwd=folder, capture_output=True, text=True, errors="replace").stdout
        except OSError as error:
            raise InputError(f"Cannot run {peer}: {error.strerror}.") from error
        after = os.times()
    if not (reported := re.search(r"Time taken = ([0-9]+\.[0-9]+)s", output)):
        raise InputError(f"{peer} reported no time. It should be a build of alex1770/wordle.")
    whole = after.children_user + after.children_system - before.children_user - before.children_system
    return max(whole, float(reported[1]))
