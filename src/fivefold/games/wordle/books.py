"""Books: a day's opener, second guesses and third guesses, worked out ahead."""

import datetime as dt
from dataclasses import asdict, dataclass
from pathlib import Path
from typing import Any

from fivefold.games.player import Player
from fivefold.games.position import Position
from fivefold.games.wordle.ranking import Ranking
from fivefold.storage.documents import Format, digest
from fivefold.storage.paths import data_folder

BOOK = Format("book", 1)


@dataclass(frozen=True)
class Book:
    model: str
    date: dt.date | None
    history_to: dt.date | None
    mode: str
    objective: str
    opening: Ranking
    # Rankings by the digest of all that they depend on, so one that is out of date is never found.
    replies: dict[str, dict[str, Any]]

    @property
    def proven(self) -> bool:
        return self.opening.best[0].exact

    @property
    def openers(self) -> list[str]:
        return [one.word for one in (*self.opening.best, *self.opening.possible)]

    @classmethod
    def from_dict(cls, fields: dict[str, Any]) -> "Book":
        day, history_to = (fields[name] and dt.date.fromisoformat(fields[name]) for name in ("date", "history_to"))
        opening = Ranking.from_dict(fields["opening"])
        if not isinstance(opening.best[0].word, str):
            raise TypeError("its opener is not a word")
        return cls(
            fields["model"], day, history_to, fields["mode"], fields["objective"], opening, dict(fields["replies"])
        )

    def summary(self) -> dict[str, Any]:
        return {
            "model": self.model,
            "date": self.date and self.date.isoformat(),
            "history_to": self.history_to and self.history_to.isoformat(),
            "mode": self.mode,
            "objective": self.objective,
            "opener": self.opening.best[0].word,
            "expected_guesses": self.opening.best[0].expected_guesses,
            "proven": self.proven,
            "coverage": self.opening.coverage,
            "positions": len(self.replies),
        }


def _path(position: Position, player: Player, day: dt.date | None) -> Path:
    """Books that may stand in for each other differ only in their dates."""
    model = position.model
    series = digest(model.name if day else model.identity, position.rules.to_dict(), str(player.objective))
    return data_folder() / "books" / f"{day or 'undated'}-{series[:12]}.json"


def save_book(book: Book, position: Position, player: Player) -> None:
    BOOK.write(
        _path(position, player, book.date), book.summary() | {"opening": asdict(book.opening), "replies": book.replies}
    )


def newest_book(position: Position, player: Player, days: int) -> Book | None:
    """The newest book for the model's day or the `days - 1` before it. A later one would know too much."""
    today = position.model.date
    for day in [today - dt.timedelta(days=age) for age in range(days)] if today else [None]:
        if book := read_book(_path(position, player, day)):
            return book
    return None


def read_book(path: Path) -> Book | None:
    return BOOK.read(path, Book.from_dict)


def book_paths() -> list[Path]:
    return sorted((data_folder() / "books").glob("*.json"), reverse=True)
