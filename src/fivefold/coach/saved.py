"""The games that the user has chosen to keep, and their trend."""

import datetime as dt
from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import asdict, dataclass
from itertools import groupby
from statistics import fmean
from typing import Any, TypeVar

from fivefold.coach.report import TOP, Review
from fivefold.coach.spoilers import is_withheld
from fivefold.errors import RefusedError
from fivefold.formats.documents import Format
from fivefold.rules.calendar import today
from fivefold.rules.objective import MAX_TURNS
from fivefold.runtime import current

FORMAT = Format("games", 1)
STORED = "games.json"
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


def load_games() -> list[SavedGame]:
    """Oldest first."""
    games = FORMAT.load(STORED, lambda document: list(map(_read_game, _typed(document, "games", list))))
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
    with current().locked(STORED):
        games = [*(game for game in load_games() if _identity(game) != _identity(new)), new]
        FORMAT.save(STORED, {"games": [game.to_dict() for game in games]})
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


RECENT = 10


@dataclass(frozen=True)
class Period:
    """Means over some games. In `score` a loss counts as the limit plus one."""

    label: str
    games: int
    losses: int
    score: float
    skill: float
    luck: float
    skill_cost: float
    luck_cost: float

    @classmethod
    def of(cls, label: str, games: Sequence[SavedGame]) -> "Period":
        names = ("score", "skill", "luck", "skill_cost", "luck_cost")
        means = (fmean(getattr(game, name) for game in games) for name in names)
        return cls(label, len(games), sum(not game.won for game in games), *means)


@dataclass(frozen=True)
class Trend:
    """The saved games of one kind. It names no word, so it spoils nothing."""

    game: str
    games: tuple[SavedGame, ...]  # Oldest first.
    other_games: tuple[str, ...]  # The other kinds that have saved games.

    @classmethod
    def of(cls, saved: Iterable[SavedGame], game: str = "wordle") -> "Trend":
        games = sorted(saved, key=lambda one: one.date)
        others = sorted({one.game for one in games} - {game})
        return cls(game, tuple(one for one in games if one.game == game), tuple(others))

    @property
    def overall(self) -> Period | None:
        return Period.of("All", self.games) if self.games else None

    @property
    def months(self) -> list[Period]:
        by_month = groupby(self.games, lambda game: game.date.isoformat()[:7])
        return [Period.of(month, list(games)) for month, games in by_month]

    @property
    def change(self) -> tuple[Period, Period] | None:
        """The latest games, and before them as many earlier ones."""
        count = min(RECENT, len(self.games) // 2)
        if not count:
            return None
        earlier, latest = self.games[-2 * count : -count], self.games[-count:]
        return Period.of(f"The {count} before", earlier), Period.of(f"Last {count}", latest)

    @property
    def distribution(self) -> dict[str, int]:
        """How many games took each number of guesses; `X` counts the losses."""
        wins = Counter(game.score for game in self.games if game.won)
        scores = range(min(wins), max(wins) + 1) if wins else ()
        return {str(score): wins[score] for score in scores} | {"X": len(self.games) - wins.total()}

    def to_dict(self) -> dict[str, Any]:
        """What `fivefold review --stats --json` prints."""
        overall, change = self.overall, self.change
        return {
            "game": self.game,
            "games": [
                {"date": game.date.isoformat()}
                | {name: getattr(game, name) for name in ("score", "won", "skill", "luck", "skill_cost", "luck_cost")}
                for game in self.games
            ],
            "overall": overall and asdict(overall),
            "months": [asdict(month) for month in self.months],
            "change": change and {"earlier": asdict(change[0]), "latest": asdict(change[1])},
            "distribution": self.distribution,
            "other_games": list(self.other_games),
        }
