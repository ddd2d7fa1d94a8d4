"""Wordle's feedback, which inside fivefold is a string of `.` (grey), `y` (yellow) and `g` (green), and rows."""

import re
from collections import Counter
from collections.abc import Iterable
from functools import lru_cache
from typing import NamedTuple

from fivefold.errors import FeedbackError
from fivefold.notes import Note, quoted
from fivefold.rules.words import SIGN, SIGN_WORD, plain_forms

GREY, YELLOW, GREEN = COLOURS = (".", "y", "g")
COLOUR_NAMES = {GREY: "grey", YELLOW: "yellow", GREEN: "green"}
# In the high-contrast theme orange stands for green and blue for yellow.
SQUARES = {"⬛": GREY, "⬜": GREY, "🟨": YELLOW, "🟦": YELLOW, "🟩": GREEN, "🟧": GREEN}
SYMBOLS = dict.fromkeys("0b.-", GREY) | dict.fromkeys("1y+", YELLOW) | dict.fromkeys("2go", GREEN) | SQUARES
# Pasting brings invisible characters, and phones turn three dots or two dashes into one character.
TIDY = str.maketrans({"…": "...", "—": "--"} | dict.fromkeys(" \t\ufe0e\ufe0f\u200b\u200c\u200d\ufeff", ""))


def score(guess: str, answer: str) -> str:
    """Greens first; then each unmatched letter of the answer turns the leftmost spare copy yellow."""
    if len(guess) != len(answer):
        raise FeedbackError(f"{quoted(guess)} and {quoted(answer)} differ in length.")
    guess, answer = plain_forms(guess), plain_forms(answer)
    unmatched = [wanted for given, wanted in zip(guess, answer, strict=True) if given != wanted]
    colours = []
    for given, wanted in zip(guess, answer, strict=True):
        if given == wanted:
            colours.append(GREEN)
        elif given in unmatched:
            unmatched.remove(given)
            colours.append(YELLOW)
        else:
            colours.append(GREY)
    return "".join(colours)


def is_win(feedback: str) -> bool:
    return set(feedback) == {GREEN}


def parse_feedback(text: str, length: int) -> str:
    """Read `012`, `bgy`, `.yg`, `-yg`, `-+o` or squares of any theme, in either case."""
    symbols = text.strip().lower().translate(TIDY)
    if "," in symbols.strip(","):
        raise FeedbackError(Note("several_boards", text=quoted(text)))
    for symbol in symbols:
        if symbol not in SYMBOLS:
            raise FeedbackError(
                f"{symbol!r} in {quoted(text)} is not a colour. "
                "Write grey as . - b or 0, yellow as y + or 1, and green as g o or 2."
            )
    if len(symbols) != length:
        raise FeedbackError(f"{quoted(text)} has {len(symbols)} colours; it needs {length}.")
    return "".join(SYMBOLS[symbol] for symbol in symbols)


def revealed_counts(guess: str, feedback: str) -> Counter[str]:
    """How many copies of each letter the row shows the answer to have, at least."""
    return Counter(letter for letter, colour in zip(plain_forms(guess), feedback, strict=True) if colour != GREY)


def encode(feedback: str) -> int:
    """The number that kernels use: base 3, first letter highest, so all green is the largest."""
    code = 0
    for colour in feedback:
        code = code * 3 + COLOURS.index(colour)
    return code


@lru_cache(maxsize=3**7)
def decode(code: int, length: int) -> str:
    return "".join(COLOURS[code // 3**power % 3] for power in reversed(range(length)))


class Row(NamedTuple):
    """A guess and its feedback, such as `Row("crane", "..y.g")`. Commas separate several boards."""

    guess: str
    feedback: str

    def __str__(self) -> str:
        return f"{self.guess}:{self.feedback}"


def plain_rows(rows: Iterable[Row]) -> list[Row]:
    """For comparing letter by letter."""
    return [Row(plain_forms(guess), feedback) for guess, feedback in rows]


def split_row(text: str) -> Row:
    """Split `crane:..y.g`, or the same with `=`, a comma or a space. The game checks both parts."""
    if signs := re.fullmatch(rf"\s*({SIGN}*[0-9][-0-9+*/=×÷−]*)([^:\s]*)[:\s]*(.*)", text, re.DOTALL):
        # `=` is a letter here, so it divides a row only if what follows cannot be the rest of an equation.
        guess, _, colours = (signs[1] + signs[2]).rpartition("=")
        if not signs[3] and guess and len(colours) >= len(guess):
            return Row(guess, colours)
        if not signs[2]:
            return Row(signs[1], signs[3].strip())
    if re.fullmatch(r"\s*([^\W\d]{3,11}),(?![byg]+\b)[^\W\d]{3,11}(,[^\W\d]{3,11})*\s*", text, re.IGNORECASE):
        raise FeedbackError(Note("several_words", text=quoted(text), words=text))
    match = re.fullmatch(r"\s*([^\s:=,]+)\s*[:=,]?\s*(.*)", text, re.DOTALL)
    if not match:
        raise FeedbackError(f"{quoted(text)} is not a row. Write a guess and its colours, as in crane:..y.g")
    return Row(match[1], match[2].strip())


def split_rows(texts: Iterable[str]) -> list[Row]:
    """A row from each text, except that colours which cannot be a word join the bare guess before them."""
    rows: list[Row] = []
    for text in texts:
        symbols, bare = text.lower().translate(TIDY), rows[-1].guess if rows and not rows[-1].feedback else ""
        # After a number, 10211 is the next guess. No number begins with 0.
        wordlike = symbols.isalpha() or (SIGN_WORD.fullmatch(bare) and symbols.isdecimal() and symbols[0] != "0")
        if bare and symbols and not wordlike and set(symbols) <= {*SYMBOLS, *",*/x_"}:
            rows[-1] = Row(bare, text)
        else:
            rows.append(split_row(text))
    return rows
