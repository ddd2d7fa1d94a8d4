"""Exact costs on one position: the yardstick for strategies, budgets and estimates."""

from collections.abc import Callable
from typing import TypeVar

import numpy as np

from fivefold.engine.search.memo import new_memo
from fivefold.engine.search.searcher import Searcher, Standings
from fivefold.errors import OutOfBudget
from fivefold.games.candidates import Candidates
from fivefold.games.game import Position
from fivefold.games.wordle.search import SearchSpace
from fivefold.rules.objective import Costs
from fivefold.runtime import Budget, Stop
from fivefold.settings import Settings

R = TypeVar("R")
# A few seconds. A position that needs more is counted and left out.
REACH_NODES = 500_000_000
MEMO_BYTES_PER_WORD = 2**15


class Yardstick:
    """Costs are in guesses times weight, with a loss at the cost that advice gives it."""

    def __init__(self, position: Position, words: Candidates, settings: Settings) -> None:
        self.arena = SearchSpace(position, words)
        self.weight = int(words.weights.sum())
        self._costs = Costs.guesses(position.rules.limit, settings.search.loss_cost)
        self._stop = Stop(Budget())

    def searcher(self) -> Searcher:
        """With an empty table, so that its count of nodes owes nothing to an earlier search."""
        size = len(self.arena.support)
        searcher = Searcher(self.arena.problem, self._costs, new_memo(MEMO_BYTES_PER_WORD * size), self._stop.flag)
        searcher.enter(np.arange(size), self.arena.position.turn)
        searcher.allow(REACH_NODES)
        return searcher

    def optimum(self, searcher: Searcher) -> int:
        return Standings(searcher, self.arena.preference).best(1)[0].cost

    def within_reach(self, work: Callable[[], R]) -> R | None:
        """`work()`, in a thread that Ctrl-C can stop, or None if one of its searches runs out of nodes."""
        try:
            return self._stop.run(work)
        except OutOfBudget:
            return None
