"""Squares as they arrive from phones, chat programs and forums."""

import html
import re
import unicodedata

from fivefold.rules.feedback import SQUARES
from fivefold.rules.words import MIN_LETTERS, normalise

PURPLE, MISS = "🟪", "🟥"
TILE = f"[{''.join(SQUARES)}{PURPLE}]"
KEYCAP = "\u20e3"
CLOCKS = {"🔟": 10, "🕚": 11, "🕛": 12, "🕐": 13, "🕑": 14, "🕒": 15}
COLOURED = {"green": "🟩", "yellow": "🟨", "orange": "🟧", "blue": "🟦", "purple": PURPLE, "red": MISS}
DIGIT_NAMES = ("one", "two", "three", "four", "five", "six", "seven", "eight", "nine")
EMOJI_NAMES = (
    {f"{size}{colour}_square": square for colour, square in COLOURED.items() for size in ("", "large_")}
    | {"black_large_square": "⬛", "white_large_square": "⬜", "keycap_ten": "🔟"}
    | {name: f"{digit}{KEYCAP}" for digit, name in enumerate(DIGIT_NAMES, 1)}
    | {f"clock{(turn - 1) % 12 + 1}": clock for clock, turn in CLOCKS.items() if turn > 10}
)


def tidy(text: str) -> str:
    """Emoji for their names, single plain spaces, plain newlines and nothing invisible."""
    text = re.sub(r"&#?\w{1,8};", lambda entity: html.unescape(entity[0]), text)
    text = "".join(char for char in text if char not in "\ufe0e\ufe0f" and unicodedata.category(char) != "Cf")
    text = re.sub(
        f":({'|'.join(EMOJI_NAMES)}):", lambda name: EMOJI_NAMES[name[1]], normalise(text.replace("\\_", "_"))
    )
    return "\n".join(" ".join(line.split()) for line in text.splitlines())


def runs_in(line: str) -> list[str]:
    """Each unbroken run of squares that is long enough to be a row. A square or two is only chat."""
    runs: list[str] = re.findall(f"{TILE}+", line)
    if all(len(run) == 1 for run in runs):  # Some programs put a space after every emoji.
        runs = re.findall(f"{TILE}+", line.replace(" ", ""))
    return [run for run in runs if len(run) >= MIN_LETTERS]


def colours_of(run: str) -> str:
    return "".join(SQUARES[square] for square in run)


def turns_in(text: str) -> list[int | None]:
    """The turn on which each board fell, from keycaps and clocks; None for a miss."""
    marks = re.findall(f"[1-9]{KEYCAP}|[{''.join(CLOCKS)}{MISS}]", text)
    return [None if mark == MISS else CLOCKS.get(mark) or int(mark[0]) for mark in marks]
