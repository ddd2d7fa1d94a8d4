"""A table that a terminal and Markdown can both show, and the text of its figures."""

from collections.abc import Mapping, Sequence
from typing import Any, NamedTuple

from fivefold.notes import percent

ABSENT = "-"


class Table(NamedTuple):
    title: str
    headings: Sequence[str]
    rows: Sequence[Sequence[str]]
    words: int = 1  # How many columns, from the left, are text and not figures.
    remark: str = ""


def number(value: float | None, form: str = ".3f") -> str:
    return ABSENT if value is None else format(value, form)


def share(value: float | None) -> str:
    return ABSENT if value is None else percent(value)


def estimate(value: float | None, interval: Sequence[float] | None, form: str = ".3f") -> str:
    return number(value, form) + (f" ({interval[0]:{form}} to {interval[1]:{form}})" if interval else "")


def rate(figure: Mapping[str, Any]) -> str:
    return estimate(figure["rate"], figure["interval"], ".1%")


def difference(pairing: Mapping[str, Any] | None) -> str:
    return estimate(pairing["difference"], pairing["interval"], "+.3f") if pairing else ABSENT


def record(pairing: Mapping[str, Any] | None) -> str:
    return f"{pairing['wins']}/{pairing['ties']}/{pairing['losses']}" if pairing else ABSENT


def inside(figures: Mapping[str, Any], group: str, name: str) -> Any:
    """A figure of a group that may be missing."""
    return (figures.get(group) or {}).get(name)


def period(result: Mapping[str, Any]) -> str:
    return f"{result['from']} to {result['to']}" + (" (sealed)" if result["sealed"] else "")
