"""Counting, weighing and listing the boards that six lists of candidates allow."""

from typing import NamedTuple

import numpy as np

from fivefold.engine.arrays import Floats, Ints
from fivefold.engine.squardle.chance import draw
from fivefold.engine.squardle.skeletons import LETTERS
from fivefold.engine.vectors import lowest_bit
from fivefold.execution.compiling import kernel, routine


class Candidates(NamedTuple):
    """The six words' candidates, end to end, each word's in skeleton order."""

    words: Ints  # Which word each is.
    skeletons: Ints
    weights: Floats
    supplies: Ints  # A bit for each letter that it has where the board must have one.
    starts: Ints  # `[word, skeleton]`: where those with that skeleton begin.
    endings: Ints  # `[word, first two letters of a skeleton]`: a bit for each letter that can end it.
    required: int  # The bits that a board's words must supply between them.


@kernel
def walk(given: Candidates, thinning: int, most_steps: int, listed: Ints, totals: Floats) -> tuple[int, int, int]:
    """Visit the boards, adding each one's weight to its candidates' `totals`.

    Branches are skipped at random so that every board has the same chance of a visit: 1 in `thinning`,
    a power of two. `listed` receives those visited or, if they are too many, an equally fair
    sample. Returns how many were visited, how many are listed, and the steps taken;
    the walk is abandoned if those pass `most_steps`.
    """
    words, skeletons, weights, supplies, starts, endings, required = given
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
                        last = lowest_bit(np.uint64(corners))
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
