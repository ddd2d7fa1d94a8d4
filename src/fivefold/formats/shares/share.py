"""One game, as its share tells it."""

import datetime as dt
from dataclasses import dataclass, field

from fivefold.results import UNREPORTED, Result, reported
from fivefold.rules.feedback import Row

USUAL_LENGTH = 5
USUAL_LIMIT = 6


@dataclass(frozen=True, kw_only=True)
class Share(Result):
    """Whatever the text leaves unsaid is None or empty."""

    game: str | None = None  # Whose rules it follows.
    edition: str | None = None  # Its own name, if it is not that game's daily puzzle: `Wordle (ES)`, `Nerdle`.
    model: str | None = None  # The model that has its words, if the usual one does not.
    number: int | None = None
    day: dt.date | None = None
    limit: int | None = None
    hard: bool = False
    sequence: bool = False
    variant: str | None = None  # `chill`, `extreme` or `rescue`.
    turns: tuple[int | None, ...] = ()  # The turn on which each board fell; None for a miss.
    colours: tuple[tuple[str, ...], ...] = ()  # Each board's rows, up to the one that solved it.
    # The guesses, if the text has them, with any colours typed beside them.
    rows: tuple[Row, ...] = field(default=(), metadata=UNREPORTED)
    wordlebot: tuple[int, int] | None = None  # The skill and luck that WordleBot gave.

    @reported
    def words(self) -> tuple[str, ...]:
        return tuple(row.guess for row in self.rows)

    @reported
    def guess_count(self) -> int | None:
        if self.turns and None not in self.turns:
            return max(filter(None, self.turns))
        missed = [len(column) for column, turn in zip(self.colours, self.turns, strict=False) if turn is None]
        return max(missed, default=0) or (self.limit if self.turns else len(self.rows)) or None

    @property
    def name(self) -> str:
        """As in `Wordle` or `Extreme Octordle`."""
        parts = (self.variant, self.game or "wordle", "sequence" if self.sequence else None)
        return self.edition or " ".join(filter(None, parts)).title()

    @reported
    def title(self) -> str:
        """As in `Wordle 1,234 3/6*`."""
        result = "&".join(str(turn or "X") for turn in self.turns)
        if result:
            result = f"{result}/{self.limit}" if self.limit else f"({result})"
        if self.hard:
            result += "*"
        number = "" if self.number is None else f"{self.number:,}"
        return " ".join(filter(None, [self.name, number, result]))
