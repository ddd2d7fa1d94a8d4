"""Trying every opener against the best that is known, in threads, with a result that does not depend on them."""

from collections.abc import Callable

import numpy as np

from fivefold.engine.arrays import Ints
from fivefold.engine.search.searcher import Searcher
from fivefold.errors import OutOfBudget
from fivefold.games.wordle.space import SearchSpace
from fivefold.runtime import Stop

MOVES_OF_BUDGET = 30  # An opener is chosen once and remembered, so it gets this many moves' budget.
SAMPLED = 128  # One opener in so many is tried first, to see whether the budget will do for all.
BATCHES = 16


def try_openers(
    space: SearchSpace,
    ceilings: Ints,
    new_searcher: Callable[[], Searcher],
    nodes: int,
    stop: Stop,
    workers: int | None,
) -> tuple[Ints | None, int]:
    """Each guess's exact cost if that is below its ceiling, and otherwise a bound; and the nodes spent.

    There are no costs if a budget of `nodes` a move would not do. A guess with a ceiling of 0 is not tried.
    """
    costs, spent = np.zeros(len(ceilings), np.int64), []

    def settle(guesses: Ints, allowed: int) -> bool:
        searcher = new_searcher()
        searcher.allow(allowed)
        try:
            for guess in guesses.tolist():
                costs[guess] = searcher.cost(guess, int(ceilings[guess]))
        except OutOfBudget:
            return False
        finally:
            spent.append(searcher.nodes)
        return True

    # Words with the same letters share their largest buckets, so they go in one batch, with one memo.
    guesses, budget = np.flatnonzero(ceilings), nodes * MOVES_OF_BUDGET
    letters = np.sort(space.problem.guesses.letters[guesses], axis=1)
    guesses = guesses[np.lexsort(letters.T)]
    sample = guesses[::SAMPLED]
    if not stop.run(lambda: settle(sample, budget * len(sample) // len(guesses))):
        return None, sum(spent)
    finished = stop.map(lambda batch: settle(np.sort(batch), budget), np.array_split(guesses, BATCHES), workers)
    return costs if all(finished) else None, sum(spent)
