"""The `optimal` strategy."""

from dataclasses import replace

from fivefold.games.player import Player
from fivefold.games.position import Position
from fivefold.games.wordle import strategies
from fivefold.games.wordle.ranking import Ranking


def rank(position: Position, player: Player, top: int, possible: int) -> Ranking:
    return strategies.rank(position, replace(player, strategy="entropy"), top, possible)
