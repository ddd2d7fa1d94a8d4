"""What a guess is worth on many boards."""

from dataclasses import replace
from functools import cached_property

from fivefold.games.advice import Suggestion, Value
from fivefold.games.boards import optimal
from fivefold.games.game import Player, Position
from fivefold.rules.feedback import Row


class BoardsValuer:
    """Estimates all come from the same sampled games, so their differences are more precise than they are."""

    def __init__(self, position: Position, player: Player) -> None:
        self._position, self._player = position, replace(player, strategy="optimal", openers=())
        self._values: dict[tuple[str, ...], Value] = {}
        self._later: dict[Row, BoardsValuer] = {}

    def best(self, *, exact: bool = True) -> Value:
        return self.value(self._choice.word)

    def familiar(self, *, exact: bool = True) -> Value:
        model = self._position.model
        if model.familiar[model.lexicon.index[self._choice.word]]:
            return self.best()
        advice = self._position.game.advise(self._position, self._player, optimal.LISTED)
        return self.value(advice.familiar_suggestions[0].word)

    def value(self, *words: str, exact: bool = True) -> Value:
        if words not in self._values:
            self._values[words] = self._ranker.value(words)
        return self._values[words]

    def after(self, row: Row) -> "BoardsValuer":
        if row not in self._later:
            self._later[row] = BoardsValuer(self._position.play(row), self._player)
        return self._later[row]

    @cached_property
    def _choice(self) -> Suggestion:
        return optimal.rank(self._position, self._player, 1, 0).best[0]

    @cached_property
    def _ranker(self) -> optimal.Ranker:
        return optimal.Ranker(self._position, self._player)
