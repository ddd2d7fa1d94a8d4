"""A played row, and how one is typed."""

import re
from collections.abc import Iterable
from typing import NamedTuple

from fivefold.errors import FeedbackError
from fivefold.rules.feedback import SYMBOLS, TIDY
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


def split_rows(texts: Iterable[str]) -> list[Row]:
    """A row from each text, except that colours which cannot be a word join the bare guess before them."""
    rows: list[Row] = []
    for text in texts:
        symbols = text.lower().translate(TIDY)
        only_colours = symbols and not symbols.isalpha() and set(symbols) <= {*SYMBOLS, *",*/"}
        if only_colours and rows and not rows[-1].feedback:
            rows[-1] = Row(rows[-1].guess, text)
        else:
            rows.append(split_row(text))
    return rows
