"""The public API: the operations that programs may call, and their types."""

from fivefold.api import prove, review, verify
from fivefold.coach.hints import Hint
from fivefold.coach.league import League
from fivefold.coach.report import Review
from fivefold.engine.measures import Split
from fivefold.errors import (
    CheckFailedError,
    ContradictionError,
    FeedbackError,
    FivefoldError,
    IllegalGuessError,
    InputError,
    NoPolicyError,
    RefusedError,
    StorageError,
    WordError,
)
from fivefold.formats.shares import Share
from fivefold.games.advice import Advice, Suggestion
from fivefold.games.evaluation import Evaluation
from fivefold.games.game import Position, Rules
from fivefold.games.openers import OpenerRanking
from fivefold.games.playthrough import Playthrough
from fivefold.host.machine import Machine
from fivefold.models.model import Model
from fivefold.operations.advice import suggest
from fivefold.operations.hints import hint
from fivefold.operations.league import group
from fivefold.operations.pictures import Screenshot, read
from fivefold.operations.positions import feedback, load_model
from fivefold.operations.shares import read_shares
from fivefold.operations.strategies import evaluate, rank_openers, solve
from fivefold.results import Result
from fivefold.rules.feedback import Row
from fivefold.runtime import Budget, install

__all__ = [
    "Advice",
    "Budget",
    "CheckFailedError",
    "ContradictionError",
    "Evaluation",
    "FeedbackError",
    "FivefoldError",
    "Hint",
    "IllegalGuessError",
    "InputError",
    "League",
    "Model",
    "NoPolicyError",
    "OpenerRanking",
    "Playthrough",
    "Position",
    "RefusedError",
    "Review",
    "Row",
    "Rules",
    "Screenshot",
    "Share",
    "Split",
    "StorageError",
    "Suggestion",
    "WordError",
    "evaluate",
    "feedback",
    "group",
    "hint",
    "load_model",
    "prove",
    "rank_openers",
    "read",
    "read_shares",
    "review",
    "solve",
    "suggest",
    "verify",
]


def _draw(result: Result, html: bool) -> str | None:
    from fivefold.cli.drawing import drawn  # The terminal's views load only when something is printed.

    return drawn(result, html)


install(Machine())
Result.draw = _draw
