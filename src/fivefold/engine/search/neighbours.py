"""A ceiling on the buckets that each guess makes, from comparing each word only with a few that are like it.

Words that share a reply to some guesses are likely to share it to others. So once the words are lined up with each
beside its nearest, most repeats are of a word just before.
"""

from typing import Any

from fivefold.engine import vectors as v
from fivefold.engine.arrays import LANES, Ints, Replies, unsigned
from fivefold.engine.kernel import routine
from fivefold.engine.search.sorting import fetch_row
from fivefold.engine.search.state import State

Tile = tuple[Any, Any, Any, Any]

TILE = 4  # Words compared at once, each in a register of its own.
WORDS_AT_ONCE = 8  # Memory is quickest when it is read along a few rows at a time.
BLOCKS_AHEAD = 3
LOOKED_AT = 128  # Of the words still to be lined up.
REPEATS_A_TILE = 48  # The more repeats there are to find, the more tiles of earlier words a word is compared with.
WORDS_A_REPEAT = 3  # So many words are enough to find each.


@routine
def load_tile(table: Replies, offsets: Ints, first: int, column: int, later: int) -> Tile:
    """Four words' replies to the block at `column`. Those at `later` are fetched for a later call."""
    i, j = offsets[unsigned(first)], offsets[unsigned(first + 1)]
    k, m = offsets[unsigned(first + 2)], offsets[unsigned(first + 3)]
    for offset in (i, j, k, m):
        fetch_row(table, offset + later)
    return v.load(table, i + column), v.load(table, j + column), v.load(table, k + column), v.load(table, m + column)


@routine
def gaps_within(tile: Tile, ones: Any) -> Tile:
    """A word's *gap* is its least xor with an earlier word, so it is 0 just where its reply is a repeat."""
    a, b, c, d = tile
    gap_d = v.minimum(v.minimum(v.xor(d, a), v.xor(d, b)), v.xor(d, c))
    return ones, v.xor(b, a), v.minimum(v.xor(c, a), v.xor(c, b)), gap_d


@routine
def narrow_gaps(gaps: Tile, tile: Tile, earlier: Any) -> Tile:
    a, b = v.minimum(gaps[0], v.xor(tile[0], earlier)), v.minimum(gaps[1], v.xor(tile[1], earlier))
    return a, b, v.minimum(gaps[2], v.xor(tile[2], earlier)), v.minimum(gaps[3], v.xor(tile[3], earlier))


@routine
def _line_up(state: State, size: int, block: int) -> None:
    """Order `state.offsets` so that each word agrees with the one before on many guesses of `block`."""
    table, offsets, rows = state.table, state.offsets, state.block_rows
    for index in range(size):
        v.store(rows, index * LANES, v.load(table, offsets[unsigned(index)] + block * LANES))
    for index in range(1, size):
        last, best = v.load(rows, (index - 1) * LANES), 0
        for step in range(min(size - index, LOOKED_AT)):
            agreed = v.count_bits(v.to_bits(v.equal(last, v.load(rows, (index + step) * LANES))))
            best = max(best, (agreed + 1) * LOOKED_AT - 1 - step)
        nearest = index + LOOKED_AT - 1 - best % LOOKED_AT
        row = v.load(rows, nearest * LANES)
        v.store(rows, nearest * LANES, v.load(rows, index * LANES))
        v.store(rows, index * LANES, row)
        offsets[index], offsets[nearest] = offsets[nearest], offsets[index]


@routine
def sift_neighbours(state: State, size: int, repeats: int, live: int) -> None:
    """Fill `state.most_buckets` for the first `live` of `state.blocks`, looking for about so many `repeats`."""
    table, offsets, blocks, most = state.table, state.offsets, state.blocks, state.most_buckets
    fullest = blocks[0]
    for block in blocks[:live]:
        if v.count_bits(state.lanes[block]) > v.count_bits(state.lanes[fullest]) + LANES // 8:
            fullest = block
    _line_up(state, size, fullest)
    window = TILE * (1 + repeats // REPEATS_A_TILE)
    # A word that is left out counts as a bucket. The last tile is filled with copies, which count for nothing.
    padded = (min(size, repeats * WORDS_A_REPEAT + 2 * WORDS_AT_ONCE) + TILE - 1) // TILE * TILE
    for index in range(size, padded):
        offsets[index] = offsets[size - 1]
    for start in range(0, padded, WORDS_AT_ONCE):
        for place in range(live):
            column = blocks[unsigned(place)] * LANES
            later = blocks[unsigned(min(place + BLOCKS_AHEAD, live - 1))] * LANES
            fresh = v.splat(table, 0)
            for first in range(start, min(start + WORDS_AT_ONCE, padded), TILE):
                tile = load_tile(table, offsets, first, column, later)
                gaps = gaps_within(tile, v.splat(table, 1))
                for earlier in range(max(0, first - window), first):
                    gaps = narrow_gaps(gaps, tile, v.load(table, offsets[unsigned(earlier)] + column))
                fresh = v.add(fresh, v.add(v.minimum(gaps[0], 1), v.minimum(gaps[1], 1)))
                fresh = v.add(fresh, v.add(v.minimum(gaps[2], 1), v.minimum(gaps[3], 1)))
            before = v.load(most, column) if start else v.splat(most, max(0, size - padded))
            v.store(most, column, v.add(before, v.resize(most, fresh)))
