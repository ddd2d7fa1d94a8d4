"""Each built-in strategy as a `Loss`, which never rules out a sequence that costs no more than a given one.

Answers join their buckets heaviest first. So counting an answer's own weight for each earlier one can
only understate a loss, as can leaving out the lightest answers or rounding weights down.
"""

import math

import numpy as np

from fivefold.engine.arrays import Ints
from fivefold.engine.sequences.screen import Loss
from fivefold.errors import InputError
from fivefold.games.wordle import strategies
from fivefold.games.wordle.strategies import Cost, Percentile

HEAVIEST = 4096
LEVELS = 2**18
UNITS_A_BIT = 2**16
# More than the rounding of a cost.
SLACK = 2e-9
# With percentiles, the strategies that have a loss here. Any other is refused, since it could not be screened safely.
BOUNDED = (strategies.entropy, strategies.expected_size, strategies.most_buckets, strategies.pinned, strategies.minimax)


class Losses:
    def __init__(self, cost: Cost, weights: Ints) -> None:
        if not isinstance(cost, Percentile) and cost not in BOUNDED:
            raise InputError("Pairs and triples cannot be searched by this strategy. It can choose one word.")
        self._cost, self._words, self._total = cost, len(weights), int(weights.sum())
        by_count = cost in (strategies.most_buckets, strategies.pinned, strategies.minimax)
        self._weights = weights if by_count or weights[0] == weights[-1] else weights[:HEAVIEST]
        if cost is strategies.entropy:
            self._shrink = min(1.0, LEVELS / self._total)
            steps = np.floor(self._weights * self._shrink).astype(np.int64)
            self._weights = steps[steps > 0]
            levels = np.arange(steps.sum() + 1)
            self._curve = np.rint(levels * np.log2(np.maximum(levels, 1)) * UNITS_A_BIT).astype(np.int64)
            self._most_bits = float(weights @ np.log2(self._total / weights) / self._total)
        self.answers = len(self._weights)  # How many of the heaviest answers the losses look at.

    def within(self, ceiling: float) -> Loss:
        cost, ones, sizes = self._cost, np.ones(self.answers, np.int64), np.arange(self.answers + 1)
        if cost is strategies.entropy:
            lost = (self._most_bits + ceiling + SLACK) * self._total * self._shrink
            return Loss(self._weights, ones, self._curve, math.ceil(lost * UNITS_A_BIT) + 2 * self.answers)
        if cost is strategies.expected_size:
            return Loss(ones, self._weights, sizes**2, math.ceil((ceiling - 1 + SLACK) * self._total))
        if cost is strategies.most_buckets:
            return Loss(ones, ones, np.maximum(sizes - 1, 0), self._words + round(ceiling))
        if cost is strategies.pinned:
            return Loss(ones, ones, sizes * (sizes > 1), self._words + round(ceiling))
        if isinstance(cost, Percentile):
            return Loss(ones, self._weights, sizes * (sizes > ceiling), math.ceil(cost.share * self._total))
        return Loss(ones, ones, sizes * (sizes > ceiling), 0)
