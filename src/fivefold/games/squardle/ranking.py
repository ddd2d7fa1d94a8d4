"""Ranking the guesses of one position within a budget."""

import math
from bisect import insort
from contextlib import suppress
from typing import NamedTuple

import numpy as np

from fivefold.engine.arrays import Ints
from fivefold.engine.squardle.splits import PRICE_OF_A_BIT
from fivefold.errors import OutOfBudget
from fivefold.games.squardle.search import (
    ESTIMATED_PER_SEARCHED,
    NO_CUTOFF,
    NODES_A_BOARD,
    NODES_AN_OPTION,
    Boards,
    Option,
    Search,
    Value,
)
from fivefold.games.squardle.survey import Survey
from fivefold.games.squardle.words import Words
from fivefold.rules.squardle import SLOTS, Standing
from fivefold.runtime import Stop

PACED = 1500  # The boards on which every guess is bounded, if there are too many to search.
ESTIMATED = 128
LIKELIEST = 16  # Candidates of each of the slot's words that are always considered.
FIRST_SEARCHED = 5
# Searching one guess takes about this many nodes a board.
NODES_TO_SEARCH = 6 * NODES_A_BOARD
WIDEST = 128
UNSEARCHED = Value(NO_CUTOFF, False)


class Ranked(NamedTuple):
    word: str
    turn: float  # Of the win, on average.
    exact: bool


class Ranker:
    """Estimates the promising guesses. Then, if the boards are few enough, searches the best, ever more widely."""

    def __init__(self, words: Words, survey: Survey, standing: Standing, node_limit: int, stop: Stop) -> None:
        self._words, self.standing, self._node_limit = words, standing, node_limit
        self.boards = boards = Boards.of(words, survey.boards, survey.weights, standing.solved)
        self._searchable = survey.complete and (
            survey.count == 1 or survey.count * NODES_TO_SEARCH * FIRST_SEARCHED <= node_limit
        )
        self._paced = boards if self._searchable else boards.sample(PACED)
        self._outlook = self._paced.outlook(self._paced.everyone, standing)
        self._search = Search(boards, node_limit, stop)
        self._values: dict[int, Value] = {}  # By signature.
        # The turns that an estimate overlooks when its buckets hold only a sample of the boards.
        self._unsampled = PRICE_OF_A_BIT * math.log2(survey.count / len(survey.boards))
        self._possible = _slot_candidates(words, survey, standing)
        self._likeliest = self._possible[: 2 * LIKELIEST]
        self._shortlist(ESTIMATED)
        self._search.nodes = len(self._paced.weights) * NODES_A_BOARD
        self.best = self._options[0]
        self.proven = False

    @property
    def nodes(self) -> int:
        return self._search.nodes

    @property
    def searched(self) -> bool:
        return bool(self._values)

    @property
    def doubt(self) -> float:
        """The turns that not knowing the board is expected to cost."""
        return self._turn(self.best) - (self._outlook.ceiling / self._paced.total - 1)

    def options(self, guesses: Ints) -> list[Option]:
        """`guesses` by their estimates. Ties go to the inoffensive, and then to words that may be in the slot."""
        words, possible = self._words, set(self._possible.tolist())
        found = self.boards.options(self.boards.everyone, self.standing, self._outlook, guesses)
        offensive = words.model.offensive
        return sorted(
            found, key=lambda one: (one.estimate, words.guesses[one.guess] in offensive, one.guess not in possible)
        )

    def promising(self, count: int) -> tuple[Ints, int]:
        return self._paced.promising(self._paced.everyone, self.standing, self._outlook, count)

    def _shortlist(self, count: int) -> None:
        guesses, self._others_floor = self.promising(count)
        self._options = self.options(np.union1d(guesses, self._likeliest))

    def choose(self) -> str:
        if len(self.boards.weights) == 1 and self._searchable:  # Whatever the budget, since its floor is its cost.
            self._values[self.best.signature], self.proven = Value(self.best.floor, True), True
        with suppress(OutOfBudget):
            while self._searchable and not self.proven and self._search.width <= WIDEST:
                try:
                    self.proven = self._pass([self.best, *self._options], 1, self._others_floor) == 1
                finally:
                    self.best = min([self.best, *self._options], key=self._cost)
                if not self.proven:
                    self._widen()
        return self._words.guesses[self.best.guess]

    def ranking(self, top: int, *, possible: bool = False) -> list[Ranked]:
        """The best guesses, or the best of the words that may be in the slot. `choose` comes first.

        Further search, on a budget of its own, is made only if it cannot unseat the choice.
        """
        self._search.node_limit = self.nodes + self._node_limit // 2
        first_width, proven = self._search.width, 0
        if not possible and top > ESTIMATED and self.proven:
            self._shortlist(min(top, len(self._words.guesses)))
        pool = self.options(self._possible if self.proven else self._likeliest) if possible else None
        with suppress(OutOfBudget):
            while self.proven and self._search.width <= WIDEST:
                proven = self._pass(pool or self._options, top, NO_CUTOFF if pool else self._others_floor)
                if proven >= min(top, len(pool or self._options)):
                    break
                self._widen()
        self._search.width = first_width
        options = dict.fromkeys(pool or self._options)
        if not pool or self.best in options:
            options, proven = {self.best: None} | options, max(proven, self.proven)
        return [
            Ranked(self._words.guesses[option.guess], self._turn(option), place < proven)
            for place, option in enumerate(sorted(options, key=lambda one: (self._turn(one), self._cost(one)))[:top])
        ]

    def _widen(self) -> None:
        self._search.width *= 2
        count = self._search.width * FIRST_SEARCHED * ESTIMATED_PER_SEARCHED
        if count > len(self._options):
            self._search.spend(count * (2 * NODES_AN_OPTION + 3 * len(self.boards.weights)))
            self._shortlist(count)

    def _pass(self, options: list[Option], top: int, others_floor: int) -> int:
        """Search those of `options` that could be among the `top` best. Says how many places are then proven."""
        allowed, costs, searched = max(top, FIRST_SEARCHED * self._search.width), list[int](), set[int]()
        for option in dict.fromkeys(options):
            if len(costs) == top and option.floor >= costs[-1]:
                continue
            value = self._values.get(option.signature)
            if option.signature not in searched and not (value and value.proven) and len(searched) < allowed:
                searched.add(option.signature)
                found = self._search.after(self.boards.everyone, self.standing, option.guess)
                value = self._values[option.signature] = found if not value or found.cost <= value.cost else value
            if value:
                insort(costs, value.cost)
                del costs[top:]
        for option in options:
            if not self._values.get(option.signature, UNSEARCHED).proven:
                others_floor = min(others_floor, option.floor)
        leaders = sorted(dict.fromkeys(options), key=self._cost)[:top]
        values = [self._values.get(option.signature, UNSEARCHED) for option in leaders]
        return [*(value.proven and value.cost <= others_floor for value in values), False].index(False)

    def _cost(self, option: Option) -> int:
        return self._values.get(option.signature, UNSEARCHED).cost

    def _turn(self, option: Option) -> float:
        """A guess that was not searched is estimated from how far it looks to be behind the choice."""
        if option.signature in self._values:
            return self._cost(option) / self.boards.total
        if not self.searched:
            return option.estimate / self.boards.total + self._unsampled
        behind = max(option.estimate - self.best.estimate, 0)
        return max(self._cost(self.best) + behind, option.floor) / self.boards.total


def _slot_candidates(words: Words, survey: Survey, standing: Standing) -> Ints:
    """The candidates of the slot's unfinished words, as guesses, likeliest first."""
    open_words = [word for word in (standing.slot, standing.slot + SLOTS) if not standing.complete[word]]
    answers = np.concatenate([survey.candidates[word] for word in open_words])
    order = np.argsort(-np.concatenate([survey.chances[word] for word in open_words]), kind="stable")
    return np.array([words.guess_index[words.answers[answer]] for answer in dict.fromkeys(answers[order].tolist())])
