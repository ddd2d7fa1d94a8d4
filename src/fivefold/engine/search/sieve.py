"""A quick ceiling on the buckets that each guess makes, which rules out nearly all guesses when weights are equal.

A guess's replies are ranked by how many answers give them, in *tiers* of 16. On any set, it makes no more buckets
than the number of replies from its first few tiers that occur, plus the number of words with a rarer reply. Ranks are
stored a bit to a *plane*, so one vector holds a bit of 512 guesses, a *span*, and plain logic finds which occur.
"""

from typing import Any

import numpy as np
from numpy.typing import NDArray

from fivefold.engine import vectors as v
from fivefold.engine.arrays import LANES, Ints, Replies, aligned_zeros, unsigned
from fivefold.engine.kernel import routine
from fivefold.engine.search.sorting import load_four, store_four
from fivefold.engine.search.state import Part, State

SPAN_BLOCKS = 8
TIERS, TIER = 4, 16
# Four planes give a reply's place in its tier. Each of the rest says whether it lies beyond one more tier.
PLACE_PLANES, PLANES = 4, 4 + TIERS
SPAN_BYTES = PLANES * LANES
WORDS_AT_ONCE = 16  # Memory is quickest when it is read along a few rows at a time.
WORDS_A_TIER = 24  # A small set needs fewer tiers.
SPAN_VECTORS = TIERS * TIER + 16  # The most that a span's sums take: one a rank, and the digits of a count.
SAMPLED = 2_000  # Answers enough to tell which replies are common.


def rank_planes(table: Replies) -> NDArray[np.uint8]:
    """[answer, span, plane, guess as a bit], with all but the first axis flat."""
    answers, codes = len(table), int(table.max()) + 1
    flat = aligned_zeros((answers, -(-table.shape[1] // (SPAN_BLOCKS * LANES)) * SPAN_BYTES), np.uint8)
    planes = flat.view(np.uint64).reshape(answers, -1, PLANES, SPAN_BLOCKS)
    ranks = np.arange(TIERS * TIER + 1)
    bits_of_rank = (ranks % TIER | ((1 << ranks // TIER) - 1) << PLACE_PLANES).astype(np.uint8)
    starts = np.arange(LANES) * codes
    for block in range(table.shape[1] // LANES):
        cells = table[:, block * LANES : (block + 1) * LANES] + starts
        counts = np.bincount(cells[:: 1 + answers // SAMPLED].ravel(), minlength=LANES * codes).reshape(LANES, codes)
        common = np.argsort(-counts, kind="stable")[:, : TIERS * TIER]
        bits = np.full(LANES * codes, bits_of_rank[-1])
        bits[common + starts[:, None]] = bits_of_rank[: common.shape[1]]
        bits = bits[cells]
        for plane in range(PLANES):
            packed = np.packbits(bits & 1 << plane, bitorder="little")
            planes[:, block // SPAN_BLOCKS, plane, block % SPAN_BLOCKS] = packed.view(np.uint64)
    return flat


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
def _mark_tier(planes: Any, rows: Ints, count: int, shift: int, sums: Any, own: int, tier: int, fetched: int) -> None:
    """Add what `count` words show of one tier of a span to the vectors from `own`, and fetch some of the next span."""
    four, beyond = 4 * LANES, (PLACE_PLANES + tier) * LANES
    a, b = load_four(sums, own, LANES), load_four(sums, own + four, LANES)
    c, d = load_four(sums, own + 2 * four, LANES), load_four(sums, own + 3 * four, LANES)
    for index in range(count):
        at = rows[unsigned(index)] + shift
        later = at + SPAN_BYTES + tier * fetched * LANES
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
def _add(sums: Any, counter: int, digits: int, one: Any, other: Any) -> None:
    """Add two vectors of bits to the binary numbers whose digits are the vectors from `counter`."""
    held = v.load(sums, counter)
    v.store(sums, counter, v.xor(v.xor(one, other), held))
    carry = v.either(v.both(one, other), v.both(v.xor(one, other), held))
    for digit in range(counter + LANES, counter + digits * LANES, LANES):
        held = v.load(sums, digit)
        v.store(sums, digit, v.xor(held, carry))
        carry = v.both(held, carry)


@routine
def sift_planes(state: State, part: Part) -> None:
    """Fill `state.most_buckets`, wherever a span has a guess in `state.lanes`."""
    planes, sums, rows, size = state.planes, state.span_sums, state.span_rows, part.size
    tiers, spans = min(TIERS, 2 + size // WORDS_A_TIER), planes.shape[1] // SPAN_BYTES
    digits = 1
    while size >> digits:
        digits += 1
    ranks, rarer, none = tiers * TIER, (PLACE_PLANES + tiers - 1) * LANES, v.splat(sums, 0)
    room = (ranks + digits) * LANES  # For each span: a vector for each rank, then the count of rarer words.
    for first in range(0, size, WORDS_AT_ONCE):
        count = min(WORDS_AT_ONCE, size - first)
        for index in range(count):
            rows[index] = state.members[unsigned(part.start + first + index)] * planes.shape[1]
        for span in range(spans):
            legal = unsigned(0)
            for block in range(span * SPAN_BLOCKS, min(len(state.lanes), (span + 1) * SPAN_BLOCKS)):
                legal |= state.lanes[unsigned(block)]
            if not legal:
                continue
            own, shift = span * room, span * SPAN_BYTES
            counter = own + ranks * LANES
            for offset in range(own, own if first else own + room, LANES):
                v.store(sums, offset, none)
            for tier in range(tiers):
                fetched = 2 if tiers == TIERS else 3
                _mark_tier(planes, rows, count, shift, sums, own + tier * TIER * LANES, tier, fetched)
            for index in range(0, count, 2):
                other = v.load(planes, rows[index + 1] + shift + rarer) if index + 1 < count else none
                _add(sums, counter, digits, v.load(planes, rows[index] + shift + rarer), other)
            if first + count == size:
                for offset in range(own, counter, 2 * LANES):
                    _add(sums, counter, digits, v.load(sums, offset), v.load(sums, offset + LANES))
                _read_counts(state, span, counter, digits)


@routine
def _read_counts(state: State, span: int, counter: int, digits: int) -> None:
    words, counts = state.span_words, state.most_buckets
    for block in range(SPAN_BLOCKS):
        total = v.splat(counts, 0)
        for digit in range(digits):
            marked = v.to_mask(words[unsigned(counter // 8 + digit * SPAN_BLOCKS + block)])
            total = v.select(marked, v.add(total, 1 << digit), total)
        v.store(counts, (span * SPAN_BLOCKS + block) * LANES, total)
