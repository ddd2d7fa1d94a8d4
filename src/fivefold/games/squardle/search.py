"""The search for the guess with the earliest expected win.

If the board were known, the win would come on its *earliest* turn. A guess *keeps pace* on a board if that turn
is still within reach afterwards, and otherwise costs at least one more. That bounds every guess from below.
The guesses that look best are then searched, reply by reply, until the bound rules out the rest.
A cost is a turn of winning times a board's weight, summed over boards, so it is a whole number.
"""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from fivefold.engine.arrays import Floats, Ints
from fivefold.engine.squardle.finish import LOSS, Bytes, Moves, earliest_wins, find_moves, pace
from fivefold.engine.squardle.splits import estimate, hint_table, shortlist, split
from fivefold.errors import OutOfBudget
from fivefold.games.squardle.survey import whole_weights
from fivefold.games.squardle.words import Words
from fivefold.rules.squardle import Standing
from fivefold.runtime import Stop

ROUGH_PRICE_OF_A_BIT = 0.08  # In turns, for the first glance at all the guesses.
ESTIMATED_PER_SEARCHED = 16
# Weights sum to about this, which leaves room in the 32 bits that `pace` adds them in.
TOTAL_WEIGHT = 2**30
NO_CUTOFF = 2**62
# Work in nodes, so that a budget stands for about the same time in any position.
NODES_A_BOARD = 1000  # To bound every guess on one board.
NODES_A_CALL = 5000
NODES_AN_OPTION = 150


class Option(NamedTuple):
    guess: int
    floor: int  # It costs at least this.
    estimate: float
    signature: int  # Guesses that share it split the boards alike and land the same greens.


class Value(NamedTuple):
    cost: int
    proven: bool  # Whether no play costs less. Otherwise it is the best that was found.


class Outlook(NamedTuple):
    """What each guess costs at least."""

    ceiling: int  # If it keeps pace on no board.
    kept: NDArray[np.uint32]  # The weight of the boards on which it does.


class Buckets(NamedTuple):
    """The replies that a guess can get."""

    sizes: Ints
    chances: Floats
    greens: Ints

    @property
    def entropy(self) -> float:
        return float((self.chances * np.log2(1 / self.chances)).sum())


@dataclass(frozen=True, eq=False)
class Boards:
    """Weighted boards, in a position where at least `solved` is solved."""

    words: Words
    grids: Bytes
    weights: Ints
    solved: int

    @classmethod
    def of(cls, words: Words, boards: Ints, weights: Floats, solved: int) -> "Boards":
        whole = whole_weights(weights)
        return cls(words, words.grids(boards), whole * TOTAL_WEIGHT // whole.sum() + 1, solved)

    def sample(self, count: int) -> "Boards":
        """At most `count` boards that stand for these, taken at even steps of weight."""
        if len(self.weights) <= count:
            return self
        steps = (2 * np.arange(count) + 1) * self.total // (2 * count)
        chosen, times = np.unique(np.searchsorted(np.cumsum(self.weights), steps, "right"), return_counts=True)
        return Boards(self.words, self.grids[chosen], times * (self.total // count), self.solved)

    @cached_property
    def total(self) -> int:
        return int(self.weights.sum())

    @cached_property
    def everyone(self) -> Ints:
        return np.arange(len(self.weights))

    @cached_property
    def moves(self) -> Moves:
        return find_moves(self.words.arrays.stencils, self.grids, self.solved)

    @cached_property
    def _tables(self) -> dict[int, Bytes]:
        return {}

    def hints(self, slot: int) -> Bytes:
        if slot not in self._tables:
            self._tables[slot] = hint_table(self.grids, slot)
        return self._tables[slot]

    def outlook(self, members: Ints, standing: Standing) -> Outlook:
        earliest, kept = pace(self.words.arrays, self.grids, self.moves, self.weights, members, *standing)
        return Outlook(earliest + int(self.weights[members].sum()), kept)

    def promising(self, members: Ints, standing: Standing, outlook: Outlook, count: int) -> tuple[Ints, int]:
        """The `count` guesses that look best at a glance, and the least that any other can cost."""
        letters, table = self.words.arrays.letters, self.hints(standing.slot)
        guesses, others_keep = shortlist(
            letters, table, self.weights, members, outlook.kept, ROUGH_PRICE_OF_A_BIT, count
        )
        return guesses, outlook.ceiling - others_keep if others_keep >= 0 else NO_CUTOFF

    def options(self, members: Ints, standing: Standing, outlook: Outlook, guesses: Ints) -> list[Option]:
        """`guesses`, in order of their estimated cost."""
        return list(map(Option._make, self.plain_options(members, standing, outlook, guesses)))

    def plain_options(
        self, members: Ints, standing: Standing, outlook: Outlook, guesses: Ints
    ) -> Iterator[tuple[int, int, float, int]]:
        """The same as bare tuples, which the search makes many thousands of."""
        letters, table = self.words.arrays.letters, self.hints(standing.slot)
        doubts, signatures = estimate(letters, table, self.grids, self.weights, members, guesses, *standing[:2])
        floors = outlook.ceiling - outlook.kept[guesses].astype(np.int64)
        estimates = floors + doubts * self.weights[members].sum()
        order = np.lexsort((guesses, estimates))
        return zip(*(column[order].tolist() for column in (guesses, floors, estimates, signatures)), strict=True)

    def split(self, members: Ints, slot: int, guess: int) -> tuple[Ints, Ints, Ints]:
        return split(self.hints(slot), self.words.arrays.letters[guess], members, slot)

    def buckets(self, slot: int, guess: int) -> Buckets:
        members, greens, ends = self.split(self.everyone, slot, guess)
        sizes = np.diff(ends, prepend=0)
        weights = np.add.reduceat(self.weights[members], (ends - sizes).astype(np.intp))
        return Buckets(sizes, weights / self.total, greens[ends - 1])


class Search:
    """Searches `width` guesses in each position."""

    def __init__(self, boards: Boards, node_limit: int, stop: Stop) -> None:
        self.boards = boards
        self.width = 1
        self.nodes = 0
        self.node_limit = node_limit
        self._stop = stop
        self._known: dict[tuple[bytes, Standing], tuple[Value, int]] = {}

    def spend(self, nodes: int) -> None:
        if self.nodes + nodes > self.node_limit or self._stop.due():
            raise OutOfBudget
        self.nodes += nodes

    def after(self, members: Ints, standing: Standing, guess: int, cutoff: int = NO_CUTOFF) -> Value:
        """The cost of `guess`. One of `cutoff` or more may be understated, but not to below `cutoff`."""
        self.spend(NODES_A_CALL + NODES_A_BOARD * len(members) // 20)
        boards = self.boards
        members, greens, ends = boards.split(members, standing.slot, guess)
        turns = earliest_wins(boards.moves, members, greens | standing.solved, standing.slot + 1, standing.played + 1)
        floors = turns * boards.weights[members]
        cost, proven = int(floors.sum()), True
        for start, end in _spans(ends):
            if cost >= cutoff:
                break
            if end - start > 1 and turns[start] != LOSS:
                value = self._best(members[start:end], standing.after_greens(int(greens[start])))
                cost += value.cost - int(floors[start:end].sum())
                proven &= value.proven
        return Value(cost, proven)

    def _best(self, members: Ints, standing: Standing) -> Value:
        key = members.tobytes(), standing
        if (known := self._known.get(key)) and (known[0].proven or known[1] == self.width):
            return known[0]
        count = ESTIMATED_PER_SEARCHED * self.width
        self.spend(2 * NODES_A_CALL + len(members) * NODES_A_BOARD + count * (NODES_AN_OPTION + 3 * len(members)))
        outlook = self.boards.outlook(members, standing)
        guesses, lowest = self.boards.promising(members, standing, outlook, count)
        best, searched = NO_CUTOFF, set[int]()
        for guess, floor, _, signature in self.boards.plain_options(members, standing, outlook, guesses):
            if floor >= best or signature in searched:
                continue
            if len(searched) == self.width:
                lowest = min(lowest, floor)
                continue
            searched.add(signature)
            value = self.after(members, standing, guess, best)
            best = min(best, value.cost)
            lowest = min(lowest, value.cost if value.proven else floor)
        self._known[key] = Value(best, best <= lowest), self.width
        return self._known[key][0]


def _spans(ends: Ints) -> Iterator[tuple[int, int]]:
    listed = ends.tolist()
    return zip([0, *listed], listed, strict=False)
