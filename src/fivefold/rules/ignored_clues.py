"""The clues that a guess did not use. Ignoring one may be good play; it only means that the guess cannot win."""

from collections import Counter
from collections.abc import Sequence
from functools import reduce
from operator import or_

from fivefold.rules.feedback import GREEN, GREY, YELLOW, revealed_counts
from fivefold.rules.row import Row
from fivefold.rules.words import shout

TIMES = {1: "once", 2: "twice"}


def ignored_clues(guess: str, rows: Sequence[Row]) -> list[str]:
    """Empty exactly when the guess fits every row."""
    tiles = {(place, *tile) for row in rows for place, tile in enumerate(zip(*row, strict=True))}
    greens = sorted((place, letter) for place, letter, colour in tiles if colour == GREEN and guess[place] != letter)
    clues = [f"letter {place + 1} is {shout(letter)}" for place, letter in greens]
    absent = [letter for letter in dict.fromkeys(guess) if ruled_out(letter, rows)]
    for place, letter in enumerate(guess):
        if letter not in absent and {(place, letter, YELLOW), (place, letter, GREY)} & tiles:
            clues.append(f"{shout(letter)} is not letter {place + 1}")
    for letter, known in reduce(or_, (revealed_counts(*row) for row in rows), Counter[str]()).items():
        times, used = TIMES.get(known, f"{known} times"), guess.count(letter)
        if used < known and (known > 1 or letter not in dict(greens).values()):
            clues.append(f"{shout(letter)} is in the word" + f" {times}" * (known > 1))
        elif used > known and any(tile[1:] == (letter, GREY) for tile in tiles):
            clues.append(f"{shout(letter)} is in the word only {times}")
    return [*clues, f"there is no {either(absent)}"] if absent else clues


def either(letters: Sequence[str]) -> str:
    *first, last = map(shout, letters)
    return f"{', '.join(first)} or {last}" if first else last


def ruled_out(letter: str, rows: Sequence[Row]) -> bool:
    return any(letter in row.guess and not revealed_counts(*row)[letter] for row in rows)
