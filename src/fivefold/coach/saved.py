"""The games that the user has chosen to keep."""

import datetime as dt
import re
from collections import defaultdict
from collections.abc import Container, Iterable
from dataclasses import dataclass, replace
from typing import Annotated, Any

from fivefold.coach.kinds import Kind
from fivefold.coach.record import Record
from fivefold.coach.report import Review
from fivefold.coach.verdicts import TOP
from fivefold.errors import InputError, RefusedError
from fivefold.formats.documents import Format, digest
from fivefold.formats.text import File
from fivefold.formats.typed import Between, typed
from fivefold.games.game import game_named
from fivefold.notes import Note, quoted
from fivefold.results import to_json
from fivefold.rules.calendar import parse_day
from fivefold.rules.words import parse_word
from fivefold.runtime import current

FORMAT = Format("games", 2)
STORED = "games.json"
ID_DIGITS = 7
# The same guesses this long after are taken for a new game, since answers do come round again.
SAME_GAME_DAYS = 365
# Raise it when the yardstick or the reasons change. Saved games are then judged afresh, once.
EDITION = 3
Score = Annotated[int, Between(0, TOP)]
Guesses = Annotated[float, Between(-10_000, 10_000)]


@dataclass(frozen=True)
class Move:
    """What a review said of one guess."""

    cost: Guesses
    better: str  # The yardstick's guess.
    kind: Kind
    weak: bool
    code: str
    reason: str


@dataclass(frozen=True, kw_only=True)
class Figures:
    """What a review said of a game."""

    skill: Score
    luck: Score
    expected_at_start: Guesses
    skill_cost: Guesses
    luck_cost: Guesses
    moves: tuple[Move, ...] = ()  # Empty in a game of the file's first version.
    edition: int = 0
    past_answers: bool = False

    @staticmethod
    def of(review: Review) -> "Figures":
        return Figures(
            skill=review.skill,
            luck=review.luck,
            expected_at_start=review.expected_at_start,
            skill_cost=review.skill_cost,
            luck_cost=review.luck_cost,
            moves=tuple(
                Move(row.skill_cost, row.best, row.kind, row.weak, row.reason_code, str(row.reason))
                for row in review.rows
            ),
            edition=EDITION,
            past_answers=review.past_answers,
        )


@dataclass(frozen=True, kw_only=True)
class SavedGame(Figures, Record):
    """A game as it was played, and the figures that it got when it was saved."""

    id: str = ""  # Given when it is first saved or read.
    date: dt.date
    date_assumed: bool = False  # Whether neither the player nor a share gave it.

    def is_same_as(self, other: "SavedGame") -> bool:
        """Colours play no part, so that a game whose answer was corrected is still the same game."""
        apart = abs((self.date - other.date).days)
        same_day = not apart or ((self.date_assumed or other.date_assumed) and apart <= SAME_GAME_DAYS)
        return same_day and (self.game, self.guesses) == (other.game, other.guesses)


def load_games() -> list[SavedGame]:
    """Oldest first."""
    return FORMAT.load(STORED, _read_games) or []


def saved_game(id: str, games: Iterable[SavedGame]) -> SavedGame:
    for game in games:
        if game.id == id.strip().lower():
            return game
    raise InputError(Note("no_such_game", id=quoted(id)))


def to_keep(review: Review) -> SavedGame:
    if review.score is None:
        raise RefusedError(Note("not_over"))
    if review.date is None:
        raise RefusedError(Note("no_day"))
    assumed = review.date_source in ("history", "today")
    return SavedGame(**vars(review.record), **vars(Figures.of(review)), date_assumed=assumed)


def save_games(reviews: Iterable[Review]) -> list[SavedGame]:
    """Keep finished games. Each replaces the one whose id its review has, and any other copy of itself."""
    kept, brought = [], [(review, to_keep(review)) for review in reviews]
    with current().locked(STORED):
        games = load_games()
        for review, new in brought:
            copies = sorted(filter(new.is_same_as, games), key=lambda game: abs(game.date - new.date))[:1]
            old = [game for game in games if game.id == review.id] + copies
            if old and review.date_source == "today":  # It was played no later than when it was first saved.
                new = replace(new, date=old[0].date, date_assumed=old[0].date_assumed)
            games = [game for game in games if not any(game is one for one in old)]
            kept.append(replace(new, id=old[0].id) if old else _with_id(new, {game.id for game in games}))
            games.append(kept[-1])
        _store(games)
    return kept


def delete_game(id: str) -> None:
    with current().locked(STORED):
        games = load_games()
        unwanted = saved_game(id, games)
        _store(game for game in games if game is not unwanted)


def merge_games(file: File) -> int:
    """Add the games of another `games.json` that are not here yet, and count them."""
    brought = FORMAT.parse(file.text(), file, _read_foreign_games)
    with current().locked(STORED):
        games = load_games()
        count, by_id = len(games), {game.id: game for game in games}
        by_guesses: dict[tuple[str, ...], list[SavedGame]] = defaultdict(list)
        for game in games:
            by_guesses[game.guesses].append(game)
        for new in brought:
            # A namesake is the same game from before a correction, unless both its day and its guesses differ.
            namesake = by_id.get(new.id)
            corrected = namesake and (namesake.date == new.date or namesake.guesses == new.guesses)
            if not corrected and not any(map(new.is_same_as, by_guesses[new.guesses])):
                games.append(_with_id(new, by_id))
                by_id[games[-1].id] = new
                by_guesses[new.guesses].append(new)
        if len(games) > count:
            _store(games)
    return len(games) - count


def _store(games: Iterable[SavedGame]) -> None:
    FORMAT.save(STORED, {"games": to_json(sorted(games, key=lambda game: game.date))})


def _with_id(game: SavedGame, taken: Container[str] = ()) -> SavedGame:
    id = game.id.lower() or digest(game.date, game.game, game.guesses, game.feedback)[:ID_DIGITS]
    while id in taken:
        id = digest(id)[:ID_DIGITS]
    return replace(game, id=id)


def _read_games(document: dict[str, Any]) -> list[SavedGame]:
    listed = document["games"]
    if document["version"] == 1:  # Its moves were judged by a solver that knew every word and every past answer.
        listed = [game | {"moves": []} for game in listed]
    games: tuple[SavedGame, ...] = typed(tuple[SavedGame, ...], listed, "games")
    for game in games:
        turns = len(game.guesses)
        if not turns or len(game.feedback) != turns or len(game.moves) not in (0, turns):
            raise ValueError("a game's guesses, colours and moves do not pair up")
    return sorted(map(_with_id, games), key=lambda game: game.date)


def _read_foreign_games(document: dict[str, Any]) -> list[SavedGame]:
    """What is already stored has to open, but nothing more is let in that fivefold would not have written."""
    games = _read_games(document)
    for game in document["games"]:
        if not re.fullmatch("[0-9a-z]{0,40}", game.get("id", "")):
            raise ValueError(f"the id {quoted(game['id'])} is not of small letters and digits")
    for game in games:
        parse_day(game.date)
        game_named(game.game)
        said = (text for move in game.moves for text in (move.better, move.code, move.reason))
        if not "".join([game.model, *game.guesses, *game.feedback, *game.answers, *said]).isprintable():
            raise ValueError(f"the game of {game.date} has a character that cannot be shown")
        lengths = {len(parse_word(word)) for word in (*game.guesses, *game.answers)}
        if len(lengths) > 1 or re.search("[^.yg,/*?]", "".join(game.feedback)):
            raise ValueError(f"the words and colours of {game.date} do not go together")
        if len(game.guesses) > game.max_guesses or not game.over:
            raise ValueError(f"the guesses of {game.date} do not make a finished game")
    return games
