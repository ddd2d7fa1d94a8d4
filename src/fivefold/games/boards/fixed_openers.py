"""What fixed openers leave behind, over a sample of games."""

from collections import Counter
from collections.abc import Iterable, Sequence
from functools import cache
from typing import Any, NamedTuple

import numpy as np

from fivefold.engine.arrays import Ints
from fivefold.games.columns import percent
from fivefold.games.position import Position
from fivefold.games.targets import Target
from fivefold.models.model import Model


class Aftermath(NamedTuple):
    determined: bool  # Some unsolved board's word is known.
    forced: bool  # Typing known words, each of which reveals more, finishes the game.


class Sample:
    """Games whose answers are known, with no search or `Position` needed to play them."""

    def __init__(self, start: Position, targets: Sequence[Target]) -> None:
        lexicon = start.model.lexicon
        hidden = np.array([lexicon.indices(target) for target in targets])
        self._words = np.union1d(np.flatnonzero(start.model.prior), hidden)
        self._games: list[list[int]] = np.searchsorted(self._words, hidden).tolist()
        self._lexicon, self._visible = lexicon, 1 if start.rules.sequence else hidden.shape[1]
        self._replies = cache(lambda guess: lexicon.spelling.replies(guess, self._words).astype(np.int32))

    def after(self, openers: Sequence[str]) -> list[Aftermath]:
        guesses = self._lexicon.indices(openers).tolist()
        labels = np.unique([self._replies(guess) for guess in guesses], axis=1, return_inverse=True)[1].ravel()
        members = cache(lambda label: np.flatnonzero(labels == label))
        return [
            self._finish({word: members(labels[word]) for word in game if self._words[word] not in guesses})
            for game in self._games
        ]

    def _finish(self, boards: dict[int, Ints]) -> Aftermath:
        """`boards` has the words left, by each unsolved board's answer."""
        determined = False
        while boards:
            shown = list(boards)[: self._visible]
            small = (word for word in shown if len(boards[word]) <= len(shown))
            known = next((word for word in small if set(boards[word].tolist()) <= set(shown)), None)
            if known is None:
                break
            determined, codes = True, self._replies(int(self._words[known]))
            boards = {word: left[codes[left] == codes[word]] for word, left in boards.items() if word != known}
        return Aftermath(determined, not boards)


def shares(results: Sequence[Aftermath]) -> dict[str, float]:
    return {name: sum(getattr(one, name) for one in results) / len(results) for name in Aftermath._fields}


def next_guesses(words: Iterable[str], games: int) -> list[dict[str, Any]]:
    """How often each of `words` came up, commonest first."""
    counts = sorted(Counter(words).items(), key=lambda pair: (-pair[1], pair[0]))
    return [{"word": word, "share": count / games} for word, count in counts]


def next_guesses_text(listed: Sequence[dict[str, Any]], model: Model, most: int = 5) -> str:
    shown = ", ".join(f"{model.display(one['word'])} {percent(one['share'])}" for one in listed[:most])
    return shown + ", ..." * (len(listed) > most)
