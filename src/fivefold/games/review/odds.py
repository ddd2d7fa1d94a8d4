"""How likely a row's colours were, as figures and in plain words."""

from dataclasses import dataclass
from fractions import Fraction

import numpy as np

from fivefold.games.boards.figures import hit_chances
from fivefold.games.boards.layout import layout_of
from fivefold.games.position import Position
from fivefold.rules.feedback import GREEN, encode

PLAIN_DENOMINATOR = 20


@dataclass(frozen=True)
class Odds:
    """Chances as they stood before the guess. All but the first are None while several boards are in play."""

    win: float  # Of solving a board with this guess.
    landing: float | None = None  # Of these very colours.
    fewer: float | None = None  # Of being left with fewer words than these colours leave. A win leaves none.
    more: float | None = None


def odds_of(before: Position, after: Position) -> Odds:
    model, layout = before.model, before.derived(layout_of)
    guess = model.lexicon.index[after.rows[-1].guess]
    win = min(1.0, float(hit_chances(model, layout)[guess]))
    if layout.unsolved > 1:
        return Odds(win)
    (group,) = layout.groups
    winning = encode(GREEN * model.lexicon.length)
    seen = encode(after.derived(layout_of).columns[group.boards[0]][-1].feedback)
    codes = model.lexicon.spelling.replies(guess, group.candidates.words)
    sizes = np.bincount(codes, minlength=winning + 1)
    sizes[winning] = 0
    weights = group.candidates.weights

    def chance(words: np.ndarray) -> float:
        return float(weights[words].sum() / weights.sum())

    if seen not in codes:
        return Odds(win, 0.0)
    return Odds(win, chance(codes == seen), chance(sizes[codes] < sizes[seen]), chance(sizes[codes] > sizes[seen]))


def in_words(odds: Odds, *, solved: bool) -> str:
    if odds.landing is None:
        if odds.win in (0, 1):
            return "It was sure to solve a board." if odds.win else "It was not expected to solve a board."
        return f"The odds were {ratio(odds.win)} to solve a board, and it did{'' if solved else ' not'}."
    if not odds.landing:
        return "No answer of the model gives these colours, so they came as a surprise."
    if odds.landing == 1:
        return "It was the only word left." if solved else "These colours were certain."
    if solved:
        return f"The odds were {ratio(odds.win)} to win."
    win = f", {ratio(odds.win)} to win" if odds.win else ""
    parts = [f"{ratio(chance)} to be left with {what}" for chance, what in _alternatives(odds)]
    return f"The odds were {ratio(odds.landing)} to land here{win}" + "".join(f", {part}" for part in parts[:1]) + "."


def _alternatives(odds: Odds) -> list[tuple[float, str]]:
    """What else could have happened, likelier first. A win is told apart."""
    fewer, more = odds.fewer or 0.0, odds.more or 0.0
    found = [(fewer, "fewer words")] * (fewer - odds.win > 1e-12) + [(more, "more words")] * (more > 0)
    return sorted(found, reverse=True)


def ratio(chance: float) -> str:
    """`3 in 4`, or `about 1 in 37`. What is not certain never reads as certain."""
    plain = Fraction(chance).limit_denominator(PLAIN_DENOMINATOR)
    if not 0 < plain < 1 or abs(plain - chance) > 1e-12:
        if 0.15 <= chance <= 0.85:
            plain = Fraction(chance).limit_denominator(10)
        else:
            rare = Fraction(1, round(1 / max(min(chance, 1 - chance), 1e-12)))
            plain = rare if chance < 0.5 else 1 - rare
    return f"{'about ' * (abs(plain - chance) > 1e-12)}{plain.numerator:,} in {plain.denominator:,}"
