"""What a guess leaves: the buckets of a set, and in hard mode the *pool* of guesses that are still legal, as bits."""

import numpy as np

from fivefold.engine.arrays import Bits, signed, unsigned
from fivefold.engine.kernel import routine
from fivefold.engine.search.state import FLOOR, NODES, NORMAL, STAMP, STRICT, Part, State

TURN_SALT = unsigned(0xD1B54A32D192ED03)
PRECISION = 256
ALL = np.uint64(2**64 - 1)
NONE = np.uint64(0)
MIXERS = tuple(np.uint64(odd) for odd in (0x9E3779B97F4A7C15, 0xBF58476D1CE4E5B9, 0x94D049BB133111EB))


@routine
def split(state: State, turn: int, whole: Part, guess: int) -> int:
    """Put the buckets that need search on the next turn's stack, and return the floor of the guess's cost.

    The floor of a bucket has its heaviest word found next and the others a turn later, as far as one
    guess has buckets for them. That is the exact cost for one or two words.
    """
    table, weights, members, keys = state.table, state.weights, state.members, state.keys
    slots, replies, tallies, parts, costs = state.slots, state.replies, state.tallies, state.parts, state.costs
    start, size, below = whole.start, whole.size, turn + 1
    state.registers[NODES] += 4 * size

    # Number the buckets in order of their heaviest words. `tallies` holds each one's size, then its cursor.
    stamp = state.registers[STAMP] + 2
    state.registers[STAMP] = stamp + size
    buckets = 0
    total: int = whole.weight * costs[turn + 2]
    for index in range(size):
        replies[index] = table[members[unsigned(start + index)], unsigned(guess)]
    for index in range(size):
        reply = replies[index]
        fresh = slots[reply] < stamp
        bucket = unsigned(buckets if fresh else slots[reply] - stamp)
        slots[reply] = stamp + signed(bucket)
        tallies[bucket] = 1 if fresh else tallies[bucket] + 1
        buckets += fresh
        replies[index] = bucket
        cost = costs[turn] if reply == state.winning_reply else costs[below]
        total -= weights[members[unsigned(start + index)]] * (costs[turn + 2] - cost) * fresh

    # Small buckets are written to a spare place at the end, which saves a branch for each word.
    count, cursor, spare = 0, below * len(weights), (below + 1) * len(weights)
    if costs[turn + 2] < costs[-1]:
        for bucket in range(buckets):
            words = tallies[bucket]
            large = words > 2
            parts[below, count].start, parts[below, count].size = cursor, words
            tallies[bucket] = cursor if large else spare
            cursor += words * large
            count += large
    elif costs[below] < costs[-1]:  # One guess is left, so each bucket loses all but its first word.
        met = 0
        for index in range(size):
            first = replies[index] == met
            met += first
            total += 0 if first else state.surcharges[members[unsigned(start + index)]]
    state.open_parts[below] = count
    if count == 0:
        return total
    for index in range(size):
        bucket = replies[index]
        members[unsigned(tallies[bucket])] = members[unsigned(start + index)]
        tallies[bucket] += 1

    for number in range(count):
        part = parts[below, number]
        heaviest = members[part.start]
        weight, low, high = 0, unsigned(below) * TURN_SALT, unsigned(below)
        for index in range(part.start, part.start + part.size):
            answer = members[unsigned(index)]
            weight += weights[answer]
            low += keys[answer, 0]
            high += keys[answer, 1]
        overflow = 0
        for index in range(part.start + state.capacity, part.start + part.size):
            overflow += weights[members[index]]
        part.weight, part.low_key, part.high_key = weight, low, high
        part.reply, part.guess, part.stage = table[heaviest, guess], state.columns[heaviest], FLOOR
        part.searched = part.raised = 0
        if costs[turn + 3] == costs[-1]:
            for index in range(part.start, part.start + part.size):
                part.raised += state.stakes[1, members[index]] - weights[members[index]]
        part.bound = weight * costs[turn + 2] - weights[heaviest] * (costs[turn + 2] - costs[below])
        part.bound += overflow * (costs[turn + 3] - costs[turn + 2])
        part.evident = part.bound
        total += overflow * (costs[turn + 3] - costs[turn + 2])
        part.priority = _worth_of_scanning(state, part, weights[heaviest])
    return total


@routine
def _worth_of_scanning(state: State, part: Part, heaviest: int) -> int:
    """The weight that a scan might show to be spilt, reduced for a set so large that its scan is slow.

    With unequal weights only a large set's heaviest words are scanned at first, so its size does not count.
    """
    worth: int = part.weight - heaviest
    if part.weight == part.size * heaviest and part.size > state.quick_size:
        worth = worth * PRECISION // (PRECISION * part.size**2 // state.quick_size**2)
    return worth


@routine
def _span(pools: Bits, turn: int) -> tuple[int, int]:
    first, end = 0, pools.shape[1]
    while first < end and not pools[turn, unsigned(first)]:
        first += 1
    while first < end and not pools[turn, unsigned(end - 1)]:
        end -= 1
    return first, end


@routine
def narrow_pool(state: State, turn: int, guess: int, reply: int) -> None:
    """Set the pool of `turn` to what the turn before allows once `guess` has got `reply`."""
    if state.mode == NORMAL:
        return
    pools, letters, placed, repeated = state.pools, state.letters, state.placed, state.repeated
    blocks, length = pools.shape[1], letters.shape[1]
    strict = state.mode == STRICT
    # Only the blocks from the first to the last that hold a legal guess need work.
    for block in range(blocks):
        pools[turn, block] = pools[turn - 1, block]
    first, end = _span(pools, turn)
    greens = coloured = 0
    for place in range(length - 1, -1, -1):
        greens |= (reply % 3 == 2) << place
        coloured |= (reply % 3 != 0) << place
        reply //= 3
    for place in range(length):
        letter = letters[guess, place]
        copies = 0
        for other in range(length):
            copies += (letters[guess, other] == letter) & (coloured >> other)
        green, shown = greens >> place & 1, coloured >> place & 1
        if green or strict:
            flip = NONE if green else ALL
            for block in range(first, end):
                pools[turn, unsigned(block)] &= placed[letter, place, unsigned(block)] ^ flip
        if shown or strict:
            # A coloured letter needs all its copies; a grey one, under the strict rule, allows no more.
            flip = NONE if shown else ALL
            for block in range(first, end):
                pools[turn, unsigned(block)] &= repeated[letter, copies - shown, unsigned(block)] ^ flip


@routine
def add_pool_to_key(state: State, turn: int, part: Part) -> None:
    """The same words may cost more under a smaller pool, so the pool is part of what the table keys on."""
    pools = state.pools
    low = high = NONE
    for block in range(pools.shape[1]):
        if not pools[turn, block]:
            continue
        mixed = (pools[turn, block] + np.uint64(block + 1) * MIXERS[0]) * MIXERS[1]
        mixed = (mixed ^ mixed >> np.uint64(29)) * MIXERS[2]
        mixed ^= mixed >> np.uint64(32)
        low += mixed
        mixed *= MIXERS[1]
        high += mixed ^ mixed >> np.uint64(31)
    part.low_key += low
    part.high_key += high
