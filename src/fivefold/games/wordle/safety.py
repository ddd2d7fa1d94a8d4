"""Losing, which the search for speed sees only among the likeliest words.

`Caution` keeps everyday words winnable however unlikely the model makes them, and `Risk` counts every word.
"""

from collections.abc import Iterator, Sequence
from functools import cached_property

import numpy as np

from fivefold.engine.arrays import Ints
from fivefold.engine.search.memo import new_memo
from fivefold.engine.search.searcher import Searcher
from fivefold.games.candidates import Candidates, candidates_of
from fivefold.games.game import Position
from fivefold.games.wordle.space import MAX_TABLE_BYTES, Scoring, SearchSpace, table_bytes
from fivefold.rules.objective import Costs, Objective
from fivefold.settings import SearchSettings

MOST_EVERYDAY = 500  # With more left, it is too early for one guess to cost a word.
WIDTHS = (1, 16)  # Guesses tried on each set. The first finds most safe lines.
RIVALS = 48  # The best splitters, among which the fewest losses are looked for.
MEMO_BYTES_PER_WORD = 1024
RISK_WIDTH = 24
TALLY, MOST_WEIGHT = 32, 15_000_000  # Their product keeps a `Scoring`'s totals within 63 bits.
MOST_AT_ONCE = 2000  # Words in one table of replies.


MOST_GUESSES_A_WORD = 3.0  # Beyond this, keeping an unlikely word would lose likely ones.


def price_of_a_word(position: Position, settings: SearchSettings) -> float:
    """What losing one everyday word costs here, in guesses.

    A loss is weighed by a cautious prior too, which gives the share `caution` to the everyday words equally.
    """
    model = position.model
    reached = position.derived(candidates_of).weights.sum() / model.prior.sum()
    return min(MOST_GUESSES_A_WORD, float(settings.loss_cost * settings.caution / len(model.everyday) / reached))


class Caution:
    """How many everyday words a guess gives up, if play goes on as safely as it can.

    Later probes must be familiar words, so that the familiar advice can be followed as safely as the best.
    """

    def __init__(self, position: Position, everyday: Ints, flag: Ints) -> None:
        self._space = space = SearchSpace(position, Candidates(everyday, np.ones(len(everyday), np.int64)))
        self._known = position.model.familiar[space.words]
        self._known[space.problem.answers] = True
        self._turn, self._flag = position.turn, flag
        self._costs = Costs.without_loss(position.rules.limit, len(everyday))
        self._searchers: dict[int, Searcher] = {}
        self._lost: dict[int, int] = {}

    @classmethod
    def of(cls, position: Position, flag: Ints) -> "Caution | None":
        """None if no everyday word is at stake in this turn's choice."""
        words, left = position.derived(candidates_of).words, position.rules.limit - len(position.rows)
        everyday = words[position.model.everyday_flags[words]]
        return cls(position, everyday, flag) if 1 < left <= len(everyday) <= MOST_EVERYDAY else None

    def given_up(self, word: str) -> int:
        """Beyond those that no guess could save."""
        lost = self._losses(self._space.column(word))
        return lost and max(0, lost - self._fewest)

    @property
    def nodes(self) -> int:
        return sum(searcher.nodes for searcher in self._searchers.values())

    @cached_property
    def _fewest(self) -> int:
        guesses, bounds = self._new_searcher(1).bounds()
        splitters = guesses[np.argsort(bounds, kind="stable")[:RIVALS]].tolist()
        return 0 if 0 in map(self._losses, splitters) else min(map(self._losses, splitters), default=0)

    def _losses(self, guess: int) -> int:
        for width in WIDTHS if guess not in self._lost else ():
            self._lost[guess] = self._searcher(width).cost(guess) // self._costs.loss
            if not self._lost[guess]:
                break
        return self._lost[guess]

    def _searcher(self, width: int) -> Searcher:
        if width not in self._searchers:
            self._searchers[width] = self._new_searcher(width)
            self._searchers[width].restrict(self._known)
        return self._searchers[width]

    def _new_searcher(self, width: int) -> Searcher:
        everyone = np.arange(len(self._space.support))
        memo = new_memo(MEMO_BYTES_PER_WORD * len(everyone))
        searcher = Searcher(self._space.problem, self._costs, memo, self._flag, width=width)
        searcher.enter(everyone, self._turn)
        return searcher


class Risk:
    """The chance of losing after a guess, over every word that is left.

    It is that of a good strategy for all of them, which is as cautious as the advice. The advice comes close to it,
    because each later move has fewer words to search, and so takes in more of the unlikely ones.
    """

    def __init__(self, position: Position, settings: SearchSettings, flag: Ints) -> None:
        self._position, self._settings, self._flag = position, settings, flag
        self._candidates = position.derived(candidates_of)

    @property
    def cheap(self) -> bool:
        """Whether all guesses can share one table."""
        return len(self._candidates) <= MOST_AT_ONCE

    def of(self, words: Sequence[str]) -> float:
        """After playing `words` in turn."""
        lost = 0.0
        for space, scale in [self._whole] if self.cheap else map(self._laid_out, self._parts(words[0])):
            weight = int(space.support.weights.sum())
            scoring = Scoring(Objective(), self._position.rules.limit, self._settings.loss_cost, weight)
            memo = new_memo(MEMO_BYTES_PER_WORD * len(space.support))
            searcher = Searcher(space.problem, scoring.costs, memo, self._flag, width=RISK_WIDTH)
            raised, everyday = divmod(scoring.lost(space.sequence_cost(searcher, words)), TALLY)
            lost += max(0.0, raised / scale - everyday * self._raise)
        return min(1.0, lost / int(self._candidates.weights.sum()))

    @cached_property
    def _raise(self) -> int:
        """What the cautious prior adds to the weight of an everyday word.

        In normal mode a probe saves such a word at no other's expense, and the advice's losses are closer without it.
        """
        position, settings = self._position, self._settings
        if position.rules.mode == "normal" or not position.model.everyday:
            return 0
        return int(price_of_a_word(position, settings) / settings.loss_cost * self._candidates.weights.sum())

    @cached_property
    def _whole(self) -> tuple[SearchSpace, float]:
        return self._laid_out(np.arange(len(self._candidates)))

    def _laid_out(self, chosen: Ints) -> tuple[SearchSpace, float]:
        """Some candidates with raised and scaled weights, whose last digit in base `TALLY` counts the everyday ones."""
        words = self._candidates.words[chosen]
        everyday = self._position.model.everyday_flags[words]
        raised = self._candidates.weights[chosen] + everyday * self._raise
        scale = min(1.0, MOST_WEIGHT / float(raised.sum()))
        weights = np.ceil(raised * scale).astype(np.int64) * TALLY + everyday
        order = np.argsort(-weights, kind="stable")
        return SearchSpace(self._position, Candidates(words[order], weights[order])), scale

    def _parts(self, guess: str) -> Iterator[Ints]:
        """The candidates, a few whole buckets at a time."""
        lexicon = self._position.model.lexicon
        replies = lexicon.spelling.replies(lexicon.index[guess], self._candidates.words)
        parts = (np.bincount(replies).cumsum() // (MOST_AT_ONCE // 2))[replies]
        for part in np.unique(parts).tolist():
            yield np.flatnonzero(parts == part)[: MAX_TABLE_BYTES // table_bytes(1, lexicon)]
