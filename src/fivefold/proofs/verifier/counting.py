"""A first step for claims on equally likely words: counting each guess's buckets in 512 sets at once.

Each word has a vector with a bit for each set that holds it. The OR over the words that give one reply shows the sets
that have that bucket. A set's count is a binary number with a vector for each digit. It starts so high that it
overflows just when the guess makes too many buckets to be settled by them.
"""

from typing import Any

import numpy as np
from numpy.typing import NDArray

from fivefold.engine import vectors as v
from fivefold.engine.arrays import LANES, Bits, Ints, Replies, aligned_zeros, signed, unsigned
from fivefold.engine.kernel import Struct, routine

Bytes = NDArray[np.uint8]

SETS, DIGITS = 8 * LANES, 8
SLOTS = 256  # One for each reply, so this is for words of up to five letters.
SECOND_WIN, NOTHING = SLOTS - 2, SLOTS - 1
TOGETHER = 4  # Guesses. One alone would keep waiting for its own last write.


class Counter(Struct):
    """Set number n is bit n // 64 of lane n % 64."""

    places: Ints  # [answer]: its place among `words`, or -1.
    words: Ints  # The answers that any set holds.
    holders: Bytes  # [place, lane]
    replies: Bytes  # [place, guess of one block]
    starts: Bytes  # [digit, lane]
    buckets: Bytes  # [guess of those together, slot, lane]. All 0 between guesses,
    filled: Bytes  # as is [guess of those together, slot].
    slots: Ints  # Those that one guess has filled.
    doubts: Bits  # [set]: the guesses of one block that make too many buckets.


def new_counter(answers: int) -> Counter:
    return Counter(
        places=np.full(answers, -1, np.int64),
        words=np.zeros(answers, np.int64),
        holders=aligned_zeros((answers * LANES,), np.uint8),
        replies=aligned_zeros((answers * LANES,), np.uint8),
        starts=aligned_zeros((DIGITS * LANES,), np.uint8),
        buckets=aligned_zeros((TOGETHER * SLOTS * LANES,), np.uint8),
        filled=aligned_zeros((TOGETHER * SLOTS,), np.uint8),
        slots=np.zeros(SLOTS + 1, np.int64),
        doubts=np.zeros(SETS, np.uint64),
    )


@routine
def clear_sets(counter: Counter) -> None:
    for answer in range(len(counter.places)):
        counter.places[answer] = -1
    for digit in range(DIGITS):
        v.store(counter.starts, digit * LANES, v.splat(counter.starts, 0))


@routine
def add_set(counter: Counter, number: int, answers: Any, allowed: int, words: int) -> int:
    """A guess is in doubt if it makes over `allowed` buckets of it. Takes and returns the count of `counter.words`."""
    lane, bit = number % LANES, 1 << number // LANES
    for answer in answers:
        if counter.places[answer] < 0:
            counter.places[answer], counter.words[words] = words, answer
            v.store(counter.holders, words * LANES, v.splat(counter.holders, 0))
            words += 1
        counter.holders[counter.places[answer] * LANES + lane] |= bit
    start = max(0, 2**DIGITS - 1 - allowed)
    for digit in range(DIGITS):
        if start >> digit & 1:
            counter.starts[digit * LANES + lane] |= bit
    return words


@routine
def find_doubts(counter: Counter, slab: Replies, words: int, win: int) -> None:
    """Fill `doubts` for the block whose replies are `slab`. The bucket of a win counts twice."""
    buckets, filled, replies = counter.buckets, counter.filled, counter.replies
    for number in range(SETS):
        counter.doubts[number] = 0
    for place in range(words):  # They are read many times, which is quicker from one run of memory.
        v.store(replies, place * LANES, v.resize(replies, v.load(slab, counter.words[place] * LANES)))
    for first in range(0, LANES, TOGETHER):
        for place in range(words):
            sets = v.load(counter.holders, place * LANES)
            for own in range(TOGETHER):
                slot = own * SLOTS + signed(replies[unsigned(place * LANES + first + own)])
                v.store(buckets, slot * LANES, v.either(v.load(buckets, slot * LANES), sets))
                filled[unsigned(slot)] = 1
        for own in range(TOGETHER):
            v.store(buckets, (own * SLOTS + SECOND_WIN) * LANES, v.load(buckets, (own * SLOTS + win) * LANES))
            filled[own * SLOTS + SECOND_WIN] = 1
            overflowed = _count(counter, _list_filled(counter, own * SLOTS))
            for bit in range(8):
                lanes = v.to_bits(v.differs(v.both(overflowed, 1 << bit), 0))
                while lanes:
                    counter.doubts[bit * LANES + v.lowest_bit(lanes)] |= unsigned(1) << unsigned(first + own)
                    lanes &= lanes - unsigned(1)


@routine
def _list_filled(counter: Counter, first: int) -> int:
    count = 0
    for start in range(first, first + SLOTS, LANES):
        marks = v.to_bits(v.differs(v.load(counter.filled, start), 0))
        v.store(counter.filled, start, v.splat(counter.filled, 0))
        while marks:
            counter.slots[unsigned(count)] = start + v.lowest_bit(marks)
            marks &= marks - unsigned(1)
            count += 1
    counter.slots[count] = NOTHING
    return count


@routine
def _count(counter: Counter, slots: int) -> Any:
    """Add up the listed buckets, two at a time, and empty them. Returns the sets whose count overflows."""
    buckets, digits = counter.buckets, v.local(np.uint8, DIGITS, LANES)
    overflowed = none = v.splat(buckets, 0)
    for digit in range(DIGITS):
        v.store(digits, digit * LANES, v.load(counter.starts, digit * LANES))
    for index in range(0, slots, 2):
        here, there = counter.slots[unsigned(index)] * LANES, counter.slots[unsigned(index + 1)] * LANES
        one, other, units = v.load(buckets, here), v.load(buckets, there), v.load(digits, 0)
        v.store(buckets, here, none)
        v.store(buckets, there, none)
        v.store(digits, 0, v.xor(units, v.xor(one, other)))
        carry = v.either(v.both(one, other), v.both(units, v.xor(one, other)))
        for digit in range(1, DIGITS):
            held = v.load(digits, digit * LANES)
            v.store(digits, digit * LANES, v.xor(held, carry))
            carry = v.both(held, carry)
        overflowed = v.either(overflowed, carry)
    return overflowed
