"""Valuing the guesses of one position by search, within a budget."""

import math
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass
from functools import cached_property, lru_cache
from typing import NamedTuple

import numpy as np

from fivefold.engine.arrays import Flags, Floats, Ints, reply_type
from fivefold.engine.measures import Measures, measure
from fivefold.engine.search.memo import new_memo
from fivefold.engine.search.searcher import NO_CEILING, Problem, Searcher, Standings, load_kernels
from fivefold.engine.spelling import Spelling
from fivefold.errors import IllegalGuessError, InputError, OutOfBudget, RefusedError
from fivefold.games.advice import Source, Suggestion
from fivefold.games.candidates import Candidates, Ranking, candidates_of, legal_guesses
from fivefold.games.game import Player, Position
from fivefold.models.lexicon import Lexicon
from fivefold.rules.feedback import Row, decode, is_win
from fivefold.rules.objective import Costs, Objective
from fivefold.rules.words import shout
from fivefold.runtime import UNLIMITED, Stop

# Sizes of support for `REFERENCE_NODES`. Work grows about as the square of the size.
REFERENCE_NODES = 150_000_000
NODES_PER_SECOND = 150_000_000
ALWAYS_WORDS, FLAT_TAIL_WORDS, EXACT_WORDS, SHORTLIST_WORDS = 48, 150, 500, 4_000
# Leaving out more than this is worse than giving up on a proof.
LEAST_COVERAGE = 0.75
PROOF_COVERAGE = 0.99
MAX_TABLE_BYTES = 2**29  # For advice; a proof has `--memory`.


class Support(NamedTuple):
    candidates: Candidates
    coverage: float
    large: bool  # Whether an exact search is unlikely to finish.


def table_bytes(words: int, lexicon: Lexicon) -> int:
    return words * len(lexicon) * reply_type(lexicon.length).itemsize


def covering(candidates: Candidates, coverage: float) -> int:
    """The fewest words that hold this share of the weight, without parting equally likely ones."""
    weights = candidates.weights
    last = min(int(np.searchsorted(weights.cumsum(), coverage * weights.sum())), len(weights) - 1)
    return int((weights >= weights[last]).sum())


def choose_support(candidates: Candidates, player: Player, *, opening: bool) -> Support:
    """An opener is chosen once and remembered, so it is worth valuing on more words than a proof could reach."""
    weights, seconds = candidates.weights, player.budget.seconds
    nodes = player.node_limit if seconds is None else min(player.node_limit, seconds * NODES_PER_SECOND)
    scale = max(1.0, math.sqrt(nodes / REFERENCE_NODES))
    wanted = max(covering(candidates, player.settings.search.coverage), int(ALWAYS_WORDS * scale))

    def capped(most: int) -> tuple[int, float]:
        size = min(wanted, len(weights)) if wanted <= most or len(weights) <= most else (weights > weights[most]).sum()
        return int(size), float(weights[:size].sum() / weights.sum())

    size, coverage = capped(int(EXACT_WORDS * scale))
    # Hundreds of equally unlikely words make the search far slower, and hardly ever change its choice.
    above_flat = int((weights > weights[max(size - 1, 0)]).sum())
    if size - above_flat > FLAT_TAIL_WORDS * scale and capped(above_flat)[1] >= LEAST_COVERAGE:
        size, coverage = capped(above_flat)
    large = coverage < min(1.0 if opening else LEAST_COVERAGE, player.settings.search.coverage)
    if large:
        size, coverage = capped(SHORTLIST_WORDS)
        if coverage < LEAST_COVERAGE:  # The weights are flat, so there is no tail to leave out.
            size, coverage = capped(len(weights))
    return Support(candidates.head(size), coverage, large)


def proof_support(candidates: Candidates, coverage: float | None) -> tuple[Candidates, float]:
    """The words that a proof is about, and their share of the weight: all, unless there is a long tail."""
    weights, size = candidates.weights, len(candidates)
    if coverage is not None:
        size = covering(candidates, coverage)
    elif size > SHORTLIST_WORDS:
        size = min(covering(candidates, PROOF_COVERAGE), int((weights > weights[SHORTLIST_WORDS]).sum()))
        if weights[:size].sum() < LEAST_COVERAGE * weights.sum():
            size = len(candidates)
    return candidates.head(size), float(weights[:size].sum() / weights.sum())


@dataclass(frozen=True)
class Scoring:
    """Each total holds two sums, one in its high digits and one in its low, so that a search finds both.

    For `mean` they are the cost and the weight lost. For `within:N` they are the weight not found in time
    and the guesses taken. The second sum also breaks the first's ties.
    """

    objective: Objective
    limit: int
    loss_cost: int
    weight: int

    def __post_init__(self) -> None:
        if self.objective.kind == "worst-then-mean":
            raise InputError("worst-then-mean needs a whole proof, which cannot be had within a budget.")

    @property
    def _unit(self) -> int:
        return self.weight * (self.limit + 1 if self.objective.kind == "within" else 1) + 1

    @property
    def costs(self) -> Costs:
        plain = Costs.guesses(self.limit, self.loss_cost)
        if self.objective.kind == "within":
            wins = tuple(turn + self._unit * (turn > self.objective.turns) for turn in plain.wins)
            return Costs(wins, self.limit + 1 + self._unit)
        return Costs(tuple(cost * self._unit for cost in plain.wins), plain.loss * self._unit + 1)

    def suggestion(self, word: str, total: int | None, *, exact: bool) -> Suggestion:
        if total is None:
            return Suggestion(word=word)
        high, low = divmod(total, self._unit)
        if self.objective.kind == "within":
            in_time = (self.weight - high) / self.weight
            return Suggestion(word=word, expected_guesses=low / self.weight, exact=exact, within_probability=in_time)
        guesses = high - low * max(0, self.loss_cost - self.limit - 1)
        return Suggestion(
            word=word, expected_guesses=guesses / self.weight, exact=exact, loss_probability=low / self.weight
        )


GROUPING_LETTERS = 10


class SearchSpace:
    """The engine's `Problem` for some of a position's candidates, and the way between its numbers and words."""

    def __init__(self, position: Position, support: Candidates, order: Ints | None = None) -> None:
        """`order` lists the lexicon with the most promising guesses first. Hard mode has an order of its own."""
        self.position, self.support = position, support
        model, legal = position.model, legal_guesses(position)
        if position.rules.mode != "normal":
            order, guesses = _by_common_letters(model.lexicon)
        elif order is None:
            order, guesses = _by_letter_coverage(model.lexicon)
        else:
            guesses = model.lexicon.spelling.take(order)
        if 2 * legal.sum() < len(legal):
            order = order[legal[order]]
            guesses = model.lexicon.spelling.take(order)
        self.words = order
        self._columns = np.full(len(legal), -1, np.int64)
        self._columns[order] = np.arange(len(order))
        self.problem = Problem(
            guesses, self._columns[support.words], support.weights, position.rules.mode, legal[order]
        )
        self._base_preference = model.preference[order]
        self.offensive = model.flags(model.offensive)[order]
        candidates = self._columns[position.derived(candidates_of).words]
        self.preference = self.preferring(candidates)
        self.could_win = np.zeros(len(order), np.bool_)
        self.could_win[candidates] = True

    def preferring(self, candidates: Ints) -> Ints:
        """The order of ties: an inoffensive word, then the likelier to win now, then the more familiar."""
        size = len(self._columns)
        preference = self._base_preference + size
        preference[candidates] = np.arange(len(candidates))
        return preference + self.offensive * 8 * size

    def column(self, word: str) -> int:
        """-1 for a word that was left out because it is not legal."""
        return int(self._columns[self.position.model.lexicon.index[word]])

    def word(self, column: int) -> str:
        return self.position.model.guesses[int(self.words[column])]

    def outcomes(self, guess: int, members: Ints, legal: Flags, searched: int = 1) -> list[tuple[Row, Ints, Flags]]:
        """Each reply to a guess, with the members that give it and the guesses that it leaves legal.

        Those guesses are worked out only for buckets of at least `searched` words.
        """
        problem, word = self.problem, self.word(guess)
        buckets: dict[int, list[int]] = {}
        for member, reply in zip(members.tolist(), problem.table[members, guess].tolist(), strict=True):
            buckets.setdefault(reply, []).append(member)
        outcomes = []
        for reply, bucket in sorted(buckets.items()):
            row = Row(word, decode(reply, len(word)))
            narrows = problem.mode != "normal" and len(bucket) >= searched
            pool = legal & problem.guesses.allowed([row], problem.mode) if narrows else legal
            outcomes.append((row, np.array(bucket), pool))
        return outcomes

    def sequence_cost(self, searcher: Searcher, words: Sequence[str], ceiling: int = NO_CEILING) -> int:
        """The cost of playing `words` for as long as they are legal, and then playing best."""
        everyone, columns = np.arange(len(self.support)), [self.column(word) for word in words]
        return self.cost_from(searcher, columns, everyone, self.position.turn, self.problem.legal, ceiling)

    def cost_from(
        self,
        searcher: Searcher,
        columns: Sequence[int],
        members: Ints,
        turn: int,
        legal: Flags,
        ceiling: int = NO_CEILING,
    ) -> int:
        """As `sequence_cost`, for some of the support on a later turn."""
        searcher.enter(members, turn, legal)
        if columns[0] < 0 or not legal[columns[0]]:
            return Standings(searcher, self.preference).best(1)[0].cost
        if len(columns) == 1 or turn >= len(searcher.costs.wins):
            return searcher.cost(columns[0], ceiling)
        return sum(
            int(self.support.weights[bucket[0]]) * searcher.costs.at(turn)
            if is_win(row.feedback)
            else self.cost_from(searcher, columns[1:], bucket, turn + 1, pool)
            for row, bucket, pool in self.outcomes(columns[0], members, legal)
        )


@lru_cache(maxsize=4)
def _by_letter_coverage(lexicon: Lexicon) -> tuple[Ints, Spelling]:
    """Words whose distinct letters come nearest to halving the list go first."""
    spelling = lexicon.spelling
    letters = np.sort(spelling.letters, axis=1)
    distinct = np.diff(letters, axis=1, prepend=-1) > 0
    having = np.bincount(letters[distinct])
    order = np.argsort(-((having * (spelling.size - having))[letters] * distinct).sum(axis=1), kind="stable")
    return order, spelling.take(order)


@lru_cache(maxsize=4)
def _by_common_letters(lexicon: Lexicon) -> tuple[Ints, Spelling]:
    """Words grouped by where they have the commonest letters.

    The guesses that hard mode leaves legal then lie in a few blocks, and a scan skips the rest.
    """
    spelling = lexicon.spelling
    commonest = np.argsort(-np.bincount(spelling.letters.ravel()), kind="stable")[:GROUPING_LETTERS]
    places = (1 << np.arange(spelling.length)).astype(np.int16)
    order = np.lexsort([-((spelling.letters == letter) @ places) for letter in commonest[::-1]])
    return order, spelling.take(order)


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
        self.space = SearchSpace(position, self.support.candidates)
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
        if not large or self.space.position.rows or self._player.budget.seconds is not None:
            standings = self._stop.run(self._standings)
        first = self._best(standings, 1, None)[0]
        if not first.exact:
            standings = None
        others = [one for one in self._best(standings, top, None) if one.word != first.word] if top > 1 else []
        winners = self._best(standings, possible, self.space.could_win) if possible else []
        if winners and self.space.could_win[self.space.column(first.word)]:
            winners = [first, *(one for one in winners if one.word != first.word)][:possible]
        source: Source = "search" if first.exact else "shortlist"
        return Ranking([first, *others][:top], winners, source, self.support.coverage, self.nodes)

    def value(self, words: Sequence[str]) -> Suggestion:
        """The value of playing these words in turn and then playing best. It is exact if the budget allows."""
        column = self.space.column(words[0])
        if column < 0 or not self.space.problem.legal[column]:
            raise IllegalGuessError(f"{shout(words[0])} may not be played here.")
        if self.support.large:
            self._value_narrowly([tuple(words)])
        with suppress(OutOfBudget):
            self._exact.allow(self._player.node_limit)
            cost = self._stop.run(lambda: self.space.sequence_cost(self._exact, words))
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
        searcher = Searcher(self.space.problem, self._scoring.costs, new_memo(memory), self._stop.flag, width=width)
        searcher.enter(np.arange(len(self.support.candidates)), self.space.position.turn)
        return searcher

    def _standings(self) -> Standings | None:
        self._exact.enter(np.arange(len(self.support.candidates)), self.space.position.turn)
        with suppress(OutOfBudget):
            return Standings(self._exact, self.space.preference)
        return None

    def _best(self, standings: Standings | None, count: int, among: Flags | None) -> list[Suggestion]:
        """Proven if the budget allows, and otherwise the best of a shortlist."""
        if standings is not None:
            with suppress(OutOfBudget):
                self._exact.allow(self._player.node_limit)
                best = self._stop.run(lambda: standings.best(count, among))
                return [self._scoring.suggestion(self.space.word(guess), cost, exact=True) for cost, guess in best]
            self._narrow_costs |= {(self.space.word(guess),): cost for guess, cost in standings.costs.items()}
            least_bounds = standings.guesses[np.argsort(standings.bounds, kind="stable")[:SHORTLISTED_BY_BOUND]]
            self._value_narrowly([(self.space.word(guess),) for guess in least_bounds])
        return self._shortlisted(count, among)

    def _shortlisted(self, count: int, among: Flags | None) -> list[Suggestion]:
        space, order = self.space, self._by_promise
        wanted = [
            *order[: self._player.settings.book.shortlist],
            *order[space.could_win[order]][:SHORTLISTED_CANDIDATES],
            *(order if among is None else order[among[order]])[:count],
        ]
        self._value_narrowly([(space.word(guess),) for guess in wanted])
        costs = {space.column(words[0]): cost for words, cost in self._narrow_costs.items() if len(words) == 1}
        valued = sorted((cost, space.preference[guess], guess) for guess, cost in costs.items() if cost is not None)
        ranked = dict.fromkeys([*(guess for _, _, guess in valued), *wanted])
        return [
            self._scoring.suggestion(space.word(guess), costs[guess], exact=False)
            for guess in ranked
            if among is None or among[guess]
        ][:count]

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

    def _value_narrowly(self, lines: Sequence[tuple[str, ...]]) -> None:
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
