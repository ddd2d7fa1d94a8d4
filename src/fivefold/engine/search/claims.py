"""Turning a refutation into claims that a verifier can check."""

from fivefold.engine.arrays import Bits, Ints, signed
from fivefold.engine.search.bounds import queue_guesses, raise_bound
from fivefold.engine.search.descent import SMALL_SET, play
from fivefold.engine.search.memo import recall, remember
from fivefold.engine.search.pools import narrow_pool
from fivefold.engine.search.split import split
from fivefold.engine.search.state import NORMAL, STOPPED, State
from fivefold.execution.compiling import kernel


@kernel
def justify(
    state: State, turn: int, index: int, guess: int, bound: int, parent: int, claimed: Bits, claims: Ints, count: int
) -> int:
    """Append the claims which show that `guess` costs at least `bound` on `parts[turn, index]`, as it must.

    A claim is a row of parent, guess, reply and bound. `claimed` is a table of the sets that have one.
    Returns the new count of claims; if that fills `claims`, they are incomplete.
    """
    parts, below = state.parts, turn + 1
    play(state, turn, index, guess, bound)
    if state.registers[STOPPED]:
        return count
    known, chosen = state.queue_bounds[0], state.order[below]  # No turn 0 uses this row of the queue.
    buckets = state.open_parts[below]
    for number in range(buckets):
        known[number] = parts[below, number].bound

    # What the verifier gets for nothing: floors, small buckets' own words, and the claims made so far.
    total = split(state, turn, parts[turn, index], guess)
    for number in range(buckets):
        part = parts[below, number]
        total -= part.bound
        if part.size <= SMALL_SET:
            raise_bound(state, below, part, signed(0))
        if state.mode == NORMAL:
            recall(claimed, part)
        total += part.bound

    # Close the rest of the gap with the buckets that gain most for the work of checking them.
    picked = 0
    while total < bound and picked < buckets:
        best, best_rate = 0, -1.0
        for number in range(buckets):
            part = parts[below, number]
            rate = min(known[number] - part.bound, bound - total) / (part.size * (part.size + 32))
            if rate > best_rate:
                best, best_rate = number, rate
        gain = known[best] - parts[below, best].bound
        if parts[below, best].size > SMALL_SET or state.mode != NORMAL:
            gain = min(gain, bound - total)
        parts[below, best].bound += gain
        total += gain
        chosen[picked] = best
        picked += 1

    for rank in range(picked):
        number = chosen[rank]
        part = parts[below, number]
        if count == len(claims):
            break
        own = count
        claims[own, 0], claims[own, 1], claims[own, 2], claims[own, 3] = parent, guess, part.reply, part.bound
        count += 1
        remember(claimed, part)
        narrow_pool(state, below, guess, part.reply)
        for queued in range(queue_guesses(state, below, part, part.bound)):
            count = justify(state, below, number, state.queue[below, queued], part.bound, own, claimed, claims, count)
    return count
