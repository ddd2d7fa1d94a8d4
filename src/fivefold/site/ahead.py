"""What a day's visitors will ask first, worked out here by the same requests, so that they need not wait for Python."""

import datetime as dt
import json
from typing import Any, NamedTuple

from fivefold.errors import FivefoldError
from fivefold.games.game import FAMILIES
from fivefold.operations import routes
from fivefold.operations.declaring import Job
from fivefold.rules import calendar
from fivefold.runtime import Runtime, install
from fivefold.site.worker import respond

# The openers that lead the lists of readers' first words which the NYT and others have published.
POPULAR = (
    *("adieu", "stare", "slate", "audio", "raise", "crane", "arise", "irate", "train", "great"),
    *("heart", "least", "arose", "trace", "house", "later", "crate", "saint", "steam", "tears"),
)
AT_OPENING = ("status", "config", "history")
PAGE_ADVICE = {"candidates": 60}  # The page's own fields, besides the rows.


class Day(NamedTuple):
    books: dict[str, dict[str, Any]]  # "start", and one for each opener.
    remembered: dict[str, bytes]  # Such as the fit of the model, and the search for the opener.


class Watched(Runtime):
    """Notes which files are looked for."""

    def __init__(self, files: dict[str, bytes]) -> None:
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


def work_out(day: dt.date, carried: dict[str, bytes], popular: int) -> Day:
    """For a process of its own: it sets the clock to `day`, since a reply may speak of today."""
    calendar.clock = lambda: day
    install(runtime := Watched(dict(carried)))

    def ask(name: str, fields: dict[str, Any]) -> Any:
        outcome = respond(name, fields, Job())
        if "error" in outcome:
            raise FivefoldError(f"The {name} for {day} could not be worked out: {outcome['error']}")
        return outcome["reply"]

    def book(*requests: tuple[str, dict[str, Any]]) -> dict[str, Any]:
        replies: dict[str, Any] = {}
        reads: dict[str, set[str]] = {}
        for name, fields in requests:
            runtime.asked = reads.setdefault(name, set())
            replies[key_of(name, fields)] = ask(name, fields)
        runtime.asked = set()
        own = {name: sorted(one for one in asked if not one.startswith("cache/")) for name, asked in reads.items()}
        return {"replies": replies, "reads": own}

    books = {"start": book(*((name, {}) for name in AT_OPENING), ("advice", PAGE_ADVICE))}
    for fields in ({"mode": "hard"}, *({"game": game} for game in FAMILIES)):
        ask("advice", PAGE_ADVICE | fields)
    remembered = {name: content for name, content in runtime.files.items() if name not in carried}
    opening = books["start"]["replies"][key_of("advice", PAGE_ADVICE)]
    best = [listed[0]["word"] for name in ("suggestions", "familiar_suggestions") if (listed := opening[name])]
    for word in dict.fromkeys([*best, *POPULAR[:popular]]):
        rows = [f"{word}:{bucket['feedback']}" for bucket in ask("buckets", {"guess": word})["buckets"]]
        books[word] = book(*(("advice", PAGE_ADVICE | {"rows": [row]}) for row in rows))
    return Day(books, remembered)
