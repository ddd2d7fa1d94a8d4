"""Lower bounds on a set, from the cheap to the dear, and the guesses that they leave in doubt."""

from fivefold.engine.arrays import signed
from fivefold.engine.search.scan import scan, spill_allowed, spill_of
from fivefold.engine.search.state import CANDIDATES, EXACT, SCANNED, Part, State
from fivefold.execution.compiling import routine

NEVER = 2**63 - 1


@routine
def raise_bound(state: State, turn: int, part: Part, wanted: int) -> None:
    """Raise `part` to the least one-guess bound, or to `wanted` if that is less.

    With `wanted` at 0 only the set's own words are tried, and a probe is taken to spill nothing.
    """
    costs, members = state.costs, state.members
    base = part.weight * costs[turn + 1]
    saving, step = costs[turn + 1] - costs[turn], costs[turn + 2] - costs[turn + 1]
    last_turns = costs[turn + 2] == costs[-1]  # Then the bound is the cost, however large the buckets.
    least, settled = NEVER, False
    for index in range(part.start, part.start + part.size):
        answer = members[index]
        floor = base - saving * state.weights[answer]
        # A tie is worth finding only while the best so far is not known to meet its bound.
        room = (least if settled or least == NEVER else least + 1) - floor
        if room <= 0:
            break
        enough = spill_allowed(room, step, part.weight)
        spill, crowded = spill_of(state, part, state.columns[answer], enough)
        if spill < enough:
            least, settled, part.guess = floor + step * spill, last_turns or not crowded, state.columns[answer]

    part.stage = SCANNED
    if least > base:
        part.stage = CANDIDATES
        if wanted > base:
            enough = spill_allowed(min(least, wanted) - base, step, part.weight)
            spill, probe = scan(state, turn, part, enough, signed(-1))
            if probe >= 0:
                least, part.guess = base + step * spill, probe
                settled = last_turns or not spill_of(state, part, probe, part.weight)[1]
            if base + step * spill >= least:
                part.stage = SCANNED
            base += step * spill
    if part.stage == SCANNED and settled:
        part.stage = EXACT
    part.bound = max(part.bound, min(least, base) if part.stage == CANDIDATES else least)


@routine
def queue_guesses(state: State, turn: int, part: Part, ceiling: int) -> int:
    """Queue every legal guess that splits `part` and whose bound is below `ceiling`. Returns how many."""
    costs, members, queue, bounds = state.costs, state.members, state.queue, state.queue_bounds
    base = part.weight * costs[turn + 1]
    saving, step = costs[turn + 1] - costs[turn], costs[turn + 2] - costs[turn + 1]
    count = 0
    for index in range(part.start, part.start + part.size):
        answer = members[index]
        floor = base - saving * state.weights[answer]
        if floor >= ceiling:
            break
        enough = spill_allowed(ceiling - floor, step, part.weight)
        spill, _ = spill_of(state, part, state.columns[answer], enough)
        if spill < enough:
            queue[turn, count], bounds[turn, count] = state.columns[answer], floor + step * spill
            count += 1
    # A probe that spills all but the heaviest word has split nothing.
    enough = spill_allowed(ceiling - base, step, part.weight - state.weights[members[part.start]])
    if enough == 0:
        return count
    total = scan(state, turn, part, enough, signed(count))[1]
    for index in range(count, total):
        bounds[turn, index] = base + step * bounds[turn, index]
    return total
