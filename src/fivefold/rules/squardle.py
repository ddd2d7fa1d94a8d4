"""Squardle's rules: the grid, the six colours and their arrows, and how a game moves on.

Square `5 * row + column` is that bit of a mask, and a board is its rows, then its columns.
Feedback is five hints across, then five down: `bbwy1y1,bbwwr1`."""

import re
from collections.abc import Iterable, Iterator, Sequence
from functools import lru_cache
from typing import NamedTuple

from fivefold.errors import FeedbackError, InputError
from fivefold.notes import quoted
from fivefold.rules.feedback import TIDY, Row
from fivefold.rules.words import shout

SIZE = 5
SLOTS = 3
HOLES = (6, 8, 16, 18)
SQUARES = tuple(square for square in range(SIZE * SIZE) if square not in HOLES)
ROWS = tuple(tuple(square for square in SQUARES if square // SIZE == row) for row in range(SIZE))
COLUMNS = tuple(tuple(square for square in SQUARES if square % SIZE == column) for column in range(SIZE))
# The squares of the six words. Slot k is words k and k + 3.
WORDS = ROWS[::2] + COLUMNS[::2]
WORD_NAMES = tuple(f"{line} {number}" for line in ("row", "column") for number in (1, 3, 5))


def mask_of(squares: Iterable[int]) -> int:
    return sum(1 << square for square in set(squares))


ALL_SOLVED = mask_of(SQUARES)
WORD_MASKS = tuple(map(mask_of, WORDS))
SLOT_MASKS = tuple(WORD_MASKS[slot] | WORD_MASKS[slot + SLOTS] for slot in range(SLOTS))


def slot_squares(slot: int) -> tuple[int, ...]:
    """Where a guess goes: five squares across, then five down. The shared square is there twice."""
    return WORDS[slot] + WORDS[slot + SLOTS]


def square_name(square: int) -> str:
    return f"row {square // SIZE + 1}, column {square % SIZE + 1}"


def slot_name(slot: int) -> str:
    return f"{WORD_NAMES[slot]} and {WORD_NAMES[slot + SLOTS]}"


def letters_of(board: Sequence[str]) -> dict[int, str]:
    """The letter on each square."""
    letters: dict[int, str] = {}
    for word, squares in zip(board, WORDS, strict=True):
        for letter, square in zip(word, squares, strict=True):
            if letters.setdefault(square, letter) != letter:
                across = board[square // SIZE // 2]
                raise InputError(
                    f"{shout(across)} and {shout(word)} do not cross at {square_name(square)}. "
                    "Give the three rows from the top, then the three columns from the left."
                )
    return letters


GREEN, YELLOW, RED, ORANGE, WHITE, BLACK = "g", "y", "r", "o", "w", "b"
COLOUR_NAMES = {GREEN: "green", YELLOW: "yellow", RED: "red", ORANGE: "orange", WHITE: "white", BLACK: "black"}
IN_ROW, IN_COLUMN = (YELLOW, ORANGE), (RED, ORANGE)
OTHER_SYMBOLS = str.maketrans("🟩🟨🟥🟧⬜⬛.-", "gyrowbbb")
HINT = re.compile(r"([gyrowb])([0-9]*)")
LONGEST_FEEDBACK = 200


class Hint(NamedTuple):
    """A colour, with its arrows along the row and along the column. 0 is none shown, or none given."""

    colour: str
    row_arrows: int = 0
    column_arrows: int = 0

    def __str__(self) -> str:
        return f"{self.colour}{self.row_arrows or ''}{self.column_arrows or ''}"


def most_arrows(guess: str, slot: int, square: int, letter: str) -> tuple[int, int]:
    """The most that a square can show along its row and its column: only the guessed lines count copies."""
    row, column = divmod(square, SIZE)
    copies = guess.count(letter)
    return copies if row == 2 * slot else 1, copies if column == 2 * slot else 1


def score(board: Sequence[str], slot: int, guess: str) -> tuple[Hint, ...]:
    """Each square is scored by itself: unlike in Wordle, no hint uses a letter up."""
    hidden = letters_of(board)

    def hint(square: int, letter: str) -> Hint:
        if hidden[square] == letter:
            return Hint(GREEN)
        lines = ROWS[square // SIZE], COLUMNS[square % SIZE]
        across, down = (
            min(most, [hidden[other] for other in line].count(letter))
            for line, most in zip(lines, most_arrows(guess, slot, square, letter), strict=True)
        )
        if across or down:
            return Hint(ORANGE if across and down else YELLOW if across else RED, across, down)
        return Hint(WHITE if letter in hidden.values() else BLACK)

    return tuple(map(hint, slot_squares(slot), guess * 2))


def write_hints(hints: Sequence[Hint]) -> str:
    return ",".join("".join(map(str, half)) for half in (hints[:SIZE], hints[SIZE:]))


@lru_cache(maxsize=64)  # Each turn reads the rows before it again.
def parse_hints(text: str) -> tuple[Hint, ...]:
    """Ten hints, in either case. Commas, spaces or a slash may part those across from those down."""
    if len(text) > LONGEST_FEEDBACK:
        raise FeedbackError(f"{quoted(text)} is too long to be the colours of one guess.")
    parts = [part.translate(TIDY).translate(OTHER_SYMBOLS) for part in re.split(r"[\s,;/|]+", text.lower())]
    groups = [_parse_part(part, text) for part in parts if part]
    counts = [len(group) for group in groups]
    if sum(counts) != 2 * SIZE or (len(counts) == 2 and counts[0] != SIZE):
        given = f"{counts[0]} colours across and {counts[1]} down" if len(counts) == 2 else f"{sum(counts)} colours"
        raise FeedbackError(f"{quoted(text)} has {given}; it needs five across and five down, as in bbwyy,bbwwr")
    return tuple(hint for group in groups for hint in group)


def _parse_part(part: str, text: str) -> list[Hint]:
    if stray := HINT.sub("", part):
        raise FeedbackError(
            f"{stray[0]!r} in {quoted(text)} is not a colour. "
            "Write g, y, r, o, w or b for green, yellow, red, orange, white or black."
        )
    hints = []
    for colour, digits in HINT.findall(part):
        lines = colour in IN_ROW, colour in IN_COLUMN
        if digits and (len(digits) != sum(lines) or "0" in digits):
            raise FeedbackError(
                f"{quoted(colour + digits)} is not a hint. Yellow and red may have one count of arrows (y1, r2), "
                "and orange two, the row's first (o21). Other colours have none."
            )
        counts = map(int, digits)
        hints.append(Hint(colour, *(next(counts, 0) if shown else 0 for shown in lines)))
    return hints


def checked_hints(guess: str, slot: int, hints: Sequence[Hint]) -> tuple[Hint, ...]:
    """`hints`, if the game could show them there. Arrows given for one copy of the shared square go to both."""
    shared = 2 * slot
    across, down = hints[shared], hints[SIZE + shared]
    if across != down and Hint(across.colour) != down and Hint(down.colour) != across:
        raise FeedbackError(
            f"The {shout(guess[shared])} at {square_name(slot_squares(slot)[shared])} is one square, shared by both "
            f"lines, but its hint is {across} across and {down} down."
        )
    merged = list(hints)
    merged[shared] = merged[SIZE + shared] = max(across, down)
    for square, letter, hint in zip(slot_squares(slot), guess * 2, merged, strict=True):
        limits = most_arrows(guess, slot, square, letter)
        for line, arrows, most in zip(("row", "column"), hint[1:], limits, strict=True):
            if arrows > most:
                raise FeedbackError(
                    f"The {shout(letter)} at {square_name(square)} cannot have {arrows} arrows along its {line}: "
                    f"{shout(guess)} shows at most {most} there."
                )
    return tuple(merged)


STARTING_GUESSES = 10
MOST_BONUSES = 5
LONGEST_GAME = STARTING_GUESSES + MOST_BONUSES


class Standing(NamedTuple):
    solved: int = 0  # The squares that have shown green.
    slot: int = 0  # Where the next guess goes.
    played: int = 0

    @property
    def complete(self) -> tuple[bool, ...]:
        """For each word, whether all its squares are solved."""
        return tuple(not word & ~self.solved for word in WORD_MASKS)

    @property
    def guesses_left(self) -> int:
        return STARTING_GUESSES - self.played + min(sum(self.complete), MOST_BONUSES)

    @property
    def won(self) -> bool:
        return self.solved == ALL_SOLVED

    @property
    def lost(self) -> bool:
        return self.played >= STARTING_GUESSES and not self.won and not self.guesses_left

    def after(self, hints: Sequence[Hint]) -> "Standing":
        squares = zip(slot_squares(self.slot), hints, strict=True)
        return self.after_greens(mask_of(square for square, hint in squares if hint.colour == GREEN))

    def after_greens(self, greens: int) -> "Standing":
        """A slot is skipped only if both its words are complete."""
        solved = self.solved | greens
        for step in range(1, SLOTS + 1):
            slot = (self.slot + step) % SLOTS
            if SLOT_MASKS[slot] & ~solved:
                break
        return Standing(solved, slot, self.played + 1)


def standings(rows: Iterable[Row]) -> list[Standing]:
    """Before each row, and after the last."""
    found = [Standing()]
    for row in rows:
        found.append(found[-1].after(parse_hints(row.feedback)))
    return found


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
