"""A ridge model of how the guesses of one position differ in cost."""

from collections.abc import Sequence
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from fivefold.engine.arrays import Floats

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
