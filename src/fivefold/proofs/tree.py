"""A strategy written out in full."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any

from fivefold.errors import CheckFailedError
from fivefold.rules.feedback import score
from fivefold.rules.hard_mode import Mode, violation
from fivefold.rules.row import Row
from fivefold.rules.words import shout

Line = tuple[str, ...]


def rows_of(line: Line) -> tuple[Row, ...]:
    return tuple(Row(guess, score(guess, line[-1])) for guess in line)


@dataclass(frozen=True)
class Tree:
    """A line for each answer: the guesses that the strategy makes, ending with that answer."""

    lines: tuple[Line, ...]
    about: Mapping[str, Any] = field(default_factory=dict)  # What it was built for. Only JSON keeps this.

    @classmethod
    def of(cls, lines: Iterable[Sequence[str]], about: Mapping[str, Any] | None = None) -> "Tree":
        return cls(tuple(sorted(map(tuple, lines), key=lambda line: line[-1])), about or {})

    @property
    def worst(self) -> int:
        return max(map(len, self.lines))

    def total(self, weights: Mapping[str, int]) -> int:
        return sum(weights[line[-1]] * len(line) for line in self.lines)

    def steps(self) -> Iterator[tuple[tuple[Row, ...], str]]:
        """Each guess of each line, with the rows before it."""
        for line in self.lines:
            rows = rows_of(line)
            for turn, guess in enumerate(line):
                yield rows[:turn], guess

    def check(self, mode: Mode = "normal", given: int = 0) -> None:
        """Refuse lines that are not one legal strategy. The first `given` rows were the player's own."""
        moves: dict[tuple[Row, ...], str] = {}
        answers = set()
        for line in self.lines:
            if line[-1] in line[:-1] or line[-1] in answers:
                raise CheckFailedError(f"The tree finds {shout(line[-1])} twice.")
            answers.add(line[-1])
        for rows, guess in self.steps():
            where = f"after {' '.join(map(str, rows))}" if rows else "at the start"
            if moves.setdefault(rows, guess) != guess:
                raise CheckFailedError(f"The tree plays both {shout(moves[rows])} and {shout(guess)} {where}")
            if len(rows) >= given and (reason := violation(guess, rows, mode)):
                raise CheckFailedError(f"The tree plays {shout(guess)} {where}, but in {mode} mode {reason}.")
