"""The parts of requests and replies that several routes have."""

import datetime as dt
import threading
from typing import Annotated

from pydantic import BaseModel, Field

from fivefold.games.game import Player, Position, Rules, game_named, replay
from fivefold.models.model import Model
from fivefold.rules.calendar import parse_day
from fivefold.rules.clues import Mode
from fivefold.rules.feedback import split_row
from fivefold.rules.objective import MAX_TURNS
from fivefold.runtime import Budget
from fivefold.web.services import Services

Name = Annotated[str, Field(max_length=40)]
RowText = Annotated[str, Field(max_length=8000, examples=["crane:..y.g"])]


class Query(BaseModel, extra="forbid"):
    """A misspelt field is refused, not ignored."""


class Reply(BaseModel, extra="allow"):
    """A reply may have further fields."""


class ModelQuery(Query):
    model: Name | None = Field(default=None, description="A built-in model. Default: the game's.")
    date: Name = Field(default="today", description="The puzzle's day, as YYYY-MM-DD.")

    def model_name(self, services: Services, game: str = "wordle") -> str:
        return self.model or (services.settings().model if game == "wordle" else game_named(game).default_model)

    def load(self, services: Services, game: str = "wordle") -> Model:
        return services.model(self.model_name(services, game), parse_day(self.date), services.settings())


class PositionQuery(ModelQuery):
    game: Name = "wordle"
    mode: Mode = "normal"
    sequence: bool = False
    rows: list[RowText] = Field(default=[], max_length=MAX_TURNS, description="As at the command line.")
    answers: list[Name] | None = Field(
        default=None, max_length=32, description="The hidden words, if they are known. Rows then need no colours."
    )

    def position(self, services: Services) -> Position:
        start = Position(self.load(services, self.game), Rules(self.game, self.mode, sequence=self.sequence))
        answers = None if self.answers is None else start.game.read_answers(start.model, self.answers)
        return replay(start, map(split_row, self.rows), answers)


def player_of(
    services: Services, cancel: threading.Event, strategy: str = "optimal", seconds: float | None = None
) -> Player:
    return Player(strategy, budget=Budget(seconds=seconds, cancel=cancel), settings=services.settings())


class Word(Reply):
    word: str
    offensive: bool = Field(description="Whether a display should mask it.")


class ModelFacts(Reply):
    name: str
    date: dt.date | None
    history_to: dt.date | None
    identity: str
    answers: int
    guesses: int


class RuleFacts(Reply):
    game: str
    mode: Mode
    max_guesses: int
    sequence: bool
