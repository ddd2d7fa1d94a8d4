"""A position laid out for the search: the words that it takes into account, and an objective as costs."""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from functools import lru_cache
from typing import NamedTuple

import numpy as np

from fivefold.engine.arrays import Flags, Ints, reply_type
from fivefold.engine.search.searcher import NO_CEILING, Problem, Searcher, Standings
from fivefold.engine.spelling import Spelling
from fivefold.errors import InputError
from fivefold.games.advice import Suggestion
from fivefold.games.candidates import Candidates, candidates_of, legal_guesses
from fivefold.games.game import Player, Position
from fivefold.models.lexicon import Lexicon
from fivefold.rules.feedback import Row, decode, is_win
from fivefold.rules.objective import Costs, Objective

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
    short: bool = False  # Whether more words were wanted than a search could take, so that nothing is called exact.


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
    flat = (
        size - above_flat > FLAT_TAIL_WORDS * scale
        or int((weights == weights[min(size, len(weights) - 1)]).sum()) > FLAT_TAIL_WORDS
    )
    if size - above_flat > FLAT_TAIL_WORDS * scale and capped(above_flat)[1] >= LEAST_COVERAGE:
        size, coverage = capped(above_flat)
    large = coverage < min(1.0 if opening else LEAST_COVERAGE, player.settings.search.coverage)
    if large:
        size, coverage = capped(SHORTLIST_WORDS)
        if coverage < LEAST_COVERAGE:  # The weights are flat, so there is no tail to leave out.
            size, coverage = capped(len(weights))
    return Support(candidates.head(size), coverage, large, coverage < player.settings.search.coverage and not flat)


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

    @property
    def guess(self) -> int:
        """What one more guess in every game adds to a total, under `mean`."""
        return self.weight * self._unit

    def lost(self, total: int) -> int:
        """The weight that a total loses, under `mean`."""
        return total % self._unit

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
        self.columns = np.full(len(legal), -1, np.int64)
        self.columns[order] = np.arange(len(order))
        self.problem = Problem(guesses, self.columns[support.words], support.weights, position.rules.mode, legal[order])
        self._base_preference = model.preference[order]
        self.offensive = model.flags(model.offensive)[order]
        candidates = self.columns[position.derived(candidates_of).words]
        self.preference = self.preferring(candidates)
        self.could_win = np.zeros(len(order), np.bool_)
        self.could_win[candidates] = True

    def preferring(self, candidates: Ints) -> Ints:
        """The order of ties: an inoffensive word, then the likelier to win now, then the more familiar."""
        size = len(self.columns)
        preference = self._base_preference + size
        preference[candidates] = np.arange(len(candidates))
        return preference + self.offensive * 8 * size

    def column(self, word: str) -> int:
        """-1 for a word that was left out because it is not legal."""
        return int(self.columns[self.position.model.lexicon.index[word]])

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
