"""How a game stands: what is solved, where the next guess goes, and how many guesses are left."""

from collections.abc import Iterable, Sequence
from typing import NamedTuple

from fivefold.rules.row import Row
from fivefold.rules.squardle.grid import ALL_SOLVED, SLOT_MASKS, SLOTS, WORD_MASKS, mask_of, slot_squares
from fivefold.rules.squardle.hints import GREEN, Hint, parse_hints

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
