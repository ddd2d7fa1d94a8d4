"""Score, skill and luck over the saved games."""

from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import asdict, dataclass
from itertools import groupby
from statistics import fmean
from typing import Any

from fivefold.games.review.saved import SavedGame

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
