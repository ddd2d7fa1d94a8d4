"""What each hint says about the hidden board."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from fivefold.rules.row import Row
from fivefold.rules.squardle.grid import COLUMNS, ROWS, SIZE, SQUARES, slot_squares, square_name
from fivefold.rules.squardle.hints import (
    BLACK,
    COLOUR_NAMES,
    GREEN,
    IN_COLUMN,
    IN_ROW,
    WHITE,
    Hint,
    most_arrows,
    parse_hints,
)
from fivefold.rules.squardle.standing import standings
from fivefold.rules.words import shout

ANY_NUMBER = len(SQUARES)


class Fact(NamedTuple):
    """From `least` to `most` of these squares hold this letter."""

    squares: tuple[int, ...]
    letter: str
    least: int
    most: int


class Clue(NamedTuple):
    """The hint on one square."""

    turn: int
    guess: str
    slot: int
    square: int
    letter: str
    hint: Hint

    def facts(self) -> Iterator[Fact]:
        square, letter, colour = self.square, self.letter, self.hint.colour
        if colour == GREEN:
            yield Fact((square,), letter, 1, 1)
            return
        yield Fact(SQUARES if colour == BLACK else (square,), letter, 0, 0)
        if colour == WHITE:
            yield Fact(SQUARES, letter, 1, ANY_NUMBER)
        lines = ROWS[square // SIZE], COLUMNS[square % SIZE]
        limits = most_arrows(self.guess, self.slot, square, letter)
        for line, colours, arrows, limit in zip(lines, (IN_ROW, IN_COLUMN), self.hint[1:], limits, strict=True):
            if colour in colours:
                # Fewer arrows than the guess has copies is an exact count; otherwise it is a minimum.
                yield Fact(line, letter, max(arrows, 1), arrows if 0 < arrows < limit else ANY_NUMBER)
            else:
                yield Fact(line, letter, 0, 0)

    def __str__(self) -> str:
        arrows = f" ({self.hint})" if self.guess.count(self.letter) > 1 and any(self.hint[1:]) else ""
        return (
            f"the {COLOUR_NAMES[self.hint.colour]} {shout(self.letter)}{arrows} at {square_name(self.square)} "
            f"(guess {self.turn}, {shout(self.guess)})"
        )


def clues_of(rows: Sequence[Row]) -> tuple[Clue, ...]:
    """Nine for each row, in the order typed."""
    clues = (
        Clue(before.played + 1, guess, before.slot, *scored)
        for (guess, feedback), before in zip(rows, standings(rows), strict=False)
        for scored in zip(slot_squares(before.slot), guess * 2, parse_hints(feedback), strict=True)
    )
    return tuple(dict.fromkeys(clues))
