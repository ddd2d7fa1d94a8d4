"""`read`, and the `--image` of other commands."""

from collections.abc import Sequence
from pathlib import Path
from typing import Any

from fivefold.cli.calling import answered, calls, report
from fivefold.cli.options import Json
from fivefold.cli.terminal import console, draw, note, notes
from fivefold.errors import InputError
from fivefold.games.game import Rules, game_named
from fivefold.notes import counted
from fivefold.operations.declaring import Call
from fivefold.operations.pictures import Screenshot, read


@calls(read)
def command(call: Call[Screenshot], json: Json = False) -> None:
    """Example: fivefold read wordle.png"""
    report(seen := answered(call), _show_rows, json=json)
    _show_doubts(seen, words=True)


@draw.register
def _show_rows(seen: Screenshot) -> None:
    for row in seen.rows:
        console().print(row, soft_wrap=True)
    if not seen.rows:
        note("The board is empty.")


def game_in(images: Sequence[Path], call: Call[Any]) -> tuple[str, Screenshot]:
    """For `--image`: the name of the game, and its rows. It says what it read, so that a mistake can be seen."""
    seen, show_words = call.turned_into(read, images=images).run(), not call["no_spoilers"]
    listed = f": {' '.join(seen.rows)}" if show_words and seen.rows else "."
    note(f"Read {counted(len(seen.rows), 'row')}{listed}")
    notes(seen.notes)
    _show_doubts(seen, words=show_words)
    game = seen.game if call["game"] == Rules.game else call["game"].lower()
    if game is None:
        raise InputError(f"Only {counted(seen.boards, 'board')} could be read. Repeat --image for the rest.")
    if (wanted := game_named(game).hidden_words) != seen.boards and seen.rows:
        raise InputError(f"{game.title()} has {counted(wanted, 'board')}, but {seen.boards} could be read.")
    return game, seen


def _show_doubts(seen: Screenshot, *, words: bool) -> None:
    for row in sorted({row for row, _ in seen.doubtful}):
        word = seen.rows[row].partition(":")[0].upper()
        marked = "".join(f"[{letter}]" if (row, at) in seen.doubtful else letter for at, letter in enumerate(word))
        note(f"Check row {row + 1}: {marked}" if words else f"Check row {row + 1}.")
