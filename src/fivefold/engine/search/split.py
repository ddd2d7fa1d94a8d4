"""Splitting a set by a guess."""

from fivefold.engine.arrays import signed, unsigned
from fivefold.engine.search.state import FLOOR, NODES, STAMP, Part, State
from fivefold.execution.compiling import routine

SCAN_SIZE = 80
TURN_SALT = unsigned(0xD1B54A32D192ED03)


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
        part.bound = weight * costs[turn + 2] - weights[heaviest] * (costs[turn + 2] - costs[below])
        part.bound += overflow * (costs[turn + 3] - costs[turn + 2])
        total += overflow * (costs[turn + 3] - costs[turn + 2])
        # A scan gains most for its time on a set of middling size.
        part.priority = (weight - weights[heaviest]) * 256 // max(256, 256 * part.size**2 // SCAN_SIZE**2)
    return total
