"""Traps such as _ILLS, where every guess leaves most of the words together.

The search's bounds expect a guess to scatter the words, so there they prune nothing. But a trap is small, and the
cost of every subset of it can be worked out instead, from the last turn back. A subset is a mask of answers.
"""

from collections.abc import Callable

import numpy as np

from fivefold.engine.arrays import Ints, pack
from fivefold.engine.search.searcher import Problem
from fivefold.errors import OutOfBudget
from fivefold.rules.objective import Costs

MOST_WORDS = 20
LOOKUPS_A_NODE = 8


def _subset_sums(values: Ints) -> Ints:
    sums = np.zeros(1, np.int64)
    for value in values.tolist():
        sums = np.concatenate([sums, sums + value])
    return sums


class SolvedTrap:
    """Every guess's exact cost on `turn`, in normal mode. To `Standings` it is a search that has finished."""

    def __init__(
        self,
        problem: Problem,
        costs: Costs,
        turn: int,
        node_limit: int,
        due: Callable[[], bool],
        surcharges: Ints | None = None,
    ) -> None:
        self._problem, self._costs, self._due = problem, costs, due
        replies, bits = problem.table[:, : problem.guesses.size], 1 << np.arange(len(problem.answers))
        together = replies[:, None] == replies[None]
        masks = (together * bits[None, :, None]).sum(axis=1)
        # `[answer, guess]`: each bucket of two words or more, beside its first word.
        self._buckets = np.where((masks & -masks == bits[:, None]) & (masks != bits[:, None]), masks, 0)
        self._probes = self._undominated(pack(np.ascontiguousarray(together[np.triu_indices(len(bits), 1)].T)))
        self._weights = _subset_sums(problem.weights)
        last, everything = len(costs.wins), np.arange(len(self._weights))
        lookups = max(0, last - turn - 2) * len(everything) * np.count_nonzero(self._buckets[:, self._probes])
        self.nodes = int(lookups) // LOOKUPS_A_NODE
        if self.nodes > node_limit or turn >= last:
            raise OutOfBudget
        # What each subset costs beyond what it would if all its words were found at once.
        # The last guess finds the heaviest word, which is the lowest bit, and loses the others.
        penalties = problem.weights * (costs.loss - costs.at(last)) + (0 if surcharges is None else surcharges)
        excess = _subset_sums(penalties)[everything & (everything - 1)]
        for now in range(last - 1, turn, -1):
            subsets = everything if now > turn + 1 else np.unique(self._buckets)
            excess[subsets] = self._excess(subsets, now, excess)
        self._values = self._weights[-1] * costs.at(turn + 1) + excess[self._buckets].sum(axis=0)
        self._values[problem.answers] -= problem.weights * (costs.at(turn + 1) - costs.at(turn))
        self._useful = np.flatnonzero(problem.legal & (self._buckets[0] != everything[-1]))

    def bounds(self, ceiling: int) -> tuple[Ints, Ints]:
        guesses = self._useful[self._values[self._useful] < ceiling]
        return guesses, self._values[guesses]

    def cost(self, guess: int, ceiling: int) -> int:
        return int(self._values[guess])

    def _undominated(self, unparted: np.ndarray) -> list[int]:
        """The answers, and the probes that no guess improves on by parting every pair that they part."""
        waiting = np.flatnonzero(self._problem.legal)
        waiting = waiting[np.argsort(np.bitwise_count(unparted[waiting]).sum(axis=1), kind="stable")]
        kept = self._problem.answers.tolist()
        while len(waiting):
            kept.append(int(waiting[0]))
            waiting = waiting[(unparted[waiting[0]] & ~unparted[waiting]).any(axis=1)]
        return list(kept)

    def _excess(self, subsets: Ints, turn: int, later: Ints) -> Ints:
        step, weights = self._costs.at(turn + 1) - self._costs.at(turn), self._problem.weights
        least = later[subsets]
        for index, guess in enumerate(self._probes):
            if self._due():
                raise OutOfBudget
            parts = [later.take(subsets & bucket) for bucket in self._buckets[:, guess].tolist() if bucket]
            value = sum(parts[1:], parts[0] if parts else 0)
            if index < len(weights):  # The answers come first, and each wins now where it is left.
                value = value - (subsets >> index & 1) * (weights[index] * step)
            np.minimum(least, value, out=least)
        excess: Ints = least + self._weights[subsets] * step
        return excess
