"""What a day's visitors will ask first, worked out here by the same requests, so that they need not wait for Python."""

import datetime as dt
import json
from collections.abc import Iterator
from contextlib import contextmanager
from functools import partial
from pathlib import Path
from typing import Any, NamedTuple

from fivefold.errors import FivefoldError
from fivefold.models.lexicon import ENGLISH
from fivefold.operations import routes
from fivefold.operations.declaring import Job
from fivefold.rules import calendar
from fivefold.runtime import Runtime, current, install
from fivefold.site.store import Files, read, within, write
from fivefold.site.worker import respond

# The openers that lead the lists of readers' first words which the NYT and others have published.
POPULAR = (
    *("adieu", "stare", "slate", "audio", "raise", "crane", "arise", "irate", "train", "great"),
    *("heart", "least", "arose", "trace", "house", "later", "crate", "saint", "steam", "tears"),
)
AT_OPENING = ("status", "config", "history")
# The page's own fields, besides the rows: for any game, and when it first asks about Wordle.
PAGE_ADVICE = {"candidates": 60}
FIRST_ADVICE = PAGE_ADVICE | {"detail": "best"}
# The empty boards that the page can show. Their searches would take a phone from seconds to minutes.
DAILY_OPENINGS = [{"mode": mode, "detail": detail} for detail in ("best", "full") for mode in ("normal", "hard")]
UNDATED_OPENINGS = [
    *({"model": model} | fields for model in ("editor", "original") for fields in DAILY_OPENINGS),
    *({"model": model, "detail": "best"} for model in (*ENGLISH, "primel")),
]
SEARCHES = "cache/advice"

Book = dict[str, Any]  # The `replies` by their keys, and the player's files that each kind of request `reads`.


class Ahead(NamedTuple):
    books: dict[dt.date, dict[str, Book]]  # For each day, "start" and one for each opener.
    remembered: Files


class Watched(Runtime):
    """Notes which files are looked for."""

    def __init__(self, files: Files) -> None:
        super().__init__(files)
        self.asked: set[str] = set()

    def read(self, name: str) -> bytes | None:
        self.asked.add(name)
        return super().read(name)


def defaults() -> dict[str, dict[str, Any]]:
    offered = {name: routes()[name].offered("route") for name in (*AT_OPENING, "advice")}
    return {name: {field: one.default for field, one in fields.items()} for name, fields in offered.items()}


def key_of(name: str, fields: dict[str, Any]) -> str:
    """For fields that differ from their defaults."""
    return json.dumps([name, *sorted(fields.items())], separators=(",", ":"))


def work_out(days: list[dt.date], carried: Files, popular: int, store: Path) -> Ahead:
    """`store` keeps the searches for openers, which the core names for all that they depend on."""
    ahead, tasks = Ahead({}, {}), []
    for day, openings in [(calendar.today(), UNDATED_OPENINGS), *((day, DAILY_OPENINGS) for day in days)]:
        search = partial(_remembered, carried, store, day)
        for _, files in current().each(search, openings, processes=True):
            ahead.remembered.update(files)
    known = carried | ahead.remembered
    for day in days:
        with _visit_on(day, known) as runtime:
            start = _book(runtime, [*((name, {}) for name in AT_OPENING), ("advice", FIRST_ADVICE)])
        ahead.books[day] = {"start": start}
        advice = start["replies"][key_of("advice", FIRST_ADVICE)]
        best = [listed[0]["word"] for name in ("suggestions", "familiar_suggestions") if (listed := advice[name])]
        tasks += [(day, word) for word in dict.fromkeys([*best, *POPULAR[:popular]])]
    books = dict(current().each(partial(_second_guesses, known), tasks, processes=True))
    for place, (day, word) in enumerate(tasks):
        ahead.books[day][word] = books[place]
    return ahead


def _remembered(carried: Files, store: Path, day: dt.date, fields: dict[str, Any]) -> Files:
    """What the core remembers of an opening, such as the day's forecast and the search."""
    earlier = within(SEARCHES, read(store / SEARCHES))
    with _visit_on(day, carried | earlier) as runtime:
        _ask("advice", PAGE_ADVICE | fields)
    used = {name: runtime.files[name] for name in runtime.asked & runtime.files.keys() - carried.keys()}
    write(store, {name: content for name, content in used.items() if name.startswith(SEARCHES)})
    return used


def _second_guesses(carried: Files, task: tuple[dt.date, str]) -> Book:
    day, opener = task
    with _visit_on(day, carried) as runtime:
        rows = [f"{opener}:{bucket['feedback']}" for bucket in _ask("buckets", {"guess": opener})["buckets"]]
        return _book(runtime, [("advice", FIRST_ADVICE | {"rows": [row]}) for row in rows])


@contextmanager
def _visit_on(day: dt.date, carried: Files) -> Iterator[Watched]:
    """The clock is set too, since a reply may speak of today."""
    earlier, clock = install(runtime := Watched(dict(carried))), calendar.clock
    calendar.clock = lambda: day
    try:
        yield runtime
    finally:
        install(earlier)
        calendar.clock = clock


def _book(runtime: Watched, requests: list[tuple[str, dict[str, Any]]]) -> Book:
    replies, reads = {}, dict[str, set[str]]()
    for name, fields in requests:
        runtime.asked = set()
        replies[key_of(name, fields)] = _ask(name, fields)
        reads.setdefault(name, set()).update(file for file in runtime.asked if not file.startswith("cache/"))
    return {"replies": replies, "reads": {name: sorted(files) for name, files in reads.items()}}


def _ask(name: str, fields: dict[str, Any]) -> Any:
    outcome = respond(name, json.dumps(fields), Job())
    if "error" in outcome:
        raise FivefoldError(f"The {name} for {calendar.today()} could not be worked out: {outcome['error']}")
    return outcome["reply"]
