"""Valuing first guesses by playing sampled games to their end with a quick policy.

The words that could be answers are the rows of a table, and its first columns too. They are sorted into
classes, the sets that the real rows leave, so a board begins as the class of its answer.
"""

import numpy as np
from numpy.typing import NDArray

from fivefold.engine import vectors as v
from fivefold.engine.arrays import LANES, Bits, Floats, Ints, Replies
from fivefold.engine.boards.crowding import WHOLE, Shares, add_crowding
from fivefold.engine.kernel import Cube, Matrix, Struct, kernel, routine

Singles = NDArray[np.float32]
UNSEEN = -1  # The size of a board whose words have not been worked out yet.
REMEMBERED_FROM = 8  # The crowding of a smaller board is quicker to work out again.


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
    scores: Matrix[Singles]  # Scratch: the chance of a hit, and the terms of each guess's score.
    keys: Bits  # Which board each row of `crowds` belongs to.
    crowds: Cube[Shares]  # The last row is scratch.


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
        answer, slot = arena.hidden[board], arena.slots[board]
        if solved >= 0:
            arena.hidden[board - 1], arena.slots[board - 1] = answer, slot
        if answer == guess:
            solved = board
        elif arena.sizes[slot] > 1:
            kept = 0
            for index in range(arena.sizes[slot]):
                word = arena.sets[slot, index]
                arena.sets[slot, kept] = word
                kept += replies[word] == replies[answer]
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
            fits &= v.to_bits(v.equal(replies, arena.across[guess, answer]))
        while fits:
            arena.sets[slot, size] = lane + v.lowest_bit(fits)
            fits &= fits - np.uint64(1)
            size += 1
    arena.sizes[slot] = size
    return int(16 + 2 * size + turn * (stop - start) // LANES)


@routine
def _choose(arena: Arena, shown: int, turn: int, misses: int) -> tuple[int, float, int]:
    """The quick policy's guess, its chance of hitting, and the work done.

    It plays a determined word if there is one. Otherwise it scores each guess by its chance of missing,
    the chance that it leaves no board determined, and how crowded it leaves the boards.
    """
    work = 0
    for board in range(shown):
        if arena.sizes[arena.slots[board]] == UNSEEN:
            work += _open(arena, board, turn)
        if arena.sizes[arena.slots[board]] == 1:
            return arena.hidden[board], 1.0, work
    width = arena.table.shape[1]
    hits, stuck, crowded = arena.scores[0], arena.scores[1], arena.scores[2]
    first, second = np.float32(arena.blends[shown, 1]), np.float32(arena.blends[shown, 2])
    for guess in range(width):
        hits[guess], stuck[guess], crowded[guess] = 0.0, arena.blends[shown, 0], 0.0
    for board in range(shown):
        words = arena.sets[arena.slots[board], : arena.sizes[arena.slots[board]]]
        crowds, effort = _crowding(arena, words)
        work += effort
        mass = 0.0
        for word in words:
            mass += arena.weights[word]
        for word in words:
            hits[word] += arena.weights[word] / mass
            arena.scores[3, word] = stuck[word] * arena.weights[word] / mass
        for guess in range(width):
            once = np.float32(crowds[0, guess]) * np.float32(1 / WHOLE)
            twice = np.float32(crowds[1, guess]) * np.float32(1 / WHOLE)
            stuck[guess] *= once + once - twice  # The chance that the board is not determined.
            crowded[guess] += first * once + second * twice
        for word in words:  # A hit removes the board, and leaves no determined word to go on with.
            stuck[word] += arena.scores[3, word]
    order = arena.crowds[-1, 0]
    urgency = np.float32(arena.urgencies[misses])
    scale = np.float32(WHOLE / (urgency + 2 + (first + second) * shown))
    for guess in range(width):
        miss = max(np.float32(0), np.float32(1) - hits[guess])
        order[guess] = np.int32((urgency * miss + stuck[guess] + crowded[guess]) * scale)
    least, best = WHOLE, 0
    for lane in range(0, width, LANES):
        lanes = v.load(order, lane)
        if v.to_bits(v.less(lanes, least)):
            least = v.smallest(lanes)
            best = lane + v.lowest_bit(v.to_bits(v.equal(lanes, least)))
    return best, min(1.0, float(hits[best])), work + (shown + 2) * width // 4


@routine
def _crowding(arena: Arena, words: Ints) -> tuple[Shares, int]:
    """A board's crowding under each guess, and the work done. A clash of keys could only blunt the policy."""
    row = len(arena.keys)
    if len(words) >= REMEMBERED_FROM:
        key = np.uint64(0)
        for word in words:
            key = (key + np.uint64(word + 1)) * np.uint64(0x9E3779B97F4A7C15)
        row = int(key >> np.uint64(40)) % len(arena.keys)
        if arena.keys[row] == key:
            return arena.crowds[row], len(words)
        arena.keys[row] = key
    crowds = arena.crowds[row]
    for lane in range(0, crowds.size, LANES):
        v.store(crowds, lane, v.splat(crowds, 0))
    add_crowding(arena.table, words, arena.weights, float(WHOLE), crowds)
    return crowds, len(words) * (len(words) + 8) * crowds.shape[1] // 128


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
                    word, above = start, stop
                    while above - word > 1:
                        middle = (word + above) // 2
                        word, above = (middle, above) if cumulative[middle] <= target else (word, middle)
                    point = (point * 7919.0 + 0.7548776662466927) % 1.0
                else:  # The words already taken hold nearly all the weight.
                    word = start + attempt - LANES
                taken = False
                for other in range(board):
                    taken |= worlds[world, other] == word
                if not taken:
                    break
            worlds[world, board] = word
