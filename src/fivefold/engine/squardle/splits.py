"""How guesses split a set of boards, and an estimate of the turns that doubt will still cost.

Floating point is used only for + - * / and square roots, which give the same bits on every machine.
"""

import math

import numpy as np
from numpy.typing import NDArray

from fivefold.engine import vectors as v
from fivefold.engine.arrays import Floats, Ints
from fivefold.engine.kernel import Cube, Matrix, kernel, routine
from fivefold.engine.squardle.boards import GOLDEN, LETTERS, scramble
from fivefold.engine.squardle.finish import Bytes

# A hint is 0 for green, 1 for black, or 2 + (in the row) + 2 * (in the column).
HINTS = 6
HINT_PAIRS = HINTS * HINTS  # A place has a hint across and a hint down,
PAIR_BITS = 6  # which fit in this many bits.
# The plane of a hint table, after the five places, that counts a letter in the slot's two words. Each count is
# below `COUNTS`. The column's is in the low `COUNT_BITS` of the byte, and the row's above them.
COPIES, COUNTS, COUNT_BITS = 5, 6, 3
# An entry in the hash table of replies is a reply, above the number of its bucket in this many bits.
BUCKET_BITS = 20
MOST_MEMBERS = 2**BUCKET_BITS
HASH_SHIFT = np.uint64(40)  # The high bits of a product are the well mixed ones.
BLANK = LETTERS
PAIR_CODES = (BLANK + 1) ** 2 + 1  # Two letters or blanks, or `UNUSED_PAIR`.
UNUSED_PAIR = PAIR_CODES - 1

# What doubt costs, in turns: a least-squares fit to the searched values of 8,679 positions of generated games.
PRICE_OF_A_MISS = 0.74  # For the chance that no one guess suits the next slot's second and fourth squares.
PRICE_OF_A_BIT = 0.058
PRICE_OF_ANY_DOUBT = -0.11  # For the chance that two boards differ: the first bit is nearly free.


def hint_table(grids: Bytes, slot: int) -> Bytes:
    """`[place, letter, board]`: the hint across times `HINTS`, plus the hint down."""
    table = np.zeros((COPIES + 1, LETTERS, len(grids)), np.uint8)
    _fill_hints(grids, slot, np.zeros((25, len(grids)), np.uint8), np.zeros((11, len(grids)), np.uint32), table)
    return table


@kernel
def _fill_hints(
    grids: Matrix[Bytes], slot: int, squares: Matrix[Bytes], lines: Matrix[NDArray[np.uint32]], table: Cube[Bytes]
) -> None:
    """`lines` gets a bit for each letter in each of the five rows, in each of the five columns, and on the board."""
    count = len(grids)
    for board in range(count):
        for square in range(25):
            if square // 5 % 2 == 0 or square % 5 % 2 == 0:
                squares[square, board] = grids[board, square]
                for line in (square // 5, 5 + square % 5, 10):
                    lines[line, board] |= 1 << grids[board, square]
    for place in range(5):
        for square, scale, copy in ((10 * slot + place, HINTS, 1 << COUNT_BITS), (5 * place + 2 * slot, 1, 1)):
            hidden, row, column, anywhere = squares[square], lines[square // 5], lines[5 + square % 5], lines[10]
            for letter in range(LETTERS):
                hints, bit = table[place, letter], np.uint32(1 << letter)
                for board in range(count):
                    hint = 1 + (anywhere[board] & bit != 0) + (row[board] & bit != 0) + 2 * (column[board] & bit != 0)
                    hints[board] += scale * hint * (hidden[board] != letter)
            for board in range(count):
                table[COPIES, hidden[board], board] += copy


@routine
def _group(table: Bytes, word: Bytes, members: Ints, buckets: Ints, seen: Ints) -> int:
    """Number each member's bucket, in order of first appearance, and say how many there are.

    A reply is packed into one number. It begins as 1, so that none is 0, which marks a free entry of `seen`. Five
    pairs of hints make that 31 bits. A guess repeats at most two letters, and each adds two digits in base `COUNTS`.
    That is 42 bits at most, which leaves room for `BUCKET_BITS`.
    """
    for index in range(len(members)):
        board, reply = members[index], 1
        for place in range(5):
            reply = reply << PAIR_BITS | table[place, word[place], board]
        buckets[index] = reply
    for place in range(4):
        earlier = copies = 0
        for other in range(5):
            copies += word[other] == word[place]
            earlier += word[other] == word[place] and other < place
        if copies > 1 and not earlier:  # Arrows tell how many copies each word has, up to the number guessed.
            for index in range(len(members)):
                hidden = table[COPIES, word[place], members[index]]
                in_row, in_column = hidden >> COUNT_BITS, hidden & (1 << COUNT_BITS) - 1
                buckets[index] = (buckets[index] * COUNTS + min(in_row, copies)) * COUNTS + min(in_column, copies)
    seen.fill(0)
    count, wrap = 0, len(seen) - 1
    for index in range(len(members)):
        reply = buckets[index]
        spot = np.int64(np.uint64(reply) * GOLDEN >> HASH_SHIFT) & wrap
        while seen[spot] and seen[spot] >> BUCKET_BITS != reply:
            spot = spot + 1 & wrap
        if not seen[spot]:
            seen[spot] = reply << BUCKET_BITS | count
            count += 1
        buckets[index] = seen[spot] & MOST_MEMBERS - 1
    return count


def _hash_table(members: int) -> Ints:
    """Room for a power of two of entries, at most two thirds full."""
    return np.empty(max(4, 1 << (members * 3 // 2 - 1).bit_length()), np.int64)


@routine
def _sort(buckets: Ints, count: int, ends: Ints, order: Ints) -> None:
    """Put the members' positions in `order`, bucket by bucket. Bucket k ends at `ends[k]`."""
    for bucket in range(count + 1):
        ends[bucket] = 0
    for bucket in buckets:
        ends[bucket + 1] += 1
    for bucket in range(count):
        ends[bucket + 1] += ends[bucket]
    for index in range(len(buckets)):
        order[ends[buckets[index]]] = index
        ends[buckets[index]] += 1


@routine
def _greens(table: Bytes, word: Bytes, board: int, slot: int) -> int:
    """The squares that `word` turns green, as bits: square `5 * row + column`, in row and column `2 * slot`."""
    greens = 0
    for place in range(5):
        hints = table[place, word[place], board]
        green_across, green_down = hints < HINTS, hints % HINTS == 0
        greens |= green_across << (10 * slot + place)
        greens |= green_down << (5 * place + 2 * slot)
    return greens


def split(table: Bytes, word: Bytes, members: Ints, slot: int) -> tuple[Ints, Ints, Ints]:
    """The members bucket by bucket, the greens that `word` lands on each, and where each bucket ends."""
    size = len(members)
    found = np.empty((3, size + 1), np.int64)
    count = _split(table, word, members, slot, _hash_table(size), found)
    return found[0, :size], found[1, :size], found[2, :count]


@kernel
def _split(table: Cube[Bytes], word: Bytes, members: Ints, slot: int, seen: Ints, found: Matrix[Ints]) -> int:
    size = len(members)
    order, buckets, ends = found[0], found[1][:size], found[2]
    count = _group(table, word, members, buckets, seen)
    _sort(buckets, count, ends, order)
    for index in range(size):
        order[index] = members[order[index]]
        buckets[index] = _greens(table, word, order[index], slot)
    return count


@routine
def _log2(value: float) -> float:
    """Within 0.01, for a positive number. A float's bits are its exponent plus 1023, above 52 bits of fraction."""
    bits = np.float64(value).view(np.int64)
    fraction = (bits & (1 << 52) - 1) / (1 << 52)
    return float((bits >> 52) - 1023 + fraction * (1 + 0.3466 * (1 - fraction)))


def shortlist(
    letters: Bytes, table: Bytes, weights: Ints, members: Ints, kept: NDArray[np.uint32], per_bit: float, count: int
) -> tuple[Ints, int]:
    """The `count` most promising guesses, best first, and the most weight that any other one keeps on pace.

    This is a rough measure, which takes a guess's five places to be independent.
    """
    best = np.empty(count + 1, np.int64)
    listed, others_keep = _shortlist(letters, table, weights, members, kept, per_bit, np.empty(count + 1), best)
    return best[:listed], others_keep if listed < len(kept) else -1


@kernel
def _shortlist(
    letters: Matrix[Bytes],
    table: Cube[Bytes],
    weights: Ints,
    members: Ints,
    kept: NDArray[np.uint32],
    per_bit: float,
    scores: Floats,
    best: Ints,
) -> tuple[int, int]:
    total = squares = 0.0
    for board in members:
        total += weights[board]
        squares += float(weights[board]) ** 2
    doubt = _log2(total * total / squares)
    told, shares = v.local(np.float64, 5, LETTERS), v.local(np.int64, HINT_PAIRS)
    shares.fill(0)
    for place in range(5):
        for letter in range(LETTERS):
            for board in members:
                shares[table[place, letter, board]] += weights[board]
            alike = 0.0
            for board in members:
                hints = table[place, letter, board]
                alike += float(shares[hints]) ** 2
                shares[hints] = 0
            told[place, letter] = _log2(total * total / alike)

    count = len(best) - 1
    listed = others_keep = most_kept = 0
    for guess in range(len(kept)):
        most_kept = max(most_kept, kept[guess])
    worst = np.inf
    for guess in range(len(kept)):
        slip = (most_kept - kept[guess]) / total
        left_out = guess
        if slip < worst:
            bits, used = 0.0, 0
            for place in range(5):
                letter = letters[guess, place]
                bits += told[place, letter] * (0.4 if used >> letter & 1 else 1.0)
                used |= 1 << letter
            score = slip + per_bit * (doubt - bits + math.sqrt((doubt - bits) ** 2 + 4)) / 2
            if score < worst:
                at = listed
                while at and scores[at - 1] > score:
                    best[at], scores[at] = best[at - 1], scores[at - 1]
                    at -= 1
                best[at], scores[at] = guess, score
                if listed < count:
                    listed += 1
                    continue
                left_out, worst = best[count], scores[count - 1]
        others_keep = max(others_keep, kept[left_out])
    return listed, others_keep


def estimate(
    letters: Bytes, table: Bytes, grids: Bytes, weights: Ints, members: Ints, guesses: Ints, solved: int, slot: int
) -> tuple[Floats, Ints]:
    """For each guess, the turns that doubt is expected to cost afterwards, and a signature of all that it does."""
    size = len(members)
    room = _hash_table(size), np.empty((4, size + 1), np.int64), np.empty((size, 4), np.uint16)
    costs, signatures = np.zeros(len(guesses)), np.empty(len(guesses), np.int64)
    _estimate(letters, table, grids, weights, members, guesses, solved, slot, *room, costs, signatures)
    return costs, signatures


@kernel
def _estimate(
    letters: Matrix[Bytes],
    table: Cube[Bytes],
    grids: Matrix[Bytes],
    weights: Ints,
    members: Ints,
    guesses: Ints,
    solved: int,
    slot: int,
    seen: Ints,
    work: Matrix[Ints],
    pairs: Matrix[NDArray[np.uint16]],
    costs: Floats,
    signatures: Ints,
) -> None:
    size, total = len(members), 0
    buckets, order, ends, member_weights = work[0][:size], work[1], work[2], work[3]
    shares = v.local(np.int64, PAIR_CODES)
    shares.fill(0)
    for index in range(size):
        member_weights[index] = weights[members[index]]
        total += member_weights[index]
        _useful_pairs(grids[members[index]], (slot + 1) % 3, solved, pairs[index])
    for number in range(len(guesses)):
        word = letters[guesses[number]]
        count = _group(table, word, members, buckets, seen)
        _sort(buckets, count, ends, order)
        signature, start = np.uint64(0), 0
        for bucket in range(count):
            end, weight, squares, hit = ends[bucket], 0, 0.0, 0
            signature = scramble(signature + np.uint64(_greens(table, word, members[order[start]], slot) & ~solved))
            for index in range(start, end):
                member = order[index]
                signature = signature * GOLDEN + np.uint64(member + 1)
                weight += member_weights[member]
                squares += float(member_weights[member]) ** 2
                for pair in range(4):
                    shares[pairs[member, pair]] += member_weights[member]
            shares[UNUSED_PAIR] = 0
            for index in range(start, end):
                for pair in range(4):
                    hit = max(hit, shares[pairs[order[index], pair]])
                    shares[pairs[order[index], pair]] = 0
            if end - start > 1:
                alike = squares / float(weight) ** 2
                doubt = max(PRICE_OF_A_BIT * _log2(1 / alike) + PRICE_OF_ANY_DOUBT * (1 - alike), 0.01 * (1 - alike))
                costs[number] += weight * doubt + PRICE_OF_A_MISS * (weight - hit)
            start = end
        costs[number] /= total
        signatures[number] = signature


@routine
def _useful_pairs(grid: Bytes, slot: int, solved: int, pairs: NDArray[np.uint16]) -> None:
    """The second and fourth letters that would each solve a square of the slot: up to four different pairs."""
    seconds, fourths = _wanted(grid, slot, solved, 1), _wanted(grid, slot, solved, 3)
    for second in range(2):
        for fourth in range(2):
            repeats = (second and seconds[0] == seconds[1]) or (fourth and fourths[0] == fourths[1])
            pairs[2 * second + fourth] = UNUSED_PAIR if repeats else seconds[second] * (BLANK + 1) + fourths[fourth]


@routine
def _wanted(grid: Bytes, slot: int, solved: int, place: int) -> tuple[int, int]:
    """The unsolved letters at a place of the row and the column. If there is only one, it is given twice."""
    across, down = 10 * slot + place, 5 * place + 2 * slot
    in_row = BLANK if solved >> across & 1 else int(grid[across])
    in_column = BLANK if solved >> down & 1 else int(grid[down])
    return in_column if in_row == BLANK else in_row, in_row if in_column == BLANK else in_column
