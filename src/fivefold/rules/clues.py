"""What played rows demand of a word: hard mode, clues that a guess ignores, and rows that clash."""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from functools import reduce
from itertools import permutations
from operator import or_
from typing import Literal

from fivefold.errors import ContradictionError, FeedbackError
from fivefold.notes import Note, joined
from fivefold.rules.feedback import COLOUR_NAMES, GREEN, GREY, YELLOW, Row, plain_rows, revealed_counts, score
from fivefold.rules.words import plain_forms, shout

Mode = Literal["normal", "hard", "strict"]
MODES: tuple[Mode, ...] = ("normal", "hard", "strict")


def violation(guess: str, rows: Iterable[Row], mode: Mode) -> str | None:
    """Why `guess` may not follow `rows`, or None if it may.

    Hard is the game's rule: greens stay, and revealed letters come back with their counts.
    Strict allows only a word that could itself be the answer.
    """
    if mode == "normal":
        return None
    guess = plain_forms(guess)
    for number, row in enumerate(plain_rows(rows), 1):
        for place, (letter, colour) in enumerate(zip(row.guess, row.feedback, strict=True)):
            if colour == GREEN and guess[place] != letter:
                return f"letter {place + 1} must be {shout(letter)}"
        for letter, count in revealed_counts(*row).items():
            if guess.count(letter) < count:
                return f"it must contain {shout(letter)}" + (f" {count} times" if count > 1 else "")
        if mode == "strict" and score(row.guess, guess) != row.feedback:
            return f"it does not fit row {number}"
    return None


TIMES = {1: "once", 2: "twice"}


def ignored_clues(guess: str, rows: Sequence[Row]) -> list[str]:
    """Empty exactly when the guess fits every row."""
    guess, rows = plain_forms(guess), plain_rows(rows)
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
            clues.append(f"{shout(letter)} is in the word" + (f" {times}" if known > 1 else ""))
        elif used > known and any(tile[1:] == (letter, GREY) for tile in tiles):
            clues.append(f"{shout(letter)} is in the word only {times}")
    return [*clues, f"there is no {either(absent)}"] if absent else clues


def either(letters: Sequence[str]) -> str:
    return joined([shout(letter) for letter in letters], "or")


def ruled_out(letter: str, rows: Sequence[Row]) -> bool:
    letter = plain_forms(letter)
    return any(letter in row.guess and not revealed_counts(*row)[letter] for row in plain_rows(rows))


def check_row(row: Row, number: int) -> None:
    """Refuse colours that no word at all could give."""
    guess, feedback = plain_forms(row.guess), row.feedback
    facts = {"row": number, "word": shout(guess)}
    open_places = [place for place, colour in enumerate(feedback) if colour != GREEN]
    for letter in dict.fromkeys(guess):
        places = [place for place in open_places if guess[place] == letter]
        yellows = sum(feedback[place] == YELLOW for place in places)
        fixed = list(feedback)
        for rank, place in enumerate(places):
            fixed[place] = YELLOW if rank < yellows else GREY
        if fixed != list(feedback):
            fix = f"{row.guess}:{''.join(fixed)}"
            raise FeedbackError(Note("impossible_colours.order", letter=shout(letter), fix=fix, **facts))
        if yellows > len(open_places) - len(places):
            raise FeedbackError(Note("impossible_colours", letter=shout(letter), **facts))


def check_rows(rows: Sequence[Row]) -> None:
    """Refuse rows that are impossible alone or that contradict each other about a letter."""
    for number, row in enumerate(rows, 1):
        check_row(row, number)
    for (first, one), (second, other) in permutations(enumerate(plain_rows(rows), 1), 2):
        for clash in _clashes(first, one, second, other):
            low, high = sorted((first, second))
            raise ContradictionError(Note("rows_clash", other_row=low, row=high, how=clash))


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
