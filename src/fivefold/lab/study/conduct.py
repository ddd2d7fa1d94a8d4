"""A study from start to finish: open or resume it, run its trials, and put the best to `compare`."""

from collections.abc import Mapping
from dataclasses import asdict, replace
from typing import Any

from fivefold.errors import RefusedError
from fivefold.host.files import write_atomically
from fivefold.lab.comparison import compare
from fivefold.lab.evidence import Evidence, differences
from fivefold.lab.runner import Runner
from fivefold.lab.study.design import Design
from fivefold.lab.study.halving import Halving
from fivefold.lab.study.ranking import measure_alone, pareto_ranks
from fivefold.lab.study.store import Limits, Study, study_path
from fivefold.lab.study.trial import Trial
from fivefold.settings import load_settings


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
