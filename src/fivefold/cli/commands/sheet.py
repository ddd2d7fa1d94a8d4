from pathlib import Path
from typing import Annotated

from rich.text import Text
from typer import Option

from fivefold.cli.groups import with_groups
from fivefold.cli.old_preferring import Usual
from fivefold.cli.options import Json
from fivefold.cli.terminal import console, note, notes, print_json, progress_bar, table
from fivefold.cli.views.tiles import tiles
from fivefold.coach.sheet import WRITERS, Sheet
from fivefold.errors import InputError
from fivefold.host.files import check_writable, write_atomically
from fivefold.notes import counted, percent
from fivefold.service.player import SheetRequest
from fivefold.service.requests import Job


@with_groups
def command(
    request: SheetRequest,
    usual: Usual,
    output: Annotated[Path | None, Option(metavar="FILE", help="Write it as .html to print, .md or .csv.")] = None,
    json: Json = False,
) -> None:
    """A page of second guesses for your opener, commonest colours first.

    Example: fivefold sheet --opener crane --short --output crane.html
    """
    write = output and WRITERS.get(output.suffix.lower().removeprefix("."))
    if output and not write:
        raise InputError(f"A sheet is written as .html, .md or .csv, and {output.name} is none of those.")
    check_writable(output)
    request = usual.applied(request, quietly=True)
    with progress_bar() as progress:
        reply = request.answer(Job(progress))
    sheet = reply.sheet
    if output and write:
        write_atomically(output, write(sheet))
        note(f"Wrote {counted(len(sheet.rows), 'line')} to {output}.")
    if json:
        print_json(reply.to_dict())
    else:
        _show(sheet, rows=not output)
    notes(sheet.notes)


def _show(sheet: Sheet, *, rows: bool) -> None:
    out, show = console(), sheet.model.display
    out.print(Text(sheet.title, "bold"))
    out.print("\n".join(sheet.lines[not rows :]))
    if rows:
        lines: list[list[str | Text]] = [
            [
                tiles(sheet.opener, row.feedback),
                Text(show(row.guess), "bold"),
                sheet.rarer(row),
                percent(row.probability),
                f"{row.plausible:,}",
            ]
            for row in sheet.rows
        ]
        out.print()
        out.print(
            table(
                ["Colours", "Play", "Rarer" * any(row.rarer for row in sheet.rows), "How often", "Plausible"],
                lines,
                words=3,
            )
        )
