"""What is kept for a player, and what is made of it: preferences, saved games, their trend, and lessons."""

import re
from contextlib import suppress
from dataclasses import dataclass, field, replace
from typing import Annotated, Literal

from fivefold import settings
from fivefold.coach import drill_log, saved
from fivefold.coach.lessons import Lessons, lessons_from
from fivefold.coach.preferences import HINT_LEVELS, Preferences, change_preferences, load_preferences, merge_settings
from fivefold.coach.saved import Figures, SavedGame
from fivefold.coach.trend import Trend
from fivefold.errors import InputError, RefusedError
from fivefold.formats.documents import digest, recall, remember
from fivefold.formats.text import File
from fivefold.formats.typed import typed
from fivefold.games.game import FAMILIES, game_named
from fivefold.models.catalog import MODEL_NAMES
from fivefold.notes import Note, counted
from fivefold.operations.declaring import UNWATCHED, Job, operation
from fivefold.operations.fields import Flag
from fivefold.operations.occasions import PastAnswers, held_to_history
from fivefold.operations.positions import load_model
from fivefold.operations.reviews import SAVED_AT_ONCE, review
from fivefold.results import INLINE, Noted, Result, to_json
from fivefold.rules.clues import Mode
from fivefold.runtime import current

FILE_BYTES = 2**25

Series = Annotated[str, Flag("Whose games: wordle, quordle, nerdle and so on.", "NAME", most=40)]


@operation()
def config(
    *,
    opener: Annotated[str | None, Flag("Your usual first guess.", most=40)] = None,
    mode: Annotated[Mode | None, Flag("normal, the game's hard mode, or strict.")] = None,
    hint: Annotated[
        int | None, Flag("The hint that stands in for advice; 0 for none.", least=0, most=HINT_LEVELS)
    ] = None,
    past_answers: Annotated[bool | None, Flag("Whether reviews expect you to remember past answers.")] = None,
    unset: Annotated[tuple[str, ...], Flag("The preferences to forget.", most=10)] = (),
) -> Preferences:
    """What is remembered, after any changes."""
    if opener is not None:
        opener = load_model("frequency").lexicon.parse(opener)
    given = {"opener": opener, "mode": mode, "hint": hint, "past_answers": past_answers}
    changes = dict.fromkeys(unset) | {name: value for name, value in given.items() if value is not None}
    return change_preferences(changes) if changes else load_preferences()


def judged_games(series: str | None = None, job: Job = UNWATCHED, past_answers: bool | None = None) -> list[SavedGame]:
    """The saved games of one kind or of all, oldest first, with the figures that a review would give now.

    Those that were saved under another yardstick are judged afresh, once. The new figures are remembered apart, so
    that reading never changes the player's file. A game whose word lists are not here keeps its old ones.
    """
    wanted = saved.EDITION, held_to_history(past_answers)
    games = [game for game in saved.load_games() if series in (None, game.series)]
    keys = {game: digest(to_json(game)) for game in games if (game.edition, game.past_answers) != wanted}
    fresh = (recall("figures", digest(wanted)) if keys else None) or {}
    stale = [game for game, key in keys.items() if key not in fresh]
    for done, game in enumerate(stale, 1):
        job.progress("Judging saved games afresh", done - 1, len(stale))
        with suppress(InputError, RefusedError):
            judged = review(record=game, past_answers=wanted[1], listed=0, job=Job(cancel=job.cancel))
            fresh[keys[game]] = to_json(Figures.of(judged))
        if done % SAVED_AT_ONCE == 0 or done == len(stale):
            remember("figures", digest(wanted), fresh)
    return [
        replace(game, **vars(typed(Figures, fresh[keys[game]], "figures"))) if keys.get(game) in fresh else game
        for game in games
    ]


def _series(name: str) -> str:
    name = name.lower()
    return name if name in MODEL_NAMES and name not in FAMILIES else game_named(name).name


@dataclass(frozen=True)
class Listed:
    saved: SavedGame = field(metadata=INLINE)
    series: str
    score: int


@dataclass(frozen=True, kw_only=True)
class Games(Noted):
    games: tuple[Listed, ...]

    @classmethod
    def of(cls, games: list[SavedGame]) -> "Games":
        return cls(games=tuple(Listed(game, game.series, game.score) for game in games))


@operation(searches=True)
def games(
    game: Annotated[str | None, Flag("Only this kind of game.", "NAME", most=40)] = None, *, job: Job = UNWATCHED
) -> Games:
    """The saved games, oldest first."""
    return Games.of(judged_games(_series(game) if game else None, job))


@operation()
def delete_game(id: Annotated[str, Flag("As the list of saved games gives it.", name="", most=40)]) -> Games:
    """Remove a saved game."""
    saved.delete_game(id)
    return Games.of(saved.load_games())


@operation(searches=True)
def trend(game: Series = "wordle", *, job: Job = UNWATCHED) -> Trend:
    """Score, skill and luck over the saved games of one kind."""
    series = _series(game)
    return Trend.of(series, judged_games(series, job), {one.series for one in saved.load_games()})


@operation(searches=True)
def lessons(game: Series = "wordle", *, past_answers: PastAnswers, job: Job = UNWATCHED) -> Lessons:
    """What your saved games say that you should change."""
    series = _series(game)
    found, notes = judged_games(series, job, past_answers), []
    if unjudged := sum(not one.moves for one in found):
        notes.append(Note("unjudged_games", games=counted(unjudged, "game")))
    return lessons_from(found, series, notes)


@dataclass(frozen=True)
class OwnFile:
    name: str
    text: str


@dataclass(frozen=True)
class Exported(Result):
    files: tuple[OwnFile, ...]


@operation()
def export() -> Exported:
    """The saved games, the drills and the settings, as the files that they are kept in."""
    stored = {name: current().read(name) for name in (saved.STORED, drill_log.STORED, settings.STORED)}
    return Exported(tuple(OwnFile(name, File(name, content).text()) for name, content in stored.items() if content))


@dataclass(frozen=True, kw_only=True)
class Restored(Noted):
    kind: Literal["games", "drills", "settings", "history"]
    added: int
    games: int  # How many are saved now.
    text: str


@operation(most_bytes=FILE_BYTES)
def restore(
    file: Annotated[File, Flag("A games.json, a drills.json or a settings.toml.", name="")],
    *,
    history: Annotated[bool, Flag("Take any other file for past answers.", only="route")] = True,
    replace: Annotated[bool, Flag("Let past answers win where they contradict a stored day.", only="route")] = False,
) -> Restored:
    """Add what an exported file holds to what is here: saved games, drills or settings."""
    text, name, count = file.text(), file.name.lower(), len(saved.load_games())
    if f"fivefold-{drill_log.FORMAT.name}" in text:
        added = drill_log.merge(file)
        return Restored(kind="drills", added=added, games=count, text=f"Added {counted(added, 'answered drill')}.")
    is_json = text.lstrip().startswith("{")
    if f"fivefold-{saved.FORMAT.name}" in text or (is_json and (name.startswith("games") or not history)):
        added = saved.merge_games(file)
        told = f"Added {counted(added, 'game')}, which makes {count + added:,}."
        return Restored(kind="games", added=added, games=count + added, text=told)
    if not history or name.endswith(".toml") or re.search(r"(?m)^[\w.]+ *=", text):
        merge_settings(file)
        return Restored(kind="settings", added=0, games=count, text="The settings were merged with those here.")
    from fivefold.models.importing import import_history

    update = import_history(file, replace=replace)
    added = update.added + max(0, update.undated)
    told = f"Added {counted(added, 'past answer')}"
    if update.replaced:
        told += f", and replaced {counted(len(update.replaced), 'day')}"
    return Restored(kind="history", added=added, games=count, text=f"{told}.", notes=update.notes)
