"""What is kept for a player, and what is made of it: preferences, saved games, lessons, sheets and a league."""

from collections.abc import Iterator
from contextlib import suppress
from dataclasses import asdict, dataclass, replace
from typing import Any, ClassVar, cast

from typing_extensions import TypedDict

from fivefold import settings
from fivefold.coach import saved
from fivefold.coach.lessons import Lessons, lessons_from
from fivefold.coach.preferences import HINT_LEVELS, change_preferences, load_preferences
from fivefold.coach.sheet import Sheet, make_sheet
from fivefold.errors import InputError, RefusedError
from fivefold.formats.chats import MAX_CHAT_BYTES
from fivefold.formats.documents import digest, recall, remember
from fivefold.formats.text import File, stored_text
from fivefold.games.game import game_named
from fivefold.notes import Note, counted, note_fields
from fivefold.rules.clues import Mode
from fivefold.rules.feedback import Row
from fivefold.runtime import current
from fivefold.service import shapes
from fivefold.service.requests import BudgetFields, Job, Request, VocabularyFields, option
from fivefold.service.reviews import ReviewRequest

FILE_BYTES = 4 * MAX_CHAT_BYTES // 3 + 2**16  # In base 64.


class Config(TypedDict):
    opener: str | None
    mode: Mode
    hint: int


@dataclass(frozen=True, kw_only=True)
class ConfigRequest(Request[Config]):
    """The opener, mode and hint level that are remembered, after any changes. No request applies them by itself."""

    opener: str | None = option(None, "Your usual first guess.", most=40)
    mode: Mode | None = option(None, "normal, the game's hard mode, or strict.")
    hint: int | None = option(None, "The hint that stands in for advice; 0 for none.", least=0, most=HINT_LEVELS)
    unset: tuple[str, ...] = option((), "The preferences to forget.", most=10)

    def answer(self, job: Job) -> Config:
        changes: dict[str, object] = dict.fromkeys(self.unset)
        changes |= {name: value for name in Config.__annotations__ if (value := getattr(self, name)) is not None}
        if self.opener is not None:
            changes["opener"] = BudgetFields(model="frequency").load_model().lexicon.parse(self.opener)
        return cast(Config, (change_preferences(changes) if changes else load_preferences()).to_dict())


class SavedGame(shapes.SavedGame):
    id: str
    game: str
    mode: str
    guesses: list[str]
    feedback: list[str]
    answers: list[str]


class Games(shapes.Noted):
    games: list[SavedGame]


@dataclass(frozen=True, kw_only=True)
class GamesRequest(Request[Games]):
    """The saved games, oldest first."""

    game: str | None = option(None, "Only this kind of game.", "NAME", most=40)

    def answer(self, job: Job) -> Games:
        kind = self.game and game_named(self.game.lower()).name
        listed = [one.to_dict() | {"score": one.score} for one in saved.load_games() if kind in (None, "", one.game)]
        return cast(Games, {"games": listed, **note_fields(())})


@dataclass(frozen=True, kw_only=True)
class DeleteGameRequest(Request[Games]):
    """Remove a saved game, and list the rest."""

    id: str = option(..., "As the list of saved games gives it.", most=40)

    def answer(self, job: Job) -> Games:
        saved.delete_games([self.id])
        return GamesRequest().answer(job)


class Lesson(TypedDict):
    text: str
    example: dict[str, Any] | None


class Section(TypedDict):
    code: str
    title: str
    lessons: list[Lesson]


class LessonsReply(shapes.Noted):
    games: int
    streak: dict[str, int]
    sections: list[Section]


@dataclass(frozen=True)
class Taught:
    lessons: Lessons

    def to_dict(self) -> LessonsReply:
        return cast(LessonsReply, self.lessons.to_dict())


@dataclass(frozen=True, kw_only=True)
class LessonsRequest(Request[Taught]):
    """What the saved games say that you should change."""

    game: str = option("wordle", "Whose games.", "NAME", most=40)

    @property
    def searches(self) -> bool:
        return True

    def answer(self, job: Job) -> Taught:
        kind = game_named(self.game.lower()).name
        games = [one for one in saved.load_games() if one.game == kind]
        games, notes = list(_with_moves(games, job)), []
        if unjudged := sum(not one.moves for one in games):
            text = "Only the record counts {games}, whose word lists are not here to review the moves with."
            notes.append(Note("unjudged_games", text, games=counted(unjudged, "game")))
        return Taught(lessons_from(games, kind, notes))


def _with_moves(games: list[saved.SavedGame], job: Job) -> Iterator[saved.SavedGame]:
    """A game that was saved without its moves is reviewed again, once."""
    for index, game in enumerate(games):
        moves, key = game.moves, digest(game.to_dict())
        if not moves and not (moves := tuple(saved.Move(**move) for move in recall("moves", key) or ())):
            job.progress("Reviewing older games", index, len(games))
            shared = {name: getattr(game, name) for name in ("game", "mode", "max_guesses", "sequence", "model")}
            rows = tuple(map(Row, game.guesses, game.feedback))
            with suppress(InputError, RefusedError):
                request = ReviewRequest(date=game.date.isoformat(), rows=rows, answers=game.answers or None, **shared)
                moves = saved.moves_of(request.answer(Job(cancel=job.cancel)).review)
                remember("moves", key, [asdict(move) for move in moves])
        yield replace(game, moves=moves)


class SheetLine(TypedDict):
    feedback: str
    probability: float
    guess: str
    plausible: int
    likeliest: list[str]


class SheetReply(shapes.Noted):
    opener: str
    title: str
    lines: list[str]
    expected_guesses: float
    short_cost: float | None
    rows: list[SheetLine]
    files: dict[str, str]


@dataclass(frozen=True)
class Sheeted:
    sheet: Sheet

    def to_dict(self) -> SheetReply:
        return cast(SheetReply, self.sheet.to_dict())


@dataclass(frozen=True, kw_only=True)
class SheetRequest(VocabularyFields, BudgetFields, Request[Sheeted]):
    """Second guesses for an opener, commonest colours first."""

    openers: tuple[str, ...] = option((), "Your first guess.", "WORD", flag="--opener", most=1)
    short: bool = option(False, "Only the commonest colours, and what leaving out the rest costs.")

    @property
    def searches(self) -> bool:
        return True

    def answer(self, job: Job) -> Sheeted:
        if len(self.openers) != 1:
            raise InputError(
                Note(
                    "needs_opener",
                    "A sheet is for one opener, and {count} were given.",
                    count=len(self.openers) or "none",
                )
            )
        return Sheeted(
            make_sheet(self.start, self.openers[0], self.player(job), short=self.short, progress=job.progress)
        )


class OwnFile(TypedDict):
    name: str
    text: str


class Exported(TypedDict):
    files: list[OwnFile]


@dataclass(frozen=True, kw_only=True)
class ExportRequest(Request[Exported]):
    """The saved games and the settings, as the files that they are kept in."""

    def answer(self, job: Job) -> Exported:
        stored = {name: current().read(name) for name in (saved.STORED, settings.STORED)}
        return {"files": [{"name": name, "text": stored_text(data)} for name, data in stored.items() if data]}


class Restored(TypedDict):
    kind: str
    added: int
    games: int


@dataclass(frozen=True, kw_only=True)
class RestoreRequest(Request[Restored]):
    """Take in an exported file. Saved games are added to those here, and settings replace those here."""

    most_bytes: ClassVar[int] = FILE_BYTES
    file: File = option(..., "A games.json or a settings.toml.", flag="")

    def answer(self, job: Job) -> Restored:
        text = stored_text(self.file.content)
        if text.lstrip().startswith("{"):
            return {"kind": "games", "added": saved.merge_games(self.file), "games": len(saved.load_games())}
        if not settings.read_toml(self.file):
            raise InputError(Note("nothing_to_restore", "{file} holds no games and no settings.", file=self.file.name))
        settings.load_settings(self.file)
        load_preferences(self.file)
        count = len(saved.load_games())
        with current().locked(settings.STORED):
            current().write(settings.STORED, text.encode())
        return {"kind": "settings", "added": 0, "games": count}
