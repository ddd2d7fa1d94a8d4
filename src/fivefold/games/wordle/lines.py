"""The cost of playing some guesses in turn and then playing best, for a support of any size."""

from collections.abc import Sequence
from contextlib import suppress
from typing import NamedTuple

import numpy as np

from fivefold.engine.arrays import Flags, Ints
from fivefold.engine.search.memo import new_memo
from fivefold.engine.search.searcher import Searcher
from fivefold.errors import OutOfBudget
from fivefold.games.game import Player, Position
from fivefold.games.wordle.space import SearchSpace, Support, table_bytes
from fivefold.rules.clues import violation
from fivefold.runtime import UNLIMITED, Stop

Line = tuple[str, ...]  # Guesses to play in turn, before the best play takes over.

NARROW_WIDTH = 8  # Guesses tried on each set when a value need not be proven.
MEMO_BYTES_PER_WORD = 4096
WHOLE_TABLE_BYTES = 2**26  # A larger table of replies is made a few buckets at a time,
PART_BYTES = 2**23  # in parts of about this size.
LARGE_BUCKET_BYTES = 2**25  # A bucket that needs more gets only its most promising guess, and is parted again.


class Searched(NamedTuple):
    cost: int | None  # None if the budget ran out.
    nodes: int


def added(parts: Sequence[Searched]) -> Searched:
    costs = [part.cost for part in parts if part.cost is not None]
    return Searched(sum(costs) if len(costs) == len(parts) else None, sum(part.nodes for part in parts))


class LineSearch:
    """Each part of each line has a search and a memo of its own, so threads cannot change its cost."""

    def __init__(self, position: Position, player: Player, support: Support, order: Ints | None = None) -> None:
        self._position, self._player, self.support = position, player, support
        self.space = SearchSpace(position, support.candidates, order, self._legal(()))
        self.table_bytes = self._bytes_for(self.support)
        self.whole = self.table_bytes <= WHOLE_TABLE_BYTES  # Whether `space` may have its table made.

    def searcher(self, stop: Stop, capacity: int | None = None) -> Searcher:
        """An exact search with the whole support in hand."""
        return self._searcher(self.space, self.support, UNLIMITED, stop, capacity)

    def parts(self, line: Line) -> list[Support]:
        """The support, in parts with tables of a modest size. They share no bucket, so their costs add."""
        if self.whole:
            return [self.support]
        lexicon = self._position.model.lexicon
        replies = lexicon.spelling.replies(lexicon.index[line[0]], self.support.candidates.words)
        needs = np.bincount(replies).astype(np.int64) * table_bytes(1, lexicon)
        shared = (needs.cumsum() - needs) // PART_BYTES
        parts = np.where(needs > PART_BYTES, -1 - np.arange(len(needs)), shared)[replies]  # Those stand alone.
        found = [self.support.only(parts == part) for part in np.unique(parts).tolist()]
        return sorted(found, key=lambda part: -len(part.candidates))  # So that threads finish together.

    def cost(self, line: Line, part: Support, stop: Stop, *, exact: bool) -> Searched:
        """Of one of the line's `parts`. Only a proof is held to a count of nodes: the part's share of a move's."""
        limit = self._position.rules.limit
        if not self.whole and self._bytes_for(part) > LARGE_BUCKET_BYTES and self._position.turn < limit:
            return Searched(None, 0) if exact else self._cost_of_large_bucket(line, part, stop)
        space = self._space_for(part, line)
        searcher = self._searcher(space, part, UNLIMITED if exact else NARROW_WIDTH, stop)
        if exact:
            searcher.allow(self._player.node_limit * len(part.candidates) // len(self.support.candidates))
        with suppress(OutOfBudget):
            return Searched(space.sequence_cost(searcher, line), searcher.nodes)
        return Searched(None, searcher.nodes)

    def at_risk(self, word: str, stop: Stop) -> Ints:
        """The support, less the buckets of `word` in which a search shows that nothing is lost."""
        lexicon, risky = self._position.model.lexicon, []
        for part in self.parts((word,)):
            space, words = self._space_for(part, (word,)), part.candidates.words
            costs = self._searcher(space, part, NARROW_WIDTH, stop).bucket_costs(space.column(word))
            safe = [reply for reply, cost in costs.items() if not part.scoring.loses(cost)]
            risky.append(words[~np.isin(lexicon.spelling.replies(lexicon.index[word], words), safe)])
        return np.concatenate(risky)

    def _cost_of_large_bucket(self, line: Line, bucket: Support, stop: Stop) -> Searched:
        position, rest = self._position, line[1:]
        answer = position.model.guesses[bucket.candidates.words[0]]
        after = position.play(position.game.reply(position, line[0], [answer]))
        later = LineSearch(after, self._player, bucket)
        if not rest or violation(rest[0], after.rows, after.rules.mode):
            rest = (later.space.word(later.space.survey(1, rough=True).order[0]),)
        return added([later.cost(rest, part, stop, exact=False) for part in later.parts(rest)])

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
