"""Label, fit on the early days, and judge on the late ones."""

from collections.abc import Sequence
from functools import partial
from typing import Any

import numpy as np

from fivefold.errors import RefusedError
from fivefold.lab.estimate.field import FEATURES
from fivefold.lab.estimate.labels import label
from fivefold.lab.estimate.ridge import Labelled, choose_penalty, fit_ridge, ranking_accuracy
from fivefold.lab.estimate.trials import try_orders
from fivefold.lab.evidence import Evidence
from fivefold.lab.memory import remembered
from fivefold.lab.positions import by_run, real_spots, spread
from fivefold.lab.profile import Profile
from fivefold.lab.runner import Runner
from fivefold.lab.statistics import mean_of, paired

FEWEST_WORDS = 12  # The bound alone nearly settles smaller positions.
SPLITS = {"training": (0.0, 0.5), "validation": (0.5, 0.7), "test": (0.7, 1.0)}
FIGURES = ("nodes", "measuring_nodes", "first_regret", "shortlist_regret")


def fit_estimate(evidence: Evidence, profile: Profile, count: int, runner: Runner) -> dict[str, Any]:
    spots = spread([spot for spot in real_spots(evidence, profile, runner) if spot.words >= FEWEST_WORDS], count)
    tasks = by_run(spots)
    keys = [[profile.frozen(), task] for task in tasks]
    runs = remembered(runner, evidence, "Labelling", partial(label, evidence, profile), tasks, keys)
    labelled = [position for run in runs for position in run.value if position["costs"]]
    splits = split_by_day(labelled)
    penalty = choose_penalty(splits["training"], splits["validation"])
    coefficients = fit_ridge(splits["training"] + splits["validation"], penalty)

    test = splits["test"]
    tested = by_run([spot for spot in spots if spot.date.isoformat() >= test[0]["date"]])
    searched = runner.map("Searching", partial(try_orders, evidence, profile, coefficients), tested)
    trials = [trial for run in searched for trial in run if trial]
    if not trials:
        raise RefusedError("Every test position was out of the exact search's reach. Try a stronger --opener.")
    estimates = {name: [one["estimates"][name] for one in test] for name in test[0]["estimates"]}
    estimates["ridge"] = [np.array(one["features"]) @ coefficients for one in test]
    return {
        "profile": profile.to_dict(),
        "labels": sum(len(position["costs"]) for position in labelled),
        "reused": sum(len(run.value) for run in runs if run.reused),
        "out_of_reach": len(spots) - len(labelled),
        "splits": {
            name: {"from": part[0]["date"], "to": part[-1]["date"], "size": len(part)} for name, part in splits.items()
        },
        "penalty": penalty,
        "coefficients": dict(zip(FEATURES, coefficients.tolist(), strict=True)),
        "orders": {
            name: {"accuracy": ranking_accuracy(test, estimates[name])}
            | {figure: mean_of([trial[name][figure] for trial in trials]) for figure in FIGURES}
            for name in estimates
        },
        **verdicts(trials),
    }


def split_by_day(positions: Sequence[Labelled]) -> dict[str, list[Labelled]]:
    """In order of time. A day has one game, and all its positions go to one split."""
    days = sorted({position["date"] for position in positions})
    parts = {name: set(days[round(low * len(days)) : round(high * len(days))]) for name, (low, high) in SPLITS.items()}
    if not all(parts.values()):
        raise RefusedError(f"Only {len(days)} days have a position to label, too few to split in three. Give more.")
    return {name: [position for position in positions if position["date"] in part] for name, part in parts.items()}


def verdicts(trials: Sequence[dict[str, Any]]) -> dict[str, Any]:
    """The ridge against the better of the engine's two orders at each job. It wins only if the interval says so."""

    def against(*figures: str) -> dict[str, Any]:
        totals = {name: [sum(trial[name][one] for one in figures) for trial in trials] for name in trials[0]}
        ours = totals.pop("ridge")
        rival = min(totals, key=lambda name: sum(totals[name]))
        pairing = paired(ours, totals[rival])
        return pairing | {"rival": rival, "adopt": bool(pairing["interval"] and pairing["interval"][1] < 0)}

    return {
        "for_search": against("nodes", "measuring_nodes"),
        "for_shortlist": against("shortlist_regret"),
    }
