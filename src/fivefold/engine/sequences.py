"""Ruling out most of the guesses that could extend a fixed sequence, each after a look at its largest buckets."""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from fivefold.engine import vectors as v
from fivefold.engine.arrays import Ints, Replies
from fivefold.engine.kernel import Matrix, kernel


class Groups(NamedTuple):
    """The answers that a sequence has not told apart: runs of `answers`, longest first, each in its first order."""

    answers: Ints
    ends: Ints


class Loss(NamedTuple):
    """What a split loses against one that tells every answer apart.

    An answer that joins a bucket raises its level by `steps[answer]`, and adds `scales[answer]` times
    the rise in `curve` beyond what it would have caused alone. No answer may add less than 0.
    """

    steps: Ints
    scales: Ints
    curve: Ints
    limit: int


def refined(groups: Groups, replies: Replies, patterns: int) -> Groups:
    """`groups` after one more guess, which has these replies."""
    answers, starts, sizes = np.empty((3, len(groups.answers)), np.int64)
    replies = np.ascontiguousarray(replies)
    count = _refine(groups.answers, groups.ends, replies, np.zeros(patterns, np.int64), answers, starts, sizes)
    order = np.argsort(-sizes[:count], kind="stable")
    ends = np.cumsum(sizes[order])
    moves = np.repeat(starts[order] - (ends - sizes[order]), sizes[order].astype(np.intp))
    return Groups(answers[np.arange(len(moves)) + moves], ends)


def survivors(groups: Groups, replies: Replies, patterns: int, loss: Loss, guesses: Ints) -> Ints:
    """Those of `guesses` whose loss is within the limit. `replies` is `[guess, answer]`."""
    steps, scales = loss.steps[groups.answers], loss.scales[groups.answers]
    plain = bool((steps == 1).all() and (scales == 1).all())
    curve = np.diff(loss.curve) - loss.curve[1] if plain else loss.curve
    found = guesses.astype(np.int64)
    levels, answers = np.zeros(patterns, np.uint32), groups.answers.astype(np.uint32)
    count = _screen(replies, answers, groups.ends, steps, scales, curve, plain, loss.limit, levels, found)
    return found[:count]


@kernel
def _refine(given: Ints, ends: Ints, replies: Replies, slots: Ints, answers: Ints, starts: Ints, sizes: Ints) -> int:
    """A counting sort within each run, which keeps only the buckets of two or more."""
    count, filled, start = 0, 0, 0
    for end in ends:
        for place in range(start, end):
            slots[replies[given[place]]] -= 1
        for place in range(start, end):
            reply = replies[given[place]]
            if slots[reply] < -1:
                starts[count], sizes[count] = filled, -slots[reply]
                slots[reply] = filled
                filled += sizes[count]
                count += 1
            if slots[reply] >= 0:
                answers[slots[reply]] = given[place]
                slots[reply] += 1
        for place in range(start, end):
            slots[replies[given[place]]] = 0
        start = end
    return count


@kernel
def _screen(
    replies: Matrix[Replies],
    answers: NDArray[np.uint32],
    ends: Ints,
    steps: Ints,
    scales: Ints,
    curve: Ints,
    plain: bool,
    limit: int,
    levels: NDArray[np.uint32],
    found: Ints,
) -> int:
    """Move the survivors to the front of `found`. With `plain` weights, `curve` holds what each answer adds."""
    count, width = 0, replies.shape[1]
    for index in range(len(found)):
        guess, following = found[index], found[min(index + 1, len(found) - 1)]
        for ahead in range(0, width, 64):
            v.prefetch(replies, following * width + ahead)
        row = np.uint64(guess)  # Unsigned indices spare the checks for negative ones.
        loss, start = 0, 0
        for end in ends:
            if plain:
                for place in range(np.uint64(start), np.uint64(end)):
                    reply = replies[row, answers[place]]
                    level = levels[reply]
                    levels[reply] = level + 1
                    loss += curve[level]
            else:
                for place in range(np.uint64(start), np.uint64(end)):
                    reply = replies[row, answers[place]]
                    level, step = levels[reply], np.uint32(steps[place])
                    levels[reply] = level + step
                    loss += scales[place] * (curve[level + step] - curve[level] - curve[step])
            if len(levels) < 32 * (end - start):
                for pattern in range(len(levels)):
                    levels[pattern] = 0
            else:
                for place in range(np.uint64(start), np.uint64(end)):
                    levels[replies[row, answers[place]]] = 0
            if loss > limit:
                break
            start = end
        if loss <= limit:
            found[count] = guess
            count += 1
    return count
