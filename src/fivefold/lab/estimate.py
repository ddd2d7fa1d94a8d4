"""Fitting a ridge model of a guess's cost on the early days, and judging it against the engine's orders on the late."""

from collections.abc import Callable, Sequence
from functools import partial
from typing import Any, TypeVar

import numpy as np
from numpy.typing import ArrayLike

from fivefold.engine.arrays import Floats, Ints
from fivefold.engine.measures import measure
from fivefold.engine.search.memo import new_memo
from fivefold.engine.search.searcher import NO_CEILING, Searcher
from fivefold.errors import OutOfBudget, RefusedError
from fivefold.games.game import Position
from fivefold.games.wordle.space import SearchSpace, choose_support, promise
from fivefold.lab.evidence import Evidence, Profile
from fivefold.lab.regret import REACH_NODES, RealPosition, by_run, real_positions, spread
from fivefold.lab.runner import Runner, remembered
from fivefold.lab.statistics import mean_of, paired
from fivefold.results import to_json
from fivefold.rules.objective import Costs
from fivefold.runtime import Budget, Stop

FEATURES = ("bound", "entropy", "log buckets", "log words expected", "log worst bucket", "win probability")
MEMO_BYTES_PER_WORD = 2**15

T = TypeVar("T")


class Guesses:
    """The guesses that split the words that advice would search. Every array has a row for each.

    The experiment is on the order in which the search tries them, so it drives the engine itself.
    """

    def __init__(self, position: Position, profile: Profile) -> None:
        support = choose_support(position, profile.player).candidates
        self.space, self.weight = SearchSpace(position, support), int(support.weights.sum())
        self._costs = Costs.guesses(position.rules.limit, profile.settings.search.loss_cost)
        self._stop = Stop(Budget())
        problem = self.space.problem
        self.guesses, self.bounds = self.searcher().bounds()
        measures = measure(problem.guesses, problem.guesses.letters[problem.answers], problem.weights)
        wins = np.zeros(problem.guesses.size)
        wins[problem.answers] = problem.weights / self.weight
        sizes = np.log2([measures.buckets, measures.expected_remaining, measures.worst_bucket])
        figures = np.column_stack([measures.entropy, *sizes, wins])[self.guesses]
        self.features: Floats = np.column_stack([self.bounds / self.weight, figures])
        # The engine's own estimates, as costs: less is better.
        self.estimates = {"promise": -promise(measures, wins)[self.guesses], "bound": self.features[:, 0]}
        # Measuring puts every word through every guess.
        self.measuring_nodes = len(support) * problem.guesses.size

    def searcher(self) -> Searcher:
        """With an empty table, so that its count of nodes owes nothing to an earlier search."""
        size = len(self.space.support)
        searcher = Searcher(self.space.problem, self._costs, new_memo(MEMO_BYTES_PER_WORD * size), self._stop.flag)
        searcher.enter(np.arange(size), self.space.position.turn)
        searcher.allow(REACH_NODES)
        return searcher

    def within_reach(self, work: Callable[[], T]) -> T | None:
        """`work()`, in a thread that Ctrl-C can stop, or None if one of its searches runs out of nodes."""
        try:
            return self._stop.run(work)
        except OutOfBudget:
            return None

    def order(self, estimate: Floats) -> Ints:
        """Rows, best first, with ties broken as the engine breaks them."""
        return np.lexsort((self.space.preference[self.guesses], estimate.round(9)))


# Places in each of the engine's orders: the contenders, and a thinning sample of those behind them.
PLACES = (*range(10), 15, 25, 40, 70, 120, 200)


def label(evidence: Evidence, profile: Profile, spots: Sequence[RealPosition]) -> list[dict[str, Any]]:
    return [to_json(spot) | _labels(Guesses(spot.position(evidence, profile), profile)) for spot in spots]


def _labels(field: Guesses) -> dict[str, Any]:
    """`costs` is None for a position that is out of reach."""
    places = [place for place in PLACES if place < len(field.guesses)]
    rows = np.unique([field.order(estimate)[places] for estimate in field.estimates.values()])
    searcher, weight = field.searcher(), field.weight
    return {
        "costs": field.within_reach(lambda: [searcher.cost(int(g)) / weight for g in field.guesses[rows]]),
        "features": field.features[rows].tolist(),
        "estimates": {name: estimate[rows].tolist() for name, estimate in field.estimates.items()},
    }


PENALTIES = (1e-4, 1e-3, 1e-2, 1e-1, 1.0)
Labelled = dict[str, Any]


def fit_ridge(positions: Sequence[Labelled], penalty: float) -> Floats:
    """Only the order within a position matters, so each is centred on its own mean. The penalty is scale-free."""
    features, costs = (
        np.concatenate([np.array(one[name]) - np.mean(one[name], axis=0) for one in positions])
        for name in ("features", "costs")
    )
    scales = np.maximum(features.std(axis=0), 1e-9)
    scaled = features / scales
    gram = scaled.T @ scaled / len(costs) + penalty * np.eye(len(scales))
    coefficients: Floats = (np.linalg.solve(gram, scaled.T @ costs / len(costs)) / scales).round(6)
    return coefficients


def choose_penalty(training: Sequence[Labelled], validation: Sequence[Labelled]) -> float:
    def accuracy(penalty: float) -> float:
        coefficients = fit_ridge(training, penalty)
        return ranking_accuracy(validation, [np.array(one["features"]) @ coefficients for one in validation]) or 0

    return max(PENALTIES, key=accuracy)


def ranking_accuracy(positions: Sequence[Labelled], estimates: Sequence[ArrayLike]) -> float | None:
    """Of the pairs of one position's guesses that differ in cost, the share put in the right order. A tie is half."""
    right = pairs = 0.0
    for position, estimate in zip(positions, estimates, strict=True):
        costs, guessed = np.array(position["costs"]), np.asarray(estimate).round(9)
        cheaper = costs[:, None] < costs
        right += ((1 - np.sign(guessed[:, None] - guessed)) / 2)[cheaper].sum()
        pairs += cheaper.sum()
    return float(right / pairs) if pairs else None


def try_orders(
    evidence: Evidence, profile: Profile, coefficients: Floats, spots: Sequence[RealPosition]
) -> list[dict[str, Any] | None]:
    """For each position, the figures of each order; None if it is out of reach."""
    fields = (Guesses(spot.position(evidence, profile), profile) for spot in spots)
    return [_try_orders(field, coefficients, profile.settings.book.shortlist) for field in fields]


def _try_orders(field: Guesses, coefficients: Floats, shortlist: int) -> dict[str, Any] | None:
    estimates = field.estimates | {"ridge": field.features @ coefficients}
    return field.within_reach(
        lambda: {
            name: _search(field, field.order(estimate), shortlist)
            | {"measuring_nodes": 0 if name == "bound" else field.measuring_nodes}
            for name, estimate in estimates.items()
        }
    )


def _search(field: Guesses, order: Ints, shortlist: int) -> dict[str, float]:
    """Prove the optimum, trying each guess whose bound is below the best cost so far."""
    searcher, best, bests = field.searcher(), NO_CEILING, []
    for guess, bound in zip(field.guesses[order].tolist(), field.bounds[order].tolist(), strict=True):
        if bound < best:
            best = min(best, searcher.cost(guess, best))
        bests.append(best)
    first, listed = ((cost - best) / field.weight for cost in (bests[0], bests[:shortlist][-1]))
    return {"nodes": searcher.nodes, "first_regret": first, "shortlist_regret": listed}


FEWEST_WORDS = 12  # The bound alone nearly settles smaller positions.
SPLITS = {"training": (0.0, 0.5), "validation": (0.5, 0.7), "test": (0.7, 1.0)}
FIGURES = ("nodes", "measuring_nodes", "first_regret", "shortlist_regret")


def fit_estimate(evidence: Evidence, profile: Profile, count: int, runner: Runner) -> dict[str, Any]:
    spots = spread([spot for spot in real_positions(evidence, profile, runner) if spot.words >= FEWEST_WORDS], count)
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
