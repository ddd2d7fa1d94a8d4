"""Reviews of played games, and the trend of the saved ones."""

from dataclasses import dataclass, replace
from typing import ClassVar, cast

from fivefold.coach.played import Played, check_reviewable, played_game, rules_for
from fivefold.coach.report import Review, review_without_spoilers
from fivefold.coach.review import review
from fivefold.coach.saved import Trend, load_games, save_game
from fivefold.errors import InputError
from fivefold.formats.shares import MAX_CHARACTERS, Share, read_shares
from fivefold.games.game import Position, game_named
from fivefold.notes import Note, note_fields
from fivefold.rules.feedback import Row
from fivefold.rules.objective import MAX_TURNS
from fivefold.service import shapes
from fivefold.service.requests import BudgetFields, HiddenFields, Job, Request, option

PASTE_BYTES = 12 * MAX_CHARACTERS + 2**16  # JSON may write an emoji as two escapes.


@dataclass(frozen=True, kw_only=True)
class SharesRequest(Request[shapes.Shares]):
    """What a pasted text tells of each game in it. If it holds none, a note says why."""

    most_bytes: ClassVar[int] = PASTE_BYTES
    text: str = option(..., "A pasted share, or guesses.")

    def answer(self, job: Job) -> shapes.Shares:
        try:
            shares, notes = read_shares(self.text), []
        except InputError as error:  # Usual for a text that is still being typed.
            shares, notes = [], [error.note]
        return cast(shapes.Shares, {"shares": [share.to_dict() for share in shares], **note_fields(notes)})


@dataclass(frozen=True)
class Reviewed:
    review: Review
    saved: int | None = None  # How many games are now kept, if this one was.

    def to_dict(self) -> shapes.Review:
        return cast(shapes.Review, self.review.to_dict())


@dataclass(frozen=True, kw_only=True)
class ReviewRequest(HiddenFields, BudgetFields, Request[Reviewed]):
    """Skill and luck in a played game. Unless a date is given, a share's own day is used."""

    most_bytes: ClassVar[int] = PASTE_BYTES
    no_spoilers: bool = option(False, "Withhold the answers, and every word that points at one.")
    save: bool = option(False, "Keep the game.")
    rows: tuple[Row | str, ...] = option(
        (), "The guesses, bare or with their colours.", most=MAX_TURNS, only="route", kind=tuple[str, ...]
    )
    text: str = option("", "A pasted share, or guesses.", only="route")
    pick: int = option(0, "Which game of the text, counted from 0.", least=0, only="route")
    share: Share | None = None  # In place of `text` and `pick`.

    @property
    def searches(self) -> bool:
        return True

    def played(self) -> Played:
        """The checked game."""
        found = read_shares(self.text) if self.text else [self.share or Share()]
        if self.pick >= len(found):
            raise InputError(f"The text has no game {self.pick + 1}.")
        share, dated = found[self.pick], self.date != "today"
        check_reviewable(self.rules)
        that_day = self if dated or not share.day else replace(self, date=share.day.isoformat())
        rules = rules_for(share, self.rules)
        start = self.position or Position(that_day.load_model(rules.game), rules)
        answers = replace(that_day, position=start).hidden if self.daily else self.answers
        return played_game(start, self.rows, answers, share, that_day.day if dated or self.daily else None)

    def answer(self, job: Job) -> Reviewed:
        played = self.played()
        reviewed = review(played, self.player(job), job.progress)
        if played.share and played.share.day not in (None, played.day):
            text = "{title} is the puzzle of {own}, but the date given, {day}, is used."
            note = Note("other_day", text, title=played.share.title, own=str(played.share.day), day=str(played.day))
            reviewed = replace(reviewed, notes=(note, *reviewed.notes))
        saved = len(save_game(reviewed)) if self.save else None
        return Reviewed(review_without_spoilers(reviewed) if self.no_spoilers else reviewed, saved)


@dataclass(frozen=True)
class Trended:
    trend: Trend

    def to_dict(self) -> shapes.Trend:
        return cast(shapes.Trend, self.trend.to_dict())


@dataclass(frozen=True, kw_only=True)
class TrendRequest(Request[Trended]):
    """Score, skill and luck over the saved games of one kind."""

    game: str = option("wordle", "Whose games.", most=40)

    def answer(self, job: Job) -> Trended:
        return Trended(Trend.of(load_games(), game_named(self.game.lower()).name))
