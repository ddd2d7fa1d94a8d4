from pathlib import Path
from typing import Annotated

from rich.text import Text
from typer import Option

from fivefold.cli.calling import answered, calls, report
from fivefold.cli.options import Json
from fivefold.cli.preferring import Usual
from fivefold.cli.terminal import console, draw, note, table
from fivefold.cli.views.tiles import tiles
from fivefold.coach.sheet import WRITERS, Sheet
from fivefold.errors import InputError
from fivefold.host.files import check_writable, write_atomically
from fivefold.notes import counted, percent
from fivefold.operations import sheets
from fivefold.operations.declaring import Call


@calls(sheets.sheet)
def command(
    call: Call[Sheet],
    usual: Usual,
    output: Annotated[Path | None, Option(metavar="FILE", help="Write it as .html to print, .md or .csv.")] = None,
    json: Json = False,
) -> None:
    """Example: fivefold sheet --opener crane --short --output crane.html"""
    write = output and WRITERS.get(output.suffix.lower().removeprefix("."))
    if output and not write:
        raise InputError(f"A sheet is written as .html, .md or .csv, and {output.name} is none of those.")
    check_writable(output)
    sheet = answered(usual.applied(call, quietly=True))
    if output and write:
        write_atomically(output, write(sheet))
        note(f"Wrote {counted(len(sheet.rows), 'line')} to {output}.")
    report(sheet, _show_heading if output else show_sheet, json=json)


def _show_heading(sheet: Sheet) -> None:
    console().print(Text(sheet.title, "bold"))
    console().print("\n".join(sheet.lines[1:]))  # The first line tells how to use the rows.


@draw.register
def show_sheet(sheet: Sheet) -> None:
    out = console()
    out.print(Text(sheet.title, "bold"))
    out.print("\n".join(sheet.lines) + "\n")
    lines: list[list[str | Text]] = [
        [
            tiles(sheet.opener, row.feedback),
            Text(sheet.model.display(row.guess), "bold"),
            sheet.rarer(row),
            percent(row.probability),
            f"{row.plausible:,}",
        ]
        for row in sheet.rows
    ]
    rarer = "Rarer" if any(row.rarer for row in sheet.rows) else ""
    out.print(table(["Colours", "Play", rarer, "How often", "Plausible"], lines, words=3))
