"""Puzzle days. A day is the player's local date, so all arithmetic is on dates, never on seconds."""

import datetime as dt

from fivefold.errors import InputError
from fivefold.notes import quoted

FIRST_DAY = dt.date(2021, 6, 19)
FIRST_QUORDLE = dt.date(2022, 1, 24)
LAST_DAY = dt.date(2999, 12, 31)

clock = dt.date.today  # The site's builder sets it forward, to work out what will be asked tomorrow.


def today() -> dt.date:
    return clock()


def first_unfinished_day(now: dt.datetime | None = None) -> dt.date:
    """The earliest date that is still today somewhere on Earth. Only answers from before it may be published."""
    return (now or dt.datetime.now(dt.UTC)).astimezone(dt.timezone(dt.timedelta(hours=-12))).date()


def puzzle_number(day: dt.date) -> int:
    return (day - FIRST_DAY).days


def puzzle_day(number: int) -> dt.date:
    if not 0 <= number <= puzzle_number(LAST_DAY):
        raise InputError(f"There is no Wordle number {number}.")
    return FIRST_DAY + dt.timedelta(days=number)


def parse_day(given: str | dt.date) -> dt.date:
    """A date, or `YYYY-MM-DD`, `today` or `yesterday`."""
    if isinstance(given, dt.date):
        day = given.date() if isinstance(given, dt.datetime) else given
    elif (text := given.strip().lower()) in ("today", "yesterday"):
        day = today() - dt.timedelta(days=text == "yesterday")
    else:
        try:
            day = dt.date.fromisoformat(text)
        except ValueError as error:
            raise InputError(f"{quoted(given)} is not a date. Write it as YYYY-MM-DD.") from error
    if not FIRST_DAY <= day <= LAST_DAY:
        raise InputError(f"There is no puzzle for {day}: dates run from {FIRST_DAY} to {LAST_DAY}.")
    return day
