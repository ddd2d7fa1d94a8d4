"""First moves for the built-in games, from a longer look-ahead than a user would wait for.

`scripts/make_board_openings.py` makes the file again.
"""

import hashlib
from functools import cache
from pathlib import Path
from typing import Any

from fivefold.games.player import Player
from fivefold.games.position import Position
from fivefold.games.wordle.ranking import Ranking
from fivefold.storage.documents import Format, digest

OPENINGS = Format("board-openings", 1)
PATH = Path(__file__).with_name("openings.json")


def opening_key(position: Position, player: Player) -> str:
    model, rules = position.model, position.rules
    weights = hashlib.sha256(model.prior.astype("<i8").tobytes()).hexdigest()
    inputs = digest(model.lexicon.identity, weights, str(player.objective), player.settings.search.loss_cost)
    return f"{rules.game}{'-sequence' * rules.sequence}-{model.name}-{inputs[:16]}"


def shipped_opening(position: Position, player: Player) -> Ranking | None:
    stored = _shipped().get(opening_key(position, player)) if player.use_books else None
    if stored is None:
        return None
    ranking = Ranking.from_dict(stored)
    return None if any(one.word in position.model.banned for one in (*ranking.best, *ranking.possible)) else ranking


@cache
def _shipped() -> dict[str, Any]:
    return OPENINGS.read(PATH, lambda document: dict(document["openings"])) or {}
