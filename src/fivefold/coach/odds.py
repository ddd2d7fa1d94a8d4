"""The chances of a guess's colours, as they stood before it."""

from dataclasses import dataclass
from fractions import Fraction
from functools import reduce
from typing import NamedTuple

import numpy as np

from fivefold.engine.arrays import Floats, Ints
from fivefold.games.advice import Board, plausible_count
from fivefold.games.boards.layout import hit_chances, layout_of
from fivefold.games.game import Position
from fivefold.models.model import Model
from fivefold.rules.feedback import GREEN, encode

STEPS_PER_DOUBLING = 32
PLAIN_DENOMINATOR = 20
RAREST = 1e-9


@dataclass(frozen=True)
class Odds:
    """Several boards are taken as independent, and compared by the product of their words left."""

    win: float  # Of solving a board with this guess.
    landing: float  # Of these very colours; 0 if no answer of the model gives them.
    fewer: float  # Of being left with fewer words than these colours leave. A win leaves none.
    more: float
    fewer_plausible: float = 0.0  # The same two, counting only the plausible words.
    more_plausible: float = 0.0


class Replies(NamedTuple):
    """One board's replies to a guess, by code."""

    chances: Floats
    sizes: Ints
    plausible: Ints


def replies_to(guess: str, board: Board, model: Model) -> Replies:
    lexicon, weights = model.lexicon, np.array(board.probabilities)
    words, winning = lexicon.indices(board.words), encode(GREEN * lexicon.length)
    codes = lexicon.spelling.replies(lexicon.index[guess], words)
    chances = np.bincount(codes, weights, winning + 1).astype(np.float64)
    sizes = np.bincount(codes[codes != winning], minlength=winning + 1)
    plausible = np.minimum(sizes, 1)
    for code in np.flatnonzero(sizes > 1):
        plausible[code] = plausible_count(weights[codes == code] / chances[code])
    return Replies(chances, sizes, plausible)


def odds_of(before: Position, after: Position) -> Odds:
    model, layout, columns = before.model, before.derived(layout_of), after.derived(layout_of).columns
    guess = after.rows[-1].guess
    boards: list[tuple[Replies, int]] = []
    for group in layout.groups:
        replies = replies_to(guess, group.candidates.board(model), model)
        boards += [(replies, encode(columns[one][-1].feedback)) for one in group.boards]
    win = min(1.0, float(hit_chances(model, layout)[model.lexicon.index[guess]]))
    landing = min(1.0, float(np.prod([replies.chances[seen] for replies, seen in boards])))
    if not landing:
        return Odds(win, 0.0, 0.0, 0.0)

    def fewer_and_more(counts: list[Ints]) -> tuple[float, float]:
        # Logarithms turn the product into a sum, whose distribution is a convolution.
        steps = list(zip(counts if len(boards) == 1 else map(_logarithms, counts), boards, strict=True))
        spread = reduce(np.convolve, (np.bincount(step, replies.chances) for step, (replies, _) in steps))
        here = sum(int(step[seen]) for step, (_, seen) in steps)
        return min(1.0, float(spread[:here].sum())), min(1.0, float(spread[here + 1 :].sum()))

    of_all = fewer_and_more([replies.sizes for replies, _ in boards])
    return Odds(win, landing, *of_all, *fewer_and_more([replies.plausible for replies, _ in boards]))


def _logarithms(sizes: Ints) -> Ints:
    """A solved board counts as half a word."""
    steps: Ints = np.rint(np.log2(np.maximum(2 * sizes, 1)) * STEPS_PER_DOUBLING).astype(np.int64)
    return steps


def ratio(chance: float) -> str:
    """`3 in 4`, or `about 1 in 37`. What is not certain never reads as certain."""
    plain = Fraction(chance).limit_denominator(PLAIN_DENOMINATOR)
    if not 0 < plain < 1 or abs(plain - chance) > 1e-12:
        if 0.15 <= chance <= 0.85:
            plain = Fraction(chance).limit_denominator(10)
        else:
            rare = Fraction(1, round(1 / max(min(chance, 1 - chance), RAREST)))
            plain = rare if chance < 0.5 else 1 - rare
    return f"{'about ' * (abs(plain - chance) > 1e-12)}{plain.numerator:,} in {plain.denominator:,}"
