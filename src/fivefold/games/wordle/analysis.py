"""Valuing the guesses of one position by search, within a budget."""

from collections.abc import Sequence
from contextlib import suppress
from functools import cached_property

import numpy as np

from fivefold.engine.arrays import Flags, Floats, Ints
from fivefold.engine.measures import Measures, measure
from fivefold.engine.search.memo import new_memo
from fivefold.engine.search.searcher import Searcher, load_kernels
from fivefold.engine.search.standings import Standings
from fivefold.errors import IllegalGuessError, OutOfBudget, RefusedError
from fivefold.execution.budget import UNLIMITED
from fivefold.execution.threads import Stop
from fivefold.games.advice import Source, Suggestion
from fivefold.games.player import Player
from fivefold.games.position import Position
from fivefold.games.wordle.arena import Arena
from fivefold.games.wordle.candidates import candidates_of
from fivefold.games.wordle.ranking import Ranking
from fivefold.games.wordle.scoring import Scoring
from fivefold.games.wordle.support import MAX_TABLE_BYTES, SHORTLIST_WORDS, choose_support, table_bytes
from fivefold.rules.words import shout

NARROW_WIDTH = 8  # Guesses tried on each set when a value need not be proven.
SHORTLISTED_CANDIDATES = 5
SHORTLISTED_BY_BOUND = 5
MEMO_BYTES_PER_WORD = 4096


class TooLargeError(RefusedError):
    """A position whose table of replies would take too much memory."""


def promise(measures: Measures, win_probability: Floats) -> Floats:
    """The estimate that orders guesses for the shortlist; more is better."""
    estimate: Floats = measures.entropy + 0.8 * np.log2(measures.buckets) + 3 * win_probability
    return estimate


class Analysis:
    """All values come from the same support, so they can be compared. The clock starts when it is made."""

    def __init__(self, position: Position, player: Player) -> None:
        self._player = player
        self.support = choose_support(position.derived(candidates_of), player, opening=not position.rows)
        if table_bytes(len(self.support.candidates), position.model.lexicon) > MAX_TABLE_BYTES:
            raise TooLargeError(f"{len(self.support.candidates):,} words are too many to search.")
        weight = int(self.support.candidates.weights.sum())
        self._scoring = Scoring(player.objective, position.rules.limit, player.settings.search.loss_cost, weight)
        self.arena = Arena(position, self.support.candidates)
        load_kernels(position.model.lexicon.length)
        if player.budget.seconds is not None:
            self._by_promise  # noqa: B018  When time runs out there must be a sensible move to give.
        self._stop = Stop(player.budget)
        self._narrow_costs: dict[tuple[str, ...], int | None] = {}
        self._work: list[int] = []

    def ranking(self, top: int, possible: int) -> Ranking:
        """The first choice is settled before the others are looked at, so it does not depend on `top`."""
        large = self.support.large
        if large:
            self._shortlisted(1, None)
        standings = None
        if not large or self.arena.position.rows or self._player.budget.seconds is not None:
            standings = self._stop.run(self._standings)
        first = self._best(standings, 1, None)[0]
        if not first.exact:
            standings = None
        others = [one for one in self._best(standings, top, None) if one.word != first.word] if top > 1 else []
        winners = self._best(standings, possible, self.arena.could_win) if possible else []
        if winners and self.arena.could_win[self.arena.column(first.word)]:
            winners = [first, *(one for one in winners if one.word != first.word)][:possible]
        source: Source = "search" if first.exact else "shortlist"
        return Ranking([first, *others][:top], winners, source, self.support.coverage, self.nodes)

    def value(self, words: Sequence[str]) -> Suggestion:
        """The value of playing these words in turn and then playing best. It is exact if the budget allows."""
        column = self.arena.column(words[0])
        if column < 0 or not self.arena.problem.legal[column]:
            raise IllegalGuessError(f"{shout(words[0])} may not be played here.")
        if self.support.large:
            self._value_narrowly([tuple(words)])
        with suppress(OutOfBudget):
            self._exact.allow(self._player.node_limit)
            cost = self._stop.run(lambda: self.arena.sequence_cost(self._exact, words))
            return self._scoring.suggestion(words[0], cost, exact=True)
        self._value_narrowly([tuple(words)])
        return self._scoring.suggestion(words[0], self._narrow_costs[tuple(words)], exact=False)

    @property
    def nodes(self) -> int:
        return sum(self._work) + (self._exact.nodes if "_exact" in vars(self) else 0)

    @cached_property
    def _exact(self) -> Searcher:
        return self._searcher(UNLIMITED)

    def _searcher(self, width: int) -> Searcher:
        memory = self._player.settings.search.table_megabytes * 2**20
        if self._player.budget.seconds is None or width != UNLIMITED:
            memory = min(memory, MEMO_BYTES_PER_WORD * len(self.support.candidates))
        searcher = Searcher(self.arena.problem, self._scoring.costs, new_memo(memory), self._stop.flag, width=width)
        searcher.enter(np.arange(len(self.support.candidates)), self.arena.position.turn)
        return searcher

    def _standings(self) -> Standings | None:
        self._exact.enter(np.arange(len(self.support.candidates)), self.arena.position.turn)
        with suppress(OutOfBudget):
            return Standings(self._exact, self.arena.preference)
        return None

    def _best(self, standings: Standings | None, count: int, among: Flags | None) -> list[Suggestion]:
        """Proven if the budget allows, and otherwise the best of a shortlist."""
        if standings is not None:
            with suppress(OutOfBudget):
                self._exact.allow(self._player.node_limit)
                best = self._stop.run(lambda: standings.best(count, among))
                return [self._scoring.suggestion(self.arena.word(guess), cost, exact=True) for cost, guess in best]
            self._narrow_costs |= {(self.arena.word(guess),): cost for guess, cost in standings.costs.items()}
            least_bounds = standings.guesses[np.argsort(standings.bounds, kind="stable")[:SHORTLISTED_BY_BOUND]]
            self._value_narrowly([(self.arena.word(guess),) for guess in least_bounds])
        return self._shortlisted(count, among)

    def _shortlisted(self, count: int, among: Flags | None) -> list[Suggestion]:
        arena, order = self.arena, self._by_promise
        wanted = [
            *order[: self._player.settings.book.shortlist],
            *order[arena.could_win[order]][:SHORTLISTED_CANDIDATES],
            *(order if among is None else order[among[order]])[:count],
        ]
        self._value_narrowly([(arena.word(guess),) for guess in wanted])
        costs = {arena.column(words[0]): cost for words, cost in self._narrow_costs.items() if len(words) == 1}
        valued = sorted((cost, arena.preference[guess], guess) for guess, cost in costs.items() if cost is not None)
        ranked = dict.fromkeys([*(guess for _, _, guess in valued), *wanted])
        return [
            self._scoring.suggestion(arena.word(guess), costs[guess], exact=False)
            for guess in ranked
            if among is None or among[guess]
        ][:count]

    @cached_property
    def _by_promise(self) -> Ints:
        problem = self.arena.problem
        sample = slice(None, None, -(-len(problem.answers) // SHORTLIST_WORDS))
        wins = np.zeros(problem.guesses.size)
        wins[problem.answers] = problem.weights / problem.weights.sum()
        measures = measure(problem.guesses, problem.guesses.letters[problem.answers[sample]], problem.weights[sample])
        order = np.lexsort((self.arena.preference, -promise(measures, wins).round(9)))
        useful: Ints = order[(problem.legal & ((measures.buckets > 1) | (wins > 0)))[order]]
        return useful

    def _value_narrowly(self, lines: Sequence[tuple[str, ...]]) -> None:
        """Each line has a search and a table of its own, so the threads cannot change a value."""

        def value(words: tuple[str, ...]) -> int | None:
            searcher = self._searcher(NARROW_WIDTH)
            searcher.allow(max(self._player.node_limit, self._player.settings.search.nodes))
            try:
                return self.arena.sequence_cost(searcher, words)
            except OutOfBudget:
                return None
            finally:
                self._work.append(searcher.nodes)

        new = [words for words in dict.fromkeys(lines) if words not in self._narrow_costs]
        if new:
            self.arena.problem.table  # noqa: B018  Made once here, and not by each thread.
            self._narrow_costs |= zip(new, self._stop.map(value, new, self._player.workers), strict=True)
