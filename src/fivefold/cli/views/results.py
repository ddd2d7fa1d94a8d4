"""The library's results as the terminal draws them, for `print` and for notebooks."""

from typing import Any

from fivefold.cli.terminal import console, recording
from fivefold.coach.report import Review
from fivefold.games.game import Position
from fivefold.notes import printable

PAGE = '<pre style="font-family: Menlo, Consolas, monospace; line-height: 1.3">{code}</pre>'


def drawn(position: Position, result: Any, html: bool) -> str:
    """`position` is the one that the result was asked for."""
    with recording() as recorder:
        _show(position, result)
        for note in getattr(result, "notes", ()):
            console().print(printable(f"Note: {note}"), style="dim")
    if html:
        return recorder.export_html(inline_styles=True, code_format=PAGE)
    return "\n".join(line.rstrip() for line in recorder.export_text().splitlines())


def _show(position: Position, result: object) -> None:
    match result:
        case Review():
            from fivefold.cli.views.review import show_review

            show_review(result)
