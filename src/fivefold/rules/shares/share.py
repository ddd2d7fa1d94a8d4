"""What a pasted share tells of one game."""

import datetime as dt
from dataclasses import asdict, dataclass
from typing import Any

from fivefold.rules.row import Row


@dataclass(frozen=True, kw_only=True)
class Share:
    """Whatever the text leaves unsaid is None or empty."""

    game: str | None = None
    number: int | None = None
    day: dt.date | None = None
    limit: int | None = None
    hard: bool = False
    sequence: bool = False
    turns: tuple[int | None, ...] = ()  # The turn on which each board fell; None for a miss.
    colours: tuple[tuple[str, ...], ...] = ()  # Each board's rows, up to the one that solved it.
    rows: tuple[Row, ...] = ()  # The guesses, if the text has them, with any colours typed beside them.
    wordlebot: tuple[int, int] | None = None  # The skill and luck that WordleBot gave.

    @property
    def guess_count(self) -> int | None:
        if self.turns and None not in self.turns:
            return max(filter(None, self.turns))
        missed = [len(column) for column, turn in zip(self.colours, self.turns, strict=False) if turn is None]
        return max(missed, default=0) or (self.limit if self.turns else len(self.rows)) or None

    @property
    def title(self) -> str:
        """As in `Wordle 1,234 3/6*`."""
        score = "&".join(str(turn or "X") for turn in self.turns)
        score = score and (f"{score}/{self.limit}" if self.limit else f"({score})")
        number = "" if self.number is None else f"{self.number:,}"
        name = (self.game or "wordle").title() + " Sequence" * self.sequence
        return " ".join(filter(None, [name, number, score + "*" * self.hard]))

    def to_dict(self) -> dict[str, Any]:
        fields = asdict(self) | {"day": self.day and self.day.isoformat(), "words": [row.guess for row in self.rows]}
        del fields["rows"]
        return fields | {"title": self.title, "guess_count": self.guess_count}
