"""A position laid out for the search."""

from collections.abc import Sequence
from functools import lru_cache

import numpy as np

from fivefold.engine.arrays import Flags, Ints
from fivefold.engine.search.searcher import NO_CEILING, Problem, Searcher
from fivefold.engine.search.standings import Standings
from fivefold.engine.spelling import Spelling
from fivefold.games.position import Position
from fivefold.games.wordle.candidates import Candidates, candidates_of, legal_guesses
from fivefold.models.lexicon import Lexicon
from fivefold.rules.feedback import decode, is_win
from fivefold.rules.row import Row

GROUPING_LETTERS = 10


class Arena:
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
