"""Trying every opener against the best that is known, in threads, with a result that does not depend on them."""

from functools import partial

import numpy as np

from fivefold.engine.arrays import Ints
from fivefold.errors import OutOfBudget
from fivefold.games.game import Player, Position
from fivefold.games.wordle.lines import LineSearch
from fivefold.games.wordle.space import Support
from fivefold.models.lexicon import Lexicon
from fivefold.runtime import Stop

MOVES_OF_BUDGET = 30  # An opener is chosen once and remembered, so it gets this many moves' budget.
SAMPLED = 128  # One opener in so many is tried first, to see whether the budget will do for all.
BATCHES = 16


class OpenerProof:
    def __init__(self, start: Position, player: Player, support: Support, most_buckets: int | None, stop: Stop) -> None:
        self._player, self._most_buckets, self._stop = player, most_buckets, stop
        self._order = by_letter_sets(start.model.lexicon)
        self._lines = LineSearch(start, player, support, self._order)
        self._spent: list[int] = []

    @property
    def nodes(self) -> int:
        return sum(self._spent)

    def costs(self, ceilings: Ints) -> Ints | None:
        """For each word of the lexicon, its exact cost if that is below its ceiling, and otherwise a bound.

        There are none if the budget would not do. A word with a ceiling of 0 is not tried.
        """
        costs, budget = np.zeros(len(ceilings), np.int64), self._player.node_limit * MOVES_OF_BUDGET
        # Words with the same letters share their largest buckets, so they go in one batch, with one memo.
        words = self._order[ceilings[self._order] > 0]
        sample, settle = words[::SAMPLED], partial(self._settle, ceilings, costs)
        if not self._stop.run(lambda: settle(budget * len(sample) // len(words), sample)):
            return None
        finished = self._stop.map(partial(settle, budget), np.array_split(words, BATCHES), self._player.workers)
        return costs if all(finished) else None

    def _settle(self, ceilings: Ints, costs: Ints, allowed: int, words: Ints) -> bool:
        searcher, columns = self._lines.searcher(self._stop, self._most_buckets), self._lines.space.columns
        searcher.allow(allowed)
        try:
            for word in words.tolist():
                costs[word] = searcher.cost(int(columns[word]), int(ceilings[word]))
        except OutOfBudget:
            return False
        finally:
            self._spent.append(searcher.nodes)
        return True


def by_letter_sets(lexicon: Lexicon) -> Ints:
    """Words with the most distinct letters first, and then grouped by which of the commonest they have.

    A scan leaves a block of guesses when the best of them has failed, so guesses that fail together save it work.
    """
    letters = lexicon.spelling.letters
    commonest = np.argsort(-np.bincount(letters.ravel()), kind="stable")
    lacks = np.ones((len(commonest), len(letters)), np.bool_)
    lacks[letters, np.arange(len(letters))[:, None]] = False
    return np.lexsort([*lacks[commonest[::-1]], lacks.sum(axis=0)])
