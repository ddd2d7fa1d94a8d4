import sys
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

from typer import Argument, Option, Typer

from fivefold.cli.options import Json
from fivefold.cli.terminal import notes, print_json, progress_bar
from fivefold.formats.text import File
from fivefold.host.files import read_file
from fivefold.notes import counted, printable
from fivefold.rules.calendar import parse_day, today
from fivefold.runtime import current

if TYPE_CHECKING:
    from fivefold.models.history import History, Update

GAPS_SHOWN = 10

app = Typer(help="The NYT's past answers, which sharpen the advice.\n\nExample: fivefold history sync")


@app.command()
def sync(json: Json = False) -> None:
    """Fetch past answers from the NYT, up to yesterday.

    The data is the NYT's, and is for your personal use only. Today's answer is never fetched. After one sync,
    advice tops up missing days by itself; FIVEFOLD_OFFLINE=1 forbids that.

    Example: fivefold history sync
    """
    from fivefold.host.sync import sync_history

    with progress_bar() as progress:
        update = sync_history(progress)
    _report(update, json)


@app.command("import")
def import_file(
    file: Annotated[Path, Argument(metavar="FILE", help="CSV, JSON or text; - for standard input.")],
    replace: Annotated[bool, Option("--replace", help="Let the file win where it contradicts a stored day.")] = False,
    as_of: Annotated[
        str | None, Option(metavar="YYYY-MM-DD", help="The morning on which a list without dates was true.")
    ] = None,
    json: Json = False,
) -> None:
    """Add past answers from a file, with or without dates.

    Example: fivefold history import answers.csv
    """
    from fivefold.formats.past_answers import MAX_BYTES
    from fivefold.models.importing import import_history

    content = (
        File("The input", sys.stdin.buffer.read(MAX_BYTES + 1)) if str(file) == "-" else read_file(file, MAX_BYTES)
    )
    day = parse_day(as_of) if as_of else None
    _report(import_history(content, replace=replace, as_of=day), json)


@app.command()
def status(json: Json = False) -> None:
    """The stored range and its gaps.

    Example: fivefold history status
    """
    from fivefold.coach.saved import STORED
    from fivefold.models.history import load_history

    history = load_history()
    if json:
        print_json(history.status(today()) | {"file": current().place(STORED)})
        return
    _describe(history)
    if history.used:
        print("Advice tops it up by itself." if history.synced else "Never synced, so advice stays off the network.")
        print(printable(f"File: {current().place(STORED)}"))


def _report(update: "Update", json: bool) -> None:
    if json:
        print_json(update.history.status(today()) | update.to_dict())
    else:
        done = [f"Added {counted(update.added, 'day')}"]
        if update.undated:
            done.append(f"{counted(update.undated, 'word')} without a date")
        if update.replaced:
            done.append(f"replaced {counted(len(update.replaced), 'day')}, the first {update.replaced[0]}")
        print(" and ".join(done) + ".")
        _describe(update.history)
    notes(update.notes)


def _describe(history: "History") -> None:
    if not history.used:
        print("No history is stored. Get it with `fivefold history sync` or `fivefold history import FILE`.")
        return
    if history.days:
        gaps = history.gaps()
        holes = counted(len(gaps), "gap") if gaps else "no gaps"
        print(f"History: {counted(len(history.days), 'day')}, {history.first_day} to {history.last_day}, {holes}.")
        for gap in gaps[:GAPS_SHOWN]:
            print(f"  Gap: {gap} ({counted(gap.length, 'day')})")
        if len(gaps) > GAPS_SHOWN:
            print(f"  and {len(gaps) - GAPS_SHOWN:,} more; --json lists them all")
        if (behind := (today() - history.days[-1]).days - 1) > 0:
            print(f"It is {counted(behind, 'day')} behind.")
    if undated := len(history.used) - len(set(history.words)):
        print(f"Used on days unknown: {counted(undated, 'word')}.")
