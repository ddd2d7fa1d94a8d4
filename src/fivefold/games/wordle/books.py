"""Books: a day's opener and the replies to it, as they are stored."""

import datetime as dt
from dataclasses import dataclass, field
from typing import Any

from fivefold.formats.documents import Format, digest
from fivefold.games.advice import Ranking
from fivefold.games.game import Player, Position
from fivefold.notes import Note
from fivefold.results import UNREPORTED, Noted, reported
from fivefold.runtime import current

BOOK = Format("book", 1)
# Raise this when a change gives other advice. Books outlive every other change to the code.
EDITION = 2


@dataclass(frozen=True)
class Book(Noted):
    model: str
    date: dt.date | None
    history_to: dt.date | None
    mode: str
    objective: str
    opening: Ranking = field(metadata=UNREPORTED)
    # Rankings by the digest of all that they depend on, so one that is out of date is never found.
    replies: dict[str, dict[str, Any]] = field(metadata=UNREPORTED, repr=False)
    edition: int = EDITION

    @reported
    def opener(self) -> str:
        return self.opening.best[0].word

    @reported
    def expected_guesses(self) -> float | None:
        return self.opening.best[0].expected_guesses

    @reported
    def proven(self) -> bool:
        return self.opening.best[0].exact

    @reported
    def coverage(self) -> float:
        return self.opening.coverage

    @reported
    def positions(self) -> int:
        return len(self.replies)

    @property
    def outdated(self) -> Note | None:
        if self.edition == EDITION:
            return None
        return Note("book_outdated", of=f" of {self.date}" if self.date else "")

    @classmethod
    def from_dict(cls, fields: dict[str, Any]) -> "Book":
        day, history_to = (fields[name] and dt.date.fromisoformat(fields[name]) for name in ("date", "history_to"))
        opening, replies = Ranking.from_dict(fields["opening"]), dict(fields["replies"])
        if not isinstance(opening.best[0].word, str):
            raise TypeError("its opener is not a word")
        edition = fields.get("edition", 1)
        return cls(fields["model"], day, history_to, fields["mode"], fields["objective"], opening, replies, edition)


def _book_name(position: Position, player: Player, day: dt.date | None) -> str:
    """Books that may stand in for each other differ only in their dates."""
    model = position.model
    series = digest(model.name if day else model.identity, position.rules.to_dict(), str(player.objective))
    return f"books/{day or 'undated'}-{series[:12]}.json"


def check_book_place(position: Position, player: Player) -> None:
    """A book that is damaged or too new is reported, not overwritten."""
    name = _book_name(position, player, position.model.date)
    read_book(name)
    current().check_writable(name)


def save_book(book: Book, position: Position, player: Player) -> None:
    check_book_place(position, player)
    BOOK.save(
        _book_name(position, player, book.date),
        book.to_dict() | {"opening": book.opening.to_dict(), "replies": book.replies},
    )


def newest_book(position: Position, player: Player, days: int) -> Book | None:
    """The newest book for the model's day or the `days - 1` before it. A later one would know too much."""
    today = position.model.date
    for day in [today - dt.timedelta(days=age) for age in range(days)] if today else [None]:
        if book := read_book(_book_name(position, player, day)):
            return book
    return None


def read_book(name: str) -> Book | None:
    return BOOK.load(name, Book.from_dict)


def book_names() -> list[str]:
    return sorted(current().names("books"), reverse=True)
