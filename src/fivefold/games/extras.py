"""The optional modules by which a family of games adds to `evaluate`, `openers` and `play`.

`games/<family>/evaluation.py`
    `statistics(evaluation) -> Iterable[Statistic]`: further figures to report.
    `play_games(start, player, targets, progress) -> list[Playthrough] | None`: a quicker way to the same games.
`games/<family>/openers.py`
    `rank_openers(query) -> OpenerRanking`
`games/<family>/daily.py`
    `answers_on(game, day, *, sequence) -> Sequence[str]`: the hidden words of the real game on that day.
"""

import importlib
import importlib.util
from collections.abc import Callable
from typing import Any

from fivefold.games.game import FAMILIES


def family_function(game: str, module: str, name: str) -> Callable[..., Any] | None:
    path = f"fivefold.games.{FAMILIES[game]}.{module}"
    return getattr(importlib.import_module(path), name, None) if importlib.util.find_spec(path) else None
