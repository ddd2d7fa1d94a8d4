"""Proving that some number of guesses is too few, by small sets of words that stay together.

A *knot* of order r is a set of words that r guesses cannot be sure to find.

A set is a knot of order 2 if no guess separates all its words, and of order r + 1 if every guess leaves
whole some knot of order r inside it. Knots are small and serve many sets, so this settles in seconds what
the search, which looks at whole buckets, needs far longer for. Weights and hard mode play no
part: what no guess can do, no legal guess can.
"""

from collections.abc import Callable
from typing import Any

import numpy as np
from numpy.typing import NDArray

from fivefold.engine import vectors as v
from fivefold.engine.arrays import LANES, Bits, Flags, Ints, Replies, block_count, pack
from fivefold.engine.kernel import Matrix, kernel, routine
from fivefold.engine.search.searcher import Problem


def _with_room(array: NDArray[Any], length: int) -> NDArray[Any]:
    if length <= len(array):
        return array
    grown = np.empty((2 * length, *array.shape[1:]), array.dtype)
    grown[: len(array)] = array
    return grown


class _Knots:
    """The knots of one order."""

    def __init__(self, blocks: int) -> None:
        self.starts, self.words = np.zeros(1, np.int64), np.empty(0, np.int64)
        self.whole = np.empty((0, blocks), np.uint64)
        self.parts: list[Ints] = []  # A knot's words at order 2; above that, the knots it is made of.

    def members(self, knot: int) -> Ints:
        return self.words[self.starts[knot] : self.starts[knot + 1]]

    def add(self, problem: Problem, members: Ints, parts: Ints) -> int:
        knot = len(self.parts)
        self.parts.append(parts)
        self.starts, self.whole = _with_room(self.starts, knot + 2), _with_room(self.whole, knot + 1)
        self.starts[knot + 1] = self.starts[knot] + len(members)
        self.words = _with_room(self.words, int(self.starts[knot + 1]))
        self.members(knot)[:] = members
        leaving_whole(problem.table, members, self.whole[knot])
        return knot


class KnotProver:
    def __init__(self, problem: Problem, guesses: int, report: Callable[[int, int], None]) -> None:
        """`report` gets the first guesses dealt with and their number, and may raise to stop the work."""
        self._problem, self._top, self._report = problem, guesses, report
        self._knots = {order: _Knots(block_count(problem.guesses.size)) for order in range(2, guesses + 1)}
        self._letters = problem.guesses.letters[problem.answers]
        self._legal = pack(problem.legal)

    def prove(self) -> list[list[list[int]]] | None:
        """The knots of each order from 2 up, the last alone in its list; or None if the guesses are enough."""
        if self._knot(np.arange(len(self._problem.answers)), self._top) is None:
            return None
        return [[parts.tolist() for parts in knots.parts] for knots in self._knots.values()]

    def _knot(self, members: Ints, order: int) -> int | None:
        if len(members) <= order:
            return None
        if order == 2:
            return self._smallest_knot(members)
        below = self._knots[order - 1]
        inside = np.zeros(len(self._letters), np.bool_)
        inside[members] = True
        uncovered, used = self._legal.copy(), np.empty(len(below.parts), np.int64)
        parts = used[: cover(inside, below.starts, below.words, below.whole, len(used), uncovered, used)].tolist()
        while len(blocks := np.flatnonzero(uncovered)):
            bits = int(uncovered[blocks[0]])
            guess = int(blocks[0]) * LANES + (bits & -bits).bit_length() - 1
            if order == self._top:
                self._report(guess, self._problem.guesses.size)
            knot = self._knot_after(guess, members, order - 1)
            if knot is None:
                return None
            parts.append(knot)
            uncovered &= ~below.whole[knot]
        inside[:] = False
        inside[np.concatenate([below.members(part) for part in parts])] = True
        return self._knots[order].add(self._problem, np.flatnonzero(inside), np.array(parts))

    def _knot_after(self, guess: int, members: Ints, order: int) -> int | None:
        replies = self._problem.table[members, guess]
        sizes = np.bincount(replies)
        for reply in np.argsort(-sizes, kind="stable")[: np.count_nonzero(sizes > order)]:
            if (knot := self._knot(members[replies == reply], order)) is not None:
                return knot
        return None

    def _smallest_knot(self, members: Ints) -> int | None:
        """The words that are most alike are kept, since more guesses leave those whole."""
        letters = self._letters[members]
        likeness = (4 ** (letters[:, None] == letters).sum(axis=2)).sum(axis=1)
        members = members[np.argsort(-likeness, kind="stable")].astype(np.int64)
        size = tighten(self._problem.table, members)
        return self._knots[2].add(self._problem, members[:size], members[:size]) if size else None


@kernel
def leaving_whole(table: Matrix[Replies], members: Ints, whole: Bits) -> None:
    """Mark the guesses that give all `members` one reply."""
    for block in range(len(whole)):
        first = v.load(table, members[0] * table.shape[1] + block * LANES)
        gap = v.splat(table, 0)
        for member in members[1:]:
            gap = v.maximum(gap, v.xor(first, v.load(table, member * table.shape[1] + block * LANES)))
        whole[block] = v.to_bits(v.equal(gap, 0))


@routine
def separable(table: Matrix[Replies], members: Ints, size: int) -> bool:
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
def tighten(table: Matrix[Replies], members: Ints) -> int:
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
def cover(
    inside: Flags, starts: Ints, words: Ints, whole: Matrix[Bits], count: int, uncovered: Bits, used: Ints
) -> int:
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
