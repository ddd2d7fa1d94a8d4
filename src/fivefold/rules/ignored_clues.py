"""The clues that a guess did not use. Ignoring one may be good play; it only means that the guess cannot win."""

from collections.abc import Iterator, Sequence

from fivefold.rules.feedback import GREEN, GREY, revealed_counts
from fivefold.rules.row import Row
from fivefold.rules.words import shout

TIMES = {1: "once", 2: "twice"}


def ignored_clues(guess: str, rows: Sequence[Row]) -> list[str]:
    """Empty exactly when the guess fits every row."""
    # A later row's clue about the same letter and place replaces an earlier one.
    return list(dict(clue for row in rows for clue in _ignored(guess, row)).values())


def ruled_out(letter: str, rows: Sequence[Row]) -> bool:
    return any(letter in row.guess and not revealed_counts(*row)[letter] for row in rows)


def _ignored(guess: str, row: Row) -> Iterator[tuple[object, str]]:
    shown = revealed_counts(*row)
    moved = set()
    for place, (letter, colour) in enumerate(zip(*row, strict=True)):
        if colour == GREEN and guess[place] != letter:
            moved.add(letter)
            yield (letter, place), f"letter {place + 1} is {shout(letter)}"
        elif colour != GREEN and guess[place] == letter and shown[letter]:
            yield (letter, place), f"{shout(letter)} is not letter {place + 1}"
    for letter in dict.fromkeys(row.guess):
        known, used = shown[letter], guess.count(letter)
        times = TIMES.get(known, f"{known} times")
        if used < known and not (known == 1 and letter in moved):
            yield letter, f"{shout(letter)} is in the word" + f" {times}" * (known > 1)
        elif used > known and (letter, GREY) in zip(*row, strict=True):
            yield letter, f"{shout(letter)} is in the word only {times}" if known else f"there is no {shout(letter)}"
