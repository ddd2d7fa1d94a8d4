"""Choosing which openers to list, by a one-turn measure."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from fivefold.engine.arrays import Ints
from fivefold.errors import InputError, RefusedError
from fivefold.execution.threads import Stop
from fivefold.games.openers import OpenerQuery
from fivefold.games.wordle.opening.figures import Gauge
from fivefold.models.bundled import word_list
from fivefold.models.catalog import MODEL_NAMES
from fivefold.models.model import Model

Words = tuple[str, ...]


class Listing(NamedTuple):
    listed: list[Words]
    best: Words | None  # Of all the openers of their kind, if that is known.
    proven: bool = True


class Field:
    """The words that a query chooses among, after its fixed ones."""

    def __init__(self, query: OpenerQuery) -> None:
        self.query, self.model = query, query.start.model
        self.fixed = tuple(map(self.model.lexicon.parse, query.player.openers))
        self.given = [(*self.fixed, *map(self.model.lexicon.parse, words)) for words in dict.fromkeys(query.given)]
        self.length = max(map(len, self.given), default=query.length)
        if query.start.rules.mode != "normal" and self.length > 1:
            raise RefusedError("In hard mode the second word depends on the colours, so there are no fixed sequences.")
        eligible, self.notes = _eligible(self.model, query.answers_only)
        self.pool = np.setdiff1d(eligible, self.model.lexicon.indices(self.fixed))
        self.free = self.length - len(self.fixed)
        if self.free < 1:
            raise InputError(f"--length {self.length} leaves no word to choose after {len(self.fixed)} fixed ones.")
        if len(self.pool) < self.free and not self.given:
            raise InputError(f"There are too few words to choose {self.free} more.")

    def listing(self, gauge: Gauge, top: int) -> Listing:
        if not self.given:
            return self.search(gauge, top, self.query.worst)
        listed = sorted(
            self.given, key=lambda words: gauge.figures(self.indices(words))["cost"], reverse=self.query.worst
        )
        return Listing(listed, self.search(gauge, 1, False).best if self.free == 1 and len(self.pool) else None)

    def search(self, gauge: Gauge, top: int, worst: bool) -> Listing:
        fixed = self.indices(self.fixed)
        if self.free == 1:
            words = gauge.ranked(fixed, self.pool)[0].tolist()
            return Listing([self._named([word]) for word in words[:: -1 if worst else 1][:top]], self._named(words[:1]))
        if worst:
            raise RefusedError("--worst ranks one word at a time. Fix the others with --opener.")
        from fivefold.games.wordle.opening.sequences import SequenceSearch

        search = SequenceSearch(gauge, fixed, self.pool, Stop(self.query.player.budget), self.query.progress)
        found, proven = search.best(self.free, top)
        return Listing(list(map(self._named, found)), self._named(found[0]), proven)

    def indices(self, words: Words) -> list[int]:
        return [self.model.lexicon.index[word] for word in words]

    def _named(self, chosen: Sequence[int]) -> Words:
        return (*self.fixed, *(self.model.guesses[word] for word in chosen))


def _eligible(model: Model, answers_only: bool) -> tuple[Ints, tuple[str, ...]]:
    allowed = ~model.flags(model.banned)
    if not answers_only:
        return np.flatnonzero(allowed), ()
    if model.name in MODEL_NAMES and 2 * np.count_nonzero(model.prior) > len(model.lexicon):
        familiar = model.flags({*word_list("wordlebot-answers"), *word_list("original-answers")})
        note = f"Any word can be the answer under {model.name}, so --answers-only keeps to the bundled answer lists."
        return np.flatnonzero(allowed & familiar), (note,)
    return np.flatnonzero(model.prior), ()
