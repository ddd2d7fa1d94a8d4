"""Costs in guesses as scores from 0 to 99."""

import math

TOP = 99
# Costs that differ by less than this differ only by rounding.
NOISE = 1e-9
# Each time this much of a guess is saved, luck's share of the scale doubles against the rest.
LUCK_DOUBLING = 0.25


def skill_score(cost: float, added_risk: float) -> int:
    """For a guess that is not a best one: a straight line down to 0, for a whole guess or a whole game given up."""
    return max(0, min(TOP - 1, rounded(TOP * (1 - max(cost, added_risk)))))


def luck_score(cost: float) -> int:
    """50 when the colours did just as expected."""
    return rounded(TOP / (1 + 2 ** (cost / LUCK_DOUBLING)))


def rounded(score: float) -> int:
    """Halves go up, even those that floating point left a hair short."""
    return math.floor(score + 0.5 + 1e-6)
