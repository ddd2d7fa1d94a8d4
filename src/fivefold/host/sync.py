"""Bringing the history up to yesterday. Each step extends a stored run of days, so none makes a gap."""

from __future__ import annotations

import datetime as dt
import os
import threading
import time
from collections.abc import Iterator
from contextlib import closing, suppress
from dataclasses import replace
from typing import TYPE_CHECKING

from fivefold.errors import FivefoldError, RefusedError
from fivefold.formats.documents import digest, recall, remember
from fivefold.models.history import ONE_DAY, History, Span, Update, change_history, load_history
from fivefold.notes import Note
from fivefold.rules.calendar import FIRST_DAY, today
from fivefold.runtime import Progress, silent

if TYPE_CHECKING:
    from fivefold.host.nyt import Client, Patience


RECHECKED_DAYS = 3
TOP_UP_SECONDS = 2.5
# After a top-up that ran out of time with nothing, advice does not wait for another until this has passed.
REST_SECONDS = 600


def nyt_address() -> str:
    return os.environ.get("FIVEFOLD_NYT_URL") or "https://www.nytimes.com"


def offline() -> bool:
    return os.environ.get("FIVEFOLD_OFFLINE", "").strip().lower() not in ("", "0", "false", "no")


def sync_history(
    progress: Progress = silent, cancel: threading.Event | None = None, patience: Patience | None = None
) -> Update:
    """Fetch every missing day before today, and the last few again. What is fetched is stored as it comes."""
    if offline():
        raise RefusedError(Note("offline", "FIVEFOLD_OFFLINE forbids the network."))
    from fivefold.host.nyt import Client, Patience, SyncError

    old = load_history()
    runs = _runs(old, today())
    total, done, absent = sum(map(len, runs)), 0, []
    progress("Syncing", 0, total or 1)
    try:
        with closing(Client(nyt_address(), patience or Patience(), cancel or threading.Event())) as client:
            for run in runs:
                reached = 0
                for reached in _fetch(client, run, old):
                    progress("Syncing", done + reached, total)
                absent += run[reached : reached + 1]
                done += len(run)
        if absent:
            raise SyncError(f"The NYT gave no answer for {min(absent)}, and going past it would leave a gap.")
    except SyncError as error:
        kept = load_history()
        stored = f"The history has {len(kept.days):,} days, to {kept.last_day}" if kept.days else "Nothing is stored"
        raise SyncError(f"{error} {stored}; the next sync resumes from there.") from error
    return Update.between(old, load_history())


def top_up() -> None:
    """Fetch the latest missing days, for as long as advice can wait."""
    if offline():
        return
    history = load_history()
    key = digest(nyt_address())
    if 0 <= time.time() - (recall("top-up", key) or 0) < REST_SECONDS:
        return
    from fivefold.host.nyt import Client, Patience

    stop = threading.Event()

    def fetch() -> None:
        patience = Patience(timeout=2 * TOP_UP_SECONDS, attempts=1)
        with suppress(FivefoldError), closing(Client(nyt_address(), patience, stop)) as client:
            list(_fetch(client, _runs(history, today())[0], history))

    # No timeout covers the look-up of a host's name, so the wait is limited from outside.
    worker = threading.Thread(target=fetch, daemon=True)
    worker.start()
    worker.join(TOP_UP_SECONDS)
    stop.set()
    if worker.is_alive() and load_history() == history:
        remember("top-up", key, time.time())


def _runs(history: History, now: dt.date) -> list[list[dt.date]]:
    """The days to fetch, the latest run first. Each is in an order that grows outwards from stored days."""
    if not history.days:
        return [Span(FIRST_DAY, now - ONE_DAY).days()]
    first, last = history.days[0], history.days[-1]
    latest = Span(max(first, last - ONE_DAY * (RECHECKED_DAYS - 1)), now - ONE_DAY).days()
    gaps = [gap.days() for gap in reversed(history.gaps())]
    return [latest, *gaps, Span(FIRST_DAY, first - ONE_DAY).days()[::-1]]


def _fetch(client: Client, run: list[dt.date], stored: History) -> Iterator[int]:
    """Store a run's days up to the first that the NYT lacks, yielding how many are done."""
    from fivefold.host.nyt import RANGE_DAYS

    for start in range(0, len(run), RANGE_DAYS):
        days = run[start : start + RANGE_DAYS]
        ranged = client.answers(Span(min(days), max(days)))
        fetched: dict[dt.date, str] = {}
        try:
            for count, day in enumerate(days, start + 1):
                if word := ranged.get(day) or client.answer(day):
                    fetched[day] = word
                elif day not in stored.answers:
                    return
                yield count
        finally:
            _store(fetched)


def _store(answers: dict[dt.date, str]) -> None:
    if answers:
        change_history(lambda history: replace(history.with_answers(answers), synced=True))
