"""A study from start to finish: open or resume it, run its trials, time them, and put the best to `compare`."""

import time
import tracemalloc
from collections.abc import Mapping, Sequence
from dataclasses import asdict, replace
from typing import Any

from fivefold.errors import ContradictionError, RefusedError
from fivefold.games.game import Position
from fivefold.games.wordle import optimal
from fivefold.host.files import write_atomically
from fivefold.lab.comparison import compare
from fivefold.lab.evidence import Evidence, Profile, differences
from fivefold.lab.regret import OPENERS
from fivefold.lab.runner import Runner
from fivefold.lab.statistics import milliseconds
from fivefold.lab.study.design import Design, Limits, Study, Trial, study_path
from fivefold.lab.study.halving import Halving
from fivefold.runtime import Progress
from fivefold.settings import load_settings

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


def design_for(stored: Study | None, asked: Mapping[str, Any]) -> Design:
    """A new study takes defaults for what was not asked; a stored one keeps its own, and refuses anything else."""
    if stored is None:
        design = Design(**{"base": asked.get("base") or load_settings(), **asked})
    else:
        design = stored.design
        own = vars(design) | {"score": design.scored_by}
        if changed := [name for name, value in asked.items() if value != own[name]]:
            names = {"base": "base config", "only": "choice of parameters"}
            _refuse(stored, f"was made with a different {' and '.join(names.get(one, one) for one in changed)}")
    design.check()
    return design


def open_study(name: str, stored: Study | None, design: Design, evidence: Evidence, limits: Mapping[str, Any]) -> Study:
    identity = evidence.identity(design.profile({}))
    if stored is None:
        return Study(name, design, evidence.span, identity, Limits(**limits))
    if evidence.span != stored.span:
        _refuse(stored, f"was made for the days {stored.span}")
    if changed := differences(stored.identity, identity):
        _refuse(stored, f"cannot be resumed, because its {changed} changed")
    return replace(stored, limits=replace(stored.limits, **limits))


def conduct(study: Study, evidence: Evidence, runner: Runner) -> dict[str, Any]:
    """The caller holds the study's lock."""
    Halving(study, evidence, runner).run()
    measure_alone(study, evidence, runner.progress)
    study.save()
    design, base, best = study.design, study.trials[0], _best(study)
    comparison = config = None
    if best and best is not base:
        candidate = replace(design.profile(best.parameters, f"trial {best.number}"), play=True)
        comparison = compare(evidence, candidate, replace(design.profile({}, "base"), play=True), runner)
        if comparison["promote"]:
            evidence.check_unchanged()
            config = study_path(study.name).with_name("best.toml")
            write_atomically(config, candidate.settings.to_toml())
    complete = [trial for trial in study.trials if trial.state == "complete"]
    ranks = pareto_ranks({one.number: (one.score(), one.latency_ms or 0, one.memory_mb or 0) for one in complete})
    return {
        "name": study.name,
        "profile": design.profile({}).to_dict(),
        "stage": design.stage,
        "sampler": design.sampler,
        "seed": design.seed,
        "score": design.scored_by,
        "limits": asdict(study.limits),
        "trials": [_described(trial, base) | {"pareto_rank": ranks.get(trial.number)} for trial in study.trials],
        "best": best and best.number,
        "comparison": comparison,
        "config": config and str(config),
    }


def _best(study: Study) -> Trial | None:
    limit = study.limits.latency_ms
    fit = [one for one in study.trials if one.state == "complete" and (limit is None or (one.latency_ms or 0) <= limit)]
    return min(fit, key=Trial.score, default=None)


def _described(trial: Trial, base: Trial) -> dict[str, Any]:
    return {
        "number": trial.number,
        "parameters": trial.parameters,
        "state": trial.state,
        "reason": trial.reason,
        "folds": len(trial.folds),
        "score": trial.score() if trial.folds else None,
        "difference": trial.gain(base) if trial.folds else None,
        "latency_ms": trial.latency_ms,
        "memory_mb": trial.memory_mb,
    }


def _refuse(study: Study, why: str) -> None:
    raise RefusedError(f"The study {study.name} {why}. It was left as it was; start one under a new name.")
