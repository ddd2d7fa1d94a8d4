"""The figures of an opener that need a search. Each has a table of its own, so threads cannot change one."""

from collections.abc import Callable, Sequence
from contextlib import suppress
from dataclasses import replace
from typing import TypeVar

from fivefold.engine.search.memo import new_memo
from fivefold.engine.search.searcher import Searcher, load_kernels
from fivefold.errors import OutOfBudget
from fivefold.execution.budget import UNLIMITED
from fivefold.execution.threads import Stop
from fivefold.games.advice import Suggestion
from fivefold.games.columns import percent
from fivefold.games.openers import OpenerQuery
from fivefold.games.position import Position
from fivefold.games.wordle.analysis import NARROW_WIDTH
from fivefold.games.wordle.arena import Arena
from fivefold.games.wordle.candidates import candidates_of
from fivefold.games.wordle.opening.listing import Words
from fivefold.games.wordle.scoring import Scoring
from fivefold.games.wordle.support import MAX_TABLE_BYTES, proof_support, table_bytes
from fivefold.rules.objective import Costs

T = TypeVar("T")
R = TypeVar("R")
# An opener is valued once, not on every turn, so it gets the budget of this many moves.
MOVES_OF_BUDGET = 10


class Valuer:
    def __init__(self, query: OpenerQuery) -> None:
        self._query, player = query, query.player
        candidates = query.start.derived(candidates_of)
        size = len(proof_support(candidates, None)[0])
        size = min(size, MAX_TABLE_BYTES // table_bytes(1, query.start.model.lexicon))
        self._support = candidates.head(size)
        weight = int(self._support.weights.sum())
        self.coverage = weight / int(candidates.weights.sum())
        self._scoring = Scoring(player.objective, query.start.rules.limit, player.settings.search.loss_cost, weight)
        self._arena = Arena(query.start, self._support)
        self._bounds: dict[Words, int | None] = {}
        self._exact: dict[Words, int] = {}
        load_kernels(query.start.model.lexicon.length)
        self._stop = Stop(player.budget)

    def ranked(self, sequences: Sequence[Words]) -> list[Words]:
        """Best first, by exact cost where that is known, and otherwise by the cost of a good strategy."""
        new = [words for words in dict.fromkeys(sequences) if words not in self._bounds]
        found = self._each("Valuing openers", lambda words: self._cost(words, NARROW_WIDTH), new, self._arena)
        self._bounds |= zip(new, found, strict=True)
        return sorted(sequences, key=lambda words: self._known(words) or UNLIMITED)

    def settle(self, sequences: Sequence[Words]) -> None:
        """Find the exact cost of best play after each sequence, if the budget allows."""
        new = [words for words in self.ranked(sequences) if words not in self._exact]
        found = self._each("Proving their values", lambda words: self._cost(words, UNLIMITED), new, self._arena)
        self._exact |= {words: cost for words, cost in zip(new, found, strict=True) if cost is not None}

    def value(self, words: Words) -> Suggestion:
        return self._scoring.suggestion(words[0], self._known(words), exact=words in self._exact)

    def guarantees(self, words: Sequence[str]) -> dict[str, bool | None]:
        """Whether some play after each word wins every game in hard mode; None if the budget cannot tell."""
        model, rules = self._query.start.model, self._query.start.rules
        hard = rules.mode != "normal"
        arena = self._arena if hard else Arena(Position(model, replace(rules, mode="hard")), self._support)

        def wins_all(word: str) -> bool | None:
            with suppress(OutOfBudget):
                return self._searcher(arena, Costs.within(rules.limit), UNLIMITED).cost(arena.column(word), 1) == 0
            return None

        return dict(zip(words, self._each("Testing hard mode", wins_all, words, arena), strict=True))

    @property
    def notes(self) -> tuple[str, ...]:
        covered = f"the {len(self._support):,} likeliest words, {percent(self.coverage)} of the probability"
        return (f"Expected guesses and the hard-mode guarantee are for {covered}.",) if self.coverage < 1 else ()

    def _known(self, words: Words) -> int | None:
        return self._exact.get(words, self._bounds[words])

    def _cost(self, words: Words, width: int) -> int | None:
        with suppress(OutOfBudget):
            return self._arena.sequence_cost(self._searcher(self._arena, self._scoring.costs, width), words)
        return None

    def _searcher(self, arena: Arena, costs: Costs, width: int) -> Searcher:
        player = self._query.player
        memory = min(player.settings.search.table_megabytes * 2**20, 2**14 * len(self._support))
        searcher = Searcher(arena.problem, costs, new_memo(memory), self._stop.flag, width=width)
        searcher.allow(min(MOVES_OF_BUDGET * player.node_limit, UNLIMITED))
        return searcher

    def _each(self, stage: str, work: Callable[[T], R], items: Sequence[T], arena: Arena) -> list[R]:
        arena.problem.table  # noqa: B018  Made once here, and not by each thread.
        done: list[T] = []

        def counted(item: T) -> R:
            result = work(item)
            done.append(item)
            return result

        query = self._query
        return self._stop.map(
            counted, items, query.player.workers, lambda: query.progress(stage, len(done), len(items))
        )
