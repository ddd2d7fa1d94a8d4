"""What an operation returns: a dataclass whose JSON follows from its fields."""

import dataclasses
import datetime as dt
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from functools import cache, cached_property
from typing import Any, ClassVar, NamedTuple, TypeVar

from fivefold.notes import Note, printable

T = TypeVar("T")

# For `field(metadata=...)`. A member such as `from_` has its key without the underscore.
UNREPORTED = {"json": "unreported"}  # Only for programs and views.
INLINE = {"json": "inline"}  # Its own keys stand among its owner's.


class reported(cached_property[T]):
    """A property that is part of the JSON."""


class Member(NamedTuple):
    attribute: str
    key: str
    inline: bool = False


@cache
def members(kind: type) -> tuple[Member, ...]:
    """What the JSON of a dataclass or a named tuple is made of."""
    if not dataclasses.is_dataclass(kind):
        return tuple(Member(name, name) for name in vars(kind)["_fields"])
    fields = [
        Member(field.name, field.name.removesuffix("_"), field.metadata == INLINE)
        for field in dataclasses.fields(kind)
        if field.metadata != UNREPORTED
    ]
    properties = [
        Member(name, name.removesuffix("_")) for name in dir(kind) if isinstance(getattr(kind, name, None), reported)
    ]
    return (*fields, *properties)


def to_json(value: Any) -> Any:
    """Plain lists, dicts, text and numbers. A class with an `as_json` method is written as what that returns."""
    if value is None or type(value) in (str, int, float, bool):
        return value
    if hasattr(value, "as_json"):
        return to_json(value.as_json())
    if dataclasses.is_dataclass(value) or hasattr(value, "_fields"):
        document: dict[str, Any] = {}
        kind: type = type(value)
        for attribute, key, inline in members(kind):
            converted = to_json(getattr(value, attribute))
            document.update((converted or {}) if inline else {key: converted})
        return document
    if isinstance(value, str | dt.date):
        return str(value)
    if isinstance(value, Mapping):
        return {str(key): to_json(item) for key, item in value.items()}
    if hasattr(value, "tolist"):  # NumPy's arrays and numbers.
        return value.tolist()
    return [to_json(item) for item in (sorted(value) if isinstance(value, set | frozenset) else value)]


class Result:
    """It prints, and shows in a notebook, as the terminal would draw it."""

    # Views stand above results, so the library puts its own function here. It gives None if there is no view.
    draw: ClassVar[Callable[["Result", bool], str | None]] = staticmethod(lambda result, html: None)

    def to_dict(self) -> dict[str, Any]:
        """What the command prints with `--json`."""
        document: dict[str, Any] = to_json(self)
        return document

    def __getitem__(self, key: str) -> Any:
        """One key of that JSON."""
        return self.to_dict()[key]

    def __str__(self) -> str:
        return Result.draw(self, False) or repr(self)

    def _repr_html_(self) -> str | None:
        return Result.draw(self, True)


@dataclass(frozen=True)
class NoteData:
    code: str
    text: str
    values: Mapping[str, Any]

    @classmethod
    def of(cls, text: str) -> "NoteData":
        note = Note.of(text)
        return cls(note.code, str(note), note.values)


@dataclass(frozen=True, kw_only=True)
class Noted(Result):
    """A result that may come with remarks."""

    notes: Sequence[str] = ()

    @reported
    def note_data(self) -> tuple[NoteData, ...]:
        return tuple(map(NoteData.of, self.notes))


@dataclass(frozen=True)
class Failure(Result):
    """An error, as a page is told it."""

    error: str
    code: str
    values: Mapping[str, Any]

    @classmethod
    def of(cls, note: Note) -> "Failure":
        return cls(printable(note), note.code, note.values)
