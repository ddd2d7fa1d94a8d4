"""The most buckets that any guess makes, and that guess, for 512 sets at once.

A scan compares the words of one set. Here each word has a vector with a bit for each set that holds it, and the OR
over a bucket's words shows which sets meet that bucket. So sets that are drawn from the same few hundred words share
nearly all the work. Counts are binary numbers with a vector for each digit, so that one addition serves every set.
"""

from typing import Any

import numpy as np
from numpy.typing import NDArray

from fivefold.engine import vectors as v
from fivefold.engine.arrays import LANES, Bits, Ints, Replies, aligned_zeros, signed, unsigned
from fivefold.engine.kernel import Matrix, Struct, kernel, routine
from fivefold.engine.search.sieve import add_four

Bytes = NDArray[np.uint8]
Members = NDArray[np.uint16]  # The answers of many sets, end to end.

SETS_AT_ONCE = 8 * LANES
DIGITS, SLOTS = 8, 256  # Enough for the replies to five letters.
WIN_SLOT, EMPTY_SLOT = SLOTS - 2, SLOTS - 1
GUESSES_AT_ONCE = 4  # Or each word would wait for the last one that gave the same reply.


class Tally(Struct):
    table: Matrix[Replies]  # [answer, guess]
    legal: Bits
    answers: Ints  # Those that any set holds. A *word* is a place in this list.
    word_of: Ints  # [guess]: its place there, or -1.
    holders: Bytes  # [word, set as a bit]. Set number n is bit n // 64 of lane n % 64.
    most: Bytes  # [digit, set as a bit]: the greatest count so far,
    best: Ints  # and [set]: the guess that made it.
    rows: Replies  # [word, lane]: the replies to the block of guesses in hand.
    met: Bytes  # [guess at once, slot, set as a bit]: the sets that give this reply. All 0 between guesses,
    used: Bytes  # as is [guess at once, slot]: whether any does.
    slots: Ints  # Those that one guess has used.


def most_buckets(
    table: Replies, legal: Bits, columns: Ints, members: Members, starts: Ints, sizes: Ints
) -> tuple[Ints, Ints]:
    """For each set that begins at one of `starts`, the count and its guess.

    A guess from the set itself counts its win twice. `columns` gives each answer as a guess.
    """
    holders = np.zeros((len(table), LANES), np.uint8)
    mark_holders(members, starts, sizes, holders)
    answers = np.flatnonzero(holders.view(np.uint64).any(axis=1))
    word_of = np.full(table.shape[1], -1, np.int64)
    word_of[columns[answers]] = np.arange(len(answers))
    tally = Tally(
        table=table,
        legal=legal,
        answers=answers,
        word_of=word_of,
        holders=aligned_zeros((len(answers) * LANES,), np.uint8),
        most=aligned_zeros((DIGITS * LANES,), np.uint8),
        best=np.zeros(SETS_AT_ONCE, np.int64),
        rows=aligned_zeros((len(answers) * LANES,), table.dtype),
        met=aligned_zeros((GUESSES_AT_ONCE * SLOTS * LANES,), np.uint8),
        used=aligned_zeros((GUESSES_AT_ONCE * SLOTS,), np.uint8),
        slots=np.empty(SLOTS + 4, np.int64),
    )
    tally.holders[:] = holders[answers].ravel()
    count_buckets(tally)
    digits = np.unpackbits(tally.most.reshape(DIGITS, 1, LANES), axis=1, bitorder="little").reshape(DIGITS, -1)
    counts: Ints = 2 ** np.arange(DIGITS, dtype=np.int64) @ digits
    return counts[: len(starts)], tally.best[: len(starts)]


@kernel
def mark_holders(members: Members, starts: Ints, sizes: Ints, holders: Matrix[Bytes]) -> None:
    for number in range(len(starts)):
        for index in range(starts[number], starts[number] + sizes[number]):
            holders[members[unsigned(index)], unsigned(number % LANES)] |= 1 << number // LANES


@kernel
def count_buckets(tally: Tally) -> None:
    table, answers, rows, holders = tally.table, tally.answers, tally.rows, tally.holders
    for first in range(0, table.shape[1], LANES):
        for word in range(len(answers)):
            v.store(rows, word * LANES, v.load(table, answers[word] * table.shape[1] + first))
        for lane in range(0, LANES, GUESSES_AT_ONCE):
            # The next block is fetched a share at a time. Asking for it all at once would stall.
            for word in range(lane // GUESSES_AT_ONCE, len(answers), LANES // GUESSES_AT_ONCE):
                v.prefetch(table, answers[unsigned(word)] * table.shape[1] + first + LANES)
            for word in range(len(answers)):
                sets = v.load(holders, word * LANES)
                for own in range(GUESSES_AT_ONCE):
                    _meet(tally, own * SLOTS + signed(rows[unsigned(word * LANES + lane + own)]), sets)
            for own in range(GUESSES_AT_ONCE):
                word = tally.word_of[unsigned(first + lane + own)]
                if word >= 0:
                    _meet(tally, own * SLOTS + WIN_SLOT, v.load(holders, word * LANES))
                _count_met(tally, own * SLOTS, first + lane + own)


@routine
def _meet(tally: Tally, slot: int, sets: Any) -> None:
    v.store(tally.met, slot * LANES, v.either(v.load(tally.met, slot * LANES), sets))
    tally.used[unsigned(slot)] = 1


@routine
def _list_used(tally: Tally, first: int) -> int:
    """Move one guess's marks from `used` to `slots`, with empty ones after them. Returns how many there were."""
    used, slots, count = tally.used, tally.slots, 0
    for start in range(first, first + SLOTS, LANES):
        marks = v.to_bits(v.differs(v.load(used, start), 0))
        v.store(used, start, v.splat(used, 0))
        while marks:
            slots[unsigned(count)] = start + v.lowest_bit(marks)
            marks &= marks - unsigned(1)
            count += 1
    for spare in range(3):
        slots[unsigned(count + spare)] = EMPTY_SLOT
    return count


@routine
def _take(tally: Tally, index: int) -> Any:
    """The sets that met a used slot, which is left empty."""
    at = tally.slots[unsigned(index)] * LANES
    sets = v.load(tally.met, at)
    v.store(tally.met, at, v.splat(tally.met, 0))
    return sets


@routine
def _choose(where: Any, chosen: Any, otherwise: Any) -> Any:
    return v.xor(otherwise, v.both(where, v.xor(chosen, otherwise)))


@routine
def _count_met(tally: Tally, first: int, guess: int) -> None:
    """Count one guess's buckets in each set, and keep the counts that are the greatest so far."""
    most, count, none = tally.most, v.local(np.uint8, DIGITS, LANES), v.splat(tally.most, 0)
    for digit in range(DIGITS):
        v.store(count, digit * LANES, none)
    for index in range(0, _list_used(tally, first), 4):
        four = _take(tally, index), _take(tally, index + 1), _take(tally, index + 2), _take(tally, index + 3)
        add_four(count, 0, DIGITS, four)
    greater = none
    for digit in range(DIGITS):  # The highest digit that differs decides.
        new = v.load(count, digit * LANES)
        greater = _choose(v.xor(new, v.load(most, digit * LANES)), new, greater)
    if not v.to_bits(v.differs(greater, 0)) or not tally.legal[guess // LANES] >> unsigned(guess % LANES) & unsigned(1):
        return
    for digit in range(DIGITS):
        v.store(most, digit * LANES, _choose(greater, v.load(count, digit * LANES), v.load(most, digit * LANES)))
    for bit in range(8):
        lanes = v.to_bits(v.differs(v.both(greater, 1 << bit), 0))
        while lanes:
            tally.best[bit * LANES + v.lowest_bit(lanes)] = guess
            lanes &= lanes - unsigned(1)
