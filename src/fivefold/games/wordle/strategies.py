"""Quick strategies, which look one turn ahead.

A strategy is a function that takes a `Split` and gives each of its guesses a cost. The least is played.
"""

import logging
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np
from numpy.typing import ArrayLike

from fivefold.engine.arrays import Flags, Floats, Ints
from fivefold.engine.measures import TABLE_CELLS, Split, slabs
from fivefold.engine.spelling import Spelling
from fivefold.errors import InputError
from fivefold.games.advice import Ranking, Suggestion
from fivefold.games.candidates import Candidates, advisable, candidates_of, legal_guesses
from fivefold.games.game import Player, Position, Strategy
from fivefold.models.model import Model
from fivefold.notes import quoted
from fivefold.runtime import Budget, Stop, current

# Costs that agree to this many places are tied. The lightest word that a model can have moves the eighth.
PLACES = 9
# With more candidates than this, one that tells all the others apart is too rare to look for first.
FEW = 24
SLOW_CELLS = 3 * 10**9
MAX_BYTES = 2**30

log = logging.getLogger(__name__)


def survey(
    guesses: Spelling,
    answers: Ints,
    weights: Ints,
    figures: Callable[[Split], list[Floats]],
    workers: int | None,
    ends: Ints | None = None,
) -> Floats:
    """`[figure, guess]` for every guess against `answers`, which are rows of letters."""

    def of_slab(slab: Spelling) -> list[Floats]:
        return figures(Split(slab, answers, weights, ends))

    parts = list(slabs(guesses, len(answers)))
    if len(answers) * guesses.size > SLOW_CELLS:
        log.info(
            "Measuring %s guesses against %s words. That may take minutes.", f"{guesses.size:,}", f"{len(answers):,}"
        )
    # A slab's table, and a strategy's arrays about it, take up to about 16 bytes a cell.
    workers = max(1, min(workers or current().cores, MAX_BYTES // (16 * len(answers) * parts[0].size)))
    if workers == 1 or len(answers) * guesses.size < 2 * TABLE_CELLS:
        return np.hstack([of_slab(slab) for slab in parts])
    return np.hstack(Stop(Budget()).map(of_slab, parts, workers))


def costs(cost: Callable[[Split], ArrayLike], found: Split) -> Floats:
    given = cost(found)
    try:
        values = np.asarray(given, np.float64)
    except (TypeError, ValueError):
        values = np.empty(0)
    if values.shape != (len(found),) or np.isnan(values).any():
        raise InputError(
            f"A strategy must return a number (not NaN) for each of the {len(found):,} guesses it is given."
        )
    return values.round(PLACES)


class Scores(NamedTuple):
    guesses: Ints
    costs: Floats
    bits: Floats
    buckets: Floats

    def only(self, chosen: Flags) -> "Scores":
        return Scores(self.guesses[chosen], self.costs[chosen], self.bits[chosen], self.buckets[chosen])


class Scorer:
    """Ties go to a word that could win, then the inoffensive, the likelier, the more informative and the commoner."""

    def __init__(
        self, model: Model, cost: Callable[[Split], ArrayLike], workers: int | None, *, built_in: bool
    ) -> None:
        self._model, self._cost, self._built_in = model, cost, built_in
        self._workers = workers if built_in else 1  # The user's function need not be safe in threads.
        self._offensive = model.flags(model.offensive)

    def ranked(self, candidates: Candidates, legal: Flags) -> tuple[Ints, Flags]:
        """The legal guesses that could win or tell some words apart, best first, and which of them could win."""
        return self._order(self._useful(candidates, legal), candidates)

    def best(self, candidates: Candidates, legal: Flags) -> int:
        """The first of `ranked`."""
        scores = None
        narrowed = self._model.vocabulary is not None
        if self._built_in and len(candidates) <= FEW and not narrowed:
            if len(candidates) <= 2 and not self._offensive[candidates.words[0]]:
                return int(candidates.words[0])
            # No built-in strategy prefers anything to telling all apart, and the candidates win the ties.
            scores = self._score(candidates, candidates.words)
        if scores is None or scores.buckets.max() < len(candidates):
            scores = self._useful(candidates, legal)
        tied = scores.costs == scores.costs.min()
        return int(self._order(scores.only(tied), candidates)[0][0])

    def _useful(self, candidates: Candidates, legal: Flags) -> Scores:
        scores = self._score(candidates, np.flatnonzero(legal))
        return scores.only((scores.buckets > 1) | np.isin(scores.guesses, candidates.words))

    def _score(self, candidates: Candidates, guesses: Ints) -> Scores:
        if self._model.vocabulary is not None:
            guesses = guesses[advisable(candidates, self._model.playable)[guesses]]
        spelling = self._model.lexicon.spelling
        few = 4 * len(guesses) < spelling.size
        figures = survey(
            spelling.take(guesses) if few else spelling,
            spelling.letters[candidates.words],
            candidates.weights,
            lambda found: [costs(self._cost, found), found.entropy, found.buckets],
            self._workers,
        )
        return Scores(guesses, *(figures if few or len(guesses) == spelling.size else figures[:, guesses]))

    def _order(self, scores: Scores, candidates: Candidates) -> tuple[Ints, Flags]:
        weights = np.zeros(len(self._offensive), np.int64)
        weights[candidates.words] = candidates.weights
        guesses = scores.guesses
        wins = weights[guesses]
        keys = (self._model.preference[guesses], -scores.bits.round(PLACES), -wins, self._offensive[guesses], wins == 0)
        order = np.lexsort((*keys, scores.costs))
        return guesses[order], wins[order] > 0


Cost = Callable[[Split], ArrayLike]


def entropy(split: Split) -> ArrayLike:
    return -split.entropy


def expected_size(split: Split) -> ArrayLike:
    return split.expected_remaining


def most_buckets(split: Split) -> ArrayLike:
    return -split.buckets


def minimax(split: Split) -> ArrayLike:
    return split.worst_bucket


def pinned(split: Split) -> ArrayLike:
    return -split.pinned


@dataclass(frozen=True)
class Percentile:
    share: float

    def __call__(self, split: Split) -> ArrayLike:
        return split.percentile(self.share)


# None may prefer any guess to one that tells every word apart: `Scorer.best` relies on that.
NAMED: dict[str, Cost] = {
    "entropy": entropy,
    "expected-size": expected_size,
    "most-buckets": most_buckets,
    "minimax": minimax,
    "pinned": pinned,
}


def cost_of(strategy: Strategy) -> Cost:
    if callable(strategy):
        return strategy
    if strategy in NAMED:
        return NAMED[strategy]
    name, _, argument = str(strategy).partition(":")
    if name != "percentile":
        names = ", ".join(["optimal", *NAMED])
        raise InputError(f"There is no strategy {quoted(str(strategy))}. The strategies are {names} and percentile:P.")
    try:
        if 0 <= float(argument) <= 1:
            return Percentile(float(argument))
    except ValueError:
        pass
    raise InputError(f"{quoted(strategy)} needs a P from 0 (the worst case) to 1, as in percentile:0.5.")


def cost_in(position: Position, strategy: Strategy) -> Cost:
    """A user's own function is also shown the position."""
    if not callable(strategy):
        return cost_of(strategy)

    def cost(split: Split) -> ArrayLike:
        split.position, split.turn = position, position.turn
        values: ArrayLike = strategy(split)
        return values

    return cost


def scorer_of(position: Position, player: Player) -> Scorer:
    return Scorer(
        position.model, cost_in(position, player.strategy), player.workers, built_in=not callable(player.strategy)
    )


def rank(position: Position, player: Player, top: int, possible: int) -> Ranking:
    """The `top` best guesses, and the `possible` best among those that could win."""
    words, scorer = position.model.guesses, scorer_of(position, player)
    candidates, legal = position.derived(candidates_of), legal_guesses(position)
    if top == 1 and not possible:
        return Ranking([Suggestion(word=words[scorer.best(candidates, legal)])], [], "strategy")
    order, could_win = scorer.ranked(candidates, legal)
    familiar = advisable(candidates, position.model.familiar)[order]
    best, winners, known = (
        [Suggestion(word=words[guess]) for guess in listed]
        for listed in (order[:top], order[could_win][:possible], order[familiar][:top])
    )
    return Ranking(best, winners, "strategy", familiar=known)


COUNTS = ("worst_bucket", "buckets", "pinned", "fifty_fifty")
FIGURES = ("entropy", "expected_remaining", *COUNTS)


class SequenceMeasure:
    """Measures sequences of guesses, which are indices into the lexicon."""

    def __init__(self, model: Model, cost: Cost, workers: int | None) -> None:
        self.model, self.cost, self.workers = model, cost, workers
        self.spelling = model.lexicon.spelling
        self.answers = model.ranked(model.prior)
        self.weights = model.prior[self.answers]

    def scores(self, played: Sequence[int], guesses: Ints, workers: int | None = 1) -> Floats:
        """The cost and the bits of `played` followed by each of `guesses`."""
        return self._survey(
            played, guesses, lambda found: [costs(self.cost, found), found.entropy.round(PLACES)], workers
        )

    def ranked(self, played: Sequence[int], guesses: Ints) -> tuple[Ints, Floats, Floats]:
        """`guesses` from best to worst, with their costs and bits. Ties go to a word that could win."""
        cost, bits = self.scores(played, guesses, self.workers)
        order = np.lexsort((self.model.preference[guesses], -bits, self.model.prior[guesses] == 0, cost))
        return guesses[order], cost[order], bits[order]

    def figures(self, words: Sequence[int]) -> dict[str, float]:
        """The one-turn figures of the whole sequence, and its `cost`."""

        def read(found: Split) -> list[Floats]:
            return [*(getattr(found, name) for name in FIGURES), costs(self.cost, found)]

        values = self._survey(words[:-1], np.array(words[-1:]), read, 1)[:, 0].tolist()
        named = zip((*FIGURES, "cost"), values, strict=True)
        return {name: int(value) if name in COUNTS else value for name, value in named}

    def _survey(
        self, played: Sequence[int], guesses: Ints, read: Callable[[Split], list[Floats]], workers: int | None
    ) -> Floats:
        replies = [np.zeros_like(self.answers), *(self.spelling.replies(guess, self.answers) for guess in played)]
        order = np.lexsort(replies)
        ends = np.append(np.flatnonzero(np.diff(np.array(replies)[:, order]).any(axis=0)) + 1, len(order))
        letters = self.spelling.letters[self.answers[order]]
        return survey(self.spelling.take(guesses), letters, self.weights[order], read, workers, ends)
