"""The exact search for many boards.

Every board takes one hit, so only misses, the guesses that solve no board, can be saved. The search
minimises the expected `costs[misses]`. Three things make it quick:

- A determined word is played at once. It has to be typed some time, and sooner only tells more.
- A probe, which is a guess that cannot hit, costs a miss for certain. A "rough" search values every
  probe at just that, so it tries only candidates and gives a lower bound, which is usually exact.
- A probe is dropped if one already tried tells apart every pair of words that it does.

A board is a set of at most 64 words: a mask of bits, and the row of the table that bit 0 stands for.
Two boards are disjoint or equal. Equal boards, "twins", hold different answers.
"""

from typing import Annotated, Any

import numpy as np
from numpy.typing import NDArray

from fivefold.engine import vectors as v
from fivefold.engine.arrays import LANES, Bits, Floats, Ints, Replies, signed
from fivefold.engine.boards.crowding import WHOLE, Shares, add_crowding
from fivefold.engine.kernel import Cube, Matrix, Struct, kernel, routine
from fivefold.engine.stopping import must_stop

ONE = np.uint64(1)
MOST_WORDS = 64
BOARD = np.dtype(
    [("mask", "u8"), ("base", "i8"), ("parts", "i8"), ("chosen", "i8")],  # `chosen` counts through the `parts`.
    align=True,
)
PART = np.dtype([("mask", "u8"), ("mass", "f8"), ("miss", "f8")], align=True)  # `miss`: of its likeliest word.
Records = NDArray[Any]
# `late` and `lost` are the chances that go with an exact `cost`; otherwise `cost` is a lower bound.
MEMO = np.dtype([("key", "u8"), ("check", "u8"), ("cost", "f8"), ("late", "f8"), ("lost", "f8"), ("exact", "i8")])
PLACE = np.dtype([("guess", "i8"), ("cost", "f8"), ("late", "f8"), ("lost", "f8")])
MOVE = np.dtype([("word", "i8"), ("chance", "f8")])
NODES, NODE_LIMIT, STOPPED, ROOT_PROBES = range(4)
COST, LATE, LOST = range(3)
SETTLED = -1.0
MANY_OUTCOMES = 12  # With more, the heavy ones are bounded first, since they refute a guess soonest.
Result = tuple[float, float, float, bool]


class Line(Struct):
    """The line of play being searched. The first axis of `boards` and `parts` is the depth."""

    table: Matrix[Replies]  # [word, guess]
    weights: Floats  # Of each word; they fall along each board.
    boards: Annotated[Records, BOARD, 2]
    parts: Annotated[Records, PART, 3]  # [depth, board, part]: each board's buckets under the guess being tried.
    sums: Floats  # Scratch.


class Search(Struct):
    line: Line
    ends: Matrix[Floats]  # [misses]: the COST of ending so, and if that is LATE and LOST. The last row ends the game.
    guess_of: Ints  # Each word's column of the table.
    word_of: Ints  # Each column's word, or -1.
    legal: Bits
    script: Ints  # Guesses that must be played first.
    podium: Annotated[Records, PLACE]  # The best first guesses found, best first.
    memo: Annotated[Records, MEMO]
    moves: Annotated[Records, MOVE, 2]  # [depth]: the candidates to try.
    alive: Matrix[Bits]  # [depth]: the probes still to try.
    crowds: Cube[Shares]  # [depth]: their order.
    bounds: Floats  # A stack of the outcomes' lower bounds.
    words: Ints  # Scratch.
    counters: Ints
    stop: Ints


@kernel
def search(state: Search, count: int) -> None:
    """Fill the podium for the `count` boards at depth 0, unless the counters end as STOPPED."""
    # A recursive routine must always be called with the same types, and each literal has a type of its own.
    zero, false = signed(0), count < 0
    _value(state, zero, count, zero, np.inf, false, zero)


@routine
def _value(state: Search, depth: int, count: int, misses: int, bar: float, rough: bool, stack: int) -> Result:
    """The boards' cost, chance of being late, chance of losing, and whether these are exact.

    An inexact cost is a lower bound. Unless the search is `rough`, it is at least `bar`.
    """
    here = state.ends[misses, COST]
    ended = (here, state.ends[misses, LATE], state.ends[misses, LOST], count >= 0)
    if count == 0 or misses == len(state.ends) - 1:
        return ended
    # 1. Look the position up.
    free = depth >= max(1, len(state.script))
    key, check, unsure = _identify(state.line, depth, count, misses)
    entry = state.memo[key & np.uint64(len(state.memo) - 1)]
    if free and not unsure:
        return ended
    if free and entry["key"] == key and entry["check"] == check and (entry["exact"] or rough or entry["cost"] >= bar):
        return entry["cost"], entry["late"], entry["lost"], entry["exact"] != 0

    # 2. Try the candidates, likeliest first, and then the probes.
    after_miss, tolerance = state.ends[misses + 1, COST], state.ends[-1, COST] * 1e-13
    moves, twins, probing = _list_moves(state, depth, count)
    best, late, lost, exact = (after_miss if probing else np.inf) if rough else bar, 0.0, 0.0, False
    tried, strike = 0, False
    while True:
        if depth < len(state.script):
            guess = -1 if tried else state.script[depth]
        elif tried < moves:
            move = state.moves[depth, tried]
            hopeful = after_miss - (after_miss - here) * move["chance"] < best - tolerance
            guess = state.guess_of[move["word"]] if hopeful else -1
        elif probing and after_miss < best - tolerance:
            guess = _next_probe(state, depth, count, moves if tried == moves else -1, strike)
        else:
            break
        if guess < 0:
            break
        tried += 1
        word, size = state.word_of[guess], split(state.line, depth, count, guess)
        strike = tried > moves
        if strike and size == 1 and depth >= len(state.script):
            continue
        state.counters[NODES] += 2 + int(min(size, 1e9))
        spent = state.counters[NODES] > state.counters[NODE_LIMIT]
        if spent or stack + size > len(state.bounds) or must_stop(state.stop, state.counters[NODES]):
            state.counters[STOPPED] = 1
            return ended

        # 3. Bound the guess's outcomes at a glance, then roughly, then exactly, while it can still be best.
        outcomes, whole, total, total_late, total_lost, unsettled = int(size), 0.0, 0.0, 0.0, 0.0, 0
        for outcome in range(outcomes):
            mass, left, miss = next_outcome(state.line, depth, count, word, twins)
            then = misses + (left == count)
            step = state.ends[min(then + 1, len(state.ends) - 1), COST] - state.ends[then, COST]
            state.bounds[stack + outcome] = state.ends[then, COST] + step * miss if mass else SETTLED
            whole += mass
            total += mass * state.bounds[stack + outcome]
            unsettled += mass > 0
        ceiling = (best - tolerance) * whole
        for stage in range(0 if outcomes > MANY_OUTCOMES else 1, 2 if rough else 3):
            for outcome in range(outcomes if unsettled else 0):
                if total >= ceiling:
                    break
                mass, left, _ = next_outcome(state.line, depth, count, word, twins)
                bound = state.bounds[stack + outcome]
                if bound == SETTLED or (stage < 2 and outcomes > MANY_OUTCOMES and stage == (mass * size > whole)):
                    continue
                room = bound + (best * whole - total) / mass
                child = _value(state, depth + 1, left, misses + (left == count), room, stage < 2, stack + outcomes)
                if state.counters[STOPPED]:
                    return ended
                cost = child[0] if child[3] else max(child[0], bound)
                total = total + mass * (cost - bound) if child[3] or stage < 2 else np.inf
                state.bounds[stack + outcome] = SETTLED if child[3] else cost
                if child[3]:
                    total_late += mass * child[1]
                    total_lost += mass * child[2]
                    unsettled -= 1
        if total < ceiling:
            best, late, lost, exact = total / whole, total_late / whole, total_lost / whole, unsettled == 0
            if depth == 0:  # Here the guesses that this one dominates may still earn a lower place.
                best = _seat(state.podium, guess, best, late, lost, tolerance)
                strike = strike and len(state.podium) == 1

    if free:
        entry["key"], entry["check"], entry["exact"] = key, check, exact
        entry["cost"], entry["late"], entry["lost"] = best, late, lost
    return best, late, lost, exact


@routine
def _mix(bits: np.uint64) -> np.uint64:
    bits = (bits ^ (bits >> np.uint64(30))) * np.uint64(0xBF58476D1CE4E5B9)
    bits = (bits ^ (bits >> np.uint64(27))) * np.uint64(0x94D049BB133111EB)
    return bits ^ (bits >> np.uint64(31))


@routine
def _identify(line: Line, depth: int, count: int, misses: int) -> tuple[np.uint64, np.uint64, bool]:
    """A hash of 128 bits that ignores the boards' order, and whether any board has two words or more."""
    key, check, several = _mix(np.uint64(misses + 1)), np.uint64(misses), np.uint64(0)
    for index in range(count):
        board = line.boards[depth, index]
        mixed = _mix(_mix(board["mask"]) + np.uint64(board["base"]))
        key += mixed
        check += _mix(mixed + board["mask"])
        several |= board["mask"] & (board["mask"] - ONE)
    return key, check, bool(several)


@routine
def _list_moves(state: Search, depth: int, count: int) -> tuple[int, bool, bool]:
    """List the candidates with upper bounds on their chances of hitting, highest first.

    Returns how many there are, whether there are twins, and whether probes need trying.
    """
    moves, listed, twins, sure = state.moves[depth], 0, False, -1
    shortcut = depth > 0 or len(state.podium) == 1
    for index in range(count):
        board = state.line.boards[depth, index]
        if board["mask"] & (board["mask"] - ONE) == 0 and sure < 0:
            sure = board["base"] + v.lowest_bit(board["mask"])
    for index in range(count):
        board = state.line.boards[depth, index]
        copies = earlier = 0
        for other in range(count):
            rival = state.line.boards[depth, other]
            if rival["base"] == board["base"] and rival["mask"] == board["mask"]:
                copies += 1
                earlier += other < index
        twins |= copies > 1
        if earlier or (shortcut and sure >= 0):
            continue
        size, mass = (
            members(board["base"], board["mask"], state.words),
            mass_of(state.line.weights, board["base"], board["mask"]),
        )
        if size == copies:
            sure = state.words[0]
        for word in state.words[:size]:
            chance, slot = 1.0 if copies > 1 else state.line.weights[word] / mass, listed
            while slot and moves[slot - 1]["chance"] < chance:
                moves[slot] = moves[slot - 1]
                slot -= 1
            moves[slot]["word"], moves[slot]["chance"] = word, chance
            listed += 1
    if shortcut and sure >= 0:
        moves[0]["word"], moves[0]["chance"] = sure, 1.0
        return 1, twins, False
    return listed, twins, depth > 0 or state.counters[ROOT_PROBES] != 0


@routine
def _next_probe(state: Search, depth: int, count: int, candidates: int, strike: bool) -> int:
    """The least crowded probe not yet tried or dropped, or -1. The first call gives the number of `candidates`."""
    alive, crowds = state.alive[depth], state.crowds[depth]
    if candidates >= 0:
        for block in range(len(alive)):
            alive[block] = state.legal[block]
            v.store(crowds, block * LANES, v.splat(crowds, 0))
            v.store(crowds, (len(alive) + block) * LANES, v.splat(crowds, 0))
        for index in range(candidates):
            guess = state.guess_of[state.moves[depth, index]["word"]]
            alive[guess // LANES] &= ~(ONE << np.uint64(guess % LANES))
        for index in range(count):
            board = state.line.boards[depth, index]
            size = members(board["base"], board["mask"], state.words)
            add_crowding(state.line.table, state.words[:size], state.line.weights, (WHOLE - 1) / count, crowds)
            state.counters[NODES] += size * (size + 4) * len(alive) // 128
    elif strike:
        strike_coarser(state.line, depth, count, alive)
    state.counters[NODES] += len(alive) // 8
    least, guess = WHOLE, -1
    for block in range(len(alive)):
        lanes = v.load(crowds, block * LANES)
        if alive[block] & v.to_bits(v.less(lanes, least)):
            least = v.smallest(v.select(v.to_mask(alive[block]), lanes, v.splat(crowds, WHOLE)))
            guess = block * LANES + v.lowest_bit(alive[block] & v.to_bits(v.equal(lanes, least)))
    if guess >= 0:
        alive[guess // LANES] &= ~(ONE << np.uint64(guess % LANES))
    return int(guess)


@routine
def _seat(podium: Records, guess: int, cost: float, late: float, lost: float, tolerance: float) -> float:
    """Put a guess on the podium, and return the cost that the next must beat."""
    slot = len(podium) - 1
    while slot and podium[slot - 1]["cost"] > cost + tolerance:
        podium[slot] = podium[slot - 1]
        slot -= 1
    place = podium[slot]
    place["guess"], place["cost"], place["late"], place["lost"] = guess, cost, late, lost
    return float(podium[-1]["cost"])


@routine
def mass_of(weights: Floats, base: int, mask: np.uint64) -> float:
    mass = 0.0
    while mask:
        mass += weights[base + v.lowest_bit(mask)]
        mask &= mask - ONE
    return mass


@routine
def split(line: Line, depth: int, count: int, guess: int) -> float:
    """Bucket each board by its reply to `guess`, heaviest bucket first. Returns how many outcomes there are."""
    outcomes = 1.0
    for index in range(count):
        board, parts = line.boards[depth, index], line.parts[depth, index]
        rest, found = board["mask"], 0
        while rest:
            first = board["base"] + v.lowest_bit(rest)
            mask, mass, others = np.uint64(0), 0.0, rest
            while others:
                bit = v.lowest_bit(others)
                others &= others - ONE
                if line.table[board["base"] + bit, guess] == line.table[first, guess]:
                    mask |= ONE << np.uint64(bit)
                    mass += line.weights[board["base"] + bit]
            rest &= ~mask
            slot = found
            while slot and parts[slot - 1]["mass"] < mass:
                parts[slot] = parts[slot - 1]
                slot -= 1
            part = parts[slot]
            part["mask"], part["mass"], part["miss"] = mask, mass, 1.0 - line.weights[first] / mass
            found += 1
        board["parts"], board["chosen"] = found, 0
        outcomes *= found
    return outcomes


@routine
def next_outcome(line: Line, depth: int, count: int, word: int, twins: bool) -> tuple[float, int, float]:
    """Write the next outcome's boards one level down; after the last comes the first again.

    `word` is the guess as a word, or -1. Returns the outcome's mass, how many boards it leaves, and
    a lower bound on the chance that the next guess misses them all.
    """
    mass, left, miss = 1.0, 0, 1.0
    for index in range(count):
        board = line.boards[depth, index]
        part = line.parts[depth, index, board["chosen"]]
        taken = 0
        for other in range(index if twins else 0):
            rival = line.boards[depth, other]
            same = rival["base"] == board["base"] and rival["mask"] == board["mask"]
            taken += same and rival["chosen"] == board["chosen"]
        if taken:
            mass *= _further_mass(line, board["base"], part["mask"], taken)
            miss = 0.0
        else:
            mass *= part["mass"]
        if board["base"] + v.lowest_bit(part["mask"]) != word:  # A guessed word is alone in its bucket.
            child = line.boards[depth + 1, left]
            child["mask"], child["base"] = part["mask"], board["base"]
            miss = min(miss, part["miss"])
            left += 1
    for index in range(count):
        board = line.boards[depth, index]
        board["chosen"] += 1
        if board["chosen"] < board["parts"]:
            break
        board["chosen"] = 0
    return mass, left, miss if left else 0.0


@routine
def _further_mass(line: Line, base: int, mask: np.uint64, taken: int) -> float:
    """The mass of `taken + 1` distinct words of a bucket in order, over that of `taken`."""
    sums = line.sums  # The elementary symmetric polynomials of the weights.
    for size in range(taken + 2):
        sums[size] = size == 0
    while mask:
        weight = line.weights[base + v.lowest_bit(mask)]
        mask &= mask - ONE
        for size in range(taken + 1, 0, -1):
            sums[size] += sums[size - 1] * weight
    return float((taken + 1) * sums[taken + 1] / sums[taken]) if sums[taken] else 0.0


@routine
def members(base: int, mask: np.uint64, words: Ints) -> int:
    count = 0
    while mask:
        words[count] = base + v.lowest_bit(mask)
        mask &= mask - ONE
        count += 1
    return count


@routine
def strike_coarser(line: Line, depth: int, count: int, alive: Bits) -> None:
    """Drop every guess that tells apart no more than the one just `split` by. Without a hit it can do no better."""
    stride = line.table.shape[1]
    for block in range(len(alive)):
        coarser = alive[block]
        for index in range(count):
            board = line.boards[depth, index]
            for slot in range(board["parts"] if coarser else 0):
                mask = line.parts[depth, index, slot]["mask"]
                first = (board["base"] + v.lowest_bit(mask)) * stride + block * LANES
                mask &= mask - ONE
                while mask and coarser:
                    other = (board["base"] + v.lowest_bit(mask)) * stride + block * LANES
                    coarser &= v.to_bits(v.equal(v.load(line.table, first), v.load(line.table, other)))
                    mask &= mask - ONE
        alive[block] &= ~coarser
