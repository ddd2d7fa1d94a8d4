"""The base of results that were worked out for a position."""

from dataclasses import dataclass, field

from fivefold.games.game import Position, Rules
from fivefold.models.model import Model
from fivefold.results import UNREPORTED, Noted, reported


@dataclass(frozen=True, kw_only=True)
class Situated(Noted):
    position: Position = field(metadata=UNREPORTED, repr=False)

    @reported
    def model(self) -> Model:
        return self.position.model

    @reported
    def rules(self) -> Rules:
        return self.position.rules
