"""What Absurdle's host does with every guess, and which of its choices leave words that one guess tells apart."""

from typing import NamedTuple

import numpy as np

from fivefold.engine import vectors as v
from fivefold.engine.arrays import LANES, Bits, Ints, Replies
from fivefold.engine.kernel import Matrix, kernel

# A bucket's claim is its size above the host's liking for its reply.
LIKING_BITS = 20


class Choices(NamedTuple):
    """One value for each guess."""

    replies: Ints
    sizes: Ints  # Of the bucket that the host keeps.
    buckets: Ints


def host_choices(table: Replies, guesses: int, liking: Ints) -> Choices:
    """`table` is `[answer, guess]`. Among the largest buckets, the host keeps the reply that it likes most."""
    found = np.empty((3, guesses), np.int64)
    _choose(table, liking, liking.copy(), np.empty((LANES, len(table) | 16), table.dtype), found)
    return Choices(*found)


def next_separable(
    table: Replies, replies: Ints, guesses: Ints, legal: Bits, liking: Ints, target: int
) -> tuple[int, int]:
    """The place of the first of `guesses` after whose reply a `legal` guess tells the words apart, and the work done.

    Unless `target` is -1, that guess must also make the host keep the word in that row of the table.
    With no such guess, the place is `len(guesses)`.
    """
    return _next_separable(table, replies, guesses, legal, liking, target, np.empty(len(table) + 1, np.int64))


@kernel
def _choose(table: Matrix[Replies], liking: Ints, claims: Ints, columns: Matrix[Replies], found: Matrix[Ints]) -> None:
    answers, guesses = len(table), found.shape[1]
    for first in range(0, guesses, LANES):
        lanes = min(LANES, guesses - first)
        for answer in range(answers):
            for lane in range(lanes):
                columns[lane, answer] = table[answer, np.uint64(first + lane)]
        for lane in range(lanes):
            best, kept, buckets = 0, 0, 0
            for answer in range(answers):
                reply = columns[lane, answer]
                claim = claims[reply] + (1 << LIKING_BITS)
                claims[reply] = claim
                buckets += claim >> LIKING_BITS == 1
                best = max(best, claim)
            for answer in range(answers):
                reply = columns[lane, answer]
                kept = reply if claims[reply] == best else kept
                claims[reply] = liking[reply]
            found[0, first + lane], found[1, first + lane], found[2, first + lane] = kept, best >> LIKING_BITS, buckets


@kernel
def _next_separable(
    table: Matrix[Replies], replies: Ints, guesses: Ints, legal: Bits, liking: Ints, target: int, rows: Ints
) -> tuple[int, int]:
    width, work = table.shape[1], 0
    for place in range(len(guesses)):
        guess, size = guesses[place], 0
        for answer in range(len(table)):
            rows[size] = answer
            size += table[answer, guess] == replies[guess]
        work += len(table)
        for block in range(len(legal)):
            alive, word = legal[block], 1
            while alive and word < size:
                own = v.load(table, rows[word] * width + block * LANES)
                for earlier in range(word):
                    alive &= v.to_bits(v.differs(own, v.load(table, rows[earlier] * width + block * LANES)))
                work += word
                word += 1
            while alive:
                last = block * LANES + v.lowest_bit(alive)
                alive &= alive - np.uint64(1)
                keeps_target = True
                for other in range(size if target >= 0 else 0):
                    keeps_target &= liking[table[rows[other], last]] <= liking[table[target, last]]
                if keeps_target:
                    return place, work
    return len(guesses), work
