"""Counting repeated replies by sorting them, for 64 guesses at once.

Comparing words in pairs is quadratic. When all weights are equal it does not matter which word of a
bucket comes first, so a bitonic network can sort each lane instead, eight rows in registers at a time.
"""

from typing import Any

from fivefold.engine import vectors as v
from fivefold.engine.arrays import LANES, Replies, unsigned
from fivefold.engine.kernel import routine
from fivefold.engine.search.state import State

GROUP = 8
BYTE_LIMIT = 255


def network_size(words: int) -> tuple[int, int]:
    """The most rows, and the most steps, that sorting this many words can need."""
    levels = max(3, (words - 1).bit_length())
    return 2**levels, 2**levels // GROUP * levels * (levels // 3 + 1)


@routine
def plan_network(state: State, size: int) -> int:
    """List the steps that merge sorted groups into one run, and return their number.

    A step is a first row, a stride, and the first row of its upper four if those are to be mirrored.
    Rows past `size` hold the largest value, so they stay where they are.
    """
    steps, count, run = state.network, 0, GROUP
    while run < size:
        run *= 2
        span, mirrored = run, True
        while span > 1:
            span = max(span, GROUP)
            stride = span // GROUP
            for start in range(0, size, span):
                for first in range(start, min(start + stride, size)):
                    upper = 2 * start + span - 1 - first - 3 * stride if mirrored else 0
                    steps[count, 0], steps[count, 1], steps[count, 2] = first * LANES, stride * LANES, upper * LANES
                    count += 1
            span, mirrored = stride, False
    for row in range(size, run):
        v.store(state.block_rows, row * LANES, v.splat(state.block_rows, -1))
    return count


@routine
def fetch_row(table: Replies, offset: int) -> None:
    """Start fetching one word's replies to a block. Wide replies take more than one cache line."""
    for line in range(table.itemsize):
        v.prefetch(table, offset + line * (LANES // table.itemsize))


@routine
def _ordered(one: Any, other: Any) -> tuple[Any, Any]:
    return v.minimum(one, other), v.maximum(one, other)


@routine
def _cleaned(a: Any, b: Any, c: Any, d: Any) -> tuple[Any, Any, Any, Any]:
    """Sort four that rise and then fall, or the reverse."""
    (a, c), (b, d) = _ordered(a, c), _ordered(b, d)
    (a, b), (c, d) = _ordered(a, b), _ordered(c, d)
    return a, b, c, d


@routine
def _sorted(a: Any, b: Any, c: Any, d: Any) -> tuple[Any, Any, Any, Any]:
    (a, b), (d, c) = _ordered(a, b), _ordered(c, d)
    return _cleaned(a, b, c, d)


@routine
def load_four(rows: Any, first: int, stride: int) -> tuple[Any, Any, Any, Any]:
    a, b = v.load(rows, first), v.load(rows, first + stride)
    return a, b, v.load(rows, first + 2 * stride), v.load(rows, first + 3 * stride)


@routine
def store_four(rows: Any, first: int, stride: int, four: tuple[Any, Any, Any, Any]) -> None:
    v.store(rows, first, four[0])
    v.store(rows, first + stride, four[1])
    v.store(rows, first + 2 * stride, four[2])
    v.store(rows, first + 3 * stride, four[3])


@routine
def count_repeats(state: State, size: int, steps: int, block: int) -> Any:
    """For each guess of a block, how many of the words at `state.offsets` repeat an earlier one's reply."""
    table, rows, offsets, network = state.table, state.block_rows, state.offsets, state.network
    for index in range(size):
        v.store(rows, index * LANES, v.load(table, offsets[unsigned(index)] + block * LANES))
    for first in range(0, size * LANES, GROUP * LANES):
        a, b, c, d = _sorted(*load_four(rows, first, LANES))
        h, g, f, e = _sorted(*load_four(rows, first + 4 * LANES, LANES))
        (a, e), (b, f), (c, g), (d, h) = _ordered(a, e), _ordered(b, f), _ordered(c, g), _ordered(d, h)
        store_four(rows, first, LANES, _cleaned(a, b, c, d))
        store_four(rows, first + 4 * LANES, LANES, _cleaned(e, f, g, h))
    # The next block is fetched a row at a step. Asking for it all at once would stall until most had come.
    for index in range(steps, size):
        fetch_row(table, offsets[unsigned(index)] + (block + 1) * LANES)
    for step in range(steps):
        fetch_row(table, offsets[unsigned(min(step, size - 1))] + (block + 1) * LANES)
        first, stride, upper = network[unsigned(step), 0], network[unsigned(step), 1], network[unsigned(step), 2]
        a, b, c, d = load_four(rows, first, stride)
        if upper:
            h, g, f, e = load_four(rows, upper, stride)
        else:
            upper = first + 4 * stride
            e, f, g, h = load_four(rows, upper, stride)
        (a, e), (b, f), (c, g), (d, h) = _ordered(a, e), _ordered(b, f), _ordered(c, g), _ordered(d, h)
        store_four(rows, first, stride, _cleaned(a, b, c, d))
        store_four(rows, upper, stride, _cleaned(e, f, g, h))
    repeats = v.splat(state.coarse_weights, 0)
    for first in range(1, size, BYTE_LIMIT):  # Counted in the replies' own lanes, since widening is dear.
        count = v.splat(rows, 0)
        for index in range(first, min(first + BYTE_LIMIT, size)):
            same = v.equal(v.load(rows, index * LANES), v.load(rows, (index - 1) * LANES))
            count = v.select(same, v.add(count, 1), count)
        repeats = v.add(repeats, v.resize(state.coarse_weights, count))
    return repeats
