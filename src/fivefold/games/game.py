"""What a game must provide, and where each one is found. A game changes the rules, not the fronts."""

from __future__ import annotations

import importlib
from abc import ABC, abstractmethod
from collections.abc import Callable, Mapping, Sequence
from typing import TYPE_CHECKING, Any

from fivefold.errors import InputError
from fivefold.storage.text import quoted

if TYPE_CHECKING:
    import numpy as np

    from fivefold.games.advice import Advice, Board
    from fivefold.games.player import Player
    from fivefold.games.position import Position, Rules
    from fivefold.models.model import Model
    from fivefold.rules.row import Row

# Each game's family: `games/<family>/game.py` has its rules in `GAMES`, and `cli/views/<family>.py` draws it.
FAMILIES = {
    "wordle": "wordle",
    "dordle": "boards",
    "quordle": "boards",
    "octordle": "boards",
    "sedecordle": "boards",
    "duotrigordle": "boards",
    "absurdle": "absurdle",
    "squardle": "squardle",
}


class Game(ABC):
    name: str
    hidden_words: int = 1
    default_model: str = "original"

    @abstractmethod
    def default_limit(self, rules: Rules) -> int:
        """The most guesses that the real game allows."""

    def check_rules(self, rules: Rules, model: Model) -> None:
        """Refuse rules or word lists that this game cannot be played with."""
        if rules.sequence:
            raise InputError(f"{self.name.title()} has no sequence mode.")

    @abstractmethod
    def read_rows(self, model: Model, rules: Rules, rows: Sequence[Row]) -> tuple[Row, ...]:
        """Rows as the user typed them, checked and put in the game's one canonical form."""

    @abstractmethod
    def remaining(self, position: Position) -> tuple[int, ...]:
        """How many words each hidden word could still be. Raises if the rows allow none."""

    @abstractmethod
    def boards(self, position: Position) -> tuple[Board, ...]:
        """What each hidden word could still be, as in `Advice.boards`, with no search."""

    def cautions(self, position: Position) -> Sequence[str]:
        """The notes that go with a hint. They give away nothing that the rows do not show."""
        return ()

    @abstractmethod
    def reply(self, position: Position, guess: str, answers: Sequence[str]) -> Row:
        """The row that the host shows for `guess`."""

    @abstractmethod
    def won(self, position: Position) -> bool: ...

    def lost(self, position: Position) -> bool:
        return len(position.rows) >= position.rules.limit and not self.won(position)

    @abstractmethod
    def advise(self, position: Position, player: Player, top: int) -> Advice:
        """The `top` best guesses. The first does not depend on `top`; a finished game has none."""

    def without_deductions(self, details: Mapping[str, Any], mark: str) -> Mapping[str, Any]:
        """`Advice.details` with `mark` for whatever, short of a whole word, would spell an answer out."""
        return details

    def choose(self, position: Position, player: Player) -> str:
        """The first choice of `advise`. A game may find it more cheaply."""
        return self.advise(position, player, 1).best

    def chooser(self, answers: Sequence[str]) -> Callable[[Position, Player], str]:
        """How to choose in a game against `answers`. Only a game that shows the player a target looks at them."""
        return self.choose

    def read_answers(self, model: Model, words: Sequence[str]) -> tuple[str, ...]:
        """The hidden words of one game, checked."""
        if len(words) != self.hidden_words:
            needed = "one answer" if self.hidden_words == 1 else f"{self.hidden_words} answers"
            raise InputError(f"{self.name.title()} has {needed}, but {len(words)} were given.")
        answers = tuple(model.lexicon.parse(word) for word in words)
        if len(set(answers)) < len(answers):
            raise InputError(f"The answers of {self.name.title()} must all differ.")
        return answers

    def draw_answers(self, model: Model, generator: np.random.Generator) -> tuple[str, ...]:
        """The hidden words of a random game."""
        if len(model.answers) < self.hidden_words:
            raise InputError(f"{self.name.title()} needs a list of at least {self.hidden_words} answers.")
        chances = model.prior / model.prior.sum()
        drawn = generator.choice(len(chances), self.hidden_words, replace=False, p=chances)
        return tuple(model.guesses[word] for word in drawn)


def game_named(name: str) -> Game:
    if name not in FAMILIES:
        raise InputError(f"There is no game {quoted(name)}. The games are {', '.join(FAMILIES)}.")
    game: Game = importlib.import_module(f"fivefold.games.{FAMILIES[name]}.game").GAMES[name]
    return game
