"""Costs in guesses as scores from 0 to 99."""

import math

TOP = 99
# Costs that differ by less than this differ only by rounding.
NOISE = 1e-9
# Each time this much of a guess is saved, luck's share of the scale doubles against the rest.
LUCK_DOUBLING = 0.25


def skill_score(cost: float, *, as_good_as_best: bool) -> int:
    """A straight line from 99, for a best guess, to 0 for a whole guess given up."""
    return TOP if as_good_as_best else max(0, min(TOP - 1, rounded(TOP * (1 - cost))))


def luck_score(cost: float) -> int:
    """50 when the colours did just as expected."""
    return rounded(TOP / (1 + 2 ** (cost / LUCK_DOUBLING)))


def rounded(score: float) -> int:
    """Halves go up, even those that floating point left a hair short."""
    return math.floor(score + 0.5 + 1e-6)
