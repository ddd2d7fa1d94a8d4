"""`suggest --hint`."""

from dataclasses import replace
from typing import TYPE_CHECKING, Annotated

from typer import Option

from fivefold.cli.options import RowOptions
from fivefold.cli.terminal import console, note, notes, print_json
from fivefold.notes import printable

if TYPE_CHECKING:
    from fivefold.games.game import Player, Position

HintLevel = Annotated[
    int,
    Option(
        "--hint",
        count=True,
        metavar="[LEVEL]",
        show_default=False,
        help="Help in place of the word: 1 the count, 2 a useful letter, 3 a familiar good guess.",
    ),
]
NEXT = {1: "a useful letter", 2: "a good guess"}


def hint_asked(times: int, played: RowOptions) -> tuple[int | None, RowOptions]:
    """The level, and the rows without it. Typer has no optional values, so `--hint 2` leaves its 2 among the rows."""
    levels = [text for text in played.rows or () if times and text.isdecimal() and len(text) < 3]
    if not levels:
        return min(times, 3) or None, played
    return int(levels[-1]), replace(played, rows=[text for text in played.rows or () if text not in levels])


def show_hint(position: "Position", player: "Player", level: int, *, no_spoilers: bool, json: bool) -> None:
    from fivefold.coach.hints import hint

    given = hint(position, player, level, no_spoilers=no_spoilers)
    if json:
        print_json(given.to_dict() | {"model": position.model.to_dict(), "rules": position.rules.to_dict()})
    else:
        for line in given.lines:
            console().print(line)
        console().print(printable(f"Model: {position.model}."), style="dim")
    notes(given.notes)
    if level in NEXT and not (json or position.over):
        note(f"For {NEXT[level]}: --hint {level + 1}")
