"""Random boards, made as the game makes them."""

import numpy as np

from fivefold.engine.arrays import Bits, Ints
from fivefold.engine.squardle.chance import draw
from fivefold.engine.squardle.skeletons import LETTERS
from fivefold.execution.compiling import kernel, routine

FAILURES_BEFORE_RESTART = 27
MOST_RESTARTS = 50_000


@kernel
def generate(starts: Ints, bag: Ints, seeds: Bits) -> Ints:
    """A board for each seed, as six indices of words in skeleton order. `bag` holds the letters to draw from.

    At the first board that cannot be made, it and the rest are left as -1.
    """
    boards = np.full((len(seeds), 6), -1, np.int64)
    crossings = np.zeros((3, 3), np.int64)
    board = np.zeros(6, np.int64)
    for index in range(len(seeds)):
        state, made = seeds[index], False
        for _ in range(MOST_RESTARTS):
            state, made = _attempt(starts, bag, state, crossings, board)
            if made:
                break
        if not made:
            break
        state, transposed = draw(state, 2)
        for word in range(6):
            boards[index, word] = board[(word + 3 * transposed) % 6]
    return boards


@routine
def _attempt(starts: Ints, bag: Ints, state: np.uint64, crossings: Ints, board: Ints) -> tuple[np.uint64, bool]:
    for square in range(9):
        state, drawn = draw(state, len(bag))
        crossings[square // 3, square % 3] = bag[drawn]
    slot = failures = 0
    while slot < 3:
        state, column = _fit(starts, state, crossings[0, slot], crossings[1, slot], crossings[2, slot])
        state, row = _fit(starts, state, crossings[slot, 0], crossings[slot, 1], crossings[slot, 2])
        fits = row >= 0 and column >= 0 and row != column
        for earlier in range(slot):
            for used in (board[earlier], board[earlier + 3]):
                fits = fits and used != row and used != column
        if fits:
            board[slot], board[slot + 3] = row, column
            slot, failures = slot + 1, 0
            continue
        failures += 1
        if failures == FAILURES_BEFORE_RESTART:
            return state, False
        # If both lines failed, their shared letter is drawn again; if not, a later letter of the one that did.
        state, step = draw(state, 2)
        state, drawn = draw(state, len(bag))
        later = min(slot + 1 + step, 2)
        if column >= 0:
            crossings[slot, later] = bag[drawn]
        else:
            crossings[later if row >= 0 else slot, slot] = bag[drawn]
    return state, True


@routine
def _fit(starts: Ints, state: np.uint64, first: int, middle: int, last: int) -> tuple[np.uint64, int]:
    code = (first * LETTERS + middle) * LETTERS + last
    count = starts[code + 1] - starts[code]
    if count == 0:
        return state, -1
    state, drawn = draw(state, count)
    return state, starts[code] + drawn
