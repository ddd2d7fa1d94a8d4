"""`read`, and the `--image` of other commands."""

from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

from typer import Argument

from fivefold.cli.groups import with_groups
from fivefold.cli.options import Json
from fivefold.cli.terminal import note, notes, print_json
from fivefold.errors import InputError
from fivefold.games.game import Rules, game_named
from fivefold.host.files import read_file
from fivefold.host.images import MAX_IMAGE_BYTES, pixels_of
from fivefold.notes import counted
from fivefold.service.pictures import ReadRequest, Screenshot
from fivefold.service.requests import Job

if TYPE_CHECKING:
    from fivefold.service.reviews import ReviewRequest


@with_groups
def command(
    images: Annotated[
        list[Path],
        Argument(
            metavar="IMAGE...", help="A screenshot. For many boards that do not fit in one, several, from the top."
        ),
    ],
    request: ReadRequest,
    json: Json = False,
) -> None:
    """The rows in a screenshot.

    Example: fivefold read wordle.png
    """
    seen = _read(request, images)
    if json:
        print_json(seen.to_dict())
    elif seen.rows:
        print("\n".join(seen.rows))
    else:
        note("The board is empty.")
    _show_doubts(seen)


def game_in(images: Sequence[Path], request: "ReviewRequest") -> tuple[str, Screenshot]:
    """For `--image`: the name of the game, and its rows. It says what it read, so that a mistake can be seen."""
    seen = _read(request.turned_into(ReadRequest), images)
    listed = "." if request.no_spoilers or not seen.rows else f": {' '.join(seen.rows)}"
    note(f"Read {counted(len(seen.rows), 'row')}{listed}")
    _show_doubts(seen, words=not request.no_spoilers)
    game = seen.game if request.game == Rules.game else request.game.lower()
    if game is None:
        raise InputError(f"Only {counted(seen.boards, 'board')} could be read. Repeat --image for the rest.")
    if (wanted := game_named(game).hidden_words) != seen.boards and seen.rows:
        raise InputError(f"{game.title()} has {counted(wanted, 'board')}, but {seen.boards} could be read.")
    return game, seen


def _read(request: ReadRequest, images: Sequence[Path]) -> Screenshot:
    return replace(request, pictures=tuple(pixels_of(read_file(path, MAX_IMAGE_BYTES)) for path in images)).answer(
        Job()
    )


def _show_doubts(seen: Screenshot, *, words: bool = True) -> None:
    notes(seen.notes)
    for row in sorted({row for row, _ in seen.doubtful}):
        word = seen.rows[row].partition(":")[0].upper()
        marked = "".join(f"[{letter}]" if (row, at) in seen.doubtful else letter for at, letter in enumerate(word))
        note(f"Check row {row + 1}: {marked}" if words else f"Check row {row + 1}.")
