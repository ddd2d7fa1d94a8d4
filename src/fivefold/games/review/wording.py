"""A review in words. It says what a choice cost, and never calls one bad."""

from __future__ import annotations

from fractions import Fraction
from typing import TYPE_CHECKING

from fivefold.games.columns import percent
from fivefold.games.review.scores import NOISE, TOP
from fivefold.games.spoilers import is_withheld

if TYPE_CHECKING:
    from fivefold.games.review.report import Review, ReviewedRow
    from fivefold.models.model import Model

EXCELLENT, LUCKY, EVEN = 95, 62, 38
PRAISE = ((EXCELLENT, "Excellent. "), (85, "A strong guess. "), (70, "A fair guess. "), (0, ""))
FORTUNE = ((85, "Very lucky. "), (LUCKY, "Lucky. "), (EVEN, ""), (15, "Unlucky. "), (0, "Very unlucky. "))
NOTABLE_RISK, NOTABLE_WIN = 0.005, 0.02
PLAIN_DENOMINATOR = 20


def on_skill(row: ReviewedRow, model: Model) -> str:
    said = _against_the_best(row, model)
    if row.ignored:
        lead = "It could afford to set clues aside" if row.skill >= EXCELLENT else "Clues not used"
        said += f" {lead}: {'; '.join(row.ignored)}."
    return said


def _against_the_best(row: ReviewedRow, model: Model) -> str:
    best = "Another word" if is_withheld(row.best) else model.display(row.best)
    if row.skill == TOP:
        if is_withheld(row.best):
            return "A best guess."
        return "The solver's choice too." if row.word == row.best else f"As good as the solver's choice, {best}."
    saving = f"{row.skill_cost:.2f}" if row.skill_cost >= 0.005 else "under 0.01"
    gain = f"saves {saving} guesses on average" if row.skill_cost > NOISE else "is no quicker, but safer"
    if row.loss_probability - row.best_loss_probability < NOTABLE_RISK:
        return f"{_band(PRAISE, row.skill)}{best} {gain}."
    return (
        f"{best} {gain}: it loses {percent(row.best_loss_probability)} of games, not {percent(row.loss_probability)}."
    )


def on_luck(row: ReviewedRow) -> str:
    odds, several = row.odds, sum(map(bool, row.words_before)) > 1
    fortune = _band(FORTUNE, row.luck)
    if not odds.landing:
        return f"{fortune}No answer of the model gives these colours, so they came as a surprise."
    if odds.landing > 1 - NOISE:
        return "It was the only word left." if row.solved and not several else "These colours were certain."
    if row.solved and not several:
        return f"{fortune}The odds were {ratio(odds.win)} to win."
    chances = [] if several else [f"{ratio(odds.landing)} to land here"]
    if odds.win < 1 - NOISE and (row.solved or odds.win >= NOTABLE_WIN):
        chances.append(f"{ratio(odds.win)} to {'solve a board' if several else 'win'}")
    chance, what = max((odds.fewer, "fewer"), (odds.more, "more"))
    if chance > NOISE and (several or what == "more" or chance - odds.win > NOISE):
        chances.append(f"{ratio(chance)} to be left with {what} words")
    said = f"The odds were {', '.join(chances)}." if chances else "Other colours would have left as many words."
    if row.luck < EVEN and odds.more > odds.fewer:
        said += " But the words that are left are hard to tell apart."
    elif row.luck >= LUCKY and odds.fewer > odds.more:
        said += " But the words that are left are easy to tell apart."
    return fortune + said


def summary(review: Review) -> str:
    luck = review.luck_cost
    if review.won:
        result = f"Solved in {len(review.rows)}."
    elif review.over:
        result = f"Not solved this time, which counts as {review.score}."
    else:
        result = f"The game is not over: best play from here takes {review.rows[-1].expected_after:.2f} in all."
    added = f"{review.skill_cost:.2f}" if review.skill_cost >= 0.005 else "under 0.01"
    choices = "every guess of yours was a best one" if review.skill == TOP else f"your choices added {added}"
    fortune = "luck played no part" if abs(luck) < 0.005 else f"luck {'added' if luck > 0 else 'saved'} {abs(luck):.2f}"
    return f"{result} Best play expected {review.expected_at_start:.2f} guesses; {choices}, and {fortune}."


def ratio(chance: float) -> str:
    """`3 in 4`, or `about 1 in 37`. What is not certain never reads as certain."""
    plain = Fraction(chance).limit_denominator(PLAIN_DENOMINATOR)
    if not 0 < plain < 1 or abs(plain - chance) > 1e-12:
        if 0.15 <= chance <= 0.85:
            plain = Fraction(chance).limit_denominator(10)
        else:
            rare = Fraction(1, round(1 / max(min(chance, 1 - chance), NOISE)))
            plain = rare if chance < 0.5 else 1 - rare
    return f"{'about ' * (abs(plain - chance) > 1e-12)}{plain.numerator:,} in {plain.denominator:,}"


def _band(bands: tuple[tuple[int, str], ...], score: int) -> str:
    return next(text for least, text in bands if score >= least)
