"""The one check of a value against the type that it should have: from JSON, TOML, flags or a program."""

import base64
import datetime as dt
import math
import numbers
import os
import reprlib
from collections.abc import Callable, Iterable, Mapping
from contextlib import suppress
from dataclasses import MISSING, fields, is_dataclass
from functools import cache
from pathlib import Path
from types import NoneType, UnionType
from typing import Annotated, Any, Literal, NamedTuple, Union, get_args, get_origin, get_type_hints

from fivefold.errors import InputError
from fivefold.formats.text import File
from fivefold.notes import Note

Opener = Callable[[Path], File]

WANTED = {
    bool: "true or false",
    int: "a whole number",
    float: "a number",
    str: "text",
    dt.date: "a date",
    tuple: "a list",
    frozenset: "a list",
    dict: "a table",
    Path: "a path",
    File: "a file",
}


class Between(NamedTuple):
    """The limits of a number, as in `Annotated[int, Between(0, 99)]`."""

    low: float
    high: float


def alternatives(kind: Any) -> tuple[Any, ...]:
    return get_args(kind) if get_origin(kind) in (Union, UnionType) else (kind,)


def typed(kind: Any, value: Any, name: str, opener: Opener | None = None) -> Any:
    """`value` as a `kind`, or an error that says what `name` must be.

    A kind is a class, a `Literal`, a union, or a tuple, frozenset or dict of kinds. A dataclass may be given as a
    table. Only with an `opener`, which is for the user of this machine, may a path stand for a file.
    """
    if value is None and NoneType in alternatives(kind):
        return None
    kinds = [one for one in alternatives(kind) if one is not NoneType]
    for one in kinds:
        with suppress(_Mismatch):
            return _converted(one, value, name, opener)
    raise malformed(name, f"is {reprlib.repr(value)}; it must be {' or '.join(map(_wanted, kinds))}")


def malformed(name: str, why: str) -> InputError:
    return InputError(Note("malformed", field=name, why=why))


class _Mismatch(Exception):
    """The value is not of this kind, though it may be of another."""


def _converted(kind: Any, value: Any, name: str, opener: Opener | None) -> Any:
    origin, parts = get_origin(kind) or kind, get_args(kind)
    if origin is Annotated:
        number, (low, high) = typed(parts[0], value, name), parts[1]
        if low <= number <= high:
            return number
    elif kind in (int, float):
        if isinstance(value, numbers.Integral if kind is int else numbers.Real) and not isinstance(value, bool):
            with suppress(OverflowError):
                if math.isfinite(value):
                    return kind(value)
    elif origin in (tuple, frozenset):
        return origin(typed(parts[0], item, name, opener) for item in _items(value, parts[0], opener))
    elif origin in (dict, Mapping) and isinstance(value, Mapping):
        return {typed(parts[0], key, name): typed(parts[1], item, f"{name}.{key}") for key, item in value.items()}
    elif origin is Literal:
        if isinstance(value, str | int) and value in parts:
            return value
    elif kind is Any or isinstance(value, origin):
        return value
    elif kind in (Path, File) and opener and isinstance(value, str | os.PathLike):
        return Path(value) if kind is Path else opener(Path(value))
    elif kind is File:
        with suppress(KeyError, TypeError, ValueError):
            return File(str(value["name"])[:255], base64.b64decode(value["base64"], validate=True))
    elif kind is dt.date and isinstance(value, str):
        with suppress(ValueError):
            return dt.date.fromisoformat(value)
    elif is_dataclass(kind) and isinstance(value, Mapping):
        return _record(kind, value, name)
    raise _Mismatch


def _items(value: Any, kind: Any, opener: Opener | None) -> Iterable[Any]:
    """The user of this machine may write a list of words as one text."""
    if opener and isinstance(value, str):
        return value.split() if str in alternatives(kind) else [value]
    if isinstance(value, Iterable) and not isinstance(value, str | bytes | Mapping):
        return value
    raise _Mismatch


@cache
def _kinds_of(record: type) -> dict[str, Any]:
    return get_type_hints(record, include_extras=True)


def _record(kind: Any, given: Mapping[str, Any], name: str) -> Any:
    """Keys that the dataclass lacks are ignored, so that a later release may add some."""
    kinds = _kinds_of(kind)
    for field in fields(kind):
        if field.name not in given and field.default is MISSING and field.default_factory is MISSING:
            raise malformed(name, f"has no {field.name}")
    return kind(**{key: typed(kinds[key], value, key) for key, value in given.items() if key in kinds})


def _wanted(kind: Any) -> str:
    origin, parts = get_origin(kind) or kind, get_args(kind)
    if origin is Annotated:
        return "from {} to {}".format(*parts[1])
    if origin is Literal:
        return f"one of {', '.join(map(str, parts))}"
    return WANTED.get(origin) or f"a {origin.__name__}"
