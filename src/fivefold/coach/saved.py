"""The games that the user has chosen to keep, and their trend."""

import datetime as dt
from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import asdict, dataclass, replace
from itertools import groupby
from statistics import fmean
from typing import Annotated, Any

from fivefold.coach.report import TOP, Review
from fivefold.coach.spoilers import is_withheld
from fivefold.errors import InputError, RefusedError
from fivefold.formats.documents import Format, digest
from fivefold.formats.text import File, stored_text
from fivefold.formats.typed import Between, typed
from fivefold.notes import Note, quoted
from fivefold.rules.calendar import today
from fivefold.rules.objective import MAX_TURNS
from fivefold.runtime import current

FORMAT = Format("games", 1)
STORED = "games.json"
ID_DIGITS = 7
# The same guesses this long after are taken for a new game, since answers do come round again.
SAME_GAME_DAYS = 365
Score = Annotated[int, Between(0, TOP)]
Guesses = Annotated[float, Between(-10_000, 10_000)]


@dataclass(frozen=True)
class Move:
    """What a review said of one guess."""

    cost: Guesses  # In guesses, against the best.
    better: str  # The best familiar word.
    saving: Guesses  # The part of `cost` that `better` would have saved.
    code: str
    reason: str


@dataclass(frozen=True, kw_only=True)
class SavedGame:
    """Enough to review the game again, and the figures that it got at the time."""

    id: str = ""  # Given when it is first saved or read.
    date: dt.date
    date_assumed: bool = False  # Whether neither the player nor a share gave it.
    game: str
    mode: str
    max_guesses: Annotated[int, Between(1, MAX_TURNS)]
    sequence: bool
    model: str
    guesses: tuple[str, ...]
    feedback: tuple[str, ...]
    answers: tuple[str, ...]  # Empty if they were not known.
    won: bool
    skill: Score
    luck: Score
    expected_at_start: Guesses
    skill_cost: Guesses
    luck_cost: Guesses
    moves: tuple[Move, ...] = ()  # Empty in a game that release 0.1.0 saved.

    @property
    def score(self) -> int:
        return len(self.guesses) + (not self.won)

    def is_same_as(self, other: "SavedGame") -> bool:
        """Colours play no part, so that a game whose answer was corrected is still the same game."""
        apart = abs((self.date - other.date).days)
        same_day = not apart or ((self.date_assumed or other.date_assumed) and apart <= SAME_GAME_DAYS)
        return same_day and (self.game, self.guesses) == (other.game, other.guesses)

    def to_dict(self) -> dict[str, Any]:
        return asdict(self) | {"date": self.date.isoformat()}


def moves_of(review: Review) -> tuple[Move, ...]:
    return tuple(
        Move(row.skill_cost, row.familiar_best, row.familiar_saving, row.reason.code, str(row.reason))
        for row in review.rows
    )


def load_games() -> list[SavedGame]:
    """Oldest first."""
    return FORMAT.load(STORED, _read_games) or []


def save_game(review: Review) -> SavedGame:
    """Keep a finished game. Saving one again replaces it, under the same id."""
    if not review.over:
        raise RefusedError(Note("not_over", "The game is not over, so it was not saved."))
    if any(is_withheld(word) for word in (*(row.word for row in review.rows), *(review.answers or ()))):
        raise RefusedError("A review whose words are withheld cannot be saved.")
    day = review.day or review.model.date or today()
    new = SavedGame(
        date=day,
        date_assumed=review.day_source in ("history", "today"),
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
        moves=moves_of(review),
    )
    with current().locked(STORED):
        games = load_games()
        old = min(filter(new.is_same_as, games), key=lambda game: abs(game.date - day), default=None)
        if old and review.day_source == "today":  # It was played no later than when it was first saved.
            new = replace(new, date=old.date, date_assumed=old.date_assumed)
        new = replace(new, id=old.id) if old else _with_id(new)
        _store([*(game for game in games if game is not old), new])
    return new


def delete_games(ids: Iterable[str]) -> None:
    """All of them or, if one is unknown, none."""
    wanted = {one.strip().lower() for one in ids}
    with current().locked(STORED):
        games = load_games()
        if unknown := wanted - {game.id for game in games}:
            raise InputError(Note("no_such_game", "No saved game has the id {id}.", id=quoted(min(unknown))))
        _store([game for game in games if game.id not in wanted])


def merge_games(file: File) -> int:
    """Add the games of another `games.json` that are not here yet, and count them."""
    brought = FORMAT.parse(stored_text(file.content), file, _read_games)
    with current().locked(STORED):
        games = load_games()
        known = {game.id for game in games}
        by_guesses: dict[tuple[str, ...], list[SavedGame]] = defaultdict(list)
        for game in games:
            by_guesses[game.guesses].append(game)
        fresh = {
            new.id: new
            for new in brought
            if new.id not in known and not any(map(new.is_same_as, by_guesses[new.guesses]))
        }
        if fresh:
            _store([*games, *fresh.values()])
    return len(fresh)


def _store(games: Iterable[SavedGame]) -> None:
    FORMAT.save(STORED, {"games": [game.to_dict() for game in games]})


def _with_id(game: SavedGame) -> SavedGame:
    return game if game.id else replace(game, id=digest(game.date, game.game, game.guesses, game.feedback)[:ID_DIGITS])


def _read_games(document: dict[str, Any]) -> list[SavedGame]:
    games: tuple[SavedGame, ...] = typed(tuple[SavedGame, ...], document["games"], "games")
    for game in games:
        if not 1 <= len(game.guesses) == len(game.feedback) <= MAX_TURNS or len(game.moves) not in (
            0,
            len(game.guesses),
        ):
            raise ValueError("a game's guesses, colours and moves do not pair up")
    return sorted(map(_with_id, games), key=lambda game: game.date)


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
