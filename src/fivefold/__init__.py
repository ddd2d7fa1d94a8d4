"""Exact advice, reviews and proofs for Wordle and its family.

The names in `__all__` are the public API. Every submodule is private and may change.
"""

import importlib
import logging
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from fivefold.api import feedback, load_model, solve, suggest
    from fivefold.errors import (
        ContradictionError,
        FeedbackError,
        FivefoldError,
        IllegalGuessError,
        InputError,
        RefusedError,
        StorageError,
        WordError,
    )
    from fivefold.execution.budget import Budget
    from fivefold.games.advice import Advice, Suggestion
    from fivefold.games.position import Position, Rules
    from fivefold.games.solving import Playthrough
    from fivefold.models.model import Model
    from fivefold.rules.row import Row

__version__ = "0.1.0"
__all__ = [
    "Advice",
    "Budget",
    "ContradictionError",
    "FeedbackError",
    "FivefoldError",
    "IllegalGuessError",
    "InputError",
    "Model",
    "Playthrough",
    "Position",
    "RefusedError",
    "Row",
    "Rules",
    "StorageError",
    "Suggestion",
    "WordError",
    "feedback",
    "load_model",
    "solve",
    "suggest",
]
# Searched in order for a public name when it is first used, which keeps `import fivefold` quick.
_HOMES = ("errors", "api", "games.advice", "games.position")

logging.getLogger(__name__).addHandler(logging.NullHandler())

if not TYPE_CHECKING:

    def __getattr__(name: str) -> object:
        for home in _HOMES if name in __all__ else ():
            if hasattr(module := importlib.import_module(f"{__name__}.{home}"), name):
                return getattr(module, name)
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")

    def __dir__() -> list[str]:
        return [*__all__, "__version__"]
