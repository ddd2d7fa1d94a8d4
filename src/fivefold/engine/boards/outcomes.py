"""The exact search's working state, and the joint outcomes of one guess.

A board is a set of at most 64 words: a mask of bits, and the row of the table that bit 0 stands for.
Two boards are disjoint or equal. Equal boards, "twins", hold different answers.
"""

from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from fivefold.engine import vectors as v
from fivefold.engine.arrays import LANES, Bits, Floats, Ints, Replies
from fivefold.execution.compiling import routine

ONE = np.uint64(1)
MOST_WORDS = 64
BOARD = np.dtype(
    [("mask", "u8"), ("base", "i8"), ("parts", "i8"), ("chosen", "i8")],  # `chosen` counts through the `parts`.
    align=True,
)
PART = np.dtype([("mask", "u8"), ("mass", "f8"), ("miss", "f8")], align=True)  # `miss`: of its likeliest word.
Records = NDArray[Any]


class Line(NamedTuple):
    """The line of play being searched. The first axis of `boards` and `parts` is the depth."""

    table: Replies  # [word, guess]
    weights: Floats  # Of each word; they fall along each board.
    boards: Records
    parts: Records  # [depth, board, part]: the buckets into which the guess being tried splits each board.
    sums: Floats  # Scratch.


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
