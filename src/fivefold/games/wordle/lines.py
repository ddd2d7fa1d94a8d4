"""The cost of playing some guesses in turn and then playing best, for a support of any size."""

import threading
from contextlib import nullcontext, suppress

import numpy as np

from fivefold.engine.arrays import Flags, Ints
from fivefold.engine.search.memo import new_memo
from fivefold.engine.search.searcher import Searcher
from fivefold.errors import OutOfBudget
from fivefold.games.game import Player, Position
from fivefold.games.wordle.space import SearchSpace, Support, choose_support, table_bytes
from fivefold.runtime import UNLIMITED, Stop

Line = tuple[str, ...]  # Guesses to play in turn, before the best play takes over.

NARROW_WIDTH = 8  # Guesses tried on each set when a value need not be proven.
MEMO_BYTES_PER_WORD = 4096
WHOLE_TABLE_BYTES = 2**26  # A larger table of replies is made a few buckets at a time,
PART_BYTES = 2**23  # in parts of about this size.
LARGE_PART_BYTES = 2**25  # One bucket can make a part far larger. The threads then take turns, to bound memory.


class LineSearch:
    """Each line has a search and a memo of its own, so threads cannot change its cost."""

    def __init__(self, position: Position, player: Player) -> None:
        self._position, self._player = position, player
        self.support = choose_support(position, player)
        self.space = SearchSpace(position, self.support.candidates, legal=self._legal(()))
        self.table_bytes = self._bytes_for(self.support)
        self.whole = self.table_bytes <= WHOLE_TABLE_BYTES  # Whether `space` may have its table made.
        self._one_large_part = threading.Lock()

    def searcher(self, stop: Stop, capacity: int | None = None) -> Searcher:
        """An exact search with the whole support in hand."""
        return self._searcher(self.space, self.support, UNLIMITED, stop, capacity)

    def cost(self, line: Line, stop: Stop, *, exact: bool) -> tuple[int | None, int]:
        """A line's total, or None if the budget ran out; and the nodes spent. Only a proof is held to a count."""
        total = nodes = 0
        for part in self._parts(line):
            large = not self.whole and self._bytes_for(part) > LARGE_PART_BYTES
            with self._one_large_part if large else nullcontext():
                cost, spent = self._cost_of(part, line, stop, self._player.node_limit - nodes if exact else None)
            nodes += spent
            if cost is None:
                return None, nodes
            total += cost
        return total, nodes

    def at_risk(self, word: str, stop: Stop) -> Ints:
        """The support, less the buckets of `word` in which a search shows that nothing is lost."""
        lexicon, risky = self._position.model.lexicon, []
        for part in self._parts((word,)):
            space, words = self._space_for(part, (word,)), part.candidates.words
            costs = self._searcher(space, part, NARROW_WIDTH, stop).bucket_costs(space.column(word))
            safe = [reply for reply, cost in costs.items() if not part.scoring.loses(cost)]
            risky.append(words[~np.isin(lexicon.spelling.replies(lexicon.index[word], words), safe)])
        return np.concatenate(risky)

    def _cost_of(self, part: Support, line: Line, stop: Stop, proof_nodes: int | None) -> tuple[int | None, int]:
        space = self._space_for(part, line)
        searcher = self._searcher(space, part, NARROW_WIDTH if proof_nodes is None else UNLIMITED, stop)
        if proof_nodes is not None:
            searcher.allow(proof_nodes)
        with suppress(OutOfBudget):
            return space.sequence_cost(searcher, line), searcher.nodes
        return None, searcher.nodes

    def _parts(self, line: Line) -> list[Support]:
        """The support, in parts with tables of a modest size. They share no bucket, so their costs add."""
        if self.whole:
            return [self.support]
        lexicon = self._position.model.lexicon
        replies = lexicon.spelling.replies(lexicon.index[line[0]], self.support.candidates.words)
        sizes = np.bincount(replies).astype(np.int64)
        starts = sizes.cumsum() - sizes
        parts = (starts * table_bytes(1, lexicon) // PART_BYTES)[replies]
        return [self.support.only(parts == part) for part in np.unique(parts).tolist()]

    def _bytes_for(self, part: Support) -> int:
        return table_bytes(len(part.candidates), self._position.model.lexicon)

    def _space_for(self, part: Support, line: Line) -> SearchSpace:
        if self.whole and all(map(self.space.allows, line)):
            return self.space
        return SearchSpace(self._position, part.candidates, legal=self._legal(line))

    def _legal(self, line: Line) -> Flags:
        """The guesses of the search. The first word of `line` is one even if the rules forbid it."""
        position, model = self._position, self._position.model
        legal = model.playable | model.flags(line)
        legal[self.support.candidates.words] = True
        legal &= model.lexicon.spelling.allowed(position.rows, position.rules.mode)
        return legal | model.flags(line[:1])

    def _searcher(
        self, space: SearchSpace, part: Support, width: int, stop: Stop, capacity: int | None = None
    ) -> Searcher:
        memory = self._player.settings.search.table_megabytes * 2**20
        if self._player.budget.seconds is None or width != UNLIMITED:
            memory = min(memory, MEMO_BYTES_PER_WORD * len(part.candidates))
        costs, memo = part.scoring.costs, new_memo(memory)
        searcher = Searcher(
            space.problem, costs, memo, stop.flag, width=width, capacity=capacity, surcharges=part.surcharges
        )
        searcher.enter(np.arange(len(part.candidates)), self._position.turn)
        return searcher
