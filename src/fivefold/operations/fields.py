"""An operation's field, and the check of a value against its type: from JSON, from flags or from a program."""

import base64
import dataclasses
import datetime as dt
import math
import numbers
import os
from collections.abc import Iterable, Mapping
from contextlib import suppress
from pathlib import Path
from types import NoneType, UnionType
from typing import Any, Literal, NamedTuple, Union, get_args, get_origin, get_type_hints

from fivefold.errors import InputError
from fivefold.formats.text import File
from fivefold.notes import Note

Front = Literal["cli", "route", "library"]

NEEDED: Any = ...  # The default of a field that must be given.
NOUNS = {
    NoneType: "null",
    bool: "true or false",
    int: "a whole number",
    float: "a number",
    str: "text",
    dt.date: "a date",
    Path: "a path",
    File: "a file",
}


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
        flag, local = self.flag or Flag(""), front != "route"
        try:
            if local and flag.commas and value is not None:
                value = split_words(_converted(tuple[str, ...], value, local))
            value = _converted(self.kind, value, local)
        except Mismatch:
            raise self._refusal(f"must be {_described(self.kind)}") from None
        is_number = isinstance(value, int | float)
        if is_number and flag.least is not None and value < flag.least:
            raise self._refusal(f"must be at least {flag.least:,}, not {value}")
        if not local and flag.most is not None:
            if is_number and value > flag.most:
                raise self._refusal(f"must be at most {flag.most:,}")
            if isinstance(value, str | tuple | frozenset) and len(value) > flag.most:
                raise self._refusal(f"must have a length of at most {flag.most:,}")
        return value

    def _refusal(self, why: str) -> InputError:
        return InputError(Note("malformed", "{field} {why}.", field=self.name, why=why))


def split_words(given: str | Iterable[str]) -> tuple[str, ...]:
    """Words that are separated by commas or spaces, in one text or in several."""
    return tuple((given if isinstance(given, str) else " ".join(given)).replace(",", " ").split())


def alternatives(kind: Any) -> tuple[Any, ...]:
    return get_args(kind) if get_origin(kind) in (Union, UnionType) else (kind,)


class Mismatch(Exception):
    """A value is not of a type."""


def _converted(kind: Any, value: Any, local: bool) -> Any:
    """Only the `local` user may name a path, or write a list as one text."""
    for one in alternatives(kind):
        with suppress(Mismatch):
            return _converted_to_one(one, value, local)
    raise Mismatch


def _converted_to_one(kind: Any, value: Any, local: bool) -> Any:
    origin, inner = get_origin(kind) or kind, get_args(kind)
    if kind is Any or (origin is Literal and isinstance(value, str | int) and value in inner):
        return value
    if kind in (int, float):
        return _number(kind, value)
    if origin in (tuple, frozenset):
        return origin(_converted(inner[0], item, local) for item in _items(value, inner[0], local))
    if origin in (dict, Mapping) and isinstance(value, Mapping):
        return {_converted(inner[0], key, local): _converted(inner[1], item, local) for key, item in value.items()}
    if isinstance(origin, type) and isinstance(value, origin):
        return value
    if kind in (Path, File) and local and isinstance(value, str | os.PathLike):
        return Path(value) if kind is Path else _read(Path(value))
    try:
        if kind is dt.date:
            return dt.date.fromisoformat(value)
        if kind is File and isinstance(value, dict) and value.keys() == {"name", "base64"}:
            return File(_converted(str, value["name"], local)[:255], base64.b64decode(value["base64"], validate=True))
        if kind is not File and isinstance(kind, type) and dataclasses.is_dataclass(kind) and isinstance(value, dict):
            kinds = get_type_hints(kind)
            return kind(**{name: _converted(kinds[name], item, local) for name, item in value.items()})
    except InputError:
        raise
    except (KeyError, TypeError, ValueError):
        pass
    raise Mismatch


def _number(kind: Any, value: Any) -> Any:
    if isinstance(value, numbers.Integral if kind is int else numbers.Real) and not isinstance(value, bool):
        with suppress(OverflowError):
            if math.isfinite(value):
                return kind(value)
    raise Mismatch


def _items(value: Any, kind: Any, local: bool) -> Iterable[Any]:
    if local and isinstance(value, str):
        return value.split() if str in alternatives(kind) else [value]
    if isinstance(value, Iterable) and not isinstance(value, str | bytes | Mapping):
        return value
    raise Mismatch


def _read(path: Path) -> File:
    from fivefold.host.files import read_file  # A browser has no paths, and need not load it.

    return read_file(path)


def _described(kind: Any) -> str:
    nouns: list[str] = []
    for one in alternatives(kind):
        origin, inner = get_origin(one) or one, get_args(one)
        if origin is Literal:
            nouns += map(repr, inner)
        elif origin in (tuple, frozenset):
            nouns.append(f"a list, each item {_described(inner[0])}")
        else:
            nouns.append(NOUNS.get(origin) or f"a {origin.__name__}")
    return " or ".join(nouns)
