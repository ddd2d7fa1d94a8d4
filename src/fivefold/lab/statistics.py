"""Intervals that respect the order of the days."""

import math
from collections.abc import Sequence
from typing import Any

import numpy as np

Z_95 = 1.959964
BLOCK_DAYS = 7
RESAMPLES = 10_000

Interval = tuple[float, float]


def block_interval(values: Sequence[float]) -> Interval | None:
    """The 95% interval of a mean by the circular block bootstrap, or None with fewer than two blocks of days."""
    count = len(values)
    if count < 2 * BLOCK_DAYS:
        return None
    running = np.concatenate([[0.0], np.cumsum([*values, *values[:BLOCK_DAYS]])])
    whole, rest = divmod(count, BLOCK_DAYS)
    # The raw stream is the one part of NumPy's generators that is the same in every release.
    starts = (np.random.PCG64(0).random_raw((RESAMPLES, whole + 1)) % np.uint64(count)).astype(np.int64)
    sums = running[starts + np.array([BLOCK_DAYS] * whole + [rest])] - running[starts]
    low, high = np.quantile(sums.sum(axis=1) / count, [0.025, 0.975])
    return float(low), float(high)


def wilson_interval(successes: float, trials: int) -> Interval:
    share, spread = successes / trials, Z_95**2 / trials
    centre = (share + spread / 2) / (1 + spread)
    margin = math.sqrt(spread * (share * (1 - share) + spread / 4)) / (1 + spread)
    return 0.0 if successes == 0 else centre - margin, 1.0 if successes == trials else centre + margin


def rate(successes: float, trials: int) -> dict[str, Any]:
    return {"rate": successes / trials, "interval": wilson_interval(successes, trials)}


def paired(ours: Sequence[float], theirs: Sequence[float]) -> dict[str, Any]:
    """Ours less theirs, day by day. Less is better, so a win is a day on which ours is lower."""
    differences = np.array(ours, float) - np.array(theirs, float)
    return {
        "days": len(differences),
        "difference": float(differences.mean()),
        "interval": block_interval(differences.tolist()),
        "wins": int((differences < 0).sum()),
        "ties": int((differences == 0).sum()),
        "losses": int((differences > 0).sum()),
    }


def mean_of(values: Sequence[float]) -> float | None:
    return math.fsum(values) / len(values) if values else None


def milliseconds(seconds: Sequence[float]) -> dict[str, float] | None:
    if not seconds:
        return None
    figures = np.quantile(np.array(seconds) * 1000, [0.5, 0.95, 1]).round(3).tolist()
    return dict(zip(("p50", "p95", "max"), figures, strict=True))
