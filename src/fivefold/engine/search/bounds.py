"""Lower bounds on a set, from the cheap to the dear, and the guesses that they leave in doubt."""

from fivefold.engine.arrays import signed, unsigned
from fivefold.engine.kernel import routine
from fivefold.engine.search.scan import least_bound, queue_below, spill_allowed, spill_of
from fivefold.engine.search.state import CANDIDATES, EXACT, SCANNED, Part, State

NEVER = 2**63 - 1
# Up to this size a set's own words are tried one by one, which often makes a scan needless. A larger
# set's would be scattered reads, so only a few go first, to give the scan a ceiling.
ONE_BY_ONE, GOING_FIRST = 16, 3


@routine
def raise_bound(state: State, turn: int, part: Part, wanted: int) -> None:
    """Raise `part` to the least one-guess bound, or to `wanted` if that is less.

    With `wanted` at 0 only a small set's own words are tried, and a probe is taken to spill nothing.
    """
    costs, members = state.costs, state.members
    base = part.weight * costs[turn + 1]
    saving, step = costs[turn + 1] - costs[turn], costs[turn + 2] - costs[turn + 1]
    last_turns = costs[turn + 2] == costs[-1]  # Then the bound is the cost, however large the buckets.
    tried = part.size if part.size <= ONE_BY_ONE else GOING_FIRST
    least, settled = NEVER, False
    for index in range(part.start, part.start + tried):
        answer = members[index]
        floor = base - saving * state.weights[answer]
        # A tie is worth finding only while the best so far is not known to meet its bound.
        room = (least if settled or least == NEVER else least + 1) - floor
        if room <= 0:
            break
        enough = spill_allowed(room, step, part.weight + part.raised)
        spill, crowded = spill_of(state, part, state.columns[answer], enough)
        if spill < enough:
            least, settled, part.guess = floor + step * spill, last_turns or not crowded, state.columns[answer]

    others = base  # No guess that is still untried has a lower bound.
    if tried < part.size or min(least, wanted) > base:
        others, guess = least_bound(state, turn, part, tried, min(least, wanted))
        if guess >= 0:
            least, part.guess = others, guess
            settled = last_turns or not spill_of(state, part, guess, part.weight)[1]
    if last_turns:  # But the bound has the surcharges only roughly, and any word but the heaviest may be lost.
        for index in range(part.start + 1, part.start + part.size):
            settled &= not state.surcharges[members[index]]
    part.stage = CANDIDATES if others < least else EXACT if settled else SCANNED
    part.bound = max(part.bound, min(least, others))


@routine
def queue_guesses(state: State, turn: int, part: Part, ceiling: int) -> int:
    """Queue every legal guess that splits `part` and whose bound is below `ceiling`. Returns how many."""
    costs, members = state.costs, state.members
    base = part.weight * costs[turn + 1]
    saving, step = costs[turn + 1] - costs[turn], costs[turn + 2] - costs[turn + 1]
    tried = part.size if part.size <= ONE_BY_ONE else 0
    count = 0
    for index in range(part.start, part.start + tried):
        answer = members[index]
        floor = base - saving * state.weights[answer]
        if floor >= ceiling:
            break
        enough = spill_allowed(ceiling - floor, step, part.weight + part.raised)
        spill, _ = spill_of(state, part, state.columns[answer], enough)
        if spill < enough:
            state.queue[turn, count], state.queue_bounds[turn, count] = state.columns[answer], floor + step * spill
            count += 1
    if tried and ceiling <= base:
        return count
    return queue_below(state, turn, part, signed(tried), ceiling, signed(count))


@routine
def sort_queue(state: State, turn: int, start: int, end: int) -> None:
    """Order part of the turn's queue by bound. A Shell sort needs no memory, and compiles far quicker than NumPy's."""
    queue, bounds = state.queue, state.queue_bounds
    gap = end - start
    while gap > 1:
        gap = gap // 3 | 1
        for index in range(start + gap, end):
            guess, bound = queue[turn, unsigned(index)], bounds[turn, unsigned(index)]
            while index >= start + gap and bounds[turn, unsigned(index - gap)] > bound:
                to, source = unsigned(index), unsigned(index - gap)
                queue[turn, to], bounds[turn, to] = queue[turn, source], bounds[turn, source]
                index -= gap
            queue[turn, unsigned(index)], bounds[turn, unsigned(index)] = guess, bound
