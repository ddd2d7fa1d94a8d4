"""Loading the kernels before the first search needs them."""

import threading
from contextlib import suppress

from fivefold.errors import FivefoldError
from fivefold.games.game import Player, Position
from fivefold.models.catalog import built_in_model
from fivefold.rules.calendar import today
from fivefold.runtime import Budget
from fivefold.settings import Settings


def warm_up(closing: threading.Event) -> None:
    """The preview's kernels go first, so that the page has advice while the search compiles."""
    with suppress(FivefoldError):  # The page reports it when it asks for advice.
        position = Position(built_in_model("original", today(), Settings()), rows=["crane:..y.g"])
        for strategy in ("entropy", "optimal"):
            position.game.advise(position, Player(strategy, budget=Budget(cancel=closing), use_books=False), 1)
