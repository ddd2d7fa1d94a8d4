"""Books: a day's opener and its replies, worked out ahead."""

from dataclasses import dataclass, field, replace
from typing import Annotated

from fivefold.errors import StorageError
from fivefold.games.game import Player
from fivefold.games.wordle.books import Book, book_names, read_book
from fivefold.operations.declaring import UNWATCHED, Job, operation
from fivefold.operations.fields import Flag
from fivefold.operations.groups import Start, Workers
from fivefold.results import INLINE, Noted
from fivefold.runtime import current
from fivefold.settings import Settings


@operation(route=None)
def build_book(
    start: Start,
    *,
    prove: Annotated[bool, Flag("Show that no other opener is better, however long that takes.")] = False,
    allow_gaps: Annotated[bool, Flag("Build even if the history has gaps.")] = False,
    settings: Settings,
    workers: Workers = None,
    job: Job = UNWATCHED,
) -> Book:
    """Work out a day's opener and all its second and third guesses."""
    from fivefold.proofs.books import work_out_book

    start.game.check_tree("A book")
    player = Player(settings=settings, workers=workers)
    book = work_out_book(start, player, job.progress, prove=prove, allow_gaps=allow_gaps)
    return replace(book, notes=start.model.notes)


@dataclass(frozen=True)
class StoredBook:
    book: Book = field(metadata=INLINE)
    path: str


@dataclass(frozen=True)
class Shelf(Noted):
    books: tuple[StoredBook, ...]


@operation(route=None)
def books() -> Shelf:
    """The stored books, newest first."""
    found, notes = [], []
    for name in book_names():
        try:
            book = read_book(name)
        except StorageError as error:
            notes.append(str(error))
            continue
        if book:
            found.append(StoredBook(book, current().place(name)))
            notes += filter(None, [book.outdated])
    return Shelf(tuple(found), notes=notes)
