from collections.abc import Iterable

from typer import Typer

from fivefold.cli.calling import renders
from fivefold.cli.terminal import console, table
from fivefold.games.wordle.books import Book
from fivefold.operations.books import Shelf, books, build_book
from fivefold.rules.words import shout

app = Typer(help="Work out a day's opener and replies ahead.\n\nExample: fivefold book build")


@app.command()
@renders(build_book)
def build(book: Book) -> None:
    """Work out a day's opener and all its second and third guesses.

    Example: fivefold book build --date 2026-03-09
    """
    _show([book])


@app.command()
@renders(books)
def status(shelf: Shelf) -> None:
    """List the books, newest first.

    Example: fivefold book status
    """
    if shelf.books:
        _show(stored.book for stored in shelf.books)
    else:
        print("There are no books. Advice does not need one; `fivefold book build` makes one.")


def _show(listed: Iterable[Book]) -> None:
    rows = [
        [
            str(book.date or "any"),
            book.model,
            book.mode,
            str(book.history_to or "none"),
            shout(book.opener),
            "proven" if book.proven else "shortlist",
            f"{book.expected_guesses:.4f}" if book.expected_guesses else "",
            f"{book.positions:,}",
        ]
        for book in listed
    ]
    headings = ["Date", "Model", "Mode", "History to", "Opener", "Status", "Expected guesses", "Positions"]
    console().print(table(headings, rows, words=6))
