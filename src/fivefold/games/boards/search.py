"""A position as the searches see it, and the exact search.

A miss is a guess that solves no board. The game's length is the rows played, plus the unsolved boards,
plus the misses to come.
"""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property, lru_cache
from typing import NamedTuple

import numpy as np

from fivefold.engine.arrays import Flags, Floats, Ints, Replies, pack
from fivefold.engine.boards import exact as kernels
from fivefold.engine.boards.exact import MOST_WORDS
from fivefold.engine.spelling import Spelling, reply_table
from fivefold.games.advice import Suggestion
from fivefold.games.boards.layout import Layout, layout_of
from fivefold.games.game import Player, Position
from fivefold.models.model import Model
from fivefold.rules.objective import Costs
from fivefold.runtime import Stop

# The look-ahead keeps a table of every word against every other, so a long tail has to be cut.
MOST_SAMPLED_WORDS = 3_300
MOST_TABLE_CELLS = 2**26
# Being late outweighs any number of guesses, so guesses only break ties between equal chances.
LATE_COST = 2**20


class Outlook(NamedTuple):
    """How the game is expected to end after a guess."""

    guess: int  # In the lexicon.
    cost: float
    late: float
    lost: float
    exact: bool = False


class Stakes:
    """`ends[misses]` is the cost of ending so, and whether that is late and lost. The last row is the loss."""

    def __init__(self, position: Position, player: Player) -> None:
        layout, limit = position.derived(layout_of), position.rules.limit
        self.shortest = len(position.rows) + layout.unsolved
        self.limit, self.doomed = limit, self.shortest > limit
        self.within = player.objective.turns if player.objective.kind == "within" else None
        # A game that cannot be won is still played for the most boards, as if it had room.
        last = self.shortest + 8 if self.doomed else limit
        # A loss costs as many misses as it does in Wordle.
        costs = Costs.guesses(last, player.settings.search.loss_cost + len(layout.columns) - 1)
        turns = np.arange(self.shortest, last + 2)
        lost, late = turns > last, turns > min(self.within or last, last)
        self._surcharges = (LATE_COST if self.within and not late[0] else 0, costs.loss - last - 1)
        cost = turns + self._surcharges[0] * late + self._surcharges[1] * lost
        self.ends: Floats = np.column_stack([cost, late, lost]).astype(np.float64)

    def suggestion(self, model: Model, value: Outlook) -> Suggestion:
        guesses = value.cost - self._surcharges[0] * value.late - self._surcharges[1] * value.lost
        late, lost = (1.0 if self.doomed else min(1.0, max(0.0, chance)) for chance in (value.late, value.lost))
        return Suggestion(
            word=model.guesses[value.guess],
            cost=round(value.cost, 12),
            expected_guesses=self.limit + 1.0 if self.doomed else round(guesses, 12),
            exact=value.exact,
            loss_probability=lost,
            within_probability=None if self.within is None else 1 - late,
        )


class Columns(NamedTuple):
    """The table's columns are the lexicon in order of preference, so that the first of equals wins a tie."""

    words: Ints
    of_word: Ints
    spelling: Spelling
    legal: Flags


@lru_cache(maxsize=4)
def columns_for(model: Model) -> Columns:
    order = np.argsort(model.preference, kind="stable")
    return Columns(order, np.argsort(order), model.lexicon.spelling.take(order), model.playable[order])


@dataclass(frozen=True)
class Problem:
    model: Model
    layout: Layout
    stakes: Stakes
    words: Ints  # In the lexicon, class by class.
    weights: Floats
    edges: Ints  # Where each class starts, and where the last stops. The open groups' come first.
    coverage: float  # The chance that every answer is among `words`.

    @classmethod
    def of(cls, position: Position, player: Player) -> "Problem":
        model, layout = position.model, position.derived(layout_of)
        groups = [*layout.groups, *filter(None, [layout.unopened])]
        chances = np.concatenate([group.chances for group in groups])
        most = min(MOST_SAMPLED_WORDS, MOST_TABLE_CELLS // len(model.lexicon))
        sizes = [len(group.candidates) for group in groups]
        if len(chances) > most:
            owners = np.repeat(np.arange(len(groups)), sizes)
            kept = np.bincount(owners[np.argsort(-chances, kind="stable")[:most]], minlength=len(groups))
            sizes = [max(size, len(group.boards)) for size, group in zip(kept.tolist(), groups, strict=True)]
        pairs = list(zip(groups, sizes, strict=True))
        coverage = np.prod([(1 - group.chances[size:].sum()) ** len(group.boards) for group, size in pairs])
        heads = [group.candidates.head(size) for group, size in pairs]
        classes = [(head.words, head.weights / head.weights.mean()) for head in heads[: len(layout.groups)]]
        if layout.unopened:
            classes = _with_unopened(position, classes[0], heads[-1].words)
        words, weights = map(np.concatenate, zip(*classes, strict=True))
        edges = np.cumsum([0, *(len(members) for members, _ in classes)])
        return cls(model, layout, Stakes(position, player), words, weights, edges, float(coverage))

    @cached_property
    def table(self) -> Replies:
        return reply_table(columns_for(self.model).spelling, self.model.lexicon.spelling.letters[self.words])

    @cached_property
    def spans(self) -> Ints:
        """`[board]`: where the words that it could be start and stop, for each unsolved board."""
        groups, unopened = self.layout.groups, self.layout.unopened
        spans = [self.edges[index : index + 2] for index, group in enumerate(groups) for _ in group.boards]
        return np.array([*spans, *[(0, len(self.words))] * len(unopened.boards if unopened else ())], np.int64)


def _with_unopened(position: Position, shown: tuple[Ints, Floats], pool: Ints) -> list[tuple[Ints, Floats]]:
    """The open board's words, and then the other answers, split as the guesses so far will split them."""
    model = position.model
    lexicon = model.lexicon
    guesses = lexicon.indices(row.guess for row in position.rows)
    others = pool[~np.isin(pool, np.concatenate([shown[0], guesses]))]
    labels = np.zeros(len(others), np.int64)
    for guess in guesses.tolist():
        codes = labels * 3**lexicon.length + lexicon.spelling.replies(guess, others)
        labels = np.unique(codes, return_inverse=True)[1]
    order = np.argsort(labels, kind="stable")
    classes = np.split(others[order], np.flatnonzero(np.diff(labels[order])) + 1) if len(others) else []
    unit = model.prior[pool].mean()
    # A board that has widened holds no answer of the model, and keeps its own weights.
    first = (shown[0], model.prior[shown[0]] / unit) if model.prior[shown[0]].all() else (shown[0], shown[1] * 1e-6)
    return [first, *((words, model.prior[words] / unit) for words in classes)]


MOST_STACKED = 2**20  # The boards of all the outcomes that are held at once, along one line of play.


def is_searchable(problem: Problem) -> bool:
    """Whether the search can take the position in at all."""
    groups = problem.layout.groups
    whole = sum(len(group.candidates) for group in groups) == len(problem.words)
    return whole and not problem.layout.unopened and max(len(group.candidates) for group in groups) <= MOST_WORDS


class ExactSearch:
    """Searches of one position, which share what they learn."""

    def __init__(self, problem: Problem, memo_bytes: int) -> None:
        self._problem, self._columns = problem, columns_for(problem.model)
        self._memo = np.zeros(2 ** ((memo_bytes // kernels.MEMO.itemsize).bit_length() - 1), kernels.MEMO)
        self.nodes = 0

    def rank(
        self, places: int, nodes: int, stop: Stop, *, probes: bool = True, script: Sequence[int] = ()
    ) -> list[Outlook] | None:
        """The best first guesses, or the first of `script` alone. None if the budget ends before the proof."""
        search = self._state(places, nodes, stop, probes, script)
        stop.run(lambda: kernels.search(search, len(self._problem.spans)))
        self.nodes += min(nodes, int(search.counters[kernels.NODES]))
        if search.counters[kernels.STOPPED]:
            return None
        podium = search.podium[np.isfinite(search.podium["cost"])].tolist()
        return [Outlook(int(self._columns.words[guess]), cost, late, lost, True) for guess, cost, late, lost in podium]

    def _state(self, places: int, nodes: int, stop: Stop, probes: bool, script: Sequence[int]) -> kernels.Search:
        problem, column_of = self._problem, self._columns.of_word
        count, width = len(problem.spans), problem.table.shape[1]
        depths = count + len(problem.stakes.ends) + 1
        size, sizes = len(problem.words), np.diff(problem.spans).ravel().tolist()
        stack = np.empty(min(MOST_STACKED, depths * count * math.prod(sizes)), kernels.BOARD)
        for board, (start, stop_at) in zip(stack, problem.spans.tolist(), strict=False):
            board["base"], board["mask"] = start, 2 ** (stop_at - start) - 1
        word_of = np.full(width, -1, np.int64)
        word_of[column_of[problem.words]] = np.arange(size)
        podium = np.zeros(min(places, width), kernels.PLACE)
        podium["cost"] = np.inf
        legal = pack(np.pad(self._columns.legal, (0, width - len(self._columns.legal))) | (word_of >= 0))
        return kernels.Search(
            table=problem.table,
            weights=problem.weights,
            ends=problem.stakes.ends,
            guess_of=column_of[problem.words],
            word_of=word_of,
            legal=legal,
            script=column_of[np.array(script, np.int64)],
            podium=podium,
            memo=self._memo,
            stack=stack,
            buckets=np.zeros((size + depths, size), np.uint64),
            confusing=np.empty((size, max(sizes), len(legal)), np.uint64),
            moves=np.empty((depths, size), kernels.MOVE),
            alive=np.empty((depths, len(legal)), np.uint64),
            crowds=np.empty((depths, 2, width), np.uint16),
            tally=np.zeros(1, kernels.TALLY),
            open=np.empty(count, kernels.OPEN),
            played=np.empty(count + 1, np.uint64),
            words=np.empty(MOST_WORDS, np.int64),
            coarser=np.empty_like(legal),
            sums=np.empty(count + 1),
            counters=np.array([0, nodes, 0, probes], np.int64),
            stop=stop.flag,
        )
