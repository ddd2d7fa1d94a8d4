"""Absurdle in `evaluate`: one game against the host, or a challenge for each target."""

from collections.abc import Sequence

from fivefold.execution.progress import Progress
from fivefold.games.player import Player
from fivefold.games.position import Position
from fivefold.games.solving import Playthrough, play_out
from fivefold.games.targets import Target


def play_games(start: Position, player: Player, targets: Sequence[Target], progress: Progress) -> list[Playthrough]:
    """The player sees the target, so games share no moves."""
    games: list[Playthrough] = []
    for target in targets:
        progress("Playing", len(games), len(targets))
        games.append(play_out(start, player, target))
    return games
