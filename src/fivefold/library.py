"""The public API: the operations that programs may call, and their types."""

from fivefold.coach.attempts import Attempt
from fivefold.coach.hints import Hint
from fivefold.coach.league import League
from fivefold.coach.lessons import Lessons
from fivefold.coach.par import Par
from fivefold.coach.report import Review
from fivefold.coach.sheet import Sheet
from fivefold.coach.trend import Trend
from fivefold.coach.verdicts import Verdict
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
from fivefold.games.advice import Suggestion
from fivefold.games.evaluation import Evaluation
from fivefold.games.game import Advice, Position, Rules
from fivefold.games.openers import OpenerRanking
from fivefold.games.playthrough import Playthrough
from fivefold.host.machine import Machine
from fivefold.models.model import Model
from fivefold.operations.advice import suggest
from fivefold.operations.drills import Drills, drills, practise, retry
from fivefold.operations.find import FoundWords, find
from fivefold.operations.hints import Trial, hint, judge, try_word
from fivefold.operations.history import import_history
from fivefold.operations.hosting import Puzzle, deal, host_guess, set_word
from fivefold.operations.league import group
from fivefold.operations.par import Pars, par
from fivefold.operations.pictures import Screenshot, read
from fivefold.operations.player import lessons, trend
from fivefold.operations.positions import feedback, load_model
from fivefold.operations.proofs import explain, prove
from fivefold.operations.reviews import review
from fivefold.operations.shares import read_shares
from fivefold.operations.sheets import sheet
from fivefold.operations.strategies import evaluate, rank_openers, solve
from fivefold.operations.verifying import Verified, verify, verify_tree
from fivefold.proofs.explaining import Explanation
from fivefold.proofs.policy import Policy
from fivefold.proofs.trees import CheckedTree
from fivefold.results import Result
from fivefold.rules.feedback import Row
from fivefold.runtime import Budget, install

__all__ = [
    "Advice",
    "Attempt",
    "Budget",
    "CheckFailedError",
    "CheckedTree",
    "ContradictionError",
    "Drills",
    "Evaluation",
    "Explanation",
    "FeedbackError",
    "FivefoldError",
    "FoundWords",
    "Hint",
    "IllegalGuessError",
    "InputError",
    "League",
    "Lessons",
    "Model",
    "NoPolicyError",
    "OpenerRanking",
    "Par",
    "Pars",
    "Playthrough",
    "Policy",
    "Position",
    "Puzzle",
    "RefusedError",
    "Review",
    "Row",
    "Rules",
    "Screenshot",
    "Share",
    "Sheet",
    "Split",
    "StorageError",
    "Suggestion",
    "Trend",
    "Trial",
    "Verdict",
    "Verified",
    "WordError",
    "deal",
    "drills",
    "evaluate",
    "explain",
    "feedback",
    "find",
    "group",
    "hint",
    "host_guess",
    "import_history",
    "judge",
    "lessons",
    "load_model",
    "par",
    "practise",
    "prove",
    "rank_openers",
    "read",
    "read_shares",
    "retry",
    "review",
    "set_word",
    "sheet",
    "solve",
    "suggest",
    "trend",
    "try_word",
    "verify",
    "verify_tree",
]


def _draw(result: Result, html: bool) -> str | None:
    from fivefold.cli.drawing import drawn  # The terminal's views load only when something is printed.

    return drawn(result, html)


install(Machine())
Result.draw = _draw
