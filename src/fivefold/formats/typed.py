"""Checking what was read from JSON or TOML against the type that it should have."""

import datetime as dt
from collections.abc import Mapping
from contextlib import suppress
from dataclasses import MISSING, fields, is_dataclass
from functools import cache
from types import NoneType, UnionType
from typing import Annotated, Any, Literal, NamedTuple, Union, get_args, get_origin, get_type_hints

from fivefold.errors import InputError

WANTED = {
    bool: "true or false",
    int: "a whole number",
    float: "a number",
    str: "text",
    dt.date: "a date",
    tuple: "a list",
    dict: "a table",
}


class Between(NamedTuple):
    """The limits of a number, as in `Annotated[int, Between(0, 99)]`."""

    low: float
    high: float


def typed(kind: Any, value: Any, name: str) -> Any:
    """`value` as a `kind`, or an error that says what `name` must be.

    A kind is a plain type, a date, a `Literal`, `X | None`, `tuple[X, ...]`, `dict[str, X]` or a dataclass of those.
    """
    origin, parts = get_origin(kind) or kind, get_args(kind)
    wanted = WANTED.get(origin, "a table")
    if origin is Annotated:
        number, (low, high) = typed(parts[0], value, name), parts[1]
        if low <= number <= high:
            return number
        wanted = f"from {low} to {high}"
    elif origin in (Union, UnionType) and parts[1] is NoneType:
        return None if value is None else typed(parts[0], value, name)
    elif origin is Literal:
        if value in parts:
            return value
        wanted = f"one of {', '.join(parts)}"
    elif origin is tuple and isinstance(value, list | tuple):
        return tuple(typed(parts[0], item, name) for item in value)
    elif origin is dict and isinstance(value, Mapping):
        return {key: typed(parts[1], item, f"{name}.{key}") for key, item in value.items()}
    elif is_dataclass(kind) and isinstance(value, Mapping):
        return _record(kind, value, name)
    elif kind is Any or type(value) is kind:
        return value
    elif kind is float and isinstance(value, int | float) and not isinstance(value, bool):
        with suppress(OverflowError):
            return float(value)
    elif kind is dt.date and isinstance(value, str):
        with suppress(ValueError):
            return dt.date.fromisoformat(value)
    raise InputError(f"{name} is {value!r:.60}; it must be {wanted}.")


@cache
def _kinds_of(record: type) -> dict[str, Any]:
    return get_type_hints(record, include_extras=True)


def _record(kind: Any, given: Mapping[str, Any], name: str) -> Any:
    """Keys that the dataclass lacks are ignored, so that a later release may add some."""
    kinds = _kinds_of(kind)
    for field in fields(kind):
        if field.name not in given and field.default is MISSING and field.default_factory is MISSING:
            raise InputError(f"{name} has no {field.name}.")
    return kind(**{key: typed(kinds[key], value, key) for key, value in given.items() if key in kinds})
