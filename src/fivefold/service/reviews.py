"""Reviews of played games, and the trend of the saved ones."""

import datetime as dt
from contextlib import suppress
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any, ClassVar, NamedTuple, cast

from typing_extensions import TypedDict

from fivefold.coach.played import (
    DaySource,
    Played,
    against_history,
    check_reviewable,
    games_in,
    likely_day,
    played_game,
    rules_for,
)
from fivefold.coach.report import LISTED, Review, review_without_spoilers
from fivefold.coach.review import review
from fivefold.coach.saved import Trend, load_games, save_game
from fivefold.errors import CancelledError, IllegalGuessError, InputError, RefusedError
from fivefold.formats.shares import MAX_CHARACTERS, Share, read_shares
from fivefold.games.game import Player, Position, game_named
from fivefold.models.history import history_for
from fivefold.notes import Note, note_fields
from fivefold.rules.calendar import parse_day, today
from fivefold.rules.clues import Mode
from fivefold.rules.feedback import Row
from fivefold.rules.objective import MAX_TURNS
from fivefold.rules.words import shout
from fivefold.service import shapes
from fivefold.service.requests import BudgetFields, HiddenFields, Job, Request, option

EXTREME_MODEL = "wordlebot"  # The Extreme games go beyond the original answers, and this list has most of theirs.
PASTE_BYTES = 12 * MAX_CHARACTERS + 2**16  # JSON may write an emoji as two escapes.


@dataclass(frozen=True)
class Reviewed:
    review: Review
    saved: int | None = None  # How many games are now kept, if this one was.
    id: str | None = None  # Of the saved game.
    listed: int | None = LISTED

    def to_dict(self) -> shapes.Review:
        return cast(shapes.Review, self.review.to_dict(self.listed) | {"id": self.id, "saved": self.saved})


@dataclass(frozen=True, kw_only=True)
class ReviewFields(HiddenFields, BudgetFields):
    no_spoilers: bool = option(False, "Withhold the answers, and every word that points at one.")
    save: bool = option(False, "Keep the game.")
    date: str = option(
        "",
        "The puzzle's day. Default: the share's, or the last day that had this answer, or today.",
        "YYYY-MM-DD",
        most=40,
    )
    openers: tuple[str, ...] = option(
        (), "Your usual first guess, with which the solver's own game starts.", "WORD", flag="--opener", most=MAX_TURNS
    )
    usual_mode: Mode = option(
        "normal", "The mode of a game that has no share, if its guesses keep to it.", only="route"
    )
    text: str = option("", "A pasted share, or guesses.", only="route")
    listed: int | None = option(
        LISTED, "The most words left to list for each row; null for all.", least=0, only="route"
    )

    @cached_property
    def day(self) -> dt.date:
        return parse_day(self.date or "today")

    def player(self, job: Job) -> Player:
        return replace(super().player(job), openers=self.openers)


@dataclass(frozen=True, kw_only=True)
class ReviewRequest(ReviewFields, Request[Reviewed]):
    """Skill and luck in a played game, as they stood on its day."""

    most_bytes: ClassVar[int] = PASTE_BYTES
    rows: tuple[Row | str, ...] = option(
        (), "The guesses, bare or with their colours.", most=MAX_TURNS, only="route", kind=tuple[str, ...]
    )
    pick: int = option(0, "Which game of the text, counted from 0.", least=0, only="route")
    share: Share | None = None  # In place of `text` and `pick`.

    @property
    def searches(self) -> bool:
        return True

    def played(self) -> Played:
        """The checked game, on its day."""
        found = read_shares(self.text) if self.text else [self.share or Share()]
        if self.pick >= len(found):
            raise InputError(f"The text has no game {self.pick + 1}.")
        check_reviewable(self.rules)
        share = found[self.pick]
        day, source, note = self._stated_day(share)
        played, notes = self._played_on(day, share), [note]
        if played.position.game.plain_wordle and not (self.position or self.guess_list or self.answer_list):
            history = history_for(today())
            if source == "today" and played.answers:
                day, note = likely_day(played.answers[0], history, day)
                notes.append(note)
                if day != played.day:
                    played, source = self._played_on(day, share), "history"
            notes.append(against_history(played, history))
        return replace(played, day_source=source, notes=(*filter(None, notes), *played.notes))

    def _stated_day(self, share: Share) -> tuple[dt.date, DaySource, Note | None]:
        own, note = share.day, None
        if own and (own - today()).days > 1:  # Somewhere it is already tomorrow.
            text = "{title} has the number of a puzzle that has not come yet, so its number is ignored."
            own, note = None, Note("future_share", text, title=share.title)
        if own and self.date in ("", "today"):
            return own, "share", None
        if own not in (None, self.day):
            text = "{title} is the puzzle of {own}, but the date given, {day}, is used."
            note = Note("other_day", text, title=share.title, own=str(own), day=str(self.day))
        if self.position and self.position.model.date:
            return self.position.model.date, "given", note
        return self.day, "given" if self.date or self.daily else "today", note

    def _played_on(self, day: dt.date, share: Share) -> Played:
        that_day, rules = replace(self, date=day.isoformat()), rules_for(share, self.rules)
        if share.variant == "extreme" and not (self.model or self.guess_list or self.answer_list):
            that_day = replace(that_day, model=EXTREME_MODEL)
        start = self.position or Position(that_day.load_model(rules.game), rules)
        answers = self.answers
        if self.daily:
            daily = replace(that_day, position=start)
            answers = daily.hidden_given(lambda drawn: played_game(start, self.rows, drawn, share).position)
        played = played_game(start, self.rows, answers, share, day)
        if self.usual_mode == "normal" or not start.game.plain_wordle or rules.mode != "normal" or share.limit:
            return played
        with suppress(IllegalGuessError):
            return played_game(
                Position(start.model, replace(rules, mode=self.usual_mode)), self.rows, answers, share, day
            )
        text = "These guesses do not keep to your usual {mode} mode, so they are reviewed in normal mode."
        return replace(played, notes=(Note("not_usual_mode", text, mode=self.usual_mode),))

    def answer(self, job: Job) -> Reviewed:
        return self.reply_with(self.reviewed(job))

    def reviewed(self, job: Job) -> Review:
        played, player = self.played(), self.player(job)
        if played.position.rules.game != self.rules.game:  # A share of another game, which the opener is not for.
            player = replace(player, openers=())
        return review(played, player, job.progress)

    def reply_with(self, reviewed: Review) -> Reviewed:
        """Saves the game, if that was asked for."""
        saved = save_game(reviewed) if self.save else None
        if saved and saved.date != reviewed.day:
            text = "This game was already saved for {day}, and is kept once, under that day."
            reviewed = replace(reviewed, notes=(Note("already_saved", text, day=str(saved.date)), *reviewed.notes))
        shown = review_without_spoilers(reviewed) if self.no_spoilers else reviewed
        return Reviewed(shown, len(load_games()) if saved else None, saved.id if saved else None, self.listed)


class Outcome(NamedTuple):
    title: str
    reviewed: Reviewed | None
    problem: Note | None = None


class ReviewedGame(TypedDict):
    title: str
    review: shapes.Review | None
    problem: shapes.NoteData | None


class Reviews(shapes.Noted):
    games: list[ReviewedGame]
    saved: int | None


@dataclass(frozen=True)
class AllReviewed:
    outcomes: tuple[Outcome, ...]
    saved: int | None

    def to_dict(self) -> Reviews:
        games: list[dict[str, Any]] = [
            {"title": title, "review": reviewed and reviewed.to_dict(), "problem": problem and problem.to_dict()}
            for title, reviewed, problem in self.outcomes
        ]
        return cast(Reviews, {"games": games, "saved": self.saved, **note_fields(())})


@dataclass(frozen=True, kw_only=True)
class ReviewsRequest(ReviewFields, Request[AllReviewed]):
    """Review every game in a text: shares with their words, or a game a line. A faulty one stops no other."""

    most_bytes: ClassVar[int] = PASTE_BYTES
    shares: tuple[Share, ...] = ()  # In place of `text`.

    @property
    def searches(self) -> bool:
        return True

    def answer(self, job: Job) -> AllReviewed:
        if self.date or self.answers:
            raise InputError(Note("one_game_only", "A date or an answer is for one game, and not for many."))
        shares, outcomes = self.shares or games_in(self.text), []
        self.load_model(self.rules.game)  # A fault that every game would share is told once.
        for index, share in enumerate(shares):
            job.progress("Reviewing", index, len(shares))
            words = "" if self.no_spoilers else " ".join(shout(row.guess) for row in share.rows)[:60]
            title = share.title if share.turns else words or f"Game {index + 1}"
            try:
                outcomes.append(Outcome(title, self._for_one(share).answer(Job(cancel=job.cancel))))
            except CancelledError:
                raise
            except (InputError, RefusedError) as error:
                outcomes.append(Outcome(title, None, error.note))
        return AllReviewed(tuple(outcomes), len(load_games()) if self.save else None)

    def _for_one(self, share: Share) -> ReviewRequest:
        """One word more than the limit allows is the answer of a game that was lost."""
        if not share.turns and len(share.rows) == self.rules.limit + 1:
            lost = replace(share, rows=share.rows[:-1])
            return self.turned_into(ReviewRequest, text="", share=lost, answers=(share.rows[-1].guess,))
        return self.turned_into(ReviewRequest, text="", share=share)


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
