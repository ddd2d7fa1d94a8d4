"""The days that a history lacks. Each used up a word, and more likely one that the editor likes."""

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from fivefold.engine.arrays import Floats, Ints
from fivefold.models.daily.past import EDITOR_BEGAN
from fivefold.models.daily.words import ORIGINAL, WORDLEBOT

STEPS = 8  # For each stretch of days.


class Pools:
    """The listed words that are not known to be used. Other words are too many to run low."""

    def __init__(self, kinds: Ints, appeal: Floats) -> None:
        self._members = {kind: np.flatnonzero(kinds == kind) for kind in (ORIGINAL, WORDLEBOT)}
        self._appeal = appeal
        self.unused = np.ones(len(kinds))  # The chance of each.
        self.uses: list[Use] = []

    def draw(self, days: Ints, shares: Floats, *, dwindling: bool = False) -> Floats:
        """Use up words on these days, and return the shares after them.

        If `dwindling`, a kind's share falls with what is left of it, as it has for the originals.
        """
        shuffled = days < EDITOR_BEGAN
        for step in _steps(days[shuffled]):
            self._take(ORIGINAL, step, len(step), np.ones(len(self._appeal)))
        for step in _steps(days[~shuffled]):
            left = np.ones(len(shares))
            for kind in self._members:
                left[kind] = self._take(kind, step, len(step) * shares[kind], self._appeal)
            if dwindling:
                shares = shares * left / (shares @ left)
        return shares

    def _take(self, kind: int, days: Ints, count: float, appeal: Floats) -> float:
        """Returns the fraction of the kind's appeal that is left."""
        words = self._members[kind]
        unused, appeal = self.unused[words], appeal[words]
        if unused.sum() < 1:
            return 1.0
        # Each word is taken at a rate in proportion to its appeal, for as long as it takes to use `count` words.
        count, time, kept = min(count, unused.sum() * 0.9), 0.0, unused
        for _ in range(3):
            time += (count - (unused - kept).sum()) / (kept @ appeal)
            kept = unused * np.exp(-time * appeal)
        self.unused[words] = kept
        self.uses.append(Use(words, unused - kept, days))
        return float((kept @ appeal) / (unused @ appeal))


class Use(NamedTuple):
    words: Ints
    chances: Floats  # That each was first used on one of the days.
    days: Ints


def _steps(days: Ints) -> Iterator[Ints]:
    yield from np.array_split(days, min(STEPS, len(days))) if len(days) else ()
