"""Finding out, from the rows alone, why no word can fit them."""

from collections.abc import Iterator, Sequence
from itertools import permutations

from fivefold.errors import ContradictionError, FeedbackError
from fivefold.rules.feedback import COLOUR_NAMES, GREEN, GREY, YELLOW, revealed_counts
from fivefold.rules.row import Row
from fivefold.rules.words import shout


def check_row(row: Row, number: int) -> None:
    """Refuse colours that no word at all could give."""
    guess, feedback = row
    start = f"Row {number}: no word can give {shout(guess)} the colours {feedback}"
    open_places = [place for place, colour in enumerate(feedback) if colour != GREEN]
    for letter in dict.fromkeys(guess):
        places = [place for place in open_places if guess[place] == letter]
        yellows = sum(feedback[place] == YELLOW for place in places)
        fixed = list(feedback)
        for rank, place in enumerate(places):
            fixed[place] = YELLOW if rank < yellows else GREY
        if fixed != list(feedback):
            raise FeedbackError(
                f"{start}, because yellow goes to the first spare {shout(letter)}, not a later one. "
                f"Did you mean {guess}:{''.join(fixed)} ?"
            )
        if yellows > len(open_places) - len(places):
            raise FeedbackError(
                f"{start}, because the yellow {shout(letter)} has no other place to go. Should it be green or grey?"
            )


def check_rows(rows: Sequence[Row]) -> None:
    """Refuse rows that are impossible alone or that contradict each other about a letter."""
    for number, row in enumerate(rows, 1):
        check_row(row, number)
    for (first, one), (second, other) in permutations(enumerate(rows, 1), 2):
        for clash in _clashes(first, one, second, other):
            low, high = sorted((first, second))
            raise ContradictionError(f"Rows {low} and {high} contradict each other: {clash}.")


def _clashes(first: int, one: Row, second: int, other: Row) -> Iterator[str]:
    shown, needed = revealed_counts(*one), revealed_counts(*other)
    for letter, colour in zip(*one, strict=True):
        if colour == GREY and needed[letter] > shown[letter]:
            if shown[letter]:
                counts = f"exactly {shown[letter]} {shout(letter)}, but row {second} shows {needed[letter]}"
                yield f"row {first} shows {counts}"
            else:
                seen = next(c for given, c in zip(*other, strict=True) if given == letter and c != GREY)
                yield f"{shout(letter)} is absent in row {first}, but {COLOUR_NAMES[seen]} in row {second}"
    for place, (letter, colour, rival, rival_colour) in enumerate(zip(*one, *other, strict=True), 1):
        if colour == GREEN and (letter == rival) != (rival_colour == GREEN):
            yield (
                f"at letter {place}, {shout(letter)} is green in row {first}, "
                f"but {shout(rival)} is {COLOUR_NAMES[rival_colour]} in row {second}"
            )
