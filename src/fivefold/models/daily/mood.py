"""Spells of some weeks in which the editor leans to commoner words, or to rarer ones."""

import numpy as np

from fivefold.engine.arrays import Floats
from fivefold.models.daily.shares import blend, faded

MOOD_DAYS = 360
HALF_LIVES = np.array([8.0, 30.0])
# The precision of a lean before any answer is seen: about that of fifteen days.
PRIOR_PRECISION = 10
MEMORY_DAYS = 60


def mood(appeal: Floats, zipf: Floats, chosen: int, unseen_days: int) -> float:
    """What to add to the slope on frequency.

    The arrays hold the last `chosen` answers of a kind, in order, and then its words that are still unused. Rival
    estimates of the lean, one of them always 0, have a say by how well they foretold those answers.
    """
    if not chosen:
        return 0.0
    # A word was on offer up to the day on which it was chosen.
    total, first, second = (np.cumsum((appeal * zipf**power)[::-1])[::-1][:chosen] for power in range(3))
    surprise, variance = zipf[:chosen] - first / total, second / total - (first / total) ** 2
    leans = np.zeros((chosen + 1, 1 + len(HALF_LIVES)))
    for rival, half_life in enumerate(HALF_LIVES, 1):
        leans[:, rival] = faded(surprise, half_life) / (faded(variance, half_life) + PRIOR_PRECISION)
    gains = leans[:-1] * surprise[:, None] - leans[:-1] ** 2 * variance[:, None] / 2  # To second order.
    lasting = np.append(0, 0.5 ** (unseen_days / HALF_LIVES))
    return float(blend(gains, MEMORY_DAYS)[-1] @ (leans[-1] * lasting))
