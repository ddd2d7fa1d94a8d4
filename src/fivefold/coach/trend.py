"""Score, skill and luck over the saved games. It names no word, so it spoils nothing."""

import datetime as dt
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import groupby
from statistics import fmean

from fivefold.coach.saved import SavedGame
from fivefold.results import Result, reported

RECENT = 10


@dataclass(frozen=True)
class Point:
    """One game. In `score` a loss counts as the limit plus one."""

    date: dt.date
    score: int
    won: bool
    skill: int
    luck: int
    skill_cost: float
    luck_cost: float


@dataclass(frozen=True)
class Period:
    """Means over some games."""

    label: str
    games: int
    losses: int
    score: float
    skill: float
    luck: float
    skill_cost: float
    luck_cost: float

    @classmethod
    def of(cls, label: str, games: Sequence[Point]) -> "Period":
        names = ("score", "skill", "luck", "skill_cost", "luck_cost")
        means = (fmean(getattr(game, name) for game in games) for name in names)
        return cls(label, len(games), sum(not game.won for game in games), *means)


@dataclass(frozen=True)
class Change:
    earlier: Period
    latest: Period


@dataclass(frozen=True)
class Trend(Result):
    game: str
    games: tuple[Point, ...]  # Oldest first.
    other_games: tuple[str, ...]  # The other kinds that have saved games.

    @classmethod
    def of(cls, series: str, games: Sequence[SavedGame], saved: set[str]) -> "Trend":
        points = tuple(
            Point(one.date, one.score, one.won, one.skill, one.luck, one.skill_cost, one.luck_cost) for one in games
        )
        return cls(series, points, tuple(sorted(saved - {series})))

    @reported
    def overall(self) -> Period | None:
        return Period.of("All", self.games) if self.games else None

    @reported
    def months(self) -> tuple[Period, ...]:
        by_month = groupby(self.games, lambda game: f"{game.date:%B %Y}")
        return tuple(Period.of(month, list(games)) for month, games in by_month)

    @reported
    def change(self) -> Change | None:
        """The latest games, and before them as many earlier ones."""
        count = min(RECENT, len(self.games) // 2)
        if not count:
            return None
        games = "game" if count == 1 else f"{count} games"
        earlier, latest = self.games[-2 * count : -count], self.games[-count:]
        return Change(Period.of(f"The {games} before", earlier), Period.of(f"Last {games}", latest))

    @reported
    def distribution(self) -> dict[str, int]:
        """How many games took each number of guesses; `X` counts the losses."""
        wins = Counter(game.score for game in self.games if game.won)
        scores = range(min(wins), max(wins) + 1) if wins else ()
        return {str(score): wins[score] for score in scores} | {"X": len(self.games) - wins.total()}
