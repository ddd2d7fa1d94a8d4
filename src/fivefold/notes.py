"""What fivefold tells a user, as data that each front can put in its own words."""

import unicodedata
from collections.abc import Sequence
from typing import Any

from fivefold.sentences import SENTENCES


class Note(str):
    """A plain sentence that also has a `code` and the `values` that it was made from.

    The sentence names no flag, command or button. A front that has a remedy to offer finds it by the code.
    """

    code: str
    values: dict[str, Any]

    def __new__(cls, name: str, /, **values: Any) -> "Note":
        """The catalogue's sentence of that name, formatted with `values`."""
        return cls.worded(name.partition(".")[0], SENTENCES[name].text.format(**values), values)

    @classmethod
    def worded(cls, code: str, text: str, values: dict[str, Any]) -> "Note":
        note = str.__new__(cls, text)
        note.code, note.values = code, values
        return note

    @classmethod
    def of(cls, text: str, code: str = "remark") -> "Note":
        """`text` itself if it is a note, and otherwise a note with no values."""
        return text if isinstance(text, Note) else cls.worded(code, text, {})

    def prefixed(self, place: str, /, **values: Any) -> "Note":
        return self.worded(self.code, f"{place}: {self}", self.values | values)

    def __reduce__(self) -> tuple[Any, ...]:
        return self.worded, (self.code, str(self), self.values)


def counted(count: int, noun: str, plural: str | None = None) -> str:
    return f"{count:,} {noun if count == 1 else plural or noun + 's'}"


def joined(items: Sequence[str], conjunction: str = "and") -> str:
    """As in `F, Z and B`."""
    return f"{', '.join(items[:-1])} {conjunction} {items[-1]}" if len(items) > 1 else "".join(items)


def percent(probability: float) -> str:
    """A chance that is neither impossible nor certain never reads as either."""
    if 0 < probability < 0.0005:
        return "<0.01%" if probability < 0.00005 else f"{probability:.2%}"
    if 0.9995 <= probability < 1 - 1e-12:
        return ">99.9%"
    return f"{probability:.1%}"


def printable(text: str) -> str:
    """`text` with control characters escaped, so that it cannot steer a terminal."""
    unsafe = {"Cc", "Cs", "Cf"}
    return "".join(
        ascii(char)[1:-1] if char != "\n" and unicodedata.category(char) in unsafe else char for char in text
    )


def quoted(text: str, width: int = 40) -> str:
    """A short, safe quotation of what the user gave, for a message."""
    return repr(text if len(text) <= width else text[: width - 3] + "...")
