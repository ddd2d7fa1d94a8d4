from typing import Any

from typer import Typer

from fivefold.cli.groups import with_groups
from fivefold.cli.options import Json
from fivefold.cli.terminal import console, notes, print_json, progress_bar, table
from fivefold.errors import StorageError
from fivefold.notes import note_fields
from fivefold.rules.words import shout
from fivefold.runtime import current
from fivefold.service.proofs import BookRequest
from fivefold.service.requests import Job

app = Typer(help="Work out a day's opener and replies ahead.\n\nExample: fivefold book build")


@app.command()
@with_groups
def build(request: BookRequest, json: Json = False) -> None:
    """Work out a day's opener and all its second and third guesses.

    Example: fivefold book build --date 2026-03-09
    """
    with progress_bar() as progress:
        book = request.answer(Job(progress))
    if json:
        print_json(book.to_dict())
    else:
        _show([book.to_dict()])
    notes(request.start.model.notes)


@app.command()
def status(json: Json = False) -> None:
    """List the books, newest first.

    Example: fivefold book status
    """
    from fivefold.games.wordle.books import book_names, read_book

    books, problems = [], []
    for path in book_names():
        try:
            books += [book.to_dict() | {"path": current().place(path)} for book in filter(None, [read_book(path)])]
        except StorageError as error:
            problems.append(str(error))
    if json:
        print_json({"books": books, **note_fields(problems)})
    elif books:
        _show(books)
    else:
        print("There are no books. Advice does not need one; `fivefold book build` makes one.")
    notes(problems)


def _show(books: list[dict[str, Any]]) -> None:
    rows = [
        [
            book["date"] or "any",
            book["model"],
            book["mode"],
            book["history_to"] or "none",
            shout(book["opener"]),
            "proven" if book["proven"] else "shortlist",
            f"{book['expected_guesses']:.4f}" if book["expected_guesses"] else "",
            f"{book['positions']:,}",
        ]
        for book in books
    ]
    headings = ["Date", "Model", "Mode", "History to", "Opener", "Status", "Expected guesses", "Positions"]
    console().print(table(headings, rows, words=6))
