"""Valuing first guesses by playing sampled games to their end with a quick policy.

The words that could be answers are the rows of a table, and its first columns too. They are sorted into
classes, the sets that the real rows leave, so a board begins as the class of its answer.
"""

from typing import Annotated, Any

import numpy as np
from numpy.typing import NDArray

from fivefold.engine import vectors as v
from fivefold.engine.arrays import LANES, Bits, Floats, Ints, Replies, signed, unsigned
from fivefold.engine.boards.crowding import WHOLE, Shares, add_crowding, mass_of
from fivefold.engine.boards.exact import mix
from fivefold.engine.kernel import Cube, Matrix, Struct, kernel, routine

Singles = NDArray[np.float32]
UNSEEN = -1  # The size of a board whose words have not been worked out yet.
# How many boards' crowding is kept. Small ones are many and cheap, so they must not push out the large.
LARGE, LARGE_BOARDS, SMALL_BOARDS = 8, 1024, 256
CHOICE = np.dtype([("key", "u8"), ("guess", "i4"), ("chance", "f4")])


class Arena(Struct):
    table: Matrix[Replies]  # [word, guess]
    across: Matrix[Replies]  # [guess, word], with a block of padding.
    weights: Floats  # Of each word; they fall along each class.
    classes: Matrix[Ints]  # [word]: where its class starts and stops.
    urgencies: Floats  # [misses]: what the next miss costs, over what the one after it does.
    blends: Matrix[Floats]  # [open boards]: the misses that being stuck, and each row of crowding, are taken to cost.
    visible: int  # How many unsolved boards are open at once.
    sets: Matrix[Ints]  # [board]: its words.
    sizes: Ints
    hidden: Ints  # [board]: its answer. The unsolved boards come first, in order.
    slots: Ints  # [board]: its row of `sets` and `sizes`.
    played: Ints
    scores: Matrix[Singles]  # The chance of a hit, which is 0 between choices, and the terms of each guess's score.
    identities: Bits  # [open board]: a key of its words.
    keys: Bits  # Which board each row of `crowds` belongs to.
    crowds: Cube[Shares]  # The last row is scratch.
    choices: Annotated[NDArray[Any], CHOICE]  # The policy's latest, by a key of the open boards and the misses.


@kernel
def play_samples(
    arena: Arena, scripts: Matrix[Ints], first_hits: Floats, worlds: Matrix[Ints], missed: Matrix[Floats]
) -> int:
    """Play each script and then the quick policy in each world, which is a row of answers. Returns the work done.

    `missed[script, m]` gains an unbiased estimate of the chance of more than m misses. It adds up the
    chances of missing and not the misses themselves, which takes away most of the noise.
    """
    work = 0
    for script in range(len(scripts)):
        for world in range(len(worlds)):
            count, misses, turn = worlds.shape[1], 0, 0
            for board in range(count):
                arena.hidden[board], arena.slots[board], arena.sizes[board] = worlds[world, board], board, UNSEEN
            while count and misses < missed.shape[1]:
                shown = min(count, arena.visible)
                if turn < scripts.shape[1]:
                    guess, chance = scripts[script, turn], -1.0 if turn else first_hits[script]
                else:
                    guess, chance, effort = _choose(arena, shown, turn, misses)
                    work += effort
                arena.played[turn] = guess
                turn += 1
                solved = _play(arena, count, guess)
                work += 4 * count
                # A hit on a board that is not open is luck, which `chance` leaves out.
                missed[script, misses] += solved < 0 if chance < 0 else 1.0 - chance - (solved >= shown)
                misses += solved < 0
                count -= solved >= 0
    return work


@routine
def _play(arena: Arena, count: int, guess: int) -> int:
    """Narrow the boards. Returns the one that is solved, which is then removed, or -1."""
    solved, replies = -1, arena.across[guess]
    for board in range(count):
        answer, slot = arena.hidden[board], unsigned(arena.slots[board])
        if solved >= 0:
            arena.hidden[board - 1], arena.slots[board - 1] = answer, slot
        if answer == guess:
            solved = board
        elif arena.sizes[slot] > 1:
            kept, words, reply = 0, arena.sets[slot], replies[answer]
            for index in range(arena.sizes[slot]):
                word = unsigned(words[index])
                words[unsigned(kept)] = word
                kept += replies[word] == reply
            arena.sizes[slot] = kept
    return solved


@routine
def _open(arena: Arena, board: int, turn: int) -> int:
    """Work out a board's words from all the guesses so far. Returns the work done."""
    answer, slot, size = arena.hidden[board], arena.slots[board], 0
    start, stop = arena.classes[answer, 0], arena.classes[answer, 1]
    for lane in range(start, stop, LANES):
        fits = ~np.uint64(0) >> np.uint64(max(0, lane + LANES - stop))
        for guess in arena.played[:turn]:
            replies = v.load(arena.across, guess * arena.across.shape[1] + lane)
            fits &= v.to_bits(v.equal(replies, arena.across[unsigned(guess), unsigned(answer)]))
        while fits:
            arena.sets[unsigned(slot), unsigned(size)] = lane + v.lowest_bit(fits)
            fits &= fits - np.uint64(1)
            size += 1
    arena.sizes[slot] = size
    return int(16 + 2 * size + turn * (stop - start) // LANES)


@routine
def _choose(arena: Arena, shown: int, turn: int, misses: int) -> tuple[int, float, int]:
    """The quick policy's guess, its chance of hitting, and the work done.

    It plays a determined word if there is one. Otherwise it scores each guess by its chance of missing,
    the chance that it leaves no board determined, and how crowded it leaves the boards.
    A choice that is remembered counts as the same work, so the samples played do not depend on the room for choices.
    """
    work = 0
    for board in range(shown):
        if arena.sizes[arena.slots[board]] == UNSEEN:
            work += _open(arena, board, turn)
        if arena.sizes[arena.slots[board]] == 1:
            return arena.hidden[board], 1.0, work
    key, width = np.uint64(misses), arena.table.shape[1]
    for board in range(shown):
        words, own = _words(arena, board), np.uint64(0)
        for word in words:  # A clash of keys could only blunt the policy.
            own = (own + np.uint64(word + 1)) * np.uint64(0x9E3779B97F4A7C15)
        arena.identities[board], key = own, mix(key + own)
        known = len(words) >= LARGE and _keep(arena, words, own, _row(own))
        work += len(words) if known else len(words) * (len(words) + 8) * width // 128
    choice = arena.choices[key & np.uint64(len(arena.choices) - 1)]
    if choice["key"] != key:
        urgency, blend = np.float32(arena.urgencies[misses]), arena.blends[shown]
        scale = np.float32(WHOLE / (urgency + 2 + (np.float32(blend[1]) + np.float32(blend[2])) * shown))
        probes = (len(arena.table) + LANES - 1) // LANES * LANES
        least, best = _score(arena, shown, urgency, scale, signed(0), probes)
        if least > np.int32(urgency * scale):  # A probe scores at least that, for its certain miss.
            rival, probe = _score(arena, shown, urgency, scale, probes, width)
            best = probe if rival < least else best
        choice["key"], choice["guess"], choice["chance"] = key, best, min(np.float32(1), arena.scores[0, best])
        for board in range(shown):
            for word in _words(arena, board):
                arena.scores[0, unsigned(word)] = 0
    return signed(choice["guess"]), np.float64(choice["chance"]), work + (shown + 2) * width // 4


@routine
def _words(arena: Arena, board: int) -> Ints:
    slot = unsigned(arena.slots[board])
    return arena.sets[slot, : arena.sizes[slot]]


@routine
def _score(arena: Arena, shown: int, urgency: np.float32, scale: np.float32, start: int, stop: int) -> tuple[int, int]:
    """The least score of the guesses from `start` to `stop`, and the first that has it."""
    hits, stuck, crowded = arena.scores[0, start:stop], arena.scores[1, start:stop], arena.scores[2, start:stop]
    unmoved, relief = np.float32(arena.blends[shown, 0]), arena.scores[3]
    first, second = np.float32(arena.blends[shown, 1]), np.float32(arena.blends[shown, 2])
    for board in range(shown):
        words, key = _words(arena, board), arena.identities[board]
        row = _row(key)
        if arena.keys[row] != key:
            row = LARGE_BOARDS + row % SMALL_BOARDS
            _keep(arena, words, key, row)
        own = words[: 0 if start else len(words)]  # The words all lie in the range that starts at 0.
        mass = mass_of(arena.weights, own)
        for word in own:
            at = unsigned(word)
            hits[at] += arena.weights[at] / mass
            relief[at] = (stuck[at] if board else unmoved) * arena.weights[at] / mass
        onces, twices = arena.crowds[row, 0, start:stop], arena.crowds[row, 1, start:stop]
        if board:  # With this test inside one loop, LLVM would not vectorise it.
            for guess in range(len(hits)):
                undetermined, crowd = _terms(onces[guess], twices[guess], first, second)
                stuck[guess] *= undetermined
                crowded[guess] += crowd
        else:
            for guess in range(len(hits)):
                undetermined, crowded[guess] = _terms(onces[guess], twices[guess], first, second)
                stuck[guess] = unmoved * undetermined
        for word in own:  # A hit removes the board, and leaves no determined word to go on with.
            stuck[unsigned(word)] += relief[unsigned(word)]
    order = arena.crowds[-1, 0]
    for guess in range(len(hits)):
        miss = max(np.float32(0), np.float32(1) - hits[guess])
        order[guess] = np.int32((urgency * miss + stuck[guess] + crowded[guess]) * scale)
    lowest = v.load(order, 0)
    for lane in range(LANES, len(hits), LANES):
        lowest = v.minimum(lowest, v.load(order, lane))
    least, lane = v.smallest(lowest), 0
    while not v.to_bits(v.equal(v.load(order, lane), least)):
        lane += LANES
    return least, start + lane + v.lowest_bit(v.to_bits(v.equal(v.load(order, lane), least)))


@routine
def _terms(once: Any, twice: Any, first: np.float32, second: np.float32) -> tuple[np.float32, np.float32]:
    """From a board's crowding, the chance that it is not determined, and the misses that it is taken to cost."""
    once, twice = np.float32(once) * np.float32(1 / WHOLE), np.float32(twice) * np.float32(1 / WHOLE)
    return once + once - twice, first * once + second * twice


@routine
def _row(key: np.uint64) -> int:
    return signed(key >> np.uint64(40)) % LARGE_BOARDS


@routine
def _keep(arena: Arena, words: Ints, key: np.uint64, row: int) -> bool:
    """Have a board's crowding in a row of `crowds`. Returns whether it was there already."""
    if arena.keys[row] == key:
        return True
    arena.keys[row] = key
    add_crowding(arena.table, words, arena.weights, float(WHOLE), arena.crowds[row], True)
    return False


@kernel
def draw_worlds(points: Matrix[Floats], spans: Matrix[Ints], cumulative: Floats, worlds: Matrix[Ints]) -> None:
    """Turn points of the unit cube into distinct answers, each board's by weight from its span of words."""
    for world in range(len(worlds)):
        for board in range(worlds.shape[1]):
            start, stop, point = spans[board, 0], spans[board, 1], points[world, board]
            word = start
            for attempt in range(LANES + stop - start):
                if attempt < LANES:
                    target = cumulative[start] + point * (cumulative[stop] - cumulative[start])
                    word = min(start + int(point * (stop - start)), stop - 1)  # Right, if the weights are equal.
                    word, above = (
                        (word, word + 1) if cumulative[word] <= target < cumulative[word + 1] else (start, stop)
                    )
                    while above - word > 1:
                        middle = (word + above) // 2
                        word, above = (middle, above) if cumulative[middle] <= target else (word, middle)
                else:  # The words already taken hold nearly all the weight.
                    word = start + attempt - LANES
                taken = False
                for other in range(board):
                    taken |= worlds[world, other] == word
                if not taken:
                    break
                point = (point * 7919.0 + 0.7548776662466927) % 1.0
            worlds[world, board] = word
