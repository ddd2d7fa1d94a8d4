"""What this fivefold offers."""

import datetime as dt
from dataclasses import dataclass

from fivefold.games.game import FAMILIES
from fivefold.games.wordle.strategies import NAMED
from fivefold.models.catalog import MODEL_NAMES
from fivefold.operations.declaring import operation
from fivefold.results import Result
from fivefold.rules.calendar import today
from fivefold.version import VERSION


@dataclass(frozen=True)
class Status(Result):
    version: str
    today: dt.date
    games: tuple[str, ...]
    models: tuple[str, ...]
    strategies: tuple[str, ...]
    # Only the local server fills these in.
    can: tuple[str, ...] = ()
    compiling: bool = False
    searches: int = 0


@operation(stored=False)
def status() -> Status:
    """The games, models and strategies that there are."""
    return Status(VERSION, today(), tuple(FAMILIES), tuple(MODEL_NAMES), ("optimal", *NAMED, "percentile:0.5"))
