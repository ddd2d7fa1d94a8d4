"""Bounds for a set of unequal weights, where a few heavy words decide most of the cost.

Both look only at those words. For their time they gain several times as much as a scan of the whole set.
"""

from fivefold.engine.arrays import unsigned
from fivefold.engine.kernel import routine
from fivefold.engine.search.bounds import raise_bound
from fivefold.engine.search.state import CANDIDATES, GLIMPSED, NODES, STAMP, Part, State

DOUBTED, GLANCED = 20, 64  # How many of the heaviest words each looks at.


@routine
def is_skewed(state: State, part: Part) -> bool:
    heaviest, lightest = state.members[part.start], state.members[part.start + part.size - 1]
    return bool(state.weights[heaviest] > state.weights[lightest] and not part.raised)


@routine
def doubt_the_win(state: State, turn: int, part: Part) -> None:
    """Raise a set's floor, which counts on a guess that may be the heaviest word and yet spills nothing.

    A guess either gives up that chance of winning, or is one of the heaviest words and spills some of the others.
    """
    costs, weights, members, slots = state.costs, state.weights, state.members, state.slots
    saving, step = costs[turn + 1] - costs[turn], costs[turn + 2] - costs[turn + 1]
    heaviest, tried = weights[members[part.start]], min(part.size, DOUBTED)
    # A word that spills frees a bucket for one that the floor has counted as beyond the capacity.
    freed = weights[members[part.start + state.capacity]] if part.size > state.capacity else 0
    least = saving * (heaviest - (weights[members[part.start + tried]] if tried < part.size else 0))
    for index in range(part.start, part.start + tried):
        extra, guess = saving * (heaviest - weights[members[index]]), state.columns[members[index]]
        if extra >= least:
            break
        state.registers[STAMP] += 2
        state.registers[NODES] += tried
        stamp = state.registers[STAMP]
        for other in range(part.start, part.start + tried):
            answer = members[unsigned(other)]
            reply = state.table[answer, unsigned(guess)]
            if slots[reply] == stamp:
                extra += step * max(0, weights[answer] - freed)
                if extra >= least:
                    break
            slots[reply] = stamp
        least = min(least, extra)
    part.bound += least


@routine
def glance(state: State, turn: int, part: Part, wanted: int) -> None:
    """As `raise_bound`, for a set of more than `GLANCED` words, by a scan of just so many."""
    costs, weights, members = state.costs, state.weights, state.members
    size, weight = part.size, part.weight
    # The least that the other words cost. One may win now, and the rest next turn as far as there are buckets.
    rest = -(costs[turn + 1] - costs[turn]) * weights[members[part.start + GLANCED]]
    for index in range(GLANCED, size):
        light = weights[members[part.start + index]]
        part.weight -= light
        rest += light * costs[turn + 1 if index < GLANCED + state.capacity else turn + 2]
    part.size, part.bound = GLANCED, part.bound - rest
    raise_bound(state, turn, part, wanted - rest)
    part.size, part.weight, part.bound = size, weight, part.bound + rest
    part.stage = GLIMPSED if part.bound < wanted else CANDIDATES
