"""Bounding many guesses on one set together. Their buckets are counted in bulk, in place of a scan for each.

With equal weights, a set's one-guess bound follows from the most buckets that any guess makes of it, which
`counting.py` finds for thousands of sets at once. The bounds go into the table, where the search finds them.
"""

from collections.abc import Iterator
from typing import Annotated, Any

import numpy as np
from numpy.typing import NDArray

from fivefold.engine.arrays import Bits, Flags, Ints, signed, unsigned
from fivefold.engine.kernel import kernel
from fivefold.engine.search.counting import SETS_AT_ONCE, Members, most_buckets
from fivefold.engine.search.descent import bound_cheaply
from fivefold.engine.search.memo import recall, remember
from fivefold.engine.search.searcher import Problem, Searcher
from fivefold.engine.search.state import FLOOR, PART, SCANNED, State
from fivefold.engine.stopping import RAISED
from fivefold.errors import OutOfBudget
from fivefold.rules.objective import Costs

Sets = Annotated[NDArray[Any], PART]

LEAST_WORDS = 16  # A smaller set is scanned as quickly as it is counted.
LEAST_SETS = 400  # So are fewer sets than this.
MOST_MEMBERS = 2**24  # The words in all the buckets of one census, which then takes a few seconds.
DEAR_WORDS = 4096  # A larger set's buckets have more words between them, so a census takes fewer.
TELLING_LETTERS = 20
BUCKETS_A_ROOT = 4.2  # The best guess makes about so many buckets, times the square root of a set's size.


def census_size(problem: Problem, costs: Costs, words: int, turn: int) -> int:
    """How many guesses one census can take on so many words. It is 0 where counts give no bound."""
    saving, step = costs.at(turn + 2) - costs.at(turn + 1), costs.at(turn + 3) - costs.at(turn + 2)
    countable = problem.weights[0] == problem.weights[-1] and problem.table.itemsize == 1 and len(problem.table) < 2**16
    if not countable or problem.mode != "normal" or not 0 < saving <= step:
        return 0
    return MOST_MEMBERS * DEAR_WORDS // (words * max(words, DEAR_WORDS))


def take_census(searcher: Searcher, guesses: Ints, ceilings: Ints) -> Ints:
    """A lower bound for each guess on the set in hand, raised towards its ceiling as far as counts can."""
    sets = np.empty(len(guesses) * (len(searcher.members) // LEAST_WORDS), PART)
    members = np.empty(len(guesses) * len(searcher.members), np.uint16)
    totals, ends = np.zeros((2, len(guesses)), np.int64)
    list_buckets(searcher.state, searcher.turn, guesses, ceilings, sets, members, totals, ends)
    owners = np.repeat(np.arange(len(guesses)), np.diff(ends, prepend=0))
    sets = sets.take(np.argsort(owners * len(searcher.members) - sets["size"][: len(owners)]))
    floors, firsts = sets["bound"].copy(), np.append(0, ends)[owners]

    # Every count costs the same, so each round takes a guess's largest buckets: as many as should close its gap.
    most = np.minimum(sets["size"], searcher.state.capacity)
    hopes = np.maximum(most - BUCKETS_A_ROOT * np.sqrt(sets["size"]), 1) * _bucket_worth(searcher)
    bounds, uncounted = totals, np.ones(len(sets), np.bool_)
    while True:
        earlier = np.cumsum(hopes * uncounted) - hopes * uncounted
        chosen = np.flatnonzero(uncounted & (earlier - earlier[firsts] < (ceilings - bounds)[owners]))
        chosen = chosen[np.unique(sets["low_key"][chosen], return_index=True)[1]]
        if len(chosen) < LEAST_SETS:
            return bounds
        _count(searcher, sets.take(chosen), members)
        recall_sets(searcher.state.memo, sets)  # Many guesses may leave the same bucket.
        uncounted &= sets["stage"] == FLOOR
        uncounted[chosen] = False
        gains = sets["bound"] - floors
        bounds = totals + np.bincount(owners, gains, len(guesses)).astype(np.int64)
        hopes *= gains.sum() / hopes[~uncounted].sum()


def _bucket_worth(searcher: Searcher) -> int:
    """What one more bucket saves, on the turn after the set in hand."""
    costs, turn = searcher.costs, searcher.turn + 1
    return (costs.at(turn + 2) - costs.at(turn + 1)) * int(searcher.problem.weights[0])


def _count(searcher: Searcher, sets: Sets, members: Members) -> None:
    """Put the bounds of these sets in the table."""
    problem, costs, turn = searcher.problem, searcher.costs, searcher.turn + 1
    step, legal = _bucket_worth(searcher), searcher.state.pools[0]
    for alike in _batches(searcher, sets, members):
        starts, sizes = alike["start"].copy(), alike["size"].copy()
        most, alike["guess"] = most_buckets(problem.table, legal, problem.answers, members, starts, sizes)
        if searcher.state.stop_flag[RAISED]:
            raise OutOfBudget
        least = alike["weight"] * costs.at(turn + 2) - step * most
        alike["bound"], alike["stage"] = np.maximum(alike["bound"], least), SCANNED
        remember_sets(searcher.state.memo, alike)


def _batches(searcher: Searcher, sets: Sets, members: Members) -> Iterator[Sets]:
    """Sets that are drawn from the same words go together. A word's *marks* are the common letters it has and lacks."""
    problem = searcher.problem
    letters = problem.guesses.letters[problem.answers[searcher.members]]
    telling = np.argsort(-np.bincount(letters.ravel()), kind="stable")[:TELLING_LETTERS]
    having = (letters[:, :, None] == telling).any(axis=1)
    word_marks = np.hstack([having, ~having])
    bits, packed = 1 << np.arange(word_marks.shape[1], dtype=np.int64), np.zeros(len(problem.answers), np.int64)
    packed[searcher.members] = word_marks @ bits
    mark_sets(sets, members, packed)
    order = _by_likeness(np.arange(len(sets)), sets["priority"][:, None] & bits == 0, word_marks)
    for batch in np.array_split(order, -(-len(sets) // SETS_AT_ONCE)):
        yield sets.take(batch)


def _by_likeness(numbers: Ints, unmarked: Flags, word_marks: Flags) -> Ints:
    """Order sets by splitting them, again and again, on the mark that spares the most of them the most words."""
    spared = unmarked.sum(axis=0) * word_marks.sum(axis=0) ** 2  # The square makes batches a fifth narrower.
    mark = spared.argmax()
    if len(numbers) <= SETS_AT_ONCE or not spared[mark]:
        return numbers
    free = unmarked[:, mark]
    narrow = _by_likeness(numbers[free], unmarked[free], word_marks[~word_marks[:, mark]])
    return np.concatenate([narrow, _by_likeness(numbers[~free], unmarked[~free], word_marks)])


@kernel
def list_buckets(
    state: State, turn: int, guesses: Ints, ceilings: Ints, sets: Sets, members: Members, totals: Ints, ends: Ints
) -> None:
    """Give each guess its cheap bound in `totals`. Its buckets that are worth counting end at `ends` in `sets`."""
    count = cursor = 0
    for number, guess in enumerate(guesses):
        totals[number], waiting = bound_cheaply(state, turn, signed(0), guess, ceilings[number])
        for rank in range(waiting if totals[number] < ceilings[number] else 0):
            part = state.parts[turn + 1, state.order[turn + 1, rank]]
            if part.stage == FLOOR and part.size >= LEAST_WORDS:
                sets[count] = part
                sets[count].start = cursor
                for index in range(part.size):
                    members[unsigned(cursor + index)] = state.members[unsigned(part.start + index)]
                count, cursor = count + 1, cursor + part.size
        ends[number] = count


@kernel
def mark_sets(sets: Sets, members: Members, marks: Ints) -> None:
    """Make each set's priority the OR of its words' marks."""
    for number in range(len(sets)):
        part, seen = sets[number], 0
        for index in range(part.start, part.start + part.size):
            seen |= marks[members[unsigned(index)]]
        part.priority = seen


@kernel
def remember_sets(memo: Bits, sets: Sets) -> None:
    for number in range(len(sets)):
        remember(memo, sets[number])


@kernel
def recall_sets(memo: Bits, sets: Sets) -> None:
    for number in range(len(sets)):
        if sets[number].stage == FLOOR:
            recall(memo, sets[number])
