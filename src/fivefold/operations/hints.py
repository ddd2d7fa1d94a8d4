"""Help that leaves the word to the player."""

from typing import Annotated

from fivefold.coach import hints
from fivefold.coach.hints import LEVELS, Hint
from fivefold.games.game import Player, Position
from fivefold.operations.advice import bridged
from fivefold.operations.declaring import operation
from fivefold.operations.fields import Flag
from fivefold.operations.groups import NoSpoilers, Repertoire


@operation(stored=False, searches=lambda given: given.get("level") == LEVELS)
def hint(
    position: Position,
    level: Annotated[int, Flag("1 the count, 2 a useful letter, 3 a good guess.", most=LEVELS)] = 1,
    *,
    no_spoilers: NoSpoilers = False,
    player: Player,
    repertoire: Repertoire,
) -> Hint:
    """Help in place of the word."""
    position = repertoire.applied(position)
    given = hints.hint(position, player, level, no_spoilers=no_spoilers)
    result: Hint = bridged(given, position, given.notes)
    return result
