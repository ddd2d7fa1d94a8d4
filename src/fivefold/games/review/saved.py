"""The games that the user has chosen to keep."""

import datetime as dt
from dataclasses import asdict, dataclass
from pathlib import Path
from typing import Any, TypeVar

from fivefold.errors import RefusedError
from fivefold.games.review.report import Review
from fivefold.games.review.scores import TOP
from fivefold.games.spoilers import is_withheld
from fivefold.rules.calendar import today
from fivefold.rules.objective import MAX_TURNS
from fivefold.storage.atomic import locked
from fivefold.storage.documents import Format
from fivefold.storage.paths import data_folder

FORMAT = Format("games", 1)
T = TypeVar("T")


@dataclass(frozen=True, kw_only=True)
class SavedGame:
    """Enough to review the game again, and the figures that it got at the time."""

    date: dt.date
    game: str
    mode: str
    max_guesses: int
    sequence: bool
    model: str
    guesses: tuple[str, ...]
    feedback: tuple[str, ...]
    answers: tuple[str, ...]  # Empty if they were not known.
    won: bool
    skill: int
    luck: int
    expected_at_start: float
    skill_cost: float
    luck_cost: float

    @property
    def score(self) -> int:
        return len(self.guesses) + (not self.won)

    def to_dict(self) -> dict[str, Any]:
        return asdict(self) | {"date": self.date.isoformat()}


def games_file() -> Path:
    return data_folder() / "games.json"


def load_games() -> list[SavedGame]:
    """Oldest first."""
    games = FORMAT.read(games_file(), lambda document: list(map(_read_game, _typed(document, "games", list))))
    return sorted(games or (), key=lambda game: game.date)


def save_game(review: Review) -> list[SavedGame]:
    """Keep a finished game, and return all that are kept. Saving one again replaces it."""
    if not review.over:
        raise RefusedError("The game is not over, so it was not saved.")
    if any(is_withheld(word) for word in (*(row.word for row in review.rows), *(review.answers or ()))):
        raise RefusedError("A review whose words are withheld cannot be saved.")
    new = SavedGame(
        date=review.day or review.model.date or today(),
        game=review.rules.game,
        mode=review.rules.mode,
        max_guesses=review.rules.limit,
        sequence=review.rules.sequence,
        model=review.model.name,
        guesses=tuple(row.word for row in review.rows),
        feedback=tuple(row.feedback for row in review.rows),
        answers=review.answers or (),
        won=review.won,
        skill=review.skill,
        luck=review.luck,
        expected_at_start=review.expected_at_start,
        skill_cost=review.skill_cost,
        luck_cost=review.luck_cost,
    )
    with locked(games_file()):
        games = [*(game for game in load_games() if _identity(game) != _identity(new)), new]
        FORMAT.write(games_file(), {"games": [game.to_dict() for game in games]})
    return games


def _identity(game: SavedGame) -> object:
    return game.date, game.game, game.guesses, game.feedback


def _read_game(fields: dict[str, Any]) -> SavedGame:
    texts = {name: tuple(_typed(fields, name, list)) for name in ("guesses", "feedback", "answers")}
    if not all(isinstance(text, str) for listed in texts.values() for text in listed):
        raise ValueError("a word or its colours are not text")
    if not 1 <= len(texts["guesses"]) == len(texts["feedback"]) <= MAX_TURNS:
        raise ValueError("a game's guesses and colours do not pair up")
    checked: dict[str, Any] = {
        "date": dt.date.fromisoformat(fields["date"]),
        "max_guesses": int(_number(fields, "max_guesses", 1, MAX_TURNS)),
        **texts,
        **{name: _typed(fields, name, str) for name in ("game", "mode", "model")},
        **{name: _typed(fields, name, bool) for name in ("sequence", "won")},
        **{name: int(_number(fields, name, 0, TOP)) for name in ("skill", "luck")},
        **{name: _number(fields, name, -1e4, 1e4) for name in ("expected_at_start", "skill_cost", "luck_cost")},
    }
    return SavedGame(**checked)


def _typed(fields: dict[str, Any], name: str, kind: type[T]) -> T:
    value = fields[name]
    if not isinstance(value, kind):
        raise TypeError(f"{name} is of the wrong type")
    return value


def _number(fields: dict[str, Any], name: str, least: float, most: float) -> float:
    if type(fields[name]) not in (int, float) or not least <= fields[name] <= most:
        raise ValueError(f"{name} is not a number from {least:g} to {most:g}")
    return float(fields[name])
