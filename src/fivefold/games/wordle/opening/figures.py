"""What fixed words do to a model's answers."""

from collections.abc import Callable, Sequence

import numpy as np

from fivefold.engine.arrays import Floats, Ints
from fivefold.engine.measures import Split
from fivefold.games.wordle.one_turn import PLACES, costs, survey
from fivefold.games.wordle.strategies import Cost
from fivefold.models.model import Model

COUNTS = ("worst_bucket", "buckets", "pinned", "fifty_fifty")
FIGURES = ("entropy", "expected_remaining", *COUNTS)


class Gauge:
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
