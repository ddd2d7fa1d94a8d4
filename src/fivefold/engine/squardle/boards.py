"""Making Squardle's boards: at random, or all that six lists of candidates allow.

Words are found by *skeleton*: their first, third and fifth letters, which are those that cross other words.
Random numbers are made here, so that they are the same on every machine.
"""

import numpy as np

from fivefold.engine import vectors as v
from fivefold.engine.arrays import Bits, Floats, Ints
from fivefold.engine.kernel import Matrix, Struct, kernel, routine

LETTERS = 26
SKELETONS = LETTERS**3
GOLDEN = np.uint64(0x9E3779B97F4A7C15)
FAILURES_BEFORE_RESTART = 27
MOST_RESTARTS = 50_000


def skeletons_of(letters: Ints) -> Ints:
    codes: Ints = (letters[..., 0] * LETTERS + letters[..., 2]) * LETTERS + letters[..., 4]
    return codes


def skeleton_starts(codes: Ints) -> Ints:
    """For codes in rising order: those equal to k are from `starts[k]` up to `starts[k + 1]`."""
    starts = np.zeros(SKELETONS + 1, np.int64)
    np.cumsum(np.bincount(codes, minlength=SKELETONS), out=starts[1:])
    return starts


@routine
def scramble(value: np.uint64) -> np.uint64:
    """SplitMix64's output function: 64 bits that look unrelated to `value`."""
    value = (value ^ value >> np.uint64(30)) * np.uint64(0xBF58476D1CE4E5B9)
    value = (value ^ value >> np.uint64(27)) * np.uint64(0x94D049BB133111EB)
    return value ^ value >> np.uint64(31)


@routine
def draw(state: np.uint64, count: int) -> tuple[np.uint64, int]:
    """The next state, and a number below `count`, which is at most 2**32."""
    state += GOLDEN
    return state, np.int64((scramble(state) >> np.uint64(32)) * np.uint64(count) >> np.uint64(32))  # type: ignore[return-value]


def generate(starts: Ints, bag: Ints, seeds: Bits) -> Ints:
    """A random board for each seed, made as the game makes them: six indices of words in skeleton order.

    `bag` holds the letters to draw from. At the first board that cannot be made, it and the rest are left as -1.
    """
    boards = np.full((len(seeds), 6), -1, np.int64)
    _generate(starts, bag, seeds, boards)
    return boards


@kernel
def _generate(starts: Ints, bag: Ints, seeds: Bits, boards: Matrix[Ints]) -> None:
    crossings, board = v.local(np.int64, 3, 3), v.local(np.int64, 6)
    for index in range(len(seeds)):
        state, made = seeds[index], False
        for _ in range(MOST_RESTARTS):
            state, made = _attempt(starts, bag, state, crossings, board)
            if made:
                break
        if not made:
            break
        state, transposed = draw(state, 2)
        for word in range(6):
            boards[index, word] = board[(word + 3 * transposed) % 6]


@routine
def _attempt(starts: Ints, bag: Ints, state: np.uint64, crossings: Ints, board: Ints) -> tuple[np.uint64, bool]:
    for square in range(9):
        state, drawn = draw(state, len(bag))
        crossings[square // 3, square % 3] = bag[drawn]
    slot = failures = 0
    while slot < 3:
        state, column = _fit(starts, state, crossings[0, slot], crossings[1, slot], crossings[2, slot])
        state, row = _fit(starts, state, crossings[slot, 0], crossings[slot, 1], crossings[slot, 2])
        fits = row >= 0 and column >= 0 and row != column
        for earlier in range(slot):
            for used in (board[earlier], board[earlier + 3]):
                fits = fits and used != row and used != column
        if fits:
            board[slot], board[slot + 3] = row, column
            slot, failures = slot + 1, 0
            continue
        failures += 1
        if failures == FAILURES_BEFORE_RESTART:
            return state, False
        # If both lines failed, their shared letter is drawn again; if not, a later letter of the one that did.
        state, step = draw(state, 2)
        state, drawn = draw(state, len(bag))
        later = min(slot + 1 + step, 2)
        if column >= 0:
            crossings[slot, later] = bag[drawn]
        else:
            crossings[later if row >= 0 else slot, slot] = bag[drawn]
    return state, True


@routine
def _fit(starts: Ints, state: np.uint64, first: int, middle: int, last: int) -> tuple[np.uint64, int]:
    code = (first * LETTERS + middle) * LETTERS + last
    count = starts[code + 1] - starts[code]
    if count == 0:
        return state, -1
    state, drawn = draw(state, count)
    return state, starts[code] + drawn


class Candidates(Struct):
    """The six words' candidates, end to end, each word's in skeleton order."""

    words: Ints  # Which word each is.
    skeletons: Ints
    weights: Floats
    supplies: Ints  # A bit for each letter that it has where the board must have one.
    starts: Matrix[Ints]  # `[word, skeleton]`: where those with that skeleton begin.
    endings: Matrix[Ints]  # `[word, first two letters of a skeleton]`: a bit for each letter that can end it.
    required: int  # The bits that a board's words must supply between them.


@kernel
def walk(
    given: Candidates, thinning: int, most_steps: int, listed: Matrix[Ints], totals: Floats
) -> tuple[int, int, int]:
    """Visit the boards, adding each one's weight to its candidates' `totals`.

    Branches are skipped at random so that every board has the same chance of a visit: 1 in `thinning`,
    a power of two. `listed` receives those visited or, if they are too many, an equally fair
    sample. Returns how many were visited, how many are listed, and the steps taken;
    the walk is abandoned if those pass `most_steps`.
    """
    words, skeletons, weights, supplies = given.words, given.skeletons, given.weights, given.supplies
    starts, endings, required = given.starts, given.endings, given.required
    # Skipping late spreads a sample over more first rows and columns.
    early = min(thinning, 4)
    late = thinning // early
    state = np.uint64(thinning)
    visited = steps = 0
    for top in range(starts[0, 0], starts[0, -1]):
        corner, top_middle, top_right = _letters(skeletons[top])
        for left in range(starts[3, corner * LETTERS**2], starts[3, (corner + 1) * LETTERS**2]):
            state, skipped = draw(state, early)
            if skipped or words[left] == words[top]:
                continue
            if steps > most_steps:
                return visited, 0, steps
            _, left_middle, bottom_left = _letters(skeletons[left])
            state, offset = draw(state, late)
            first, end = starts[1, left_middle * LETTERS**2], starts[1, (left_middle + 1) * LETTERS**2]
            for across in range(first + offset, end, late):
                steps += 1
                _, centre, right_middle = _letters(skeletons[across])
                right_start = top_right * LETTERS + right_middle
                if not endings[5, right_start] or words[across] == words[top] or words[across] == words[left]:
                    continue
                down_start = (top_middle * LETTERS + centre) * LETTERS
                for down in range(starts[4, down_start], starts[4, down_start + LETTERS]):
                    steps += 1
                    bottom_start = bottom_left * LETTERS + skeletons[down] - down_start
                    corners = endings[2, bottom_start] & endings[5, right_start]
                    used = words[top], words[left], words[across], words[down]
                    if not corners or used[3] == used[0] or used[3] == used[1] or used[3] == used[2]:
                        continue
                    supplied = supplies[top] | supplies[left] | supplies[across] | supplies[down]
                    weight = weights[top] * weights[left] * weights[across] * weights[down]
                    subtotal = 0.0
                    while corners:
                        last = v.lowest_bit(np.uint64(corners))
                        corners &= corners - 1
                        row, column = bottom_start * LETTERS + last, right_start * LETTERS + last
                        for bottom in range(starts[2, row], starts[2, row + 1]):
                            if _among(words[bottom], used):
                                continue
                            for right in range(starts[5, column], starts[5, column + 1]):
                                steps += 1
                                if supplied | supplies[bottom] | supplies[right] != required:
                                    continue
                                if _among(words[right], used) or words[right] == words[bottom]:
                                    continue
                                whole = weight * weights[bottom] * weights[right]
                                subtotal += whole
                                totals[bottom] += whole
                                totals[right] += whole
                                place = visited
                                visited += 1
                                if visited > len(listed):  # Reservoir sampling.
                                    state, place = draw(state, visited)
                                if place < len(listed):
                                    for word, chosen in enumerate((top, across, bottom, left, down, right)):
                                        listed[place, word] = chosen
                    for chosen in (top, left, across, down):
                        totals[chosen] += subtotal
    return visited, min(visited, len(listed)), steps


@routine
def _letters(skeleton: int) -> tuple[int, int, int]:
    return skeleton // LETTERS**2, skeleton // LETTERS % LETTERS, skeleton % LETTERS


@routine
def _among(word: int, used: tuple[int, int, int, int]) -> bool:
    return (word == used[0]) | (word == used[1]) | (word == used[2]) | (word == used[3])
