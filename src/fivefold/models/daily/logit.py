"""A conditional logit with a Gaussian prior, fitted by Newton's method."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from fivefold.engine.arrays import Flags, Floats, Ints

MAX_STEPS = 40
CONVERGED = 1e-2  # Twice the gain in log likelihood that one more step would bring.


class Choices(NamedTuple):
    """Some days, on each of which one word was chosen. Few enough that their arrays stay in the cache."""

    rows: Ints  # The words on offer on any of the days, as rows of the fixed features.
    offered: Flags  # `[day, word]`
    changing: Floats  # `[feature, day, word]`
    chosen: Ints  # For each day, a place in `rows`.
    weights: Floats  # How much each day counts.


def fit_logit(fixed: Floats, blocks: Sequence[Choices], mean: Floats, precision: Floats) -> tuple[Floats, Floats]:
    """The likeliest coefficients, the fixed features' first, and the precision that the choices add to each."""
    best, coefficients, step = -np.inf, mean, np.zeros_like(mean)
    information = np.zeros((len(mean), len(mean)))
    for _ in range(MAX_STEPS):
        trial = coefficients + step
        value, slope, curvature = likelihood(fixed, blocks, trial)
        value -= float(precision @ (trial - mean) ** 2) / 2
        if value < best:
            step /= 2
            continue
        best, coefficients, information = value, trial, curvature
        slope -= precision * (trial - mean)
        step = np.linalg.solve(information + np.diag(precision), slope).astype(np.float64)
        if slope @ step < CONVERGED:
            return coefficients + step, information.diagonal()
    return coefficients, information.diagonal()


def likelihood(fixed: Floats, blocks: Sequence[Choices], coefficients: Floats) -> tuple[float, Floats, Floats]:
    """The weighted log likelihood, its gradient and its negated Hessian."""
    split, size = fixed.shape[1], len(coefficients)
    scores = fixed @ coefficients[:split]
    value, slope, curvature = 0.0, np.zeros(size), np.zeros((size, size))
    exposure = np.zeros(len(fixed))
    for rows, offered, changing, chosen, weights in blocks:
        days, features = np.arange(len(chosen)), fixed[rows]
        logits = np.where(offered, scores[rows] + np.tensordot(coefficients[split:], changing, 1), -np.inf)
        logits -= logits.max(axis=1, keepdims=True)
        chances = np.exp(logits)
        totals = chances.sum(axis=1)
        chances /= totals[:, None]
        value += weights @ (logits[days, chosen] - np.log(totals))
        tilted = changing * chances
        expected = np.hstack([chances @ features, tilted.sum(axis=2).T])
        slope += weights @ (np.hstack([features[chosen], changing[:, days, chosen].T]) - expected)
        exposure[rows] += weights @ chances
        cross = weights @ tilted @ features
        curvature[split:, :split] += cross
        curvature[:split, split:] += cross.T
        curvature[split:, split:] += np.einsum("adw,bdw->abd", tilted, changing) @ weights
        curvature -= (expected.T * weights) @ expected
    curvature[:split, :split] += (fixed.T * exposure) @ fixed
    return value, slope, curvature
