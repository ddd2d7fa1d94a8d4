"""The shortest finish of a known board, and the guesses that keep to it.

More greens never lengthen a finish, so only the largest sets of squares that one word can turn green
need trying. Those are a board's *moves*; there are about ten for each slot.
"""

import numpy as np
from numpy.typing import NDArray

from fivefold.engine import vectors as v
from fivefold.engine.arrays import LANES, Bits, Ints
from fivefold.engine.kernel import Cube, Matrix, Struct, kernel, routine
from fivefold.engine.squardle.boards import LETTERS
from fivefold.rules.squardle import ALL_SOLVED, LONGEST_GAME, MOST_BONUSES, SLOT_MASKS, STARTING_GUESSES, WORD_MASKS

Bytes = NDArray[np.uint8]
# `[board, slot]`: how many moves there are, and then each one's greens.
Moves = NDArray[np.int32]

# A stencil is a word with blanks, as a number: five digits in base 27, with 0 for a blank.
BASE = LETTERS + 1
PLACE_VALUES = tuple(BASE**place for place in range(5))
# Four places may take the row's letter, the column's or neither, and the shared one its letter or not.
MOST_STENCILS = 3**4 * 2
MOST_MOVES = 56  # The largest family of those in which none contains another.
OWN_SQUARES = tuple(SLOT_MASKS[slot] & ~SLOT_MASKS[slot - 1] & ~SLOT_MASKS[slot - 2] for slot in range(3))
LONGEST_FINISH = 6  # Each of the six words in turn.
LOSS = LONGEST_GAME + 1


class Guesses(Struct):
    """The words that may be played."""

    letters: Matrix[Bytes]  # `[guess, place]`
    placed: Cube[Bits]  # `[place, stencil digit]`: the guesses that fit it there.
    stencils: Bits  # A bit for each stencil that some guess fits.


def fitted_stencils(letters: Bytes) -> Bits:
    stencils = np.zeros(BASE**5 // 64 + 1, np.uint64)
    _fit_stencils(letters, stencils)
    return stencils


@kernel
def _fit_stencils(letters: Matrix[Bytes], stencils: Bits) -> None:
    for guess in range(len(letters)):
        for kept in range(32):
            stencil = 0
            for place in range(5):
                stencil += (kept >> place & 1) * (letters[guess, place] + 1) * PLACE_VALUES[place]
            stencils[stencil >> 6] |= np.uint64(1) << np.uint64(stencil & 63)


def find_moves(stencils: Bits, grids: Bytes, solved: int) -> Moves:
    """The moves of each of `grids`, for any position in which at least `solved` is solved."""
    moves = np.empty((len(grids), 3, MOST_MOVES + 1), np.int32)
    _find_moves(stencils, grids, solved, moves)
    return moves


@kernel
def _find_moves(stencils: Bits, grids: Matrix[Bytes], solved: int, moves: Cube[Moves]) -> None:
    found = v.local(np.int64, MOST_STENCILS, 2)
    for board in range(len(grids)):
        for slot in range(3):
            count = 0
            # A stencil comes after all that it contains, so the largest are met first from the end.
            for index in range(_stencils_of(stencils, grids[board], slot, solved, found) - 1, -1, -1):
                greens, contained = found[index, 1], False
                for move in range(1, count + 1):
                    contained |= greens & ~moves[board, slot, move] == 0
                if not contained:
                    count += 1
                    moves[board, slot, count] = greens
            moves[board, slot, 0] = count


@routine
def _stencils_of(stencils: Bits, grid: Bytes, slot: int, solved: int, found: Ints) -> int:
    """Fill `found` with each playable stencil of unsolved letters and its greens, and say how many there are."""
    found[0, 0] = found[0, 1] = 0
    count = 1
    for place in range(5):
        across, down, earlier = 10 * slot + place, 5 * place + 2 * slot, count
        alike = grid[across] == grid[down]
        for side in range(1 if alike else 2):
            square = down if side else across
            greens = (1 << across | 1 << down if alike else 1 << square) & ~solved
            for index in range(earlier if greens else 0):
                stencil = found[index, 0] + (grid[square] + 1) * PLACE_VALUES[place]
                if stencils[stencil >> 6] >> np.uint64(stencil & 63) & np.uint64(1):
                    found[count, 0], found[count, 1] = stencil, found[index, 1] | greens
                    count += 1
    return count


@routine
def _open_slot(solved: int, slot: int) -> int:
    """The first slot from `slot` on that is not complete. The game must not be won."""
    while not SLOT_MASKS[slot % 3] & ~solved:
        slot += 1
    return slot % 3


@routine
def _is_lost(solved: int, played: int) -> bool:
    if played < STARTING_GUESSES:
        return False
    complete = 0
    for word in WORD_MASKS:
        complete += word & ~solved == 0
    return played >= STARTING_GUESSES + min(complete, MOST_BONUSES)


@routine
def _bounds(moves: Moves, board: int, solved: int) -> tuple[int, int]:
    """The fewest and the most guesses that the shortest finish can take.

    A slot must at least solve the squares that no other reaches, and can always solve all nine by playing
    its two words. Each guess of that plan completes a word, so it never runs out of guesses.
    """
    least = most = 0
    for slot in range(3):
        whole, own = SLOT_MASKS[slot] & ~solved, OWN_SQUARES[slot] & ~solved
        whole_at_once = own_at_once = False
        for move in range(1, moves[board, slot, 0] + 1):
            whole_at_once |= whole & ~moves[board, slot, move] == 0
            own_at_once |= own & ~moves[board, slot, move] == 0
        least += 2 - own_at_once if own else 0
        most += 2 - whole_at_once if whole else 0
    return least, most


@routine
def _wins_by(moves: Moves, board: int, solved: int, slot: int, played: int, last_turn: int, path: Ints) -> bool:
    """Whether the board can be won by `last_turn`, starting from `slot`. `path` is room for the search."""
    depth = 0
    while True:
        turn = played + depth
        if solved == ALL_SOLVED:
            return True
        if turn < last_turn and not _is_lost(solved, turn):
            least, most = _bounds(moves, board, solved)
            if turn + most <= last_turn:
                return True
            if turn + least <= last_turn:
                path[depth, 0], path[depth, 1], path[depth, 2] = solved, _open_slot(solved, slot), 0
                depth += 1
        while depth:
            solved, slot = path[depth - 1, 0], path[depth - 1, 1]
            move = path[depth - 1, 2] = _next_move(moves, board, slot, solved, path[depth - 1, 2])
            if move:
                solved, slot = solved | moves[board, slot, move], slot + 1
                break
            depth -= 1
        if not depth:
            return False


@routine
def _next_move(moves: Moves, board: int, slot: int, solved: int, tried: int) -> int:
    """The next move that solves something which no earlier one did, or 0."""
    for move in range(tried + 1, moves[board, slot, 0] + 1):
        greens, repeats = moves[board, slot, move] & ~solved, False
        for earlier in range(1, move):
            repeats |= greens & ~moves[board, slot, earlier] == 0
        if greens and not repeats:
            return move
    return 0


@routine
def _earliest_win(moves: Moves, board: int, solved: int, slot: int, played: int, path: Ints) -> int:
    if solved != ALL_SOLVED and _is_lost(solved, played):
        return LOSS
    least, most = _bounds(moves, board, solved)
    while most > least and _wins_by(moves, board, solved, slot, played, played + most - 1, path):
        most -= 1
    return played + most


def earliest_wins(moves: Moves, members: Ints, solved: Ints, slot: int, played: int) -> Ints:
    """The turn on which each board could be won if it were known, from its own solved squares, or `LOSS`."""
    turns = np.empty(len(members), np.int64)
    _earliest_wins(moves, members, solved, slot, played, turns)
    return turns


@kernel
def _earliest_wins(moves: Cube[Moves], members: Ints, solved: Ints, slot: int, played: int, turns: Ints) -> None:
    path = v.local(np.int64, LONGEST_FINISH, 3)
    for index in range(len(members)):
        turns[index] = _earliest_win(moves, members[index], solved[index], slot, played, path)


def pace(
    guesses: Guesses, grids: Bytes, moves: Moves, weights: Ints, members: Ints, solved: int, slot: int, played: int
) -> tuple[int, NDArray[np.uint32]]:
    """The boards' earliest wins, weighted and summed; and for each guess, the weight of those whose it keeps."""
    blocks = guesses.placed.shape[2]
    kept, keeping = np.zeros(blocks * LANES, np.uint32), np.empty(blocks, np.uint64)
    total = _pace(guesses, grids, moves, weights, members, solved, slot, played, keeping, kept)
    return total, kept[: len(guesses.letters)]


@kernel
def _pace(
    guesses: Guesses,
    grids: Matrix[Bytes],
    moves: Cube[Moves],
    weights: Ints,
    members: Ints,
    solved: int,
    slot: int,
    played: int,
    keeping: Bits,
    kept: NDArray[np.uint32],
) -> int:
    placed, blocks, total = guesses.placed, len(keeping), 0
    found, path = v.local(np.int64, MOST_STENCILS, 2), v.local(np.int64, LONGEST_FINISH, 3)
    good, smallest = v.local(np.int64, MOST_MOVES), v.local(np.int64, MOST_STENCILS)
    for board in members:
        last_turn = _earliest_win(moves, board, solved, slot, played, path)
        total += weights[board] * last_turn
        good_count = smallest_count = 0
        for move in range(1, moves[board, slot, 0] + 1):
            if _wins_by(moves, board, solved | moves[board, slot, move], slot + 1, played + 1, last_turn, path):
                good[good_count] = moves[board, slot, move]
                good_count += 1
        keeping.fill(0)
        for index in range(_stencils_of(guesses.stencils, grids[board], slot, solved, found)):
            stencil, greens = found[index, 0], found[index, 1]
            possible = covered = False
            for other in range(good_count):
                possible |= greens & ~good[other] == 0
            for other in range(smallest_count):
                covered |= smallest[other] & ~greens == 0
            if (
                possible
                and not covered
                and _wins_by(moves, board, solved | greens, slot + 1, played + 1, last_turn, path)
            ):
                smallest[smallest_count] = greens
                smallest_count += 1
                a, b, c = stencil % BASE, stencil // BASE % BASE, stencil // BASE**2 % BASE
                d, e = stencil // BASE**3 % BASE, stencil // BASE**4
                for block in range(blocks):
                    start = placed[0, a, block] & placed[1, b, block] & placed[2, c, block]
                    keeping[block] |= start & placed[3, d, block] & placed[4, e, block]
        for block in range(blocks):
            if keeping[block]:
                before = v.load(kept, block * LANES)
                v.store(kept, block * LANES, v.select(v.to_mask(keeping[block]), v.add(before, weights[board]), before))
    return total
