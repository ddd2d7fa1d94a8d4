"""Applying a quick strategy to every legal guess, and breaking its ties."""

import logging
from collections.abc import Callable
from typing import NamedTuple

import numpy as np
from numpy.typing import ArrayLike

from fivefold.engine.arrays import Flags, Floats, Ints
from fivefold.engine.measures import TABLE_CELLS, Split, slabs, split
from fivefold.engine.spelling import Spelling
from fivefold.errors import InputError
from fivefold.execution.budget import Budget
from fivefold.execution.threads import Stop, core_count
from fivefold.games.wordle.candidates import Candidates
from fivefold.models.model import Model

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
        return figures(split(slab, answers, weights, ends))

    parts = list(slabs(guesses, len(answers)))
    if len(answers) * guesses.size > SLOW_CELLS:
        log.info(
            "Measuring %s guesses against %s words. That may take minutes.", f"{guesses.size:,}", f"{len(answers):,}"
        )
    # A slab's table, and a strategy's arrays about it, take up to about 16 bytes a cell.
    workers = max(1, min(workers or core_count(), MAX_BYTES // (16 * len(answers) * parts[0].size)))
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


class Scorer:
    """Ties go to a word that could win, then the inoffensive, the likelier, the more informative and the commoner."""

    def __init__(
        self, model: Model, cost: Callable[[Split], ArrayLike], workers: int | None, *, built_in: bool
    ) -> None:
        self._model, self._cost, self._built_in = model, cost, built_in
        self._workers = workers if built_in else 1  # The user's function need not be safe in threads.
        self._offensive = model.flags(model.offensive)

    def ranked(self, candidates: Candidates, legal: Flags) -> tuple[Ints, Flags]:
        """The legal guesses, best first, and which of them could win."""
        return self._order(self._score(candidates, np.flatnonzero(legal)), candidates)

    def best(self, candidates: Candidates, legal: Flags) -> int:
        """The first of `ranked`."""
        scores = None
        if self._built_in and len(candidates) <= FEW:
            if len(candidates) <= 2 and not self._offensive[candidates.words[0]]:
                return int(candidates.words[0])
            # No built-in strategy prefers anything to telling all apart, and the candidates win the ties.
            scores = self._score(candidates, candidates.words)
        if scores is None or scores.buckets.max() < len(candidates):
            scores = self._score(candidates, np.flatnonzero(legal))
        tied = scores.costs == scores.costs.min()
        return int(self._order(Scores(*(column[tied] for column in scores)), candidates)[0][0])

    def _score(self, candidates: Candidates, guesses: Ints) -> Scores:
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
