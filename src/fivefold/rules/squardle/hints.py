"""The six colours and their arrows. Feedback is five hints across, then five down: `bbwy1y1,bbwwr1`."""

import re
from collections.abc import Sequence
from typing import NamedTuple

from fivefold.errors import FeedbackError
from fivefold.rules.feedback import TIDY
from fivefold.rules.squardle.grid import COLUMNS, ROWS, SIZE, letters_of, slot_squares, square_name
from fivefold.rules.words import shout
from fivefold.storage.text import quoted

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
