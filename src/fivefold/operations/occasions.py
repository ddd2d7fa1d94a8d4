"""The day, rules and model that a played game is judged under."""

import datetime as dt
from collections.abc import Callable, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from functools import partial
from typing import Annotated

from fivefold.coach.played import DaySource, Played, against_history, likely_day, played_game, rules_for
from fivefold.coach.preferences import load_preferences
from fivefold.coach.record import Record
from fivefold.coach.saved import SavedGame
from fivefold.coach.yardstick import DAILY, yardstick_model
from fivefold.errors import IllegalGuessError, InputError
from fivefold.formats.shares import Share
from fivefold.games.game import Position, Rules, game_named
from fivefold.models.catalog import MODEL_NAMES, stored_inputs
from fivefold.models.model import Model
from fivefold.notes import Note
from fivefold.operations.declaring import Made, group
from fivefold.operations.fields import Flag
from fivefold.operations.groups import Config, Hidden, ModelChoice
from fivefold.rules.calendar import parse_day, today
from fivefold.rules.clues import Mode
from fivefold.rules.feedback import Row

EXTREME_MODEL = "wordlebot"  # The Extreme games go beyond the original answers, and this list has most of theirs.

Practice = Annotated[bool, Flag("It is no day's puzzle, so no history applies.")]


def held_to_history(
    past_answers: Annotated[
        bool | None,
        Flag("Expect you to remember past answers. Default: as you prefer.", name="--past-answers/--no-past-answers"),
    ] = None,
    config: Config = None,
) -> bool:
    return load_preferences(config).past_answers if past_answers is None else past_answers


PastAnswers = Annotated[bool, Made(held_to_history)]


def _asked_mode(mode: Mode | None = None) -> Mode | None:
    """The mode of the rules, or None if that is only their default."""
    return mode


@group
@dataclass(frozen=True)
class Occasion:
    choice: ModelChoice
    rules: Rules
    hidden: Hidden
    past_answers: PastAnswers
    asked_mode: Annotated[Mode | None, Made(_asked_mode)]
    date: Annotated[
        str | dt.date | None,
        Flag(
            "The puzzle's day. Default: the share's, or the last day that had this answer, or today.",
            "YYYY-MM-DD",
            most=40,
        ),
    ] = None
    usual_mode: Annotated[
        Mode, Flag("The mode of a game that has no share, if its guesses keep to it.", only="route")
    ] = "normal"
    practice: Practice = False
    position: Position | None = None  # In place of a model and rules.

    def played(self, rows: Sequence[Row | str], share: Share) -> Played:
        """The checked game, on its day."""
        day, source, note = self._stated_day(share)
        played, notes = self._played_on(day, rows, share), [note]
        history = played.position.game.past_answers(today()) if day and self._is_daily_puzzle(played) else None
        if history is not None:
            if source == "today" and played.answers:
                day, note = likely_day(played.answers[0], history, today())
                notes.append(note)
                if day != played.day:
                    played, source = self._played_on(day, rows, share), "history"
            notes.append(against_history(played, history))
        return replace(played, day_source=source, notes=(*filter(None, notes), *played.notes))

    def replayed(self, game: Record) -> Played:
        """A game from a link or from the saved ones. Only a day, a mode or a model that is asked for changes it."""
        day = parse_day(self.date) if self.date else game.date
        rules = Rules(game.game, self.asked_mode or game.mode, game.max_guesses, game.sequence)
        if game.max_guesses == replace(rules, max_guesses=None).limit:
            rules = replace(rules, max_guesses=None)
        start, days_model = self._start(day, rules, game.model)
        assumed = isinstance(game, SavedGame) and game.date_assumed and day == game.date
        source: DaySource = "none" if day is None else "history" if assumed else "given"
        played = played_game(start, game.rows, game.answers, day=day)
        return replace(played, day_source=source, days_model=days_model)

    def _is_daily_puzzle(self, played: Played) -> bool:
        game = played.record
        return not self.position and game.model in MODEL_NAMES and game.series == game.game

    def _stated_day(self, share: Share) -> tuple[dt.date | None, DaySource, Note | None]:
        own, given, note = share.day, parse_day(self.date or "today"), None
        if self.practice or (share.edition and self.date in (None, "", "today")):
            return None, "none", None
        if own and (own - today()).days > 1:  # Somewhere it is already tomorrow.
            own, note = None, Note("future_share", title=share.title)
        if own and self.date in (None, "", "today"):
            return own, "share", None
        if own not in (None, given):
            note = Note("other_day", title=share.title, own=str(own), day=str(given))
        if self.position and self.position.model.date:
            return self.position.model.date, "given", note
        return given, "given" if self.date or self.hidden.daily else "today", note

    def _played_on(self, day: dt.date | None, rows: Sequence[Row | str], share: Share) -> Played:
        rules = rules_for(share, self.position.rules if self.position else self.rules)
        start, days_model = self._start(day, rules, EXTREME_MODEL if share.variant == "extreme" else share.model)
        answers = self.hidden.answers
        if self.hidden.daily:
            hidden = replace(self.hidden, date=day or today())
            answers = hidden.words(start, lambda drawn: played_game(start, rows, drawn, share).position)
        played = replace(played_game(start, rows, answers, share, day), days_model=days_model)
        if (
            self.usual_mode == "normal"
            or self.usual_mode not in start.game.modes
            or rules.mode != "normal"
            or share.limit
        ):
            return played
        with suppress(IllegalGuessError):
            usual = Position(start.model, replace(rules, mode=self.usual_mode))
            return replace(played, position=played_game(usual, rows, answers, share).position)
        return replace(played, notes=(Note("not_usual_mode", mode=self.usual_mode),))

    def _start(
        self, day: dt.date | None, rules: Rules, model: str | None
    ) -> tuple[Position, Callable[[], Model] | None]:
        """The daily model takes time to fit, so the yardstick's stands in, with a way to load it if it is needed."""
        if self.position and self.position.rows:
            raise InputError("A review starts from a position with no rows; give them as the guesses.")
        if self.position:
            return self.position, None
        choice = replace(self.choice, date=day or today())
        if not choice.has_own_lists:
            name = choice.model or model or game_named(rules.game).default_model or choice.settings.model
            choice = replace(choice, model=name)
            if name.lower() == DAILY and not (self.past_answers and day) and choice.letters in (None, 5):
                accepted = stored_inputs(DAILY, today(), choice.settings).lexicon.words
                return Position(yardstick_model(accepted), rules), partial(choice.load, rules.game) if day else None
        return Position(choice.load(rules.game), rules), None
