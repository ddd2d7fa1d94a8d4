"""The one-guess bound, for one guess or for all of them.

A turn finds at most one answer in each bucket. So after a guess on turn t, its own weight pays for
turn t, the heaviest word of each other bucket pays at least for t + 1, and the rest at least for
t + 2. The weight of that rest is the guess's *spill*, and the bound rises with it.
"""

from typing import Any

from fivefold.engine import vectors as v
from fivefold.engine.arrays import LANES, Replies, signed, unsigned
from fivefold.engine.search.sorting import count_repeats, plan_network
from fivefold.engine.search.state import NODES, STAMP, STOPPED, Part, State
from fivefold.execution.compiling import routine

TILE = 4  # Words compared at once, each in a register of its own.
SORTING_SIZE = 24
COARSE_LIMIT = 2**16 - 1


@routine
def spill_of(state: State, part: Part, guess: int, enough: int) -> tuple[int, bool]:
    """One guess's spill, abandoned at `enough`, and whether any bucket holds three words or more."""
    table, weights, members, slots = state.table, state.weights, state.members, state.slots
    # Stamps only grow and are above every slot that `split` leaves, so the slots never need clearing.
    state.registers[STAMP] += 2
    stamp = state.registers[STAMP]
    spill, crowded = 0, False
    for index in range(part.start, part.start + part.size):
        answer = members[unsigned(index)]
        reply = table[answer, unsigned(guess)]
        earlier = slots[reply]
        repeat = earlier >= stamp
        crowded |= earlier > stamp
        spill += weights[answer] * repeat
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
def _row(table: Replies, offset: int, ahead: int) -> Any:
    """One word's replies to a block. There are too many rows in use for the processor to foresee the next."""
    v.prefetch(table, offset + ahead)
    return v.load(table, offset)


@routine
def scan(state: State, turn: int, part: Part, tried: int, ceiling: int, queued: int) -> tuple[int, int]:
    """Find the legal guesses that split the set and whose bound is below `ceiling`, but for its first `tried` words.

    With `queued` at 0 or more, append them all to the turn's queue, and return its new length second.
    With -1, return the least bound and its guess, or `ceiling` and -1.
    """
    table, weights, members, costs = state.table, state.weights, state.members, state.costs
    rows, coarse, collisions, spills = state.block_rows, state.coarse_weights, state.collisions, state.spills
    offsets, lanes, wins, block_wins = state.offsets, state.lanes, state.wins, state.block_wins
    start, size = part.start, part.size
    base = part.weight * costs[turn + 1]
    saving, step = costs[turn + 1] - costs[turn], costs[turn + 2] - costs[turn + 1]
    heaviest, lightest = weights[members[start]], weights[members[start + size - 1]]
    useless = part.weight - heaviest  # The spill of a guess that splits nothing.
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
        coarse[index] = min(weights[answer] >> shift, COARSE_LIMIT) if index < size else 0
    for index in range(size):
        answer = members[start + index]
        column = state.columns[answer]
        if index < tried:
            lanes[column // LANES] &= ~(unsigned(1) << unsigned(column % LANES))
        else:
            wins[column] = saving * weights[answer]
            block_wins[column // LANES] = max(block_wins[column // LANES], wins[column])

    # Pairs win on small sets, and where so little may spill that most blocks are soon abandoned.
    steps = 0
    if lightest == heaviest and SORTING_SIZE <= size < COARSE_LIMIT and 4 * most >= part.weight:
        steps = plan_network(state, size)

    found, work, ahead = queued, 0, (2 + 48 // padded) * LANES
    for_probes = spill_allowed(ceiling - base, step, useless)
    for block in range(len(lanes)):
        alive = lanes[block]
        enough = spill_allowed(ceiling - base + block_wins[block], step, useless) if block_wins[block] else for_probes
        if not alive or enough == 0:
            continue
        if size > 256 and v.read_shared(state.stop_flag, 0):
            state.registers[STOPPED] = 1
            break
        if steps:
            repeats = count_repeats(state, size, steps, block)
            alive &= v.to_bits(v.less(repeats, (enough - 1) // lightest + 1))
            v.store(coarse, 0, repeats)
            work += steps + size // 4
        else:
            coarse_enough = ((enough - 1) >> shift) + 1
            total = v.splat(coarse, 0)
            first = 0
            while alive and first < padded:
                i0, i1, i2, i3 = unsigned(first), unsigned(first + 1), unsigned(first + 2), unsigned(first + 3)
                a = _row(table, offsets[i0] + block * LANES, ahead)
                b = _row(table, offsets[i1] + block * LANES, ahead)
                c = _row(table, offsets[i2] + block * LANES, ahead)
                d = _row(table, offsets[i3] + block * LANES, ahead)
                # The least xor with an earlier word is 0 just where a reply repeats.
                gap_a = v.splat(rows, 1)
                gap_b = v.xor(b, a)
                gap_c = v.minimum(v.xor(c, a), v.xor(c, b))
                gap_d = v.minimum(v.minimum(v.xor(d, a), v.xor(d, b)), v.xor(d, c))
                for earlier in range(first):
                    other = v.load(rows, earlier * LANES)
                    gap_a = v.minimum(gap_a, v.xor(a, other))
                    gap_b = v.minimum(gap_b, v.xor(b, other))
                    gap_c = v.minimum(gap_c, v.xor(c, other))
                    gap_d = v.minimum(gap_d, v.xor(d, other))
                new_a, new_b = v.differs(gap_a, 0), v.differs(gap_b, 0)
                new_c, new_d = v.differs(gap_c, 0), v.differs(gap_d, 0)
                v.store(rows, first * LANES, a)
                v.store(rows, (first + 1) * LANES, b)
                v.store(rows, (first + 2) * LANES, c)
                v.store(rows, (first + 3) * LANES, d)
                collisions[i0], collisions[i1] = v.to_bits(new_a), v.to_bits(new_b)
                collisions[i2], collisions[i3] = v.to_bits(new_c), v.to_bits(new_d)
                total = v.select(new_a, total, v.add_saturating(total, coarse[i0]))
                total = v.select(new_b, total, v.add_saturating(total, coarse[i1]))
                total = v.select(new_c, total, v.add_saturating(total, coarse[i2]))
                total = v.select(new_d, total, v.add_saturating(total, coarse[i3]))
                alive &= v.to_bits(v.less(total, coarse_enough))
                first += TILE
            work += first * (first + 24) // 24
            if not alive:
                continue

            exact = v.splat(spills, 0)
            for index in range(size):
                exact = v.select(v.to_mask(collisions[index]), exact, v.add(exact, weights[members[start + index]]))
            alive &= v.to_bits(v.less(exact, enough))
            v.store(spills, 0, exact)
        while alive:
            lane = v.lowest_bit(alive)
            alive &= alive - unsigned(1)
            guess = block * LANES + lane
            bound = base - wins[guess] + step * (coarse[lane] * lightest if steps else signed(spills[lane]))
            if bound < ceiling and queued >= 0:
                state.queue[turn, found], state.queue_bounds[turn, found] = guess, bound
                found += 1
            elif bound < ceiling:
                ceiling, found = bound, guess
                for_probes = spill_allowed(ceiling - base, step, useless)
    for index in range(tried, size):
        column = state.columns[members[start + index]]
        wins[column] = block_wins[column // LANES] = 0
    state.registers[NODES] += work
    return ceiling, found
