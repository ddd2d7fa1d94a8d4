"""The recursion, and turning its refutations into claims that a verifier can check."""

from fivefold.engine import vectors as v
from fivefold.engine.arrays import Bits, Ints, signed
from fivefold.engine.kernel import Matrix, kernel, routine
from fivefold.engine.search.bounds import queue_guesses, raise_bound, sort_queue
from fivefold.engine.search.memo import line_of, recall, remember
from fivefold.engine.search.split import add_pool_to_key, narrow_pool, split
from fivefold.engine.search.state import EXACT, NODE_LIMIT, NODES, NORMAL, SCANNED, STOPPED, State
from fivefold.engine.stopping import must_stop

SMALL_SET = 8  # Trying a set's own words is cheaper than a look in the table, up to this size.
PICKED_GUESSES = 12  # Most sets are settled within this many, so only then is the rest of the queue sorted.
EAGERNESS = 1.4  # A bucket is asked for so many times its share of a gap, since some have less to give.


@routine
def _enlist(state: State, turn: int, number: int, rank: int) -> None:
    """Add a set to the first `rank` of the turn's order, which goes by falling priority."""
    parts, order = state.parts, state.order
    while rank and parts[turn, order[turn, rank - 1]].priority < parts[turn, number].priority:
        order[turn, rank] = order[turn, rank - 1]
        rank -= 1
    order[turn, rank] = number


@kernel
def play(state: State, turn: int, index: int, guess: int, ceiling: int) -> int:
    """The cost of playing `guess` on the set `parts[turn, index]`, and then playing best.

    Below `ceiling` the result is exact; otherwise it is a true lower bound. Once `STOPPED` is set it
    means nothing, and nothing more is stored. On return, the next turn's parts hold the bounds that add up to it.
    """
    registers, parts, order, memo = state.registers, state.parts, state.order, state.memo
    if registers[NODES] > registers[NODE_LIMIT] or must_stop(state.stop_flag, registers[NODES]):
        registers[STOPPED] = 1
        return ceiling

    # Each stage is finished for all buckets before the next, and we leave once the sum reaches the ceiling.
    # 1. Floors.
    total: int = split(state, turn, parts[turn, index], guess)
    below = turn + 1
    count = state.open_parts[below]
    if total >= ceiling:
        return total

    # 2. The small buckets' own words, and the table.
    waiting = 0
    for number in range(count):
        part = parts[below, number]
        if part.size <= SMALL_SET:
            total -= part.bound
            raise_bound(state, below, part, signed(0))
            total += part.bound
            if total >= ceiling:
                return signed(total)
        if part.stage != EXACT:
            if not state.mode:
                v.prefetch(memo, line_of(memo, part))
            _enlist(state, below, number, waiting)
            waiting += 1
    for rank in range(waiting if state.mode else 0):  # Keys are dear in hard mode, so they wait until now.
        part = parts[below, order[below, rank]]
        narrow_pool(state, below, guess, part.reply)
        add_pool_to_key(state, below, part)
        v.prefetch(memo, line_of(memo, part))
    for rank in range(waiting):
        part = parts[below, order[below, rank]]
        total -= part.bound
        recall(memo, part)
        total += part.bound

    # 3. Scans.
    for rank in range(waiting):
        part = parts[below, order[below, rank]]
        if total >= ceiling:
            return total
        if part.stage < SCANNED:
            total -= part.bound
            narrow_pool(state, below, guess, part.reply)
            raise_bound(state, below, part, ceiling - total)
            if registers[STOPPED]:
                return ceiling
            remember(memo, part)
            total += part.bound

    # 4. Search. The last units of a bound cost far more than the first, so the buckets share the gap by weight.
    # The lightest go first, and the rest make up whatever those turn out to lack.
    for rank in range(waiting if total < ceiling else 0):
        number = order[below, rank]
        parts[below, number].priority = -parts[below, number].weight
        _enlist(state, below, number, rank)
    queue, bounds = state.queue, state.queue_bounds
    picked = state.width if state.width <= 2 * PICKED_GUESSES else PICKED_GUESSES
    while total < ceiling:
        open_weight = 0
        for rank in range(waiting):
            part = parts[below, order[below, rank]]
            open_weight += part.weight * (part.stage != EXACT)
        if not open_weight:
            break
        for rank in range(waiting):
            number = order[below, rank]
            part = parts[below, number]
            if total >= ceiling:
                return total
            if part.stage == EXACT:
                continue
            gap, share = ceiling - total, EAGERNESS * part.weight / open_weight
            target = part.bound + (gap if share >= 1 else min(gap - 1, int(gap * share)) + 1)
            open_weight -= part.weight
            total -= part.bound
            narrow_pool(state, below, guess, part.reply)
            # The guess with the least bound goes first, alone, so that only those that might beat it are queued.
            first = part.guess
            best = min(target, play(state, below, number, first, target))
            queued = queue_guesses(state, below, part, best) if best > part.bound and state.width > 1 else 0
            for tried in range(min(queued, state.width)):
                if best <= part.bound or registers[STOPPED]:
                    break
                if tried == picked:
                    sort_queue(state, below, tried, queued)
                pick = tried
                for other in range(tried + 1, queued if tried < picked else 0):
                    if bounds[below, other] < bounds[below, pick]:
                        pick = other
                rival, rival_bound = queue[below, pick], bounds[below, pick]
                queue[below, pick], bounds[below, pick] = queue[below, tried], bounds[below, tried]
                if rival_bound >= best:
                    break
                if rival != first:
                    cost = play(state, below, number, rival, best)
                    if cost < best:
                        best, part.guess = cost, rival
            if registers[STOPPED]:
                return ceiling
            part.searched |= best > part.bound
            part.bound, part.stage = best, EXACT if best < target else SCANNED
            remember(memo, part)
            total += best
    return total


@kernel
def queue_root(state: State, turn: int, ceiling: int) -> int:
    return queue_guesses(state, turn, state.parts[turn, 0], ceiling)


@kernel
def justify(
    state: State,
    turn: int,
    index: int,
    guess: int,
    bound: int,
    parent: int,
    claimed: Bits,
    claims: Matrix[Ints],
    count: int,
) -> int:
    """Append the claims which show that `guess` costs at least `bound` on `parts[turn, index]`, as it must.

    A claim is a row of parent, guess, reply and bound. `claimed` is a table of the sets that have one.
    Returns the new count of claims; if that fills `claims`, they are incomplete.
    """
    parts, below = state.parts, turn + 1
    play(state, turn, index, guess, bound)
    if state.registers[STOPPED]:
        return count
    known, searched = state.queue_bounds[0], state.queue[0]  # No turn 0 uses these rows.
    chosen = state.order[below]
    buckets = state.open_parts[below]
    for number in range(buckets):
        known[number], searched[number] = parts[below, number].bound, parts[below, number].searched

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
        parts[below, best].searched = searched[best]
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
        if not part.searched:  # Then no guess's own bound falls short of it.
            continue
        narrow_pool(state, below, guess, part.reply)
        for queued in range(queue_guesses(state, below, part, part.bound)):
            count = justify(state, below, number, state.queue[below, queued], part.bound, own, claimed, claims, count)
    return count
