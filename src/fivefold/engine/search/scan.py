"""The one-guess bound, for one guess or for all of them.

A turn finds at most one answer in each bucket. So after a guess on turn t, its own weight pays for
turn t, the heaviest word of each other bucket pays at least for t + 1, and the rest at least for
t + 2. The weight of that rest is the guess's *spill*, and the bound rises with it.

A *scan* goes through the legal guesses that split a set, in blocks of 64. `least_bound` keeps the best of them, and
`queue_below` all that are good enough. Both leave out the set's first `tried` words, which the caller has dealt with.
"""

from typing import Any, NamedTuple

from fivefold.engine import vectors as v
from fivefold.engine.arrays import LANES, signed, unsigned
from fivefold.engine.kernel import routine
from fivefold.engine.search.neighbours import TILE, gaps_within, load_tile, narrow_gaps, sift_neighbours
from fivefold.engine.search.sieve import sift_planes
from fivefold.engine.search.sorting import count_repeats, plan_network, store_four
from fivefold.engine.search.state import NODES, STAMP, STOPPED, Part, State
from fivefold.engine.stopping import must_stop

COARSE_LIMIT = 2**16 - 1
# Sorting beats comparing pairs from this many words, if at least one part in `SORTING_SHARE` of them may spill.
# With less, most blocks are abandoned after a few pairs.
SORTING_SIZE, SORTING_SHARE = 24, 4
# With equal weights, a set of this size is sifted first, if one part in `SIFTING_SHARE` of it may spill.
SIFTING_SIZE, SIFTING_SHARE = 16, 12
SIEVE_SIZE = 32  # For a smaller set, comparing neighbours is as quick as the sieve.
FEW_GUESSES = 10  # Up to so many that are left in a block are counted one by one.
# Rows are fetched at least `BLOCKS_AHEAD` blocks early. A small set gets through its blocks sooner, and so
# looks further: by as many blocks as hold `ROWS_AHEAD` of its rows.
BLOCKS_AHEAD, ROWS_AHEAD = 2, 48
SLOW_SIZE = 256  # A larger set's scan takes long enough to look at the stop flag on the way.
# A node is the time that one row of a block takes to load. These take about as long.
PAIRS_A_NODE, SORTED_ROWS_A_NODE = 24, 4


class Scan(NamedTuple):
    """What stays the same through one scan. A guess's bound is `base + step * spill`, less what it may win now."""

    base: int
    step: int
    useless: int  # The spill of a guess that splits nothing.
    shift: int  # Weights are shifted right by this much in the coarse sums.
    padded: int  # The set's size, rounded up to whole tiles.
    ahead: int  # How many blocks early to fetch a row.
    sorting_steps: int  # 0 if words are compared in pairs.
    unit: int  # The weight that 1 in `state.spills` stands for.
    sifted: bool  # Whether `state.most_buckets` is filled.


@routine
def _stake(state: State, part: Part, answer: int) -> int:
    """What a word adds to a spill."""
    stake: int = state.stakes[unsigned(part.raised > 0), answer]
    return stake


@routine
def spill_of(state: State, part: Part, guess: int, enough: int) -> tuple[int, bool]:
    """One guess's spill, abandoned at `enough`, and whether any bucket holds three words or more."""
    table, members, slots, replies = state.table, state.members, state.slots, state.replies
    # Stamps only grow and are above every slot that `split` leaves, so the slots never need clearing.
    state.registers[STAMP] += 2
    stamp = state.registers[STAMP]
    spill, crowded = 0, False
    for index in range(part.size):  # In a loop of their own, these scattered reads overlap.
        replies[index] = table[members[unsigned(part.start + index)], unsigned(guess)]
    for index in range(part.size):
        answer, reply = members[unsigned(part.start + index)], replies[index]
        earlier = slots[reply]
        repeat = earlier >= stamp
        crowded |= earlier > stamp
        spill += _stake(state, part, answer) * repeat
        slots[reply] = stamp + repeat
        if spill >= enough:
            break
    state.registers[NODES] += part.size
    return spill, crowded


@routine
def spill_allowed(room: int, step: int, most: int) -> int:
    """The least spill that uses up `room`, when each unit of it costs `step`; but no more than `most`."""
    if room <= 0:
        return 0
    return most if step == 0 else min(most, (room - 1) // step + 1)


@routine
def least_bound(state: State, turn: int, part: Part, tried: int, ceiling: int) -> tuple[int, int]:
    """The least bound and its guess; or `ceiling` and -1, if no bound is below it."""
    scan = _begin(state, turn, part, tried, ceiling)
    best, block = -1, signed(-1)
    while block < len(state.lanes):
        block, alive = _next_block(state, part, scan, block + 1, ceiling)
        while alive:
            guess, bound = _first_of(state, scan, block, alive)
            alive &= alive - unsigned(1)
            if bound < ceiling:
                ceiling, best = bound, guess
    _end(state, part, tried)
    return ceiling, best


@routine
def queue_below(state: State, turn: int, part: Part, tried: int, ceiling: int, queued: int) -> int:
    """Add the guesses with a bound below `ceiling` to the turn's queue, which holds `queued`. Returns its length."""
    scan = _begin(state, turn, part, tried, ceiling)
    block = signed(-1)
    while block < len(state.lanes):
        block, alive = _next_block(state, part, scan, block + 1, ceiling)
        while alive:
            guess, bound = _first_of(state, scan, block, alive)
            alive &= alive - unsigned(1)
            if bound < ceiling:
                state.queue[turn, queued], state.queue_bounds[turn, queued] = guess, bound
                queued += 1
    _end(state, part, tried)
    return queued


@routine
def _begin(state: State, turn: int, part: Part, tried: int, ceiling: int) -> Scan:
    """Fill the scratch arrays for `part`, and choose between pairs and sorting."""
    table, weights, members, costs = state.table, state.weights, state.members, state.costs
    offsets, coarse, lanes = state.offsets, state.coarse_weights, state.lanes
    wins, block_wins = state.wins, state.block_wins
    start, size = part.start, part.size
    base = part.weight * costs[turn + 1]
    saving, step = costs[turn + 1] - costs[turn], costs[turn + 2] - costs[turn + 1]
    heaviest, lightest = weights[members[start]], weights[members[start + size - 1]]
    useless = part.weight + part.raised - _stake(state, part, members[start])
    even = lightest == heaviest and not part.raised
    for block in range(len(lanes)):
        lanes[block] = state.pools[turn if state.mode else 0, block]

    # Sixteen-bit sums, rounded down, rule out most blocks; the others are added up again exactly.
    most = spill_allowed(ceiling - base + saving * heaviest, step, useless)
    shift = 0
    while most >> shift >= COARSE_LIMIT:
        shift += 1
    padded = (size + TILE - 1) // TILE * TILE
    for index in range(padded):
        answer = members[start + min(index, size - 1)]
        offsets[index] = answer * table.shape[1]
        coarse[index] = min(_stake(state, part, answer) >> shift, COARSE_LIMIT) if index < size else 0
    for index in range(size):
        answer = members[start + index]
        column = state.columns[answer]
        if index < tried:
            lanes[column // LANES] &= ~(unsigned(1) << unsigned(column % LANES))
        else:
            wins[column] = saving * weights[answer]
            block_wins[column // LANES] = max(block_wins[column // LANES], wins[column])

    steps = 0
    if even and SORTING_SIZE <= size < COARSE_LIMIT and SORTING_SHARE * most >= part.weight:
        steps = plan_network(state, size)
    sifted = False
    if even and SIFTING_SIZE <= size < COARSE_LIMIT and part.weight <= SIFTING_SHARE * most:
        sifted = most < useless and _sift(state, part, most // lightest)
    ahead = BLOCKS_AHEAD + ROWS_AHEAD // padded
    return Scan(base, step, useless, shift, padded, ahead, steps, lightest if steps else 1, sifted)


@routine
def _sift(state: State, part: Part, repeats: int) -> bool:
    """Put a ceiling on each legal guess's buckets, if that will spare work in ruling out so many `repeats`."""
    live = 0
    for block in range(len(state.lanes)):
        state.blocks[live] = block
        live += state.lanes[block] != 0
    if len(state.planes) and part.size >= SIEVE_SIZE and 3 * live >= len(state.lanes):
        sift_planes(state, part)
    elif 2 * part.size <= len(state.slots) and part.size <= 4 * live:  # Or else repeats lie too far apart.
        sift_neighbours(state, part.size, repeats, live)
    else:
        return False
    state.registers[NODES] += part.size * live
    return True


@routine
def _end(state: State, part: Part, tried: int) -> None:
    for index in range(part.start + tried, part.start + part.size):
        column = state.columns[state.members[index]]
        state.wins[column] = state.block_wins[column // LANES] = 0


@routine
def _first_of(state: State, scan: Scan, block: int, alive: Any) -> tuple[int, int]:
    """The first guess that is `alive` in the block in hand, and its bound."""
    lane = v.lowest_bit(alive)
    guess = block * LANES + lane
    return guess, scan.base - state.wins[guess] + scan.step * scan.unit * signed(state.spills[lane])


@routine
def _next_block(state: State, part: Part, scan: Scan, first: int, ceiling: int) -> tuple[int, Any]:
    """The next block with guesses that may be below `ceiling`, and those as bits; or one past the last, and no bits.

    Their spills are left in `state.spills`.
    """
    lanes, block_wins, registers, size = state.lanes, state.block_wins, state.registers, part.size
    # Fetched once, here: LLVM would fetch them again for each block.
    arrays = state.table, state.block_rows, state.offsets, state.collisions, state.coarse_weights
    for_probes, nodes = spill_allowed(ceiling - scan.base, scan.step, scan.useless), registers[NODES]
    later, lead = first, 0  # The block to prefetch, and how many with legal guesses it is ahead.
    for block in range(first, len(lanes)):
        alive, win = lanes[unsigned(block)], block_wins[unsigned(block)]
        enough = spill_allowed(ceiling - scan.base + win, scan.step, scan.useless) if win else for_probes
        if not alive or enough == 0:
            continue
        if size > SLOW_SIZE and must_stop(state.stop_flag, nodes):
            registers[STOPPED] = 1
            break
        if scan.sifted:
            alive &= _with_buckets_enough(state, part, block, enough)
            if not alive:
                continue
        while lead < scan.ahead and later < len(lanes) - 1:
            later += 1
            lead += lanes[unsigned(later)] != 0
        lead -= 1
        # There are three ways to find the spills. Each returns the guesses with less than `enough`.
        if scan.sifted and v.count_bits(alive) <= min(FEW_GUESSES, 1 + size // FEW_GUESSES):
            nodes += size * v.count_bits(alive)
            alive = _count_singly(state, part, scan, block, alive, enough)
        elif scan.sorting_steps:
            nodes += scan.sorting_steps + size // SORTED_ROWS_A_NODE
            alive = _count_by_sorting(state, size, scan, block, alive, enough)
        else:
            alive, words = _compare_pairs(arrays, scan, block, later, alive, enough)
            nodes += words + words * words // PAIRS_A_NODE
            if alive:
                alive &= _add_exactly(state, part, enough)
        if alive:
            registers[NODES] = nodes
            return block, alive
    registers[NODES] = nodes
    return len(lanes), unsigned(0)


@routine
def _with_buckets_enough(state: State, part: Part, block: int, enough: int) -> Any:
    """The guesses of a block that, after sifting, may still spill less than `enough`."""
    fewest = part.size - (enough - 1) // state.weights[state.members[part.start]]
    return ~v.to_bits(v.less(v.load(state.most_buckets, block * LANES), fewest))


@routine
def _count_by_sorting(state: State, size: int, scan: Scan, block: int, alive: Any, enough: int) -> Any:
    repeats = count_repeats(state, size, scan.sorting_steps, block)
    alive &= v.to_bits(v.less(repeats, (enough - 1) // scan.unit + 1))
    if alive:
        v.store(state.spills, 0, v.resize(state.spills, repeats))
    return alive


@routine
def _count_singly(state: State, part: Part, scan: Scan, block: int, guesses: Any, enough: int) -> Any:
    alive = unsigned(0)
    while guesses:
        lane = v.lowest_bit(guesses)
        guesses &= guesses - unsigned(1)
        spill, _ = spill_of(state, part, block * LANES + lane, enough)
        state.spills[lane] = spill // scan.unit
        alive |= unsigned(spill < enough) << unsigned(lane)
    return alive


@routine
def _compare_pairs(arrays: Any, scan: Scan, block: int, later: int, alive: Any, enough: int) -> tuple[Any, int]:
    """Those of a block's `alive` guesses whose coarse spill is less than `enough`, and how many words that took."""
    table, rows, offsets, collisions, coarse = arrays
    padded = scan.padded
    coarse_enough = ((enough - 1) >> scan.shift) + 1
    total = v.splat(coarse, 0)
    # Not a constant, or LLVM would carry its comparison across a branch, which WebAssembly does lane by lane.
    ones = v.splat(rows, min(padded, 1))
    first = signed(0)
    while alive and first < padded:
        i0, i1, i2, i3 = unsigned(first), unsigned(first + 1), unsigned(first + 2), unsigned(first + 3)
        tile = load_tile(table, offsets, first, block * LANES, later * LANES)
        gaps = gaps_within(tile, ones)
        for earlier in range(first):
            gaps = narrow_gaps(gaps, tile, v.load(rows, earlier * LANES))
        new_a, new_b = v.differs(gaps[0], 0), v.differs(gaps[1], 0)
        new_c, new_d = v.differs(gaps[2], 0), v.differs(gaps[3], 0)
        store_four(rows, first * LANES, LANES, tile)
        collisions[i0], collisions[i1] = v.to_bits(new_a), v.to_bits(new_b)
        collisions[i2], collisions[i3] = v.to_bits(new_c), v.to_bits(new_d)
        total = v.select(new_a, total, v.add_saturating(total, coarse[i0]))
        total = v.select(new_b, total, v.add_saturating(total, coarse[i1]))
        total = v.select(new_c, total, v.add_saturating(total, coarse[i2]))
        total = v.select(new_d, total, v.add_saturating(total, coarse[i3]))
        alive &= v.to_bits(v.less(total, coarse_enough))
        first += TILE
    return alive, first


@routine
def _add_exactly(state: State, part: Part, enough: int) -> Any:
    """Add up the spills of the block just compared into `state.spills`. Returns the guesses with less than `enough`."""
    exact = v.splat(state.spills, 0)
    for index in range(part.size):
        weight = _stake(state, part, state.members[part.start + index])
        exact = v.select(v.to_mask(state.collisions[index]), exact, v.add(exact, weight))
    v.store(state.spills, 0, exact)
    return v.to_bits(v.less(exact, enough))
