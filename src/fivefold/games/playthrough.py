"""A game that the solver has played to its end."""

from dataclasses import dataclass, field
from typing import Any, NamedTuple

from fivefold.results import UNREPORTED, Result, reported
from fivefold.rules.feedback import Row

Target = tuple[str, ...]  # The hidden words of one game.


@dataclass(frozen=True)
class Playthrough(Result):
    """A finished game. `remaining` has, after each row, the words left for each hidden word."""

    answers: tuple[str, ...]
    rows: tuple[Row, ...] = field(metadata=UNREPORTED)
    won: bool
    remaining: tuple[tuple[int, ...], ...]
    forced: int = 0  # How many rows were fixed openers and not the solver's choice.

    @reported
    def guesses(self) -> tuple[str, ...]:
        return tuple(row.guess for row in self.rows)

    @reported
    def feedback(self) -> tuple[str, ...]:
        return tuple(row.feedback for row in self.rows)


class Statistic(NamedTuple):
    """A figure that one family of games adds."""

    key: str  # Its field in the JSON.
    label: str
    value: Any
    text: str
