"""A played game as plain values: what a link carries, and what a saved game keeps."""

import datetime as dt
from dataclasses import dataclass
from typing import Annotated

from fivefold.formats.typed import Between
from fivefold.models.catalog import MODEL_NAMES
from fivefold.rules.clues import Mode
from fivefold.rules.feedback import Row
from fivefold.rules.objective import MAX_TURNS


@dataclass(frozen=True, kw_only=True)
class Record:
    date: dt.date | None  # None for practice, and for a friend's own puzzle.
    game: str
    mode: Mode
    max_guesses: Annotated[int, Between(1, MAX_TURNS)]
    sequence: bool
    model: str
    guesses: tuple[str, ...]
    feedback: tuple[str, ...]
    answers: tuple[str, ...]  # Empty if they are not known.
    won: bool

    @property
    def rows(self) -> tuple[Row, ...]:
        return tuple(map(Row, self.guesses, self.feedback))

    @property
    def series(self) -> str:
        """The puzzle whose record it counts in: its game, or its model if that is of numbers or of another length."""
        word = self.guesses[0]
        return self.model if self.model in MODEL_NAMES and not (word.isalpha() and len(word) == 5) else self.game

    @property
    def over(self) -> bool:
        return self.won or len(self.guesses) >= self.max_guesses

    @property
    def score(self) -> int:
        """Of a game that is over. A loss counts as the limit plus one."""
        return len(self.guesses) + (not self.won)

    def position(self, turn: int) -> tuple[str, ...]:
        """The rows before a turn, which counts from 1, as they are typed."""
        return tuple(map(str, self.rows[: turn - 1]))
