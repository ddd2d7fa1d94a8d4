"""How each family of games looks in a terminal. A family's module offers a `VIEW`."""

import importlib
from typing import TYPE_CHECKING

from fivefold.games.game import game_named

if TYPE_CHECKING:
    from fivefold.cli.views.wordle import View


def view_of(game: str) -> "View":
    view: View = importlib.import_module(f"{__name__}.{game_named(game).family}").VIEW
    return view
