"""The recursion, and turning its refutations into claims that a verifier can check."""

from fivefold.engine import vectors as v
from fivefold.engine.arrays import Bits, Ints, signed
from fivefold.engine.kernel import Matrix, kernel, routine
from fivefold.engine.search.bounds import queue_guesses, raise_bound, sort_queue
from fivefold.engine.search.memo import line_of, recall, remember
from fivefold.engine.search.skew import GLANCED, doubt_the_win, glance, is_skewed
from fivefold.engine.search.split import add_pool_to_key, narrow_pool, split
from fivefold.engine.search.state import EXACT, GLIMPSED, NODE_LIMIT, NODES, NORMAL, SCANNED, STOPPED, Part, State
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


@routine
def bound_cheaply(state: State, turn: int, index: int, guess: int, ceiling: int) -> tuple[int, int]:
    """Stages 1 and 2: the buckets' floors, then their own words, and the table.

    Returns the sum of their bounds, and how many are left waiting in the next turn's order.
    """
    parts, order, memo, below = state.parts, state.order, state.memo, turn + 1
    total: int = split(state, turn, parts[turn, index], guess)
    waiting = 0
    if total >= ceiling:
        return total, waiting
    for number in range(state.open_parts[below]):
        part = parts[below, number]
        total -= part.bound
        if part.size <= SMALL_SET:
            raise_bound(state, below, part, signed(0))
            part.evident = part.bound
        elif is_skewed(state, part):
            doubt_the_win(state, below, part)
        total += part.bound
        if total >= ceiling:
            return total, waiting
        if part.stage != EXACT:
            if state.mode == NORMAL:
                v.prefetch(memo, line_of(memo, part))
            _enlist(state, below, number, waiting)
            waiting += 1
    if state.mode != NORMAL:  # Keys are dear in hard mode, so they wait until now.
        for rank in range(waiting):
            part = parts[below, order[below, rank]]
            narrow_pool(state, below, guess, part.reply)
            add_pool_to_key(state, below, part)
            v.prefetch(memo, line_of(memo, part))
    for rank in range(waiting):
        part = parts[below, order[below, rank]]
        total -= part.bound
        recall(memo, part)
        total += part.bound
    return total, waiting


@routine
def _scan_buckets(state: State, turn: int, guess: int, waiting: int, total: int, ceiling: int) -> int:
    """Stage 3: scan the buckets that `guess` has left on `turn`. Returns their new `total`."""
    for stage in (GLIMPSED, SCANNED):  # A scan adds little to a glance, so the buckets without one go first.
        for rank in range(waiting):
            part = state.parts[turn, state.order[turn, rank]]
            if total < ceiling and part.stage < stage:
                total -= part.bound
                narrow_pool(state, turn, guess, part.reply)
                if stage == GLIMPSED and part.size > GLANCED and is_skewed(state, part):
                    glance(state, turn, part, ceiling - total)
                else:
                    raise_bound(state, turn, part, ceiling - total)
                if state.registers[STOPPED]:
                    return ceiling
                remember(state.memo, part)
                total += part.bound
    return total


@routine
def _put_lightest_first(state: State, turn: int, waiting: int) -> None:
    for rank in range(waiting):
        number = state.order[turn, rank]
        state.parts[turn, number].priority = -state.parts[turn, number].weight
        _enlist(state, turn, number, rank)


@routine
def _next_unsettled(state: State, turn: int, waiting: int, last: int) -> int:
    """The rank of the next bucket after `last` that is not exact, going round the order; or -1."""
    for step in range(1, waiting + 1):
        rank = (last + step) % waiting
        if state.parts[turn, state.order[turn, rank]].stage != EXACT:
            return rank
    return -1


@routine
def _share_of(state: State, turn: int, waiting: int, rank: int, gap: int) -> int:
    """How much of `gap` to ask of a bucket: its share by weight, among itself and those after it.

    The last units of a bound cost far more than the first. Later buckets make up what this one turns out to lack.
    """
    unsettled = 0
    for later in range(rank, waiting):
        part = state.parts[turn, state.order[turn, later]]
        if part.stage != EXACT:
            unsettled += part.weight
    share = EAGERNESS * state.parts[turn, state.order[turn, rank]].weight / unsettled
    return gap if share >= 1 else min(gap - 1, int(gap * share)) + 1


@routine
def _next_rival(state: State, turn: int, tried: int, queued: int) -> tuple[int, int]:
    """The queued guess with the least bound, once so many have been `tried`, and that bound."""
    queue, bounds = state.queue, state.queue_bounds
    picked = state.width if state.width <= 2 * PICKED_GUESSES else PICKED_GUESSES
    if tried == picked:
        sort_queue(state, turn, tried, queued)
    pick = tried
    if tried < picked:
        for other in range(tried + 1, queued):
            if bounds[turn, other] < bounds[turn, pick]:
                pick = other
    rival, bound = queue[turn, pick], bounds[turn, pick]
    queue[turn, pick], bounds[turn, pick] = queue[turn, tried], bounds[turn, tried]
    return rival, bound


@routine
def _record_search(state: State, part: Part, least: int, target: int) -> None:
    """No guess costs less than `least` on `part`. If that is below the target, some guess costs just that."""
    part.searched |= least > part.bound
    part.bound, part.stage = least, EXACT if least < target else SCANNED
    remember(state.memo, part)


@kernel
def play(state: State, turn: int, index: int, guess: int, ceiling: int) -> int:
    """The cost of playing `guess` on the set `parts[turn, index]`, and then playing best.

    Below `ceiling` the result is exact; otherwise it is a true lower bound. Once `STOPPED` is set it
    means nothing, and nothing more is stored. On return, the next turn's parts hold the bounds that add up to it.
    """
    registers, below = state.registers, turn + 1
    if registers[NODES] > registers[NODE_LIMIT] or must_stop(state.stop_flag, registers[NODES]):
        registers[STOPPED] = 1
        return ceiling

    # Each stage is finished for all buckets before the next, and we leave once the sum reaches the ceiling.
    total, waiting = bound_cheaply(state, turn, index, guess, ceiling)
    if total < ceiling:
        total = _scan_buckets(state, below, guess, waiting, total, ceiling)
    if total >= ceiling:
        return total

    # Stage 4: go round the buckets, and search each until its bound reaches a target or its cost is exact.
    # This stays in one function because Numba compiles a function that calls itself, but not two that call each other.
    _put_lightest_first(state, below, waiting)
    rank = _next_unsettled(state, below, waiting, signed(-1))
    while total < ceiling and rank >= 0:
        number = state.order[below, rank]
        part = state.parts[below, number]
        target = part.bound + _share_of(state, below, waiting, rank, ceiling - total)
        narrow_pool(state, below, guess, part.reply)

        # The bucket's most promising guess goes first. Only those whose bounds are below its cost are then tried.
        first = part.guess
        best = min(target, play(state, below, number, first, target))
        queued = queue_guesses(state, below, part, best) if best > part.bound and state.width > 1 else 0
        for tried in range(min(queued, state.width)):
            rival, rival_bound = _next_rival(state, below, tried, queued)
            if rival_bound >= best or best <= part.bound or registers[STOPPED]:
                break
            cost = best if rival == first else play(state, below, number, rival, best)
            if cost < best:
                best, part.guess = cost, rival
        if registers[STOPPED]:
            return ceiling

        total += best - part.bound
        _record_search(state, part, best, target)
        rank = _next_unsettled(state, below, waiting, rank)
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
    total = play(state, turn, index, guess, bound)
    if state.registers[STOPPED]:
        return count
    known, searched = state.queue_bounds[0], state.queue[0]  # No turn 0 uses these rows.
    chosen = state.order[below]
    buckets = state.open_parts[below]

    # Go back to what the verifier gets for nothing: floors, small buckets' own words, and the claims made so far.
    for number in range(buckets):
        part = parts[below, number]
        known[number], searched[number], part.bound = part.bound, part.searched, part.evident
        if state.mode == NORMAL:
            recall(claimed, part)
        total += part.bound - known[number]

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
