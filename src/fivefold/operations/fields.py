"""An operation's field: what the fronts are told of it, and the check of what they give."""

from collections.abc import Iterable
from pathlib import Path
from typing import Any, Literal, NamedTuple

from fivefold.formats.text import File
from fivefold.formats.typed import malformed, typed

Front = Literal["cli", "route", "library"]

NEEDED: Any = ...  # The default of a field that must be given.


class Flag(NamedTuple):
    """What the fronts need to know of a parameter."""

    help: str
    metavar: str | None = None
    name: str | None = None  # On the command line, if it is not the parameter's. Empty for an argument.
    least: float | None = None
    most: float | None = None  # Only for a route, where it also bounds a length.
    only: Literal["cli", "route"] | None = None  # The library has every parameter.
    commas: bool = False  # Whether a person may join its words with commas.


class Field(NamedTuple):
    name: str
    kind: Any
    default: Any
    flag: Flag | None = None

    def is_offered(self, front: Front) -> bool:
        return front == "library" or (self.flag is not None and self.flag.only in (None, front))

    def checked(self, value: Any, front: Front) -> Any:
        flag, opener = self.flag or Flag(""), None if front == "route" else _read
        if opener and flag.commas and value is not None:
            value = split_words(typed(tuple[str, ...], value, self.name, opener))
        value = typed(self.kind, value, self.name, opener)
        is_number = isinstance(value, int | float)
        if is_number and flag.least is not None and value < flag.least:
            raise malformed(self.name, f"must be at least {flag.least:,}, not {value}")
        if front == "route" and flag.most is not None:
            if is_number and value > flag.most:
                raise malformed(self.name, f"must be at most {flag.most:,}")
            if isinstance(value, str | tuple | frozenset) and len(value) > flag.most:
                raise malformed(self.name, f"must have a length of at most {flag.most:,}")
        return value


def split_words(given: str | Iterable[str]) -> tuple[str, ...]:
    """Words that are separated by commas or spaces, in one text or in several."""
    return tuple((given if isinstance(given, str) else " ".join(given)).replace(",", " ").split())


def _read(path: Path) -> File:
    from fivefold.host.files import read_file  # A browser has no paths, and need not load it.

    return read_file(path)
