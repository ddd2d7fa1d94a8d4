from typer import Typer

from fivefold.cli.groups import with_groups
from fivefold.cli.options import Json
from fivefold.cli.terminal import notes, print_json, progress_bar
from fivefold.host.sync import stored_source
from fivefold.models.history import STORED, History
from fivefold.notes import counted, printable
from fivefold.rules.calendar import today
from fivefold.runtime import current
from fivefold.service.history import ForgetRequest, HistoryRequest, ImportRequest, SyncRequest, Updated
from fivefold.service.requests import Job

GAPS_SHOWN = 10

app = Typer(help="The NYT's past answers, which sharpen the advice.\n\nExample: fivefold history sync")


@app.command()
@with_groups
def sync(request: SyncRequest, json: Json = False) -> None:
    """Fetch past answers from the NYT or from a file on the web, up to yesterday.

    The data is the NYT's, and is for your personal use only. Today's answer is never stored. After one sync,
    advice tops up missing days by itself; FIVEFOLD_OFFLINE=1 forbids that.

    Example: fivefold history sync
    """
    with progress_bar() as progress:
        reply = request.answer(Job(progress))
    _report(reply, json)


@app.command("import")
@with_groups
def import_file(request: ImportRequest, json: Json = False) -> None:
    """Add past answers from a file, with or without dates.

    Example: fivefold history import answers.csv
    """
    _report(request.answer(Job()), json)


@app.command()
@with_groups
def remove(request: ForgetRequest, json: Json = False) -> None:
    """Remove days, or every use of a word. A sync fetches the days again.

    Example: fivefold history remove 2025-08-02
    """
    reply = request.answer(Job())
    if json:
        print_json(reply.to_dict())
    else:
        print("Removed.")
        _describe(reply.history)


@app.command()
def status(json: Json = False) -> None:
    """The stored range and its gaps.

    Example: fivefold history status
    """
    reply, path, source = HistoryRequest().answer(Job()), current().place(STORED), stored_source()
    if json:
        print_json({**reply.to_dict(), "file": path, "source": source})
        return
    history = reply.history
    _describe(history)
    if history.used:
        topped_up = f"Advice tops it up by itself, from {source or 'the NYT'}."
        print(printable(topped_up) if history.synced else "Never synced, so advice stays off the network.")
        print(printable(f"File: {path}"))


def _report(reply: Updated, json: bool) -> None:
    update = reply.update
    if json:
        print_json(reply.to_dict())
    else:
        done = [f"Added {counted(update.added, 'day')}"]
        if update.undated:
            done.append(f"{counted(update.undated, 'word')} without a date")
        if update.replaced:
            done.append(f"replaced {counted(len(update.replaced), 'day')}, the first {update.replaced[0]}")
        print(" and ".join(done) + ".")
        _describe(update.history)
    notes(update.notes)


def _describe(history: History) -> None:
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
