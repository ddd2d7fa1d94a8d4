"""The exact search for many boards.

Every board takes one hit, so only misses, the guesses that solve no board, can be saved. The search
minimises the expected `costs[misses]`. Three things make it quick:

- A determined word is played at once. It has to be typed some time, and sooner only tells more. So a guess's
  outcomes are followed until no word is determined. They then end in few positions, which the memo mostly knows.
- A probe, which is a guess that cannot hit, costs a miss for certain. A "rough" search values every
  probe at just that, so it tries only candidates and gives a lower bound, which is usually exact.
- A probe is dropped if one already tried tells apart every pair of words that it does.

A board is a set of at most 64 words: a mask of bits, and the row of the table that bit 0 stands for.
Two boards are disjoint or equal. Equal boards, "twins", hold different answers. A position is a run of boards
on the stack, and its mass is the sum, over its sets of answers, of their weights' product.
"""

from typing import Annotated, Any

import numpy as np
from numpy.typing import NDArray

from fivefold.engine import vectors as v
from fivefold.engine.arrays import LANES, Bits, Floats, Ints, Replies, signed, unsigned
from fivefold.engine.boards.crowding import WHOLE, Shares, add_crowding, mass_of
from fivefold.engine.kernel import Cube, Matrix, Struct, kernel, routine
from fivefold.engine.stopping import must_stop

ONE = np.uint64(1)
MOST_WORDS = 64
Records = NDArray[Any]
# The first board of an outcome also has its `count` of boards, its `misses`, its `mass` and a `bound` on its cost.
BOARD = np.dtype([("mask", "u8"), ("base", "i4"), ("count", "i2"), ("misses", "i2"), ("mass", "f8"), ("bound", "f8")])
OPEN = np.dtype([("mask", "u8"), ("base", "u8"), ("seen", "i8")])  # `seen`: how many of the guesses `played`.
# `late` and `lost` are the chances that go with an exact `cost`; otherwise `cost` is a lower bound.
MEMO = np.dtype([("key", "u8"), ("check", "u8"), ("cost", "f8"), ("late", "f8"), ("lost", "f8"), ("exact", "i8")])
PLACE = np.dtype([("guess", "i8"), ("cost", "f8"), ("late", "f8"), ("lost", "f8")])
MOVE = np.dtype([("word", "i8"), ("chance", "f8")])
# A guess being followed. `cost`, `late` and `lost` are sums by mass; its unsettled outcomes are stacked up to `top`.
# If it is `scripted`, the next guess is forced, so determined words must wait.
TALLY = np.dtype(
    [(name, "f8") for name in ("cost", "late", "lost", "ceiling")]
    + [(name, "i8") for name in ("top", "word", "twins", "scripted", "steps")]
)
NODES, NODE_LIMIT, STOPPED, ROOT_PROBES = range(4)
COST, LATE, LOST = range(3)
SETTLED = -1.0
STEPS_A_NODE, STEPS_BETWEEN_LOOKS = 4, 4096
Result = tuple[float, float, float, bool]


class Search(Struct):
    table: Matrix[Replies]  # [word, guess]
    weights: Floats  # Of each word; they fall along each board.
    ends: Matrix[Floats]  # [misses]: the COST of ending so, and if that is LATE and LOST. The last row ends the game.
    guess_of: Ints  # Each word's column of the table.
    word_of: Ints  # Each column's word, or -1.
    legal: Bits
    script: Ints  # Guesses that must be played first.
    podium: Annotated[Records, PLACE]  # The best first guesses found, best first.
    memo: Annotated[Records, MEMO]
    stack: Annotated[Records, BOARD]
    buckets: Matrix[Bits]  # [guess, word]: the word's bucket. The guesses are the words, then one for each depth.
    confusing: Cube[Bits]  # [word, bit of an earlier word of its board]: the guesses that give both one reply.
    moves: Annotated[Records, MOVE, 2]  # [depth]: the candidates to try.
    alive: Matrix[Bits]  # [depth]: the probes still to try.
    crowds: Cube[Shares]  # [depth]: their order.
    tally: Annotated[Records, TALLY]  # One.
    open: Annotated[Records, OPEN]  # The boards of the outcome being followed.
    played: Bits  # Its guesses, as rows of `buckets`.
    words: Ints  # Scratch.
    coarser: Bits  # Scratch.
    sums: Floats  # Scratch.
    counters: Ints
    stop: Ints


@kernel
def search(state: Search, count: int) -> None:
    """Fill the podium for the `count` boards at the foot of the stack, unless the counters end as STOPPED."""
    # A recursive routine must always be called with the same types, and each literal has a type of its own.
    zero, false = signed(0), count < 0
    for word in range(len(state.guess_of)):
        _fill_buckets(state, zero, count, state.guess_of[word], word)
    for index in range(count):
        _fill_confusing(state, _members(state, index))
    _value(state, zero, zero, count, zero, np.inf, false, count)


@routine
def _value(state: Search, depth: int, start: int, count: int, misses: int, bar: float, rough: bool, top: int) -> Result:
    """A position's cost, chance of being late, chance of losing, and whether these are exact.

    An inexact cost is a lower bound. Unless the search is `rough`, it is at least `bar`.
    """
    here = state.ends[misses, COST]
    ended = (here, state.ends[misses, LATE], state.ends[misses, LOST], count >= 0)
    if misses == len(state.ends) - 1:
        return ended
    # 1. Look the position up.
    free = depth >= max(1, len(state.script))
    key, check = _identify(state, start, count, misses)
    entry = state.memo[key & np.uint64(len(state.memo) - 1)]
    if free and entry["key"] == key and entry["check"] == check and (entry["exact"] or rough or entry["cost"] >= bar):
        return entry["cost"], entry["late"], entry["lost"], entry["exact"] != 0

    # 2. Try the candidates, likeliest first, and then the probes.
    after_miss, tolerance = state.ends[misses + 1, COST], state.ends[-1, COST] * 1e-13
    moves, twins, probing = _list_moves(state, depth, start, count)
    best, late, lost, exact = (after_miss if probing else np.inf) if rough else bar, 0.0, 0.0, False
    tried, strike, tally, whole = 0, -1, state.tally[0], _mass(state, start, count, twins)
    while True:
        if depth < len(state.script):
            guess = -1 if tried else state.script[depth]
        elif tried < moves:
            move = state.moves[depth, tried]
            hopeful = after_miss - (after_miss - here) * move["chance"] < best - tolerance
            guess = state.guess_of[move["word"]] if hopeful else -1
        elif probing and after_miss < best - tolerance:
            guess = _next_probe(state, depth, start, count, moves if tried == moves else -1, strike)
        else:
            break
        if guess < 0:
            break
        tried += 1
        row = state.word_of[guess]
        if tried > moves or row < 0:
            row = len(state.guess_of) + depth
            strike = row
            if not _fill_buckets(state, start, count, guess, row) and depth >= len(state.script):
                continue

        # 3. Bound the guess's outcomes at a glance, then roughly, then exactly, while it can still be best.
        ceiling = (best - tolerance) * whole
        tally["ceiling"], tally["top"], tally["word"] = ceiling, top, state.word_of[guess]
        tally["twins"], tally["scripted"] = twins, depth + 1 < len(state.script)
        _glance(state, start, count, misses, row, whole)
        total, total_late, total_lost, end, settled = tally["cost"], tally["late"], tally["lost"], tally["top"], True
        for stage in range(1 if rough else 2):
            at, settled = top, True
            while at < end and total < ceiling and not state.counters[STOPPED]:
                first = state.stack[at]
                mass, bound, left, then = first["mass"], first["bound"], signed(first["count"]), signed(first["misses"])
                if bound != SETTLED:
                    child = _value(
                        state, depth + 1, at, left, then, bound + (best * whole - total) / mass, stage < 1, end
                    )
                    cost = child[0] if child[3] else max(child[0], bound)
                    total = total + mass * (cost - bound) if child[3] or stage < 1 else np.inf
                    first["bound"] = SETTLED if child[3] else cost
                    settled &= child[3]
                    if child[3]:
                        total_late += mass * (child[1] - state.ends[then, LATE])
                        total_lost += mass * (child[2] - state.ends[then, LOST])
                at += left
        if state.counters[STOPPED]:
            return ended
        if total < ceiling:
            best, late, lost, exact = total / whole, total_late / whole, total_lost / whole, settled
            if depth == 0:  # Here the guesses that this one dominates may still earn a lower place.
                best = _seat(state.podium, guess, best, late, lost, tolerance)
                strike = strike if len(state.podium) == 1 else -1

    if free:
        entry["key"], entry["check"], entry["exact"] = key, check, exact
        entry["cost"], entry["late"], entry["lost"] = best, late, lost
    return best, late, lost, exact


@routine
def _glance(state: Search, start: int, count: int, misses: int, row: int, whole: float) -> None:
    """Tally a guess as if it were the last that could miss, and then add what its outcomes must cost besides."""
    tally, hit = state.tally[0], 0.0
    for index in range(count):
        board, slot = state.stack[start + index], index
        bit = tally["word"] - board["base"]
        if 0 <= bit < MOST_WORDS and board["mask"] >> np.uint64(bit) & ONE:
            copies = _copies(state, start, start + count, start + index)
            others = _arrangements(state, board["base"], board["mask"] ^ ONE << np.uint64(bit), copies - 1)
            hit += state.weights[tally["word"]] * others / _arrangements(state, board["base"], board["mask"], copies)
        # Small boards go last and are followed first, so that their words split the large ones in one step.
        while slot and v.count_bits(state.open[slot - 1]["mask"]) < v.count_bits(board["mask"]):
            state.open[slot] = state.open[slot - 1]
            slot -= 1
        state.open[slot]["mask"], state.open[slot]["base"], state.open[slot]["seen"] = board["mask"], board["base"], 0
    now, then = state.ends[misses], state.ends[misses + 1]
    tally["cost"] = whole * (then[COST] - hit * (then[COST] - now[COST]))
    tally["late"] = whole * (then[LATE] - hit * (then[LATE] - now[LATE]))
    tally["lost"] = whole * (then[LOST] - hit * (then[LOST] - now[LOST]))
    state.played[0], tally["steps"] = row, 2 * STEPS_A_NODE
    _follow(state, count, signed(1), misses + 1, np.float64(1))
    _spend(state)


@routine
def _spend(state: Search) -> None:
    state.counters[NODES] += state.tally[0]["steps"] // STEPS_A_NODE
    state.tally[0]["steps"] = 0
    if state.counters[NODES] > state.counters[NODE_LIMIT] or must_stop(state.stop, state.counters[NODES]):
        _give_up(state)


@routine
def _give_up(state: Search) -> None:
    state.counters[STOPPED], state.tally[0]["ceiling"] = 1, -np.inf


@routine
def _follow(state: Search, count: int, played: int, misses: int, mass: float) -> None:
    """Split an open board by the guesses that it has not seen, and so on, until the tally reaches its ceiling.

    A word that is left alone is played too. `mass` is the product of such words' weights.
    """
    tally, index = state.tally[0], count - 1
    while index >= 0 and state.open[unsigned(index)]["seen"] == played:
        index -= 1
    if index < 0:
        _add_outcome(state, count, misses, mass)
        return
    if tally["steps"] > STEPS_BETWEEN_LOOKS:
        _spend(state)
    board, last = state.open[unsigned(index)], state.open[unsigned(count - 1)]
    mask, base, seen, rest = board["mask"], board["base"], board["seen"], board["mask"]
    moved = last["mask"], last["base"], last["seen"]
    while rest and tally["cost"] < tally["ceiling"]:
        tally["steps"] += 1
        word, part = base + np.uint64(v.lowest_bit(rest)), rest
        for turn in range(seen, played):
            part &= state.buckets[state.played[unsigned(turn)], word]
        rest ^= part
        hit = signed(word) == tally["word"]
        if part & (part - ONE) or (tally["scripted"] and not hit):
            board["mask"], board["base"], board["seen"] = part, base, played
            _follow(state, count, played, misses, mass)
        elif count > 1 and not (tally["twins"] and _is_among(word, state.played[1:played])):
            board["mask"], board["base"], board["seen"] = moved
            state.played[unsigned(played)] = word
            _follow(state, count - 1, played + 1, misses - hit, mass * state.weights[word])
    board["mask"], board["base"], board["seen"] = mask, base, seen


@routine
def _is_among(word: int, words: Bits) -> bool:
    for other in words:  # noqa: SIM110
        if other == word:
            return True
    return False


@routine
def _add_outcome(state: Search, count: int, misses: int, mass: float) -> None:
    """Tally what the open boards add to the cost. If that is only a bound, they stay on the stack."""
    tally = state.tally[0]
    top, miss = tally["top"], 1.0
    if misses == len(state.ends) - 1:
        return
    if top + count > len(state.stack):
        _give_up(state)
        return
    for index in range(count):
        board, kept = state.open[index], state.stack[unsigned(top + index)]
        kept["mask"], kept["base"] = board["mask"], board["base"]
        own = _weight(state, board["base"], board["mask"])
        miss = min(miss, 1.0 - state.weights[board["base"] + np.uint64(v.lowest_bit(board["mask"]))] / own)
        if tally["twins"] and _copies(state, top, top + index, top + index):
            miss = 0.0
        mass *= 1.0 if tally["twins"] else own
    if tally["twins"]:
        mass *= _mass(state, top, count, tally["twins"] != 0)
    now, then = state.ends[unsigned(misses)], state.ends[unsigned(misses + 1)]
    mask = state.open[0]["mask"]
    mask &= mask - ONE
    if count == 1 and mask & (mask - ONE) == 0 and not tally["scripted"]:  # Of two words, the likelier is best.
        tally["cost"] += mass * miss * (then[COST] - now[COST])
        tally["late"] += mass * miss * (then[LATE] - now[LATE])
        tally["lost"] += mass * miss * (then[LOST] - now[LOST])
        return
    key, check = _identify(state, top, count, misses)
    entry = state.memo[key & np.uint64(len(state.memo) - 1)]
    known = entry["key"] == key and entry["check"] == check and not tally["scripted"]
    bound = entry["cost"] if known else now[COST] + miss * (then[COST] - now[COST])
    tally["cost"] += mass * (bound - now[COST])
    if known and entry["exact"]:
        tally["late"] += mass * (entry["late"] - now[LATE])
        tally["lost"] += mass * (entry["lost"] - now[LOST])
    elif mass:
        first = state.stack[top]
        first["count"], first["misses"], first["mass"], first["bound"] = count, misses, mass, bound
        tally["top"] += count


@routine
def mix(bits: np.uint64) -> np.uint64:
    bits = (bits ^ (bits >> np.uint64(30))) * np.uint64(0xBF58476D1CE4E5B9)
    bits = (bits ^ (bits >> np.uint64(27))) * np.uint64(0x94D049BB133111EB)
    return bits ^ (bits >> np.uint64(31))


@routine
def _identify(state: Search, start: int, count: int, misses: int) -> tuple[np.uint64, np.uint64]:
    """A hash of 128 bits that ignores the boards' order."""
    key, check = np.uint64(misses + 1) * np.uint64(0x9E3779B97F4A7C15), np.uint64(misses)
    for index in range(start, start + count):
        board = state.stack[unsigned(index)]
        mixed = mix(mix(board["mask"]) + np.uint64(board["base"]))
        key += mixed
        check += mix(mixed + board["mask"])
    return key, check


@routine
def _list_moves(state: Search, depth: int, start: int, count: int) -> tuple[int, bool, bool]:
    """List the candidates with upper bounds on their chances of hitting, highest first.

    Returns how many there are, whether there are twins, and whether probes need trying.
    """
    moves, listed, twins, alone, sure = state.moves[depth], 0, False, False, -1
    for index in range(start, start + count):
        copies = _copies(state, start, start + count, index)
        twins |= copies > 1
        if copies > 1 and _copies(state, start, index, index):
            continue
        words = _members(state, index)
        mass = mass_of(state.weights, words)
        if len(words) == copies and not alone:
            sure, alone = words[0], copies == 1
        for word in words:
            chance, slot = 1.0 if copies > 1 else state.weights[word] / mass, listed
            while slot and moves[slot - 1]["chance"] < chance:
                moves[slot] = moves[slot - 1]
                slot -= 1
            moves[slot]["word"], moves[slot]["chance"] = word, chance
            listed += 1
    if sure >= 0 and (depth > 0 or len(state.podium) == 1):
        moves[0]["word"], moves[0]["chance"] = sure, 1.0
        return 1, twins, False
    return listed, twins, depth > 0 or state.counters[ROOT_PROBES] != 0


@routine
def _next_probe(state: Search, depth: int, start: int, count: int, candidates: int, strike: int) -> int:
    """The least crowded probe not yet tried or dropped, or -1. The first call gives the number of `candidates`.

    `strike` is the last probe's row of `buckets`, if it may drop others.
    """
    alive, crowds = state.alive[depth], state.crowds[depth]
    if candidates >= 0:
        for block in range(len(alive)):
            alive[block] = state.legal[block]
        for index in range(candidates):
            guess = state.guess_of[state.moves[depth, index]["word"]]
            alive[guess // LANES] &= ~(ONE << np.uint64(guess % LANES))
        for index in range(start, start + count):
            words = _members(state, index)
            add_crowding(state.table, words, state.weights, (WHOLE - 1) / count, crowds, index == start)
            state.counters[NODES] += len(words) * (len(words) + 4) * len(alive) // 128
    elif strike >= 0:
        _strike_coarser(state, start, count, strike, alive)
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
def _copies(state: Search, start: int, stop: int, index: int) -> int:
    """How many of the boards from `start` to `stop` equal the one at `index`."""
    board, copies = state.stack[index], 0
    for other in range(start, stop):
        copies += state.stack[other]["base"] == board["base"] and state.stack[other]["mask"] == board["mask"]
    return copies


@routine
def _mass(state: Search, start: int, count: int, twins: bool) -> float:
    mass = 1.0
    for index in range(start, start + count):
        if not (twins and _copies(state, start, index, index)):
            copies = _copies(state, index, start + count, index) if twins else 1
            mass *= _arrangements(state, state.stack[index]["base"], state.stack[index]["mask"], copies)
    return mass


@routine
def _arrangements(state: Search, base: int, mask: np.uint64, copies: int) -> float:
    """The mass of `copies` distinct words of a board, in order."""
    if copies < 2:
        return _weight(state, np.uint64(base), mask) if copies else 1.0
    sums = state.sums
    for size in range(copies + 1):
        sums[size] = size == 0
    while mask:
        weight = state.weights[base + v.lowest_bit(mask)]
        mask &= mask - ONE
        for size in range(copies, 0, -1):
            sums[size] += size * sums[size - 1] * weight
    return float(sums[copies])


@routine
def _weight(state: Search, base: np.uint64, mask: np.uint64) -> float:
    weight = 0.0
    while mask:
        weight += state.weights[base + np.uint64(v.lowest_bit(mask))]
        mask &= mask - ONE
    return weight


@routine
def _members(state: Search, index: int) -> Ints:
    mask, count = state.stack[index]["mask"], 0
    while mask:
        state.words[count] = state.stack[index]["base"] + v.lowest_bit(mask)
        mask &= mask - ONE
        count += 1
    return state.words[:count]


@routine
def _fill_buckets(state: Search, start: int, count: int, guess: int, row: int) -> bool:
    """Write a guess's row of `buckets` for a position's words. Returns whether it splits any board."""
    splits = False
    for index in range(start, start + count):
        base, words = state.stack[index]["base"], _members(state, index)
        for word in words:
            bucket, reply = np.uint64(0), state.table[unsigned(word), unsigned(guess)]
            for other in words:
                bucket |= np.uint64(state.table[unsigned(other), unsigned(guess)] == reply) << np.uint64(other - base)
            state.buckets[row, word] = bucket
            splits |= bucket != state.stack[index]["mask"]
    return splits


@routine
def _strike_coarser(state: Search, start: int, count: int, row: int, alive: Bits) -> None:
    """Drop every guess that tells apart no more than the one in `row`. Without a hit it can do no better."""
    coarser = state.coarser
    for block in range(len(alive)):
        coarser[block] = alive[block]
    for index in range(start, start + count):
        for word in _members(state, index):
            first = v.lowest_bit(state.buckets[row, word])
            if state.stack[index]["base"] + first != word:
                confusing = state.confusing[word, first]
                for block in range(len(alive)):
                    coarser[block] &= confusing[block]
    for block in range(len(alive)):
        alive[block] &= ~coarser[block]


@routine
def _fill_confusing(state: Search, words: Ints) -> None:
    width = state.table.shape[1]
    for later in range(len(words)):
        for earlier in range(later):
            for block in range(len(state.legal)):
                one, other = words[later] * width + block * LANES, words[earlier] * width + block * LANES
                same = v.equal(v.load(state.table, one), v.load(state.table, other))
                state.confusing[words[later], earlier, block] = v.to_bits(same)
