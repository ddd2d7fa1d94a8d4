"""What the rows leave on each board.

Every open board has seen the same guesses, so two boards have either the same words left or none in
common. Boards with the same words form a group, whose answers are distinct members of that one set.
"""

from dataclasses import dataclass
from functools import cached_property, lru_cache

import numpy as np

from fivefold.engine.arrays import Floats, Ints
from fivefold.errors import ContradictionError, naming
from fivefold.games.boards.entry import Column, columns_of, is_solved
from fivefold.games.position import Position
from fivefold.games.wordle.candidates import Candidates, fitting
from fivefold.models.model import Model
from fivefold.rules.feedback import encode


@dataclass(frozen=True)
class Group:
    boards: tuple[int, ...]
    candidates: Candidates

    @property
    def determined(self) -> bool:
        """Whether each of its words is sure to be on one of its boards."""
        return len(self.candidates) == len(self.boards)

    @cached_property
    def chances(self) -> Floats:
        """Each word's chance of being on any one of the boards, given that their answers differ."""
        weights: Floats = self.candidates.weights / self.candidates.weights.sum()
        others = len(self.boards) - 1
        if not others or weights[0] == weights[-1]:
            return weights
        before, after = _subset_masses(weights, others), _subset_masses(weights[::-1], others)[::-1, ::-1]
        masses: Floats = weights * (before * after).sum(axis=0)
        return masses / float(masses.sum())


def _subset_masses(weights: Floats, most: int) -> Floats:
    """`[k, i]`: the sum, over the ways to pick k of the words before word i, of their weights' product."""
    masses = np.zeros((most + 1, len(weights)))
    masses[0] = 1
    for size in range(most):
        masses[size + 1, 1:] = np.cumsum(weights * masses[size])[:-1]
    return masses


@dataclass(frozen=True)
class Layout:
    """Get it with `position.derived(layout_of)`."""

    columns: tuple[Column, ...]
    solved: dict[int, str]  # Each solved board's word.
    groups: tuple[Group, ...]  # Of the open, unsolved boards, in board order.
    unopened: Group | None  # The boards that Sequence has yet to show.

    @property
    def unsolved(self) -> int:
        return len(self.columns) - len(self.solved)

    @cached_property
    def group_of(self) -> dict[int, Group]:
        return {board: group for group in (*self.groups, self.unopened) if group for board in group.boards}

    @property
    def remaining(self) -> tuple[int, ...]:
        boards = range(len(self.columns))
        return tuple(1 if board in self.solved else len(self.group_of[board].candidates) for board in boards)

    @property
    def determined(self) -> list[int]:
        """The words that are sure to solve a board."""
        return [word for group in self.groups if group.determined for word in group.candidates.words.tolist()]


def layout_of(position: Position) -> Layout:
    model = position.model
    columns = columns_of(position.rows, position.game.hidden_words)
    solved = {board: column[-1].guess for board, column in enumerate(columns) if is_solved(column)}
    unsolved = [board for board in range(len(columns)) if board not in solved]
    shown = unsolved[:1] if position.rules.sequence else unsolved
    for board in solved:
        _candidates(model, columns[board], (board,))
    alike: dict[Column, tuple[int, ...]] = {}
    for board in shown:
        alike[columns[board]] = (*alike.get(columns[board], ()), board)
    groups = tuple(Group(boards, _candidates(model, column, boards)) for column, boards in alike.items())
    return Layout(columns, solved, groups, _unopened(model, tuple(unsolved[len(shown) :]), list(solved.values())))


def _unopened(model: Model, boards: tuple[int, ...], found: list[str]) -> Group | None:
    if not boards:
        return None
    words = _answers_fitting(model, ())
    words = words[~model.flags(found)[words]]
    return Group(boards, Candidates(words, model.prior[words]))


def _candidates(model: Model, column: Column, boards: tuple[int, ...]) -> Candidates:
    words = _answers_fitting(model, column)
    if len(words) >= len(boards):
        return Candidates(words, model.prior[words])
    with naming(board_names(boards)):
        found = fitting(model, column)
        if len(found) < len(boards) and model.recovery != "refuse":
            weights = model.fallback * model.lexicon.spelling.allowed(column, "strict")
            words = model.ranked(weights)
            found = Candidates(words, weights[words], widened=True)
        if len(found) < len(boards):
            fit = "one word fits" if len(found) == 1 else f"{len(found)} words fit"
            raise ContradictionError(f"they have the same colours and their answers differ, but only {fit}.")
    return found


@lru_cache(maxsize=2048)
def _answers_fitting(model: Model, column: Column) -> Ints:
    """Heaviest first. Each row narrows what the rows before it left."""
    if not column:
        return model.ranked(model.prior)
    words, (guess, feedback) = _answers_fitting(model, column[:-1]), column[-1]
    fits: Ints = words[model.lexicon.spelling.replies(model.lexicon.index[guess], words) == encode(feedback)]
    return fits


def board_names(boards: tuple[int, ...]) -> str:
    *first, last = (str(board + 1) for board in boards)
    return f"Boards {', '.join(first)} and {last}" if first else f"Board {last}"
