"""One-turn figures: what a guess may do to the boards, and what each played row did."""

from dataclasses import dataclass, replace

import numpy as np

from fivefold.engine.arrays import Floats
from fivefold.games.advice import Board, Suggestion
from fivefold.games.boards.entry import is_solved
from fivefold.games.boards.layout import Layout, layout_of
from fivefold.games.position import Position
from fivefold.games.wordle.ranking import described
from fivefold.models.model import Model
from fivefold.rules.feedback import encode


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
    parts = [(len(group.boards), described(suggestion, model, group.candidates)) for group in layout.groups]
    return replace(
        suggestion,
        entropy=sum(count * (part.entropy or 0.0) for count, part in parts),
        win_probability=float(hit_chances(model, layout)[model.lexicon.index[suggestion.word]]),
        expected_remaining=sum(count * (part.expected_remaining or 0.0) for count, part in parts),
        worst_bucket=max(part.worst_bucket or 0 for _, part in parts),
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
