from typing import Annotated, Any

from typer import Option, Typer

from fivefold.cli.groups import with_groups
from fivefold.cli.options import Hard, Json, MaxGuesses, ModelOptions, RuleOptions, Strict, Workers
from fivefold.cli.terminal import console, notes, print_json, progress_bar, table
from fivefold.errors import StorageError
from fivefold.notes import note_fields
from fivefold.rules.words import shout
from fivefold.runtime import current

app = Typer(help="Work out a day's opener and replies ahead.\n\nExample: fivefold book build")


@app.command()
@with_groups
def build(
    models: ModelOptions,
    hard: Hard = False,
    strict: Strict = False,
    max_guesses: MaxGuesses = None,
    prove: Annotated[bool, Option("--prove", help="Show that no other opener is better.")] = False,
    allow_gaps: Annotated[bool, Option("--allow-gaps", help="Build even if the history has gaps.")] = False,
    workers: Workers = None,
    json: Json = False,
) -> None:
    """Work out a day's opener and all its second and third guesses.

    Example: fivefold book build --date 2026-03-09
    """
    from fivefold.games.game import Player
    from fivefold.proofs.books import build_book
    from fivefold.proofs.search import Resources

    start = RuleOptions(hard=hard, strict=strict, max_guesses=max_guesses).start(models)
    player = Player(settings=models.settings, workers=workers)
    with progress_bar() as progress:
        book = build_book(start, player, Resources(workers, progress=progress), prove=prove, allow_gaps=allow_gaps)
    if json:
        print_json(book.summary())
    else:
        _show([book.summary()])
    notes(start.model.notes)


@app.command()
def status(json: Json = False) -> None:
    """List the books, newest first.

    Example: fivefold book status
    """
    from fivefold.games.wordle.optimal import book_names, read_book

    books, problems = [], []
    for path in book_names():
        try:
            books += [book.summary() | {"path": current().place(path)} for book in filter(None, [read_book(path)])]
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
