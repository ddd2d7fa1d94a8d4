"""The NYT's past answers: how many are stored, and getting more. No result lists them."""

import datetime as dt
from dataclasses import dataclass, field
from typing import Annotated

from fivefold.formats.past_answers import MAX_BYTES
from fivefold.formats.text import File
from fivefold.models import importing
from fivefold.models.history import History, Span, Update, load_history
from fivefold.operations.declaring import UNWATCHED, Job, operation
from fivefold.operations.fields import Flag
from fivefold.results import INLINE, Noted, Result
from fivefold.rules.calendar import parse_day, today


@dataclass(frozen=True)
class HistoryStatus(Result):
    days: int
    from_: dt.date | None
    to: dt.date | None
    gaps: tuple[Span, ...]
    missing_days: int  # From the first puzzle to yesterday's.
    undated_words: int
    synced: bool

    @classmethod
    def of(cls, history: History) -> "HistoryStatus":
        return cls(
            days=len(history.days),
            from_=history.first_day,
            to=history.last_day,
            gaps=tuple(history.gaps()),
            missing_days=sum(span.length for span in history.missing(today())),
            undated_words=len(history.used) - len(set(history.words)),
            synced=history.synced,
        )


@dataclass(frozen=True)
class HistoryUpdate(Noted):
    status: HistoryStatus = field(metadata=INLINE)
    added: int
    replaced: tuple[dt.date, ...]
    undated_added: int

    @classmethod
    def of(cls, update: Update) -> "HistoryUpdate":
        return cls(HistoryStatus.of(update.history), update.added, update.replaced, update.undated, notes=update.notes)


@operation(route="history")
def history_status() -> HistoryStatus:
    """The stored range and its gaps."""
    return HistoryStatus.of(load_history())


@operation(route="sync")
def sync_history(
    *,
    # A page may not make the server fetch an address of its choice.
    source: Annotated[
        str | None, Flag("Read this file of past answers in place of the NYT.", "URL", only="cli")
    ] = None,
    replace: Annotated[bool, Flag("Let --source win where it contradicts a stored day.", only="cli")] = False,
    again: Annotated[
        tuple[str | dt.date, ...], Flag("Fetch this stored day again; repeatable.", "YYYY-MM-DD", "--day", most=31)
    ] = (),
    job: Job = UNWATCHED,
) -> HistoryUpdate:
    """Fetch past answers from the NYT or from a file on the web, up to yesterday."""
    from fivefold.host import sync

    days = list(map(parse_day, again))
    return HistoryUpdate.of(sync.sync_history(job.progress, job.cancel, source=source, again=days, overrule=replace))


@operation(route="import", most_bytes=MAX_BYTES * 4 // 3 + 2**16)
def import_history(
    file: Annotated[File, Flag("CSV, JSON or text; - for standard input.", name="")],
    *,
    replace: Annotated[bool, Flag("Let the file win where it contradicts a stored day.")] = False,
    as_of: Annotated[
        str | dt.date | None, Flag("The morning on which a list without dates was true.", "YYYY-MM-DD", most=40)
    ] = None,
    job: Job = UNWATCHED,
) -> HistoryUpdate:
    """Add past answers from a file, with or without dates."""
    day = parse_day(as_of) if as_of else None
    return HistoryUpdate.of(
        importing.import_history(file, replace=replace, as_of=day, progress=job.progress, cancel=job.cancel)
    )


@operation(route="forget")
def remove_from_history(
    days: Annotated[tuple[str, ...], Flag("Days as YYYY-MM-DD, or words.", "DAY...", "", most=1000)],
) -> HistoryStatus:
    """Remove days, or every use of a word. A sync fetches the days again."""
    return HistoryStatus.of(importing.remove_from_history(days))
