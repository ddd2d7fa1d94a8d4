"""A game that the solver has played to its end."""

from dataclasses import dataclass
from typing import Any, NamedTuple

from fivefold.notes import Shown
from fivefold.rules.feedback import Row

Target = tuple[str, ...]  # The hidden words of one game.


@dataclass(frozen=True)
class Playthrough(Shown):
    """A finished game. `remaining` has, after each row, the words left for each hidden word."""

    answers: tuple[str, ...]
    rows: tuple[Row, ...]
    won: bool
    remaining: tuple[tuple[int, ...], ...]
    forced: int = 0  # How many rows were fixed openers and not the solver's choice.

    @property
    def guesses(self) -> tuple[str, ...]:
        return tuple(row.guess for row in self.rows)

    def to_dict(self) -> dict[str, Any]:
        """What `fivefold solve --json` prints."""
        return {
            "answers": list(self.answers),
            "guesses": list(self.guesses),
            "won": self.won,
            "feedback": [row.feedback for row in self.rows],
            "remaining": [list(counts) for counts in self.remaining],
            "forced": self.forced,
        }


class Statistic(NamedTuple):
    """A figure that one family of games adds."""

    key: str  # Its field in the JSON.
    label: str
    value: Any
    text: str
