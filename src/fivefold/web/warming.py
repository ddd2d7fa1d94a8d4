"""Loading the kernels before the first search needs them, and knowing when that means compiling."""

import atexit
import threading
from contextlib import suppress
from typing import Any

from llvmlite.binding import ffi
from numba.core import event

from fivefold.errors import FivefoldError
from fivefold.games.game import Player, Position
from fivefold.models.catalog import built_in_model
from fivefold.rules.calendar import today
from fivefold.runtime import Budget
from fivefold.settings import Settings


class _Compilations(event.Listener):
    depth = 0  # Numba compiles under one lock, so this needs none.

    def on_start(self, started: Any) -> None:
        self.depth += 1

    def on_end(self, ended: Any) -> None:
        self.depth = max(0, self.depth - 1)


_compilations = _Compilations()
event.register("numba:compile", _compilations)


def compiling() -> bool:
    return _compilations.depth > 0


def keep_threads_out_of_llvm_at_exit() -> None:
    """A daemon thread that is still compiling would crash as the process takes LLVM down around it.

    Every call into LLVM holds this lock, so taking it waits for one call and not for the whole compilation.
    """
    atexit.register(ffi.lib._lock.__enter__)


def warm_up(closing: threading.Event) -> None:
    """The preview's kernels go first, so that the page has advice while the search compiles."""
    with suppress(FivefoldError):  # The page reports it when it asks for advice.
        position = Position(built_in_model("original", today(), Settings()), rows=["crane:..y.g"])
        for strategy in ("entropy", "optimal"):
            position.game.advise(position, Player(strategy, budget=Budget(cancel=closing), use_books=False), 1)
