"""Knots as bits: the guesses that leave a set whole, and the knots that lie inside a set."""

import numpy as np

from fivefold.engine import vectors as v
from fivefold.engine.arrays import LANES, Bits, Flags, Ints, Replies
from fivefold.execution.compiling import kernel


@kernel
def leaving_whole(table: Replies, members: Ints, whole: Bits) -> None:
    """Mark the guesses that give all `members` one reply."""
    for block in range(len(whole)):
        first = v.load(table, members[0] * table.shape[1] + block * LANES)
        gap = v.splat(table, 0)
        for member in members[1:]:
            gap = v.maximum(gap, v.xor(first, v.load(table, member * table.shape[1] + block * LANES)))
        whole[block] = v.to_bits(v.equal(gap, 0))


@kernel
def separable(table: Replies, members: Ints, size: int) -> bool:
    """Whether some guess gives each of the first `size` members a reply of its own."""
    stride = table.shape[1]
    for offset in range(0, stride, LANES):
        gap = v.splat(table, 1)
        for index in range(1, size):
            replies = v.load(table, members[index] * stride + offset)
            for other in range(index):
                gap = v.minimum(gap, v.xor(replies, v.load(table, members[other] * stride + offset)))
            if not v.to_bits(v.differs(gap, 0)):
                break
        if v.to_bits(v.differs(gap, 0)):
            return True
    return False


@kernel
def tighten(table: Replies, members: Ints) -> int:
    """Move a subset that no guess separates, with no word to spare, to the front. Returns its size, or 0."""
    size = len(members)
    if separable(table, members, size):
        return 0
    while not separable(table, members, size // 2):
        size //= 2
    for index in range(size - 1, -1, -1):
        members[index], members[size - 1] = members[size - 1], members[index]
        if not separable(table, members, size - 1):
            size -= 1
    return size


@kernel
def cover(inside: Flags, starts: Ints, words: Ints, whole: Bits, count: int, uncovered: Bits, used: Ints) -> int:
    """Strike from `uncovered` the guesses that leave whole a knot of `inside` words. Lists the knots that helped."""
    helped = 0
    for knot in range(count):
        at = starts[knot]
        while at < starts[knot + 1] and inside[words[at]]:
            at += 1
        if at < starts[knot + 1]:
            continue
        struck = left = np.uint64(0)
        for block in range(len(uncovered)):
            struck |= uncovered[block] & whole[knot, block]
            uncovered[block] &= ~whole[knot, block]
            left |= uncovered[block]
        if struck:
            used[helped] = knot
            helped += 1
        if not left:
            break
    return helped
