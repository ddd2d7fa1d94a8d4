"""Proving which two words, played whatever their colours, lead to the quickest wins.

After a pair, the third guess finds at most the heaviest word of each bucket, and the others cost at least a fourth.
That floor rules out all but a few pairs in ten thousand with no search. The search then raises a survivor's floor one
bucket of the first word at a time, and nearly always passes the cost to beat within the first few.
"""

import threading
from collections.abc import Sequence
from contextlib import suppress

import numpy as np

from fivefold.engine.arrays import Ints
from fivefold.engine.search.memo import new_memo
from fivefold.engine.search.searcher import NO_CEILING, Searcher
from fivefold.engine.sequences import Groups, Loss, refined, survivors
from fivefold.errors import OutOfBudget, RefusedError
from fivefold.games.judging import OpenerQuery, Opening
from fivefold.games.wordle.space import MAX_TABLE_BYTES, table_bytes
from fivefold.games.wordle.valuer import SearchValuer
from fivefold.runtime import Stop

FIRST_WORDS_AT_ONCE = 32


class PairSearch:
    """Guesses are columns of the valuer's table, and answers are its rows, heaviest first."""

    def __init__(self, valuer: SearchValuer, pool: Ints, query: OpenerQuery) -> None:
        lexicon, support = valuer.position.model.lexicon, valuer.support
        if table_bytes(len(support.candidates), lexicon) > MAX_TABLE_BYTES:
            raise RefusedError(f"{len(support.candidates):,} answers are too many to try every pair on.")
        self._query, self._player, self._space, self._support = query, valuer.player, valuer.space, support
        self._costs, self._weights = support.scoring.costs, support.candidates.weights
        self._pool = self._space.columns[pool]
        self._replies = np.ascontiguousarray(self._space.problem.table.T)
        self._patterns = 3**lexicon.length
        self._memo = new_memo(self._player.settings.search.table_megabytes * 2**20)
        self._stop, self._lock = Stop(self._player.budget), threading.Lock()
        self._best: list[tuple[int, Opening]] = []
        self.tried = 0

    @property
    def proven(self) -> bool:
        return not self._stop.flag[0]

    def best(self, seeds: Sequence[Opening]) -> list[Opening]:
        """The query's `top` pairs. Good `seeds` set a cost to beat from the start."""
        searcher = self._searcher()

        def sow() -> None:
            with suppress(OutOfBudget):
                for first, second in seeds:
                    self._consider(searcher, self._space.column(first), self._space.column(second))

        self._stop.run(sow)
        if self._query.fixed:
            work = [[(self._space.column(self._query.fixed[0]), self._pool)]]
        else:
            # The screen looks at the first word's largest buckets first, so the poorer word of a pair leads.
            pool = self._pool[np.argsort([len(np.unique(self._replies[word])) for word in self._pool], kind="stable")]
            lines = [(first, pool[place + 1 :]) for place, first in enumerate(pool.tolist())][::-1]
            work = [lines[start : start + FIRST_WORDS_AT_ONCE] for start in range(0, len(lines), FIRST_WORDS_AT_ONCE)]
        total = sum(len(seconds) for batch in work for _, seconds in batch)
        self._stop.map(
            self._try_all, work, self._player.workers, lambda: self._query.progress("Trying pairs", self.tried, total)
        )
        self.tried = max(self.tried, len(seeds))
        return [words for _, words in self._best] or list(seeds)

    @property
    def _ceiling(self) -> int:
        """Ties stay below it, so the order of the work never changes the result."""
        best = self._best
        return best[-1][0] + 1 if len(best) == self._query.top else NO_CEILING

    def _try_all(self, batch: Sequence[tuple[int, Ints]]) -> None:
        searcher, count = self._searcher(), len(self._weights)
        everyone = Groups(np.arange(count), np.array([count]))
        with suppress(OutOfBudget):
            for first, seconds in batch:
                if self._stop.flag[0]:
                    return
                groups = refined(everyone, self._replies[first], self._patterns)
                for second in survivors(groups, self._replies, self._patterns, self._screen(), seconds).tolist():
                    self._consider(searcher, first, second)
                with self._lock:
                    self.tried += len(seconds)

    def _screen(self) -> Loss:
        """The most weight that a pair below the ceiling can leave behind the heaviest words of its buckets."""
        weights, at = self._weights, self._costs.at
        unit, total = int(np.gcd.reduce(weights)), int(weights.sum())
        early_wins = sum(int(weight) * (at(3) - at(turn)) for turn, weight in enumerate(weights[:2], 1))
        room = self._ceiling - (total * at(3) - early_wins)
        most = min(total, room // (at(4) - at(3))) if at(4) > at(3) else total
        behind = np.maximum(np.arange(len(weights) + 1) - 1, 0)
        return Loss(np.ones_like(weights), weights // unit, behind, most // unit)

    def _consider(self, searcher: Searcher, first: int, second: int) -> None:
        answers = self._space.problem.answers
        if not self._query.fixed:  # A word that could win is worth more the sooner it is played.
            first, second = sorted((first, second), key=lambda word: (-self._weights[answers == word].sum(), word))
        ceiling, buckets = self._ceiling, self._replies[first].astype(np.intp)
        floors = np.full(len(answers), self._costs.at(4))
        floors[np.unique(buckets * self._patterns + self._replies[second], return_index=True)[1]] = self._costs.at(3)
        floors[answers == second], floors[answers == first] = self._costs.at(2), self._costs.at(1)
        floors *= self._weights
        total, sizes = int(floors.sum()), np.bincount(buckets[answers != first])
        for reply in np.argsort(-sizes, kind="stable")[: np.count_nonzero(sizes)].tolist():
            if total >= ceiling:
                return
            members = np.flatnonzero(buckets == reply)
            total -= int(floors[members].sum())
            searcher.enter(members, 2)
            total += searcher.cost(second, ceiling - total)
        if total < ceiling:
            with self._lock:
                found = (total, (self._space.word(first), self._space.word(second)))
                self._best = sorted({found, *self._best})[: self._query.top]

    def _searcher(self) -> Searcher:
        surcharges = self._support.surcharges
        return Searcher(self._space.problem, self._costs, self._memo, self._stop.flag, surcharges=surcharges)
