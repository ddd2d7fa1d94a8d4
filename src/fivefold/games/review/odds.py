"""How likely a row's colours were."""

from dataclasses import dataclass
from functools import reduce
from typing import NamedTuple

import numpy as np

from fivefold.engine.arrays import Floats, Ints
from fivefold.games.boards.figures import hit_chances
from fivefold.games.boards.layout import layout_of
from fivefold.games.position import Position
from fivefold.rules.feedback import GREEN, encode

STEPS_PER_DOUBLING = 32


@dataclass(frozen=True)
class Odds:
    """Chances as they stood before the guess.

    Several boards are taken as independent, and compared by the product of their words left.
    """

    win: float  # Of solving a board with this guess.
    landing: float  # Of these very colours; 0 if no answer of the model gives them.
    fewer: float  # Of being left with fewer words than these colours leave. A win leaves none.
    more: float


class _Replies(NamedTuple):
    """One board's replies to a guess, by code."""

    chances: Floats
    sizes: Ints
    seen: int


def odds_of(before: Position, after: Position) -> Odds:
    model, layout, columns = before.model, before.derived(layout_of), after.derived(layout_of).columns
    guess, winning = model.lexicon.index[after.rows[-1].guess], encode(GREEN * model.lexicon.length)
    boards = []
    for group in layout.groups:
        codes = model.lexicon.spelling.replies(guess, group.candidates.words)
        masses = np.bincount(codes, group.candidates.weights, winning + 1)
        sizes = np.bincount(codes[codes != winning], minlength=winning + 1)
        boards += [_Replies(masses / masses.sum(), sizes, encode(columns[one][-1].feedback)) for one in group.boards]
    win = min(1.0, float(hit_chances(model, layout)[guess]))
    landing = float(np.prod([board.chances[board.seen] for board in boards]))
    if not landing:
        return Odds(win, 0.0, 0.0, 0.0)
    # Logarithms turn the product into a sum, whose distribution is a convolution.
    steps = [board.sizes if len(boards) == 1 else _logarithms(board.sizes) for board in boards]
    spread = reduce(np.convolve, (np.bincount(step, board.chances) for step, board in zip(steps, boards, strict=True)))
    seen = sum(int(step[board.seen]) for step, board in zip(steps, boards, strict=True))
    return Odds(win, landing, min(1.0, float(spread[:seen].sum())), min(1.0, float(spread[seen + 1 :].sum())))


def _logarithms(sizes: Ints) -> Ints:
    """A solved board counts as half a word."""
    steps: Ints = np.rint(np.log2(np.maximum(2 * sizes, 1)) * STEPS_PER_DOUBLING).astype(np.int64)
    return steps
