"""A review that needs no search."""

from fivefold import Model, Rules
from fivefold.coach.odds import Odds
from fivefold.coach.report import Review, ReviewedRow
from fivefold.notes import Note

ROW = ReviewedRow(
    word="crane",
    feedback="ggggg",
    best="crane",
    skill=99,
    luck=50,
    skill_cost=0,
    luck_cost=0,
    expected_before=1,
    expected_after=1,
    loss_probability=0,
    best_loss_probability=0,
    exact=True,
    coverage=1,
    words_before=(1,),
    words_after=(0,),
    bits_expected=0,
    bits_gained=0,
    ignored=(),
    odds=Odds(1, 1, 0, 0),
    familiar_best="crane",
    reason=Note("best", "No guess was better."),
)
GAME = Review(
    model=Model.from_words(["crane"]), rules=Rules(), rows=(ROW,), answers=("crane",), won=True, over=True, solver=None
)
