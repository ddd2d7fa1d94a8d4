"""A quick ceiling on the buckets that each guess makes, which rules out nearly all guesses when weights are equal.

A guess's replies are ranked by how many answers give them, in *tiers* of 16. On any set, it makes no more buckets
than the number of replies from its first few tiers that occur, plus the number of words with a rarer reply. Ranks are
stored a bit to a *plane*, so one vector holds a bit of 512 guesses, a *span*, and plain logic finds which occur.
"""

from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from fivefold.engine import vectors as v
from fivefold.engine.arrays import LANES, Ints, Replies, aligned_zeros, unsigned
from fivefold.engine.kernel import routine
from fivefold.engine.search.sorting import load_four, store_four
from fivefold.engine.search.state import Part, State

SPAN_BLOCKS = 8
TIER, LEAST_TIERS, MOST_TIERS = 16, 2, 8
COVERED = 0.94  # The tiers hold at least this share of the answers, even for a good guess.
# Four planes give a reply's place in its tier. Each of the rest says whether it lies beyond one more tier.
PLACE_PLANES = 4
WORDS_AT_ONCE = 12  # Memory is quickest when it is read along a few rows at a time.
WORDS_A_TIER, BUCKETS_A_TIER = 16, 22  # A small set needs fewer tiers, and so does a guess with few buckets in all.
SPAN_VECTORS = MOST_TIERS * TIER + 16  # The most that a span's sums take: one a rank, and the digits of a count.
SAMPLED = 2_000  # Answers enough to tell which replies are common.


class Sieve(NamedTuple):
    planes: NDArray[np.uint8]  # [answer, span, plane, guess as a bit], with the last two axes as one.
    tiers: Ints  # [span]: the most that are worth looking at. Poor guesses need fewer.


NO_SIEVE = Sieve(np.zeros((0, 0, 0), np.uint8), np.zeros(0, np.int64))


def make_sieve(table: Replies) -> Sieve:
    answers, codes, blocks = len(table), int(table.max()) + 1, table.shape[1] // LANES
    sample, starts = table[:: 1 + answers // SAMPLED], np.arange(LANES) * codes

    def counted(first: int, step: int) -> Ints:
        cells = sample[:, first : first + step * LANES : step] + starts
        return np.bincount(cells.ravel(), minlength=LANES * codes).reshape(LANES, codes)

    covered = np.sort(counted(0, blocks))[:, ::-1].cumsum(axis=1).min(axis=0) / len(sample)
    depth = int(np.clip(np.searchsorted(covered, COVERED) // TIER + 1, LEAST_TIERS, MOST_TIERS))
    planes = aligned_zeros((answers, -(-blocks // SPAN_BLOCKS), PLACE_PLANES + depth, SPAN_BLOCKS), np.uint64)
    tiers, ranks = np.full(planes.shape[1], LEAST_TIERS, np.int64), np.arange(depth * TIER + 1)
    bits_of_rank = (ranks % TIER | ((1 << ranks // TIER) - 1) << PLACE_PLANES).astype(np.uint16)
    for block in range(blocks):
        counts, span = counted(block * LANES, 1), block // SPAN_BLOCKS
        tiers[span] = min(depth, max(tiers[span], (counts > 0).sum(axis=1).max() // BUCKETS_A_TIER))
        common = np.argsort(-counts, kind="stable")[:, : depth * TIER]
        bits_of_reply = np.full(LANES * codes, bits_of_rank[-1])
        bits_of_reply[common + starts[:, None]] = bits_of_rank[: common.shape[1]]
        bits = bits_of_reply[table[:, block * LANES : (block + 1) * LANES] + starts]
        for plane in range(planes.shape[2]):
            packed = np.packbits(bits & 1 << plane != 0, bitorder="little")
            planes[:, span, plane, block % SPAN_BLOCKS] = packed.view(np.uint64)
    return Sieve(planes.view(np.uint8).reshape(answers, len(tiers), -1), tiers)


@routine
def _quarters(among: Any, high: Any, low: Any) -> tuple[Any, Any, Any, Any]:
    """The guesses of `among`, parted by two bits."""
    without, with_ = v.both(among, v.xor(high, -1)), v.both(among, high)
    return v.both(without, v.xor(low, -1)), v.both(without, low), v.both(with_, v.xor(low, -1)), v.both(with_, low)


@routine
def _marked(seen: Any, among: Any, quarters: Any) -> tuple[Any, Any, Any, Any]:
    a, b = v.either(seen[0], v.both(among, quarters[0])), v.either(seen[1], v.both(among, quarters[1]))
    return a, b, v.either(seen[2], v.both(among, quarters[2])), v.either(seen[3], v.both(among, quarters[3]))


@routine
def _mark_tier(state: State, count: int, span: int, own: int, tier: int, fetched: int) -> None:
    """Add what `count` words show of one tier of a span to the vectors from `own`, and fetch some of the next span."""
    planes, rows, sums = state.planes, state.span_rows, state.span_sums
    span_bytes = planes.shape[2]
    four, beyond = 4 * LANES, (PLACE_PLANES + tier) * LANES
    a, b = load_four(sums, own, LANES), load_four(sums, own + four, LANES)
    c, d = load_four(sums, own + 2 * four, LANES), load_four(sums, own + 3 * four, LANES)
    for index in range(count):
        at = rows[unsigned(index)] + span * span_bytes
        later = at + span_bytes + tier * fetched * LANES
        v.prefetch(planes, later)
        v.prefetch(planes, later + LANES)
        v.prefetch(planes, later + (fetched - 1) * LANES)
        reached = v.either(v.load(planes, at + beyond - LANES), 0 if tier else -1)
        within = v.xor(reached, v.load(planes, at + beyond))
        high = _quarters(within, v.load(planes, at + 3 * LANES), v.load(planes, at + 2 * LANES))
        low = _quarters(v.splat(sums, -1), v.load(planes, at + LANES), v.load(planes, at))
        a, b = _marked(a, high[0], low), _marked(b, high[1], low)
        c, d = _marked(c, high[2], low), _marked(d, high[3], low)
    store_four(sums, own, LANES, a)
    store_four(sums, own + four, LANES, b)
    store_four(sums, own + 2 * four, LANES, c)
    store_four(sums, own + 3 * four, LANES, d)


@routine
def _add_three(a: Any, b: Any, c: Any) -> tuple[Any, Any]:
    """Bit by bit, the ones and the twos of the sum."""
    return v.xor(v.xor(a, b), c), v.either(v.both(a, b), v.both(v.xor(a, b), c))


@routine
def add_four(sums: Any, counter: int, digits: int, four: tuple[Any, Any, Any, Any]) -> None:
    """Add four vectors of bits to the binary numbers whose digits are the vectors from `counter`."""
    ones, two = _add_three(v.load(sums, counter), four[0], four[1])
    ones, other_two = _add_three(ones, four[2], four[3])
    twos, carry = _add_three(v.load(sums, counter + LANES), two, other_two)
    v.store(sums, counter, ones)
    v.store(sums, counter + LANES, twos)
    for digit in range(counter + 2 * LANES, counter + digits * LANES, LANES):
        held = v.load(sums, digit)
        v.store(sums, digit, v.xor(held, carry))
        carry = v.both(held, carry)


@routine
def sift_planes(state: State, part: Part) -> None:
    """Fill `state.most_buckets`, wherever a span has a guess in `state.lanes`."""
    planes, sums, rows, size = state.planes, state.span_sums, state.span_rows, part.size
    row_bytes, none, digits = planes.shape[1] * planes.shape[2], v.splat(sums, 0), 2
    while size >> digits:
        digits += 1
    for first in range(0, size, WORDS_AT_ONCE):
        count = min(WORDS_AT_ONCE, size - first)
        for index in range(WORDS_AT_ONCE):
            rows[index] = state.members[unsigned(part.start + first + min(index, count - 1))] * row_bytes
        own = 0  # Each span's sums are a vector for each rank, and then the count of the words with rarer replies.
        for span in range(len(state.span_tiers)):
            legal = unsigned(0)
            for block in range(span * SPAN_BLOCKS, min(len(state.lanes), (span + 1) * SPAN_BLOCKS)):
                legal |= state.lanes[unsigned(block)]
            if not legal:
                continue
            tiers, shift = min(state.span_tiers[span], LEAST_TIERS + size // WORDS_A_TIER), span * planes.shape[2]
            counter, rarer = own + tiers * TIER * LANES, shift + (PLACE_PLANES + tiers - 1) * LANES
            for offset in range(own, own if first else counter + digits * LANES, LANES):
                v.store(sums, offset, none)
            for tier in range(tiers):
                _mark_tier(state, count, span, own + tier * TIER * LANES, tier, 2 + (tiers < PLACE_PLANES))
            for index in range(0, count, 4):
                a = v.load(planes, rows[index] + rarer)
                b = v.both(v.load(planes, rows[index + 1] + rarer), -1 if index + 1 < count else 0)
                c = v.both(v.load(planes, rows[index + 2] + rarer), -1 if index + 2 < count else 0)
                d = v.both(v.load(planes, rows[index + 3] + rarer), -1 if index + 3 < count else 0)
                add_four(sums, counter, digits, (a, b, c, d))
            if first + count == size:
                for offset in range(own, counter, 4 * LANES):
                    add_four(sums, counter, digits, load_four(sums, offset, LANES))
                _read_counts(state, span, counter, digits)
            own = counter + digits * LANES


@routine
def _read_counts(state: State, span: int, counter: int, digits: int) -> None:
    words, counts = state.span_words, state.most_buckets
    for block in range(SPAN_BLOCKS):
        total = v.splat(counts, 0)
        for digit in range(digits):
            marked = v.to_mask(words[unsigned(counter // 8 + digit * SPAN_BLOCKS + block)])
            total = v.select(marked, v.add(total, 1 << digit), total)
        v.store(counts, (span * SPAN_BLOCKS + block) * LANES, total)
