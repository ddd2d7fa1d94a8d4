"""The functions of the public API."""

import datetime as dt
from collections.abc import Iterable, Sequence
from os import PathLike
from pathlib import Path

from fivefold.errors import InputError
from fivefold.execution.budget import Budget
from fivefold.games.advice import Advice
from fivefold.games.player import Player, Strategy
from fivefold.games.position import Position
from fivefold.games.solving import Playthrough, play_out
from fivefold.models.catalog import built_in_model
from fivefold.models.model import Model
from fivefold.rules.calendar import parse_day
from fivefold.rules.feedback import score
from fivefold.rules.objective import Objective
from fivefold.rules.words import parse_word
from fivefold.storage.settings import Settings, load_settings

ConfigFile = str | PathLike[str] | None


def load_model(name: str | None = None, *, date: dt.date | str = "today", config: ConfigFile = None) -> Model:
    """A built-in model, by default `daily`. A dated one knows only the stored history before `date`."""
    settings = _settings(config)
    return built_in_model(name or settings.model, parse_day(date), settings)


def feedback(guess: str, answer: str) -> str:
    """Wordle's colours for a guess: `.` for grey, `y` for yellow and `g` for green."""
    return score(parse_word(guess), parse_word(answer))


def suggest(
    position: Position,
    *,
    top: int = 5,
    strategy: Strategy = "optimal",
    objective: str = "mean",
    openers: Iterable[str] = (),
    budget: Budget | None = None,
    config: ConfigFile = None,
) -> Advice:
    """The best next guesses."""
    if top < 1:
        raise InputError(f"top must be at least 1, not {top}.")
    return position.game.advise(position, _player(strategy, objective, openers, budget, config), top)


def solve(
    position: Position,
    answers: str | Sequence[str] = (),
    *,
    strategy: Strategy = "optimal",
    objective: str = "mean",
    openers: Iterable[str] = (),
    budget: Budget | None = None,
    config: ConfigFile = None,
) -> Playthrough:
    """The solver's game from `position`: `suggest`'s first choice on every turn."""
    return play_out(position, _player(strategy, objective, openers, budget, config), _words(answers))


def _words(given: str | Iterable[str]) -> tuple[str, ...]:
    return tuple(given.replace(",", " ").split() if isinstance(given, str) else given)


def _settings(config: ConfigFile) -> Settings:
    return load_settings(None if config is None else Path(config))


def _player(
    strategy: Strategy, objective: str, openers: Iterable[str], budget: Budget | None, config: ConfigFile
) -> Player:
    return Player(strategy, Objective.parse(objective), _words(openers), budget or Budget(), _settings(config))
