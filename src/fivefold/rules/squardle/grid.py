"""The grid. Square `5 * row + column` is that bit of a mask, and a board is its rows, then its columns."""

from collections.abc import Iterable, Sequence

from fivefold.errors import InputError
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
