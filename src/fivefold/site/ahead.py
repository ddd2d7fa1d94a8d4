"""What a day's visitors will ask first, worked out here by the same requests, so that they need not wait for Python."""

import datetime as dt
import json
from collections.abc import Iterator
from contextlib import contextmanager
from functools import partial
from itertools import product
from typing import Any, NamedTuple

from fivefold.errors import FivefoldError
from fivefold.games.game import FAMILIES
from fivefold.operations import routes
from fivefold.operations.declaring import Job
from fivefold.rules import calendar
from fivefold.runtime import Runtime, current, install
from fivefold.site.store import Files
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


Book = dict[str, Any]  # The `replies` by their keys, and the player's files that each kind of request `reads`.


class Opening(NamedTuple):
    book: Book
    best: list[str]  # The openers that the page will show.
    remembered: Files  # Such as the fit of the model, and the search for the opener.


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


def work_out(days: list[dt.date], carried: Files, popular: int) -> Ahead:
    openings = dict(current().each(partial(_opening, carried), days, processes=True))
    ahead, tasks = Ahead({}, {}), []
    for place, day in enumerate(days):
        ahead.books[day] = {"start": openings[place].book}
        ahead.remembered.update(openings[place].remembered)
        tasks += [(day, word) for word in dict.fromkeys([*openings[place].best, *POPULAR[:popular]])]
    books = dict(current().each(partial(_second_guesses, carried | ahead.remembered), tasks, processes=True))
    for place, (day, word) in enumerate(tasks):
        ahead.books[day][word] = books[place]
    return ahead


def _opening(carried: Files, day: dt.date) -> Opening:
    with _visit_on(day, carried) as runtime:
        book = _book(runtime, [*((name, {}) for name in AT_OPENING), ("advice", FIRST_ADVICE)])
        for mode, detail in product(("normal", "hard"), ("best", "full")):
            _ask("advice", PAGE_ADVICE | {"mode": mode, "detail": detail})
        for game in FAMILIES:
            _ask("advice", PAGE_ADVICE | {"game": game})
    advice = book["replies"][key_of("advice", FIRST_ADVICE)]
    best = [listed[0]["word"] for name in ("suggestions", "familiar_suggestions") if (listed := advice[name])]
    return Opening(book, best, {name: content for name, content in runtime.files.items() if name not in carried})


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
