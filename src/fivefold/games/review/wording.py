"""A review in words. It says what a choice cost, and never calls one bad."""

from __future__ import annotations

from typing import TYPE_CHECKING

from fivefold.games.columns import percent
from fivefold.games.review.odds import in_words
from fivefold.games.review.scores import TOP
from fivefold.games.spoilers import is_withheld

if TYPE_CHECKING:
    from fivefold.games.review.report import Review, ReviewedRow
    from fivefold.models.model import Model

PRAISE = ((95, "Excellent. "), (85, "A strong guess. "), (70, "A fair guess. "), (0, ""))
FORTUNE = ((85, "Very lucky. "), (62, "Lucky. "), (38, ""), (15, "Unlucky. "), (0, "Very unlucky. "))
NOTABLE_RISK = 0.005


def on_skill(row: ReviewedRow, model: Model) -> str:
    best = "another word" if is_withheld(row.best) else model.display(row.best)
    if row.skill == TOP:
        same = row.word == row.best
        said = "The solver's choice too." if same else f"Just as good as the solver's choice, {best}."
    else:
        saving = f"{row.skill_cost:.2f}" if row.skill_cost >= 0.005 else "under 0.01"
        gain = f"saves {saving} guesses on average" if row.skill_cost else "is no quicker, but safer"
        riskier = row.loss_probability - row.best_loss_probability >= NOTABLE_RISK
        said = f"{'' if riskier else _band(PRAISE, row.skill)}{best[0].upper()}{best[1:]} {gain}."
        if riskier:
            said += f" It risks a loss in {percent(row.best_loss_probability)} of games, "
            said += f"against {percent(row.loss_probability)}."
    if row.ignored:
        lead = "It did well to set clues aside" if row.skill >= PRAISE[0][0] else "Clues not used"
        said += f" {lead}: {'; '.join(row.ignored)}."
    return said


def on_luck(row: ReviewedRow) -> str:
    return _band(FORTUNE, row.luck) + in_words(row.odds, solved=row.solved)


def summary(review: Review) -> str:
    skill, luck = review.skill_cost, review.luck_cost
    if review.won:
        result = f"Solved in {len(review.rows)}."
    elif review.over:
        result = f"Not solved this time, which counts as {review.score}."
    else:
        result = f"The game is not over: best play from here takes {review.rows[-1].expected_after:.2f} in all."
    choices = "no guess could have been better" if review.skill == TOP else f"your choices added {skill:.2f}"
    fortune = "luck played no part" if abs(luck) < 0.005 else f"luck {'added' if luck > 0 else 'saved'} {abs(luck):.2f}"
    return f"{result} Best play expected {review.expected_at_start:.2f} guesses; {choices}, and {fortune}."


def _band(bands: tuple[tuple[int, str], ...], score: int) -> str:
    return next(text for least, text in bands if score >= least)
