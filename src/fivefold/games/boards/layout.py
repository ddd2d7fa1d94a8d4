"""What the rows leave on each board, and what a guess may do to it.

Every open board has seen the same guesses, so two boards have either the same words left or none in
common. Boards with the same words form a group, whose answers are distinct members of that one set.
"""

from dataclasses import dataclass, replace
from functools import cached_property, lru_cache

import numpy as np

from fivefold.engine.arrays import Floats, Ints
from fivefold.errors import ContradictionError, naming
from fivefold.games.advice import Board, Suggestion
from fivefold.games.boards.rows import Column, columns_of, is_solved
from fivefold.games.candidates import Candidates, fitting
from fivefold.games.game import Position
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
    with naming(board_names(boards), board=boards[0] + 1):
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


def boards_of(model: Model, layout: Layout) -> tuple[Board, ...]:
    boards = {board: Board((word,), (1.0,), solved=True) for board, word in layout.solved.items()}
    for group in filter(None, (*layout.groups, layout.unopened)):
        shared = replace(group.candidates.board(model), probabilities=tuple(group.chances.tolist()))
        boards |= dict.fromkeys(group.boards, shared)
    return tuple(boards[board] for board in sorted(boards))


def hit_chances(model: Model, layout: Layout) -> Floats:
    """Each word's chance of solving an open board."""
    chances = np.zeros(len(model.lexicon))
    for group in layout.groups:
        chances[group.candidates.words] = 1.0 if group.determined else group.chances * len(group.boards)
    return chances


def with_figures(suggestion: Suggestion, model: Model, layout: Layout) -> Suggestion:
    """Bits and words left are summed over the open boards. To win here is to solve one of them."""
    guess, groups = model.lexicon.index[suggestion.word], layout.groups
    replies = model.lexicon.spelling.replies(guess, np.concatenate([group.candidates.words for group in groups]))
    owners = np.repeat(np.arange(len(groups)), [len(group.candidates) for group in groups])
    labels, bucket, sizes = np.unique(replies * len(groups) + owners, return_inverse=True, return_counts=True)
    weights = np.concatenate([group.candidates.weights for group in groups])
    owner = (labels % len(groups)).astype(np.intp)
    chances = np.bincount(bucket, weights) / np.bincount(owners, weights)[owner]
    summed = chances * np.array([len(group.boards) for group in groups])[owner]
    return replace(
        suggestion,
        entropy=float(summed @ np.log2(1 / chances)),
        win_probability=float(hit_chances(model, layout)[guess]),
        expected_remaining=float(summed @ sizes),
        worst_bucket=int(sizes.max()),
    )


@dataclass
class RowFigures:
    """A played row. Bits are summed over the boards that show it, each taken on its own."""

    word: str
    remaining: list[int | None]  # Words left on each board after it; None where the board does not show it.
    bits_expected: float = 0.0
    bits_gained: float = 0.0


@dataclass(frozen=True)
class Story:
    """Get it with `position.derived(story_of)`."""

    rows: list[RowFigures]
    alternatives: list[list[str]]  # For each solved board, what else it could have been when it was solved.


def story_of(position: Position) -> Story:
    model, columns = position.model, position.derived(layout_of).columns
    lexicon = model.lexicon
    story = Story([RowFigures(row.guess, [None] * len(columns)) for row in position.rows], [[] for _ in columns])
    answers = model.ranked(model.prior)
    for board, column in enumerate(columns):
        words, weights = answers, model.prior
        for index, (figures, row) in enumerate(zip(story.rows, column, strict=False)):
            guess = lexicon.index[row.guess]
            codes = lexicon.spelling.replies(guess, words)
            if encode(row.feedback) not in codes:  # No answer fits from here on, so the board widens.
                weights = model.fallback
                words = model.ranked(weights * lexicon.spelling.allowed(column[:index], "strict"))
                codes = lexicon.spelling.replies(guess, words)
            masses = np.bincount(codes, weights[words])
            chances = masses[masses > 0] / masses.sum()
            figures.bits_expected += float(chances @ np.log2(1 / chances))
            figures.bits_gained += float(np.log2(masses.sum() / masses[encode(row.feedback)]))
            if is_solved(column[: index + 1]):
                story.alternatives[board] = [model.guesses[word] for word in words.tolist() if word != guess]
            words = words[codes == encode(row.feedback)]
            figures.remaining[board] = len(words)
    return story
