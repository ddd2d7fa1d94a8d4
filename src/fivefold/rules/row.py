"""A played row, and how one is typed."""

import re
from typing import NamedTuple

from fivefold.errors import FeedbackError
from fivefold.storage.text import quoted


class Row(NamedTuple):
    """A guess and its feedback, such as `Row("crane", "..y.g")`. Commas separate several boards."""

    guess: str
    feedback: str

    def __str__(self) -> str:
        return f"{self.guess}:{self.feedback}"


def split_row(text: str) -> Row:
    """Split `crane:..y.g`, `crane=..y.g` or `crane ..y.g`. The game checks both parts; feedback may be empty."""
    match = re.fullmatch(r"\s*([^\s:=]+)\s*[:=]?\s*(.*)", text, re.DOTALL)
    if not match:
        raise FeedbackError(f"{quoted(text)} is not a row. Write a guess and its colours, as in crane:..y.g")
    return Row(match[1], match[2].strip())
