"""The feedback of every guess against chosen answers. It is quick enough to make on demand."""

import numpy as np

from fivefold.engine import vectors as v
from fivefold.engine.arrays import LANES, Bits, Ints, Replies, aligned_zeros, block_count, reply_type
from fivefold.engine.spelling import Spelling
from fivefold.execution.compiling import kernel


def reply_table(guesses: Spelling, answers: Ints) -> Replies:
    """`[answer, guess]` feedback codes for `answers`, which are rows of letters in the same alphabet.

    The guess axis is padded with zeros to a whole, odd number of blocks: rows a power of two
    apart would fight over the same cache lines.
    """
    blocks = block_count(guesses.size)
    table = aligned_zeros((len(answers), (blocks | 1) * LANES), reply_type(guesses.length))
    scratch = np.empty((guesses.length + 1, blocks), np.uint64)
    _score(guesses.placed, np.ascontiguousarray(answers, np.int64), scratch, table)
    return table


@kernel
def _score(placed: Bits, answers: Ints, yellow: Bits, table: Replies) -> None:
    """Score 64 guesses at a time, one to a bit, then spread the bits into lanes."""
    _, length, blocks = placed.shape
    spare = length  # The last row of `yellow` marks the guesses that have not used up a letter.
    for row in range(len(answers)):
        for place in range(length):
            for block in range(blocks):
                yellow[place, block] = 0
        for source in range(length):
            letter = answers[row, source]
            for block in range(blocks):
                yellow[spare, block] = ~placed[letter, source, block]
            for place in range(length):
                wanted = answers[row, place]
                for block in range(blocks):
                    taken = placed[wanted, place, block] | yellow[place, block]
                    hit = yellow[spare, block] & placed[letter, place, block] & ~taken
                    yellow[place, block] |= hit
                    yellow[spare, block] &= ~hit
        for block in range(blocks):
            code = v.splat(table, 0)
            for place in range(length):
                code = v.add(code, v.add(code, code))
                code = v.select(v.to_mask(yellow[place, block]), v.add(code, 1), code)
                code = v.select(v.to_mask(placed[answers[row, place], place, block]), v.add(code, 2), code)
            v.store(table, row * table.shape[1] + block * LANES, code)
