"""The guesses that hard mode leaves legal, as bits."""

import numpy as np

from fivefold.engine.arrays import Bits, unsigned
from fivefold.engine.search.state import NORMAL, STRICT, Part, State
from fivefold.execution.compiling import routine

ALL = np.uint64(2**64 - 1)
NONE = np.uint64(0)
MIXERS = tuple(np.uint64(odd) for odd in (0x9E3779B97F4A7C15, 0xBF58476D1CE4E5B9, 0x94D049BB133111EB))


@routine
def _span(pools: Bits, turn: int) -> tuple[int, int]:
    first, end = 0, pools.shape[1]
    while first < end and not pools[turn, unsigned(first)]:
        first += 1
    while first < end and not pools[turn, unsigned(end - 1)]:
        end -= 1
    return first, end


@routine
def narrow_pool(state: State, turn: int, guess: int, reply: int) -> None:
    """Set the pool of `turn` to what the turn before allows once `guess` has got `reply`."""
    if state.mode == NORMAL:
        return
    pools, letters, placed, repeated = state.pools, state.letters, state.placed, state.repeated
    blocks, length = pools.shape[1], letters.shape[1]
    strict = state.mode == STRICT
    # Only the blocks from the first to the last that hold a legal guess need work.
    for block in range(blocks):
        pools[turn, block] = pools[turn - 1, block]
    first, end = _span(pools, turn)
    greens = coloured = 0
    for place in range(length - 1, -1, -1):
        greens |= (reply % 3 == 2) << place
        coloured |= (reply % 3 != 0) << place
        reply //= 3
    for place in range(length):
        letter = letters[guess, place]
        copies = 0
        for other in range(length):
            copies += (letters[guess, other] == letter) & (coloured >> other)
        green, shown = greens >> place & 1, coloured >> place & 1
        if green or strict:
            flip = NONE if green else ALL
            for block in range(first, end):
                pools[turn, unsigned(block)] &= placed[letter, place, unsigned(block)] ^ flip
        if shown or strict:
            # A coloured letter needs all its copies; a grey one, under the strict rule, allows no more.
            flip = NONE if shown else ALL
            for block in range(first, end):
                pools[turn, unsigned(block)] &= repeated[letter, copies - shown, unsigned(block)] ^ flip


@routine
def add_pool_to_key(state: State, turn: int, part: Part) -> None:
    """The same words may cost more under a smaller pool, so the pool is part of what the table keys on."""
    pools = state.pools
    low = high = NONE
    for block in range(pools.shape[1]):
        if not pools[turn, block]:
            continue
        mixed = (pools[turn, block] + np.uint64(block + 1) * MIXERS[0]) * MIXERS[1]
        mixed = (mixed ^ mixed >> np.uint64(29)) * MIXERS[2]
        mixed ^= mixed >> np.uint64(32)
        low += mixed
        mixed *= MIXERS[1]
        high += mixed ^ mixed >> np.uint64(31)
    part.low_key += low
    part.high_key += high
