"""Wordle's feedback. Inside fivefold it is a string of `.` (grey), `y` (yellow) and `g` (green)."""

from collections import Counter
from functools import lru_cache

from fivefold.errors import FeedbackError
from fivefold.storage.text import quoted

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
    return Counter(letter for letter, colour in zip(guess, feedback, strict=True) if colour != GREY)


def encode(feedback: str) -> int:
    """The number that kernels use: base 3, first letter highest, so all green is the largest."""
    code = 0
    for colour in feedback:
        code = code * 3 + COLOURS.index(colour)
    return code


@lru_cache(maxsize=3**7)
def decode(code: int, length: int) -> str:
    return "".join(COLOURS[code // 3**power % 3] for power in reversed(range(length)))
