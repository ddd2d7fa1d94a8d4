"""The two rules that are called hard mode."""

from collections.abc import Iterable
from typing import Literal

from fivefold.rules.feedback import GREEN, revealed_counts, score
from fivefold.rules.row import Row
from fivefold.rules.words import shout

Mode = Literal["normal", "hard", "strict"]
MODES: tuple[Mode, ...] = ("normal", "hard", "strict")


def violation(guess: str, rows: Iterable[Row], mode: Mode) -> str | None:
    """Why `guess` may not follow `rows`, or None if it may.

    Hard is the game's rule: greens stay, and revealed letters come back with their counts.
    Strict allows only a word that could itself be the answer.
    """
    if mode == "normal":
        return None
    for number, row in enumerate(rows, 1):
        for place, (letter, colour) in enumerate(zip(row.guess, row.feedback, strict=True)):
            if colour == GREEN and guess[place] != letter:
                return f"letter {place + 1} must be {shout(letter)}"
        for letter, count in revealed_counts(*row).items():
            if guess.count(letter) < count:
                return f"it must contain {shout(letter)}" + (f" {count} times" if count > 1 else "")
        if mode == "strict" and score(row.guess, guess) != row.feedback:
            return f"it does not fit row {number}"
    return None
