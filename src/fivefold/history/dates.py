"""Dates as people and spreadsheets write them."""

import datetime as dt
import re
from collections.abc import Sequence
from contextlib import suppress
from itertools import pairwise
from typing import NamedTuple

from fivefold.errors import InputError
from fivefold.rules.calendar import FIRST_DAY, LAST_DAY, puzzle_number
from fivefold.storage.text import quoted

MONTHS = ("jan", "feb", "mar", "apr", "may", "jun", "jul", "aug", "sep", "oct", "nov", "dec")
ORDERS = ("ymd", "mdy", "dmy")
SPREADSHEET_EPOCH = dt.date(1899, 12, 30)

_MONTH = (
    r"(?:jan(?:uary)?|feb(?:ruary)?|mar(?:ch)?|apr(?:il)?|may|june?|july?|aug(?:ust)?"
    r"|sep(?:t|tember)?|oct(?:ober)?|nov(?:ember)?|dec(?:ember)?)\.?"
)
_DAY = r"\d{1,2}(?:st|nd|rd|th|\.)?"
_TIME = r"(?:(?:t|,? )\d{1,2}:\d\d(?::\d\d(?:\.\d{1,9})?)?(?: ?[ap]m\b)?(?:z|[+-]\d\d:?\d\d)?)?"
# Tried in order, so that a puzzle's number or the answer MARCH is not taken for part of a date.
FORMS = [
    re.compile(rf"(?<!\w)({form}){_TIME}(?!\w)", re.ASCII)
    for form in (
        r"\d{1,4}(?:-\d{1,2}-|/\d{1,2}/|\. ?\d{1,2}\. ?)\d{1,4}",
        rf"{_MONTH}[ -]{_DAY}(?:,? |-)\d{{4}}",
        rf"{_DAY}[ -]{_MONTH}(?:,? |-)\d{{4}}",
        rf"\d{{1,2}}-{_MONTH}-\d\d",
        r"20\d{6}",
        r"[45]\d{4}(?:\.0+)?",
    )
]


class WrittenDate(NamedTuple):
    text: str
    where: str  # The file and line, for messages.
    number: int | None = None  # What may be the puzzle's number, written beside it.


def find_date(text: str) -> tuple[str, str] | None:
    """The date in some lower-case text, and the text without it."""
    for form in FORMS:
        if found := form.search(text):
            return found[1], f"{text[: found.start()]} {text[found.end() :]}"
    return None


def resolve(written: Sequence[WrittenDate]) -> list[dt.date]:
    """The days of one file, which has one order of day and month throughout."""
    readings = {tuple(_read(date.text, order) for date in written) for order in ORDERS}
    whole = [[day for day in reading if day] for reading in readings if all(reading)]
    if not whole:
        best = min(readings, key=lambda reading: (reading.count(None), -reading.index(None)))
        bad = written[best.index(None)]
        raise InputError(
            f"{bad.where}: {quoted(bad.text)} is not a puzzle's date. They begin on {FIRST_DAY}; write YYYY-MM-DD."
        )
    numbered = [days for days in whole if [date.number for date in written] == list(map(puzzle_number, days))]
    daily = [days for days in whole if len(days) > 1 and all(abs((a - b).days) == 1 for a, b in pairwise(days))]
    for fitting in (whole, numbered, daily):
        if len(fitting) == 1:
            return fitting[0]
    date, *days = next(row for row in zip(written, *sorted(whole), strict=True) if len(set(row[1:])) > 1)
    choices = " or ".join(sorted(set(map(str, days))))
    raise InputError(f"{date.where}: {quoted(date.text)} could be {choices}. Write the dates as YYYY-MM-DD.")


def _read(text: str, order: str) -> dt.date | None:
    """`order` applies only where the text leaves it open."""
    fields = re.findall(r"\d+", text)
    month = next((number for number, name in enumerate(MONTHS, 1) if name in text), None)
    if month:
        fields, order = [str(month), *fields], "mdy"
    elif len(fields[0]) == 5:
        day = SPREADSHEET_EPOCH + dt.timedelta(days=int(fields[0]))
        return day if day >= FIRST_DAY else None
    elif len(fields[0]) == 8:
        fields, order = [text[:4], text[4:6], text[6:]], "ymd"
    elif len(fields[0]) == 4:
        order = "ymd"
    elif order == "ymd" and "-" not in text:
        return None
    parts = dict(zip(order, map(int, fields), strict=True))
    with suppress(ValueError):
        day = dt.date(parts["y"] + 2000 * (parts["y"] < 100), parts["m"], parts["d"])
        if FIRST_DAY <= day <= LAST_DAY:
            return day
    return None
