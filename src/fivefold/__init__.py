"""Exact advice, reviews and proofs for Wordle and its family.

The names in `__all__` are the public API. Every submodule is private and may change.
"""

import importlib
import logging
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from fivefold.api import (
        evaluate,
        feedback,
        hint,
        load_model,
        prove,
        rank_openers,
        read,
        read_shares,
        review,
        solve,
        suggest,
        verify,
    )
    from fivefold.coach.hints import Hint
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
    from fivefold.games.evaluation import Evaluation, Playthrough
    from fivefold.games.game import Position, Rules
    from fivefold.games.openers import OpenerRanking
    from fivefold.models.model import Model
    from fivefold.rules.feedback import Row
    from fivefold.runtime import Budget
    from fivefold.service.pictures import Screenshot

__version__ = "0.1.0"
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
# Searched in order for a public name when it is first used, which keeps `import fivefold` quick.
_HOMES = ("errors", "api", "games.advice", "games.game", "rules.feedback", "engine.measures")

logging.getLogger(__name__).addHandler(logging.NullHandler())

if not TYPE_CHECKING:

    def __getattr__(name: str) -> object:
        for home in _HOMES if name in __all__ else ():
            if hasattr(module := importlib.import_module(f"{__name__}.{home}"), name):
                return getattr(module, name)
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")

    def __dir__() -> list[str]:
        return [*__all__, "__version__"]
