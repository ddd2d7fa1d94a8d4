from typer import Typer

from fivefold.cli.calling import renders, report
from fivefold.cli.options import Json
from fivefold.host.sync import stored_source
from fivefold.models.history import STORED
from fivefold.notes import counted, printable
from fivefold.operations.history import (
    HistoryStatus,
    HistoryUpdate,
    history_status,
    import_history,
    remove_from_history,
    sync_history,
)
from fivefold.rules.calendar import today
from fivefold.runtime import current

GAPS_SHOWN = 10

app = Typer(help="The NYT's past answers, which sharpen the advice.\n\nExample: fivefold history sync")


@app.command()
@renders(sync_history)
def sync(update: HistoryUpdate) -> None:
    """Fetch past answers from the NYT or from a file on the web, up to yesterday.

    The data is the NYT's, and is for your personal use only. Today's answer is never stored. After one sync,
    advice tops up missing days by itself; FIVEFOLD_OFFLINE=1 forbids that.

    Example: fivefold history sync
    """
    _show_update(update)


@app.command("import")
@renders(import_history)
def import_file(update: HistoryUpdate) -> None:
    """Example: fivefold history import answers.csv"""
    _show_update(update)


@app.command()
@renders(remove_from_history)
def remove(left: HistoryStatus) -> None:
    """Example: fivefold history remove 2025-08-02"""
    _describe(left)


@app.command()
def status(json: Json = False) -> None:
    """The stored range and its gaps.

    Example: fivefold history status
    """
    stored, path, source = history_status(), current().place(STORED), stored_source()
    report(stored, _describe, json=json, file=path, source=source)
    if not json and (stored.days or stored.undated_words):
        topped_up = f"Advice tops it up by itself, from {source or 'the NYT'}."
        print(printable(topped_up) if stored.synced else "Never synced, so advice stays off the network.")
        print(printable(f"File: {path}"))


def _show_update(update: HistoryUpdate) -> None:
    done = [f"Added {counted(update.added, 'day')}"]
    if update.undated_added:
        done.append(f"{counted(update.undated_added, 'word')} without a date")
    if update.replaced:
        done.append(f"replaced {counted(len(update.replaced), 'day')}, the first {update.replaced[0]}")
    print(" and ".join(done) + ".")
    _describe(update.status)


def _describe(stored: HistoryStatus) -> None:
    if stored.to:
        holes = counted(len(stored.gaps), "gap") if stored.gaps else "no gaps"
        print(f"History: {counted(stored.days, 'day')}, {stored.from_} to {stored.to}, {holes}.")
        for gap in stored.gaps[:GAPS_SHOWN]:
            print(f"  Gap: {gap} ({counted(gap.length, 'day')})")
        if len(stored.gaps) > GAPS_SHOWN:
            print(f"  and {len(stored.gaps) - GAPS_SHOWN:,} more; --json lists them all")
        if (behind := (today() - stored.to).days - 1) > 0:
            print(f"It is {counted(behind, 'day')} behind.")
    if stored.undated_words:
        print(f"Used on days unknown: {counted(stored.undated_words, 'word')}.")
    elif not stored.days:
        print("No history is stored. Get it with `fivefold history sync` or `fivefold history import FILE`.")
