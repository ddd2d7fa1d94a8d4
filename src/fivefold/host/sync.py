"""Bringing the history up to yesterday, from the NYT or from a file on the web.

With the NYT, each step extends a stored run of days, so none makes a gap.
"""

from __future__ import annotations

import datetime as dt
import os
import threading
import time
from collections.abc import Iterable, Iterator, Sequence
from contextlib import closing
from dataclasses import replace
from itertools import groupby
from typing import TYPE_CHECKING

from fivefold.errors import FivefoldError, InputError, RefusedError
from fivefold.formats.documents import Format, digest, recall, remember
from fivefold.models.history import ONE_DAY, History, Span, Update, change_history, load_history
from fivefold.models.importing import import_history, read_history
from fivefold.models.lexicon import word_list
from fivefold.notes import Note
from fivefold.rules.calendar import FIRST_DAY, today
from fivefold.runtime import Progress, current, silent

if TYPE_CHECKING:
    from fivefold.host.nyt import Client, Patience


RECHECKED_DAYS = 3
TOP_UP_SECONDS = 2.5
# After a failure, advice leaves the server alone for as long as it asked, up to a day, or else for ten minutes.
REST_SECONDS, LONGEST_REST_SECONDS = 600, 86_400
SOURCE, SOURCE_STORED = Format("history-source", 1), "history-source.json"


def nyt_address() -> str:
    return os.environ.get("FIVEFOLD_NYT_URL") or "https://www.nytimes.com"


def offline() -> bool:
    return os.environ.get("FIVEFOLD_OFFLINE", "").strip().lower() not in ("", "0", "false", "no")


def stored_source() -> str | None:
    """The file that the last sync read, and that top-ups read again. None stands for the NYT."""
    return SOURCE.load(SOURCE_STORED, lambda document: str.strip(document["url"]))


def sync_history(
    progress: Progress = silent,
    cancel: threading.Event | None = None,
    patience: Patience | None = None,
    *,
    source: str | None = None,
    again: Sequence[dt.date] = (),
    overrule: bool = False,
) -> Update:
    """Fetch every missing day before today. The days `again` replace what is stored.

    `source` is the address of a file of past answers, which is read in place of the NYT. It may contradict stored
    days only with `overrule`.
    """
    if offline():
        raise RefusedError(Note("offline"))
    if again and max(again) >= today():
        raise InputError(f"Only past days are fetched, and {max(again)} is not over.")
    from fivefold.host.nyt import Client, Patience, SyncError

    earlier_source, address = stored_source(), nyt_address() if source is None else source.strip()
    try:
        with closing(Client(address, patience or Patience(), cancel or threading.Event())) as client:
            if source is None:
                update = _from_nyt(client, again, progress)
            else:
                update = _from_file(client, again, overrule, progress)
    except SyncError as error:
        if error.retry_after:
            _rest(address, error.retry_after)
        raise
    if source is not None:
        SOURCE.save(SOURCE_STORED, {"url": address})
    elif earlier_source:
        current().delete(SOURCE_STORED)
    return update


def _from_nyt(client: Client, again: Sequence[dt.date], progress: Progress) -> Update:
    """What is fetched is stored as it comes. A stored word that the game does not accept is a slip, and is mended."""
    from fivefold.host.nyt import SyncError

    old, accepted = load_history(), set(word_list("nyt-guesses"))
    slips = [day for day, word in old.answers.items() if word not in accepted]
    runs = [*_runs(old, today()), *_consecutive(slips)]
    total, done, absent = sum(map(len, runs)), 0, []
    progress("Syncing", 0, total or 1)
    try:
        for run in runs:
            reached = 0
            for reached in _fetch(client, run, old):
                progress("Syncing", done + reached, total)
            absent += run[reached : reached + 1]
            done += len(run)
        if absent:
            raise SyncError(f"The NYT gave no answer for {min(absent)}, and going past it would leave a gap.")
        for day in again:
            if not (word := client.answer(day)):
                raise SyncError(f"The NYT gave no answer for {day}.")
            _store({day: word})
    except SyncError as error:
        kept = load_history()
        stored = f"The history has {len(kept.days):,} days, to {kept.last_day}" if kept.days else "Nothing is stored"
        error.args = (f"{error} {stored}; the next sync resumes from there.",)
        raise
    return Update.between(old, load_history())


def _from_file(client: Client, again: Sequence[dt.date], overrule: bool, progress: Progress) -> Update:
    progress("Fetching", 0, 1)
    old, file = load_history(), client.file()
    if again:
        offered = read_history(file).answers
        if absent := set(again) - offered.keys():
            raise InputError(f"{file.name} has no answer for {min(absent)}.")
        change_history(lambda history: history.with_answers({day: offered[day] for day in again}))
    notes = import_history(file, replace=overrule, progress=progress).notes
    change_history(lambda history: replace(history, synced=True))
    return Update.between(old, load_history(), notes)


def top_up() -> None:
    """Fetch the latest missing days from wherever the last sync did, for as long as advice can wait."""
    if offline():
        return
    history, source = load_history(), stored_source()
    address = source or nyt_address()
    if 0 < (recall("top-up", digest(address)) or 0) - time.time() <= LONGEST_REST_SECONDS:
        return
    from fivefold.host.nyt import Client, Patience

    stop, failures = threading.Event(), []

    def fetch() -> None:
        try:
            with closing(Client(address, Patience(timeout=2 * TOP_UP_SECONDS, attempts=1), stop)) as client:
                if source:
                    offered = read_history(client.file()).answers
                    _store({day: word for day, word in offered.items() if day > history.days[-1]})
                else:
                    list(_fetch(client, _runs(history, today())[0], history))
        except FivefoldError as error:
            failures.append(error)

    # No timeout covers the look-up of a host's name, so the wait is limited from outside.
    worker = threading.Thread(target=fetch, daemon=True)
    worker.start()
    worker.join(TOP_UP_SECONDS)
    failure = failures[0] if failures else None
    stop.set()
    if failure or load_history().last_day == history.last_day:
        _rest(address, getattr(failure, "retry_after", None) or REST_SECONDS)


def _rest(address: str, seconds: float) -> None:
    remember("top-up", digest(address), time.time() + min(seconds, LONGEST_REST_SECONDS))


def _consecutive(days: Iterable[dt.date]) -> list[list[dt.date]]:
    runs = groupby(enumerate(days), lambda pair: pair[1].toordinal() - pair[0])
    return [[day for _, day in run] for _, run in runs]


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
