"""Valuing the guesses of one position by search, within a budget."""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import replace
from functools import cached_property

import numpy as np

from fivefold.engine.arrays import Flags, Floats, Ints
from fivefold.engine.measures import Measures, measure
from fivefold.engine.search import traps
from fivefold.engine.search.memo import new_memo
from fivefold.engine.search.searcher import Searcher, Standings, load_kernels
from fivefold.errors import IllegalGuessError, OutOfBudget, RefusedError
from fivefold.games.advice import Source, Suggestion
from fivefold.games.candidates import Ranking, advisable, candidates_of
from fivefold.games.game import Player, Position
from fivefold.games.wordle.safety import Caution, Risk, price_of_a_word
from fivefold.games.wordle.space import (
    MAX_TABLE_BYTES,
    SHORTLIST_WORDS,
    Scoring,
    SearchSpace,
    choose_support,
    table_bytes,
)
from fivefold.notes import Note
from fivefold.rules.words import shout
from fivefold.runtime import UNLIMITED, Stop

NARROW_WIDTH = 8  # Guesses tried on each set when a value need not be proven.
SHORTLISTED_CANDIDATES = 5
SHORTLISTED_BY_BOUND = 5
MEMO_BYTES_PER_WORD = 4096
TRAP_NODES = 3_000_000  # A few words that take more than this are a trap.
WARY = 3  # Times the usual caution.
MOST_VALUED = 100  # Of the guesses that are not proven, each of which needs a search of its own.
TOO_MANY = Note(
    "top_cut", "Only the best {count} are listed, because the others could not be proven.", count=MOST_VALUED
)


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
        self.space = SearchSpace(position, self.support.candidates)
        load_kernels(position.model.lexicon.length)
        if player.budget.seconds is not None:
            self._by_promise  # noqa: B018  When time runs out there must be a sensible move to give.
        self._stop = Stop(player.budget)
        self._narrow_costs: dict[tuple[str, ...], int | None] = {}
        self._work: list[int] = []
        cautious = player.objective.kind == "mean" and player.settings.search.caution
        self._caution = Caution.of(position, self._stop.flag) if cautious else None
        self._price = (
            round(price_of_a_word(position, player.settings.search) * self._scoring.guess) if self._caution else 0
        )
        self._trap: traps.SolvedTrap | None = None
        self._risk = Risk(position, player.settings.search, self._stop.flag)
        self._surcharges: dict[int, int] = {}

    def ranking(self, top: int, possible: int) -> Ranking:
        """The first choice is settled before the others are looked at, so it does not depend on `top`.

        With `possible` 0, only the best are wanted.
        """
        space, position = self.space, self.space.position
        model, candidates = position.model, position.derived(candidates_of)
        playable, familiar = (
            advisable(candidates, words)[space.words] for words in (model.playable, model.playable & model.familiar)
        )
        large = self.support.large
        if large:
            self._shortlisted(1, playable)
        standings = None
        if not large or position.rows or self._player.budget.seconds is not None:
            standings = self._stop.run(self._standings)
        first, *_ = self._best(standings, 1, playable)
        standings = standings if first.exact else None

        def listed(count: int, among: Flags) -> list[Suggestion]:
            head = [first] if among[space.column(first.word)] else []
            if count <= len(head):
                return head[:count]
            head = head or self._best(standings, 1, among)
            rest = self._best(standings, count, among) if count > 1 else []
            return [*head, *(one for one in rest if one.word != head[0].word)][:count]

        best, winners, known = (
            listed(top, playable),
            listed(possible, space.could_win & playable),
            listed(possible and top, familiar),
        )
        if known:
            safest = self._safest(known[0], first, familiar) if standings else known[0]
            known = [safest, *(one for one in known if one.word != safest.word)][:top]
        if possible:
            leaders = [*best[:1], *known[:1]]
            risks = self._risks([(one.word,) for one in ([*best, *winners, *known] if self._risk.cheap else leaders)])
            best, winners, known = (
                [self._finished(one, risks, (one.word,)) for one in found] for found in (best, winners, known)
            )
        source: Source = "search" if first.exact else "shortlist"
        notes = [TOO_MANY] if top > MOST_VALUED == len(best) else []
        return Ranking(best, winners, source, self.support.coverage, self.nodes, tuple(notes), known)

    def _safest(self, known: Suggestion, first: Suggestion, familiar: Flags) -> Suggestion:
        """What leads the familiar words. Keeping to them leaves fewer ways out later, so caution counts for more."""
        column = self.space.column
        with suppress(OutOfBudget):
            if self._surcharge(column(known.word)):
                self._exact.allow(self._player.node_limit)
                wary = Standings(
                    self._trap or self._exact,
                    self.space.preference,
                    surcharge=lambda guess: WARY * self._surcharge(guess),
                )
                ((cost, guess),) = self._stop.run(lambda: wary.best(1, familiar))
                known = self._scoring.suggestion(
                    self.space.word(guess), cost - WARY * self._surcharge(guess), exact=True
                )
            return first if self._surcharge(column(known.word)) > self._surcharge(column(first.word)) else known
        return known

    def value(self, words: Sequence[str]) -> Suggestion:
        """The value of playing these words in turn and then playing best. It is exact if the budget allows."""
        line, column = tuple(words), self.space.column(words[0])
        if column < 0 or not self.space.problem.legal[column]:
            raise IllegalGuessError(f"{shout(words[0])} may not be played here.")
        if self.support.large:
            self.value_narrowly([line])
        found = None
        if not self.compares_narrowly:
            with suppress(OutOfBudget):
                self._exact.allow(self._player.node_limit)
                cost = self._stop.run(lambda: self.space.sequence_cost(self._exact, words))
                found = self._scoring.suggestion(words[0], cost, exact=True)
        found = found or self._scoring.suggestion(words[0], self.value_narrowly([line])[0], exact=False)
        return self._finished(found, self._risks([line]), line)

    @property
    def compares_narrowly(self) -> bool:
        """Whether this is an opening with a tail. There all openers are valued alike, so that each has one figure."""
        tail = self.support.large and self.support.coverage < 1
        return tail and not self.space.position.rows and self._player.budget.seconds is None

    def _risks(self, lines: Sequence[tuple[str, ...]]) -> dict[tuple[str, ...], float] | None:
        """None where the search has counted every word itself. Lines that time does not allow are left out."""
        if self.support.coverage == 1 or self._player.objective.kind != "mean":
            return None
        distinct = list(dict.fromkeys(lines))[: 3 * MOST_VALUED]
        with suppress(OutOfBudget):
            return dict(zip(distinct, self._stop.map(self._risk.of, distinct, self._player.workers), strict=True))
        return {}

    def _finished(
        self, one: Suggestion, risks: dict[tuple[str, ...], float] | None, line: tuple[str, ...]
    ) -> Suggestion:
        risk = one.loss_probability if risks is None else risks.get(line)
        return replace(one, loss_probability=risk, exact=one.exact and not self.support.short)

    @property
    def nodes(self) -> int:
        searches = (self._caution, self._trap, vars(self).get("_exact"))
        return sum(self._work) + sum(search.nodes for search in searches if search)

    @cached_property
    def _exact(self) -> Searcher:
        return self._searcher(UNLIMITED)

    def _searcher(self, width: int) -> Searcher:
        memory = self._player.settings.search.table_megabytes * 2**20
        if self._player.budget.seconds is None or width != UNLIMITED:
            memory = min(memory, MEMO_BYTES_PER_WORD * len(self.support.candidates))
        searcher = Searcher(self.space.problem, self._scoring.costs, new_memo(memory), self._stop.flag, width=width)
        searcher.enter(np.arange(len(self.support.candidates)), self.space.position.turn)
        return searcher

    def _standings(self) -> Standings | None:
        space, position, player = self.space, self.space.position, self._player
        self._exact.enter(np.arange(len(space.support)), position.turn)
        try:
            standings = Standings(self._exact, space.preference, surcharge=self._surcharge)
        except OutOfBudget:
            return None
        if len(space.support) > traps.MOST_WORDS or position.rules.mode != "normal" or player.node_limit <= TRAP_NODES:
            return standings
        with suppress(OutOfBudget):
            self._exact.allow(TRAP_NODES)
            standings.best(1)
            return standings
        with suppress(OutOfBudget):
            self._trap = traps.SolvedTrap(
                space.problem, self._scoring.costs, position.turn, player.node_limit, self._stop.due
            )
            return Standings(self._trap, space.preference, surcharge=self._surcharge)
        return standings

    def _surcharge(self, guess: int) -> int:
        if guess not in self._surcharges:
            self._surcharges[guess] = (
                self._price * self._caution.given_up(self.space.word(guess)) if self._caution else 0
            )
        return self._surcharges[guess]

    def _best(self, standings: Standings | None, count: int, among: Flags) -> list[Suggestion]:
        """Proven if the budget allows, and otherwise the best of a shortlist."""
        if standings is not None:
            with suppress(OutOfBudget):
                self._exact.allow(self._player.node_limit)
                return [
                    self._scoring.suggestion(self.space.word(guess), cost - self._surcharge(guess), exact=True)
                    for cost, guess in self._stop.run(lambda: standings.best(count, among))
                ]
            known = standings.costs.items()
            self._narrow_costs |= {(self.space.word(guess),): cost - self._surcharge(guess) for guess, cost in known}
            least_bounds = standings.guesses[np.argsort(standings.bounds, kind="stable")[:SHORTLISTED_BY_BOUND]]
            self.value_narrowly([(self.space.word(guess),) for guess in least_bounds])
        return self._shortlisted(min(count, MOST_VALUED), among)

    def _shortlisted(self, count: int, among: Flags) -> list[Suggestion]:
        space, order = self.space, self._by_promise
        eligible = order[among[order]]
        wanted = [
            *order[: self._player.settings.book.shortlist],
            *order[space.could_win[order]][:SHORTLISTED_CANDIDATES],
            *eligible[: count if among[order[0]] else max(count, SHORTLISTED_CANDIDATES)],
        ]
        self.value_narrowly([(space.word(guess),) for guess in wanted])
        costs = {space.column(words[0]): cost for words, cost in self._narrow_costs.items() if len(words) == 1}
        valued = [(cost, guess) for guess, cost in costs.items() if cost is not None and among[guess]]
        with suppress(OutOfBudget):
            valued = [(cost + self._surcharge(guess), guess) for cost, guess in valued]
        valued.sort(key=lambda pair: (pair[0], space.preference[pair[1]]))
        ranked = dict.fromkeys([*(guess for _, guess in valued), *(guess for guess in wanted if among[guess])])
        return [self._scoring.suggestion(space.word(guess), costs[guess], exact=False) for guess in ranked][:count]

    @cached_property
    def _by_promise(self) -> Ints:
        problem = self.space.problem
        sample = slice(None, None, -(-len(problem.answers) // SHORTLIST_WORDS))
        wins = np.zeros(problem.guesses.size)
        wins[problem.answers] = problem.weights / problem.weights.sum()
        measures = measure(problem.guesses, problem.guesses.letters[problem.answers[sample]], problem.weights[sample])
        order = np.lexsort((self.space.preference, -promise(measures, wins).round(9)))
        useful: Ints = order[(problem.legal & ((measures.buckets > 1) | (wins > 0)))[order]]
        return useful

    def value_narrowly(self, lines: Sequence[tuple[str, ...]]) -> list[int | None]:
        """Each line has a search and a table of its own, so the threads cannot change a value."""

        def value(words: tuple[str, ...]) -> int | None:
            searcher = self._searcher(NARROW_WIDTH)
            searcher.allow(max(self._player.node_limit, self._player.settings.search.nodes))
            try:
                return self.space.sequence_cost(searcher, words)
            except OutOfBudget:
                return None
            finally:
                self._work.append(searcher.nodes)

        new = [words for words in dict.fromkeys(lines) if words not in self._narrow_costs]
        if new:
            self.space.problem.table  # noqa: B018  Made once here, and not by each thread.
            self._narrow_costs |= zip(new, self._stop.map(value, new, self._player.workers), strict=True)
        return [self._narrow_costs[words] for words in lines]
