"""Ranking the guesses on one set."""

from bisect import insort

import numpy as np

from fivefold.engine.arrays import Flags, Ints
from fivefold.engine.search.searcher import NO_CEILING, Searcher, Valued

FIRST_ROUND = 8


class Standings:
    """What is known of each guess on the searcher's set in hand. Of equal guesses, the lower `preference` wins."""

    def __init__(self, searcher: Searcher, preference: Ints, ceiling: int = NO_CEILING) -> None:
        self._searcher, self._preference, self._ceiling = searcher, preference, ceiling
        self.guesses, self.bounds = searcher.bounds(ceiling)
        self.costs: dict[int, int] = {}  # The exact ones.

    def best(self, count: int, among: Flags | None = None) -> list[Valued]:
        """The `count` best guesses below the ceiling, proven. What is learnt survives an `OutOfBudget`."""
        eligible = np.arange(len(self.guesses)) if among is None else np.flatnonzero(among[self.guesses])
        leaders = sorted(
            (cost, int(self._preference[guess]), guess)
            for guess, cost in self.costs.items()
            if among is None or among[guess]
        )[:count]
        if not count or not len(eligible):
            return []
        # A few promising guesses set a bar, which spares sorting the many that cannot reach it.
        few = min(max(count, FIRST_ROUND), len(eligible)) - 1
        self._contest(eligible, int(np.partition(self.bounds[eligible], few)[few]), leaders, count)
        self._contest(eligible, leaders[-1][0] if len(leaders) == count else self._ceiling, leaders, count)
        return [Valued(cost, guess) for cost, _, guess in leaders]

    def _contest(self, eligible: Ints, highest: int, leaders: list[tuple[int, int, int]], count: int) -> None:
        entries = eligible[self.bounds[eligible] <= highest]
        entries = entries[np.lexsort((self._preference[self.guesses[entries]], self.bounds[entries]))]
        for entry in entries.tolist():
            guess = int(self.guesses[entry])
            preference, ceiling = int(self._preference[guess]), self._ceiling
            if len(leaders) == count:
                ceiling = leaders[-1][0] + (preference < leaders[-1][1])
            if self.bounds[entry] >= ceiling:
                return
            if guess not in self.costs:
                cost = self._searcher.cost(guess, ceiling)
                self.bounds[entry] = max(cost, self.bounds[entry])
                if cost < ceiling:
                    self.costs[guess] = cost
                    insort(leaders, (cost, preference, guess))
                    del leaders[count:]
