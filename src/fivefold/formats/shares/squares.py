"""The squares and keycaps of a share, as they arrive from phones, chats and forums."""

import html
import re
import unicodedata

from fivefold.rules.feedback import SQUARES
from fivefold.rules.words import MIN_LETTERS, PLAIN, Alphabet

PURPLE, MISS = "🟪", "🟥"
TILE = f"[{''.join(SQUARES)}{PURPLE}]"
KEYCAP = "\u20e3"
CLOCKS = {"🔟": 10, "🕚": 11, "🕛": 12, "🕐": 13, "🕑": 14, "🕒": 15}
COLOURED = {"green": "🟩", "yellow": "🟨", "orange": "🟧", "blue": "🟦", "purple": PURPLE, "red": MISS}
DIGIT_NAMES = ("zero", "one", "two", "three", "four", "five", "six", "seven", "eight", "nine")
EMOJI_NAMES = (
    {f"{size}{colour}_square": square for colour, square in COLOURED.items() for size in ("", "large_")}
    | {"black_large_square": "⬛", "white_large_square": "⬜", "keycap_ten": "🔟"}
    | {name: f"{digit}{KEYCAP}" for digit, name in enumerate(DIGIT_NAMES)}
    | {f"clock{(turn - 1) % 12 + 1}": clock for clock, turn in CLOCKS.items() if turn > 10}
)


def tidy(text: str, alphabet: Alphabet = PLAIN) -> str:
    """Lower case, emoji for their names, single plain spaces, plain newlines and nothing invisible."""
    return alphabet.spell(plain_text(text))


def plain_text(text: str) -> str:
    text = re.sub(r"&#?\w{1,8};", lambda entity: html.unescape(entity[0]), text)
    invisible = [char for char in set(text) if char in "\ufe0e\ufe0f" or unicodedata.category(char) == "Cf"]
    text = text.translate(dict.fromkeys(map(ord, invisible))).replace("\\_", "_")
    # The NYT writes its puzzle's number in the digits of the player's language.
    text = re.sub(r"[^\D0-9]", lambda digit: str(int(digit[0])), text).replace("\u066c", ",")
    text = re.sub(f"(?ai):({'|'.join(EMOJI_NAMES)}):", lambda name: EMOJI_NAMES[name[1].lower()], text)
    return "\n".join(" ".join(line.split()) for line in text.splitlines())


def runs_in(line: str) -> list[str]:
    """Each unbroken run of squares that is long enough to be a row. A square or two is only chat."""
    runs: list[str] = re.findall(f"{TILE}+", line)
    if all(len(run) == 1 for run in runs):  # Some programs put a space after every emoji.
        runs = re.findall(f"{TILE}+", line.replace(" ", ""))
    return [run for run in runs if len(run) >= MIN_LETTERS]


def colours_of(run: str) -> str:
    return "".join(SQUARES[square] for square in run)


def turns_in(text: str, boards: int) -> list[int | None]:
    """The turn on which each board fell, from keycaps and clocks; None for a miss."""
    marks = re.findall(f"[0-9]{KEYCAP}|[{''.join(CLOCKS)}{MISS}]", text)
    if boards > 8 and (len(marks) >= 2 * boards or f"0{KEYCAP}" in marks):  # The long games write two digits.
        pairs = re.findall(f"([0-9]){KEYCAP} ?([0-9]){KEYCAP}|{MISS}{MISS}?", text)
        return [int(tens + units) if tens else None for tens, units in pairs]
    return [None if mark == MISS else CLOCKS.get(mark) or int(mark[0]) for mark in marks]
