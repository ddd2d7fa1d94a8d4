"""How a request is declared, and the fields that several requests share."""

import dataclasses
import datetime as dt
import inspect
from abc import ABC, abstractmethod
from collections.abc import Iterable
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import compress
from typing import Any, ClassVar, Generic, Literal, NamedTuple, TypeVar

from fivefold.errors import InputError, naming
from fivefold.formats.text import File
from fivefold.games.advice import Ranking
from fivefold.games.game import FAMILIES, Player, Position, Replay, Rules, Strategy, game_named, replay
from fivefold.models.catalog import MODEL_NAMES, named_model, prior_named
from fivefold.models.model import Model
from fivefold.notes import Note, note_fields, quoted
from fivefold.operations.declaring import Job as Job
from fivefold.rules.calendar import parse_day
from fivefold.rules.clues import Mode
from fivefold.rules.feedback import Row, split_row
from fivefold.rules.objective import MAX_TURNS, Objective
from fivefold.rules.words import Alphabet, normalise
from fivefold.runtime import Budget, Progress
from fivefold.settings import Settings, load_settings

R = TypeVar("R")
Other = TypeVar("Other", bound="Request[Any]")
Front = Literal["cli", "route"]

STRATEGIES_HELP = "optimal, entropy, expected-size, most-buckets, minimax or percentile:P."
MODELS_HELP = f"One of {', '.join(MODEL_NAMES)}."


class Option(NamedTuple):
    """What the fronts need to know of a field. One declared without this is only for the library."""

    help: str
    metavar: str | None = None
    flag: str | None = None  # If it is not the field's name. Empty for an argument.
    least: float | None = None
    most: float | None = None  # For a route, where it also bounds a length. The command line has no such limit.
    only: Front | None = None
    kind: Any = None  # Its type for the fronts, if the library may pass more.


def option(default: Any, help: str, metavar: str | None = None, **details: Any) -> Any:
    """A field. With `...` for its default, it must be given."""
    metadata = {"option": Option(help, metavar, **details)}
    return dataclasses.field(default=dataclasses.MISSING if default is ... else default, metadata=metadata)


def options_of(kind: Any, front: Front) -> dict[str, tuple[Any, Any, Option]]:
    """The type, the default and the declaration of each field that a front offers, a request's own first."""
    offered = {}
    for field in dataclasses.fields(kind):
        declared: Option | None = field.metadata.get("option")
        if declared and declared.only in (None, front):
            default = ... if field.default is dataclasses.MISSING else field.default
            offered[field.name] = declared.kind or field.type, default, declared
    order = [name for base in kind.__mro__ for name in inspect.get_annotations(base)]
    return {name: offered[name] for name in sorted(offered, key=order.index)}


@dataclass(frozen=True, kw_only=True)
class Request(ABC, Generic[R]):
    """`R`, the reply, is a `TypedDict` or has a `to_dict`."""

    most_bytes: ClassVar[int] = 2**16  # Of its JSON.

    @abstractmethod
    def answer(self, job: Job) -> R: ...

    @property
    def searches(self) -> bool:
        """Whether it may take long, so that quick requests should not queue behind it."""
        return False

    def turned_into(self, kind: type[Other], **changes: Any) -> Other:
        """Another request with the fields that the two share."""
        shared = (field.name for field in dataclasses.fields(kind) if field.name in self.__dataclass_fields__)
        return kind(**{name: getattr(self, name) for name in shared} | changes)


@dataclass(frozen=True, kw_only=True)
class ModelFields:
    date: str = option("today", "The puzzle's day.", "YYYY-MM-DD", most=40)
    model: str | None = option(None, MODELS_HELP, "NAME", most=40)
    guess_list: File | None = option(None, "Your own list of accepted words.", flag="--guesses", only="cli")
    answer_list: File | None = option(
        None, "Your own list of answers; a second column gives weights.", flag="--answers", only="cli"
    )
    letters: int | None = option(None, "Keep your lists' words of this length.", "N", only="cli")
    fold_accents: bool = option(False, "Ignore accents in your lists.", only="cli")
    keep_letters: str = option("", "Ignore accents, except on these letters, such as ñ.", "LETTERS", only="cli")
    recovery: Literal["frequency", "uniform", "refuse"] | None = option(
        None, "When no answer fits: how to weigh all accepted words, or refuse. Default: frequency."
    )
    config: File | None = option(None, "Settings, as TOML.", only="cli")

    @cached_property
    def day(self) -> dt.date:
        return parse_day(self.date)

    @cached_property
    def settings(self) -> Settings:
        settings = load_settings(self.config)
        with naming("The settings"):
            prior_named(settings.model)
        return settings.overlaid({"recovery.mode": self.recovery}) if self.recovery else settings

    def load_model(self, game: str = "wordle") -> Model:
        day, settings = self.day, self.settings
        if self.guess_list or self.answer_list:
            from fivefold.models.own_lists import own_model

            if self.model:
                raise InputError(Note("model_and_lists", "Give either a model or your own lists."))
            alphabet = Alphabet(folds=self.fold_accents or bool(self.keep_letters), kept=normalise(self.keep_letters))
            return own_model(self.guess_list, self.answer_list, settings, self.letters, alphabet)
        model = named_model(self.model or game_named(game).default_model or settings.model, day, settings)
        if self.letters not in (None, model.lexicon.length):
            raise InputError(Note("needs_list", "Words of {letters} letters need a list.", letters=self.letters))
        return model


@dataclass(frozen=True, kw_only=True)
class GameFields(ModelFields):
    game: str = option("wordle", f"One of {', '.join(FAMILIES)}.", "NAME", most=40)
    mode: Mode = option("normal", "normal, the game's hard mode, or strict.")
    max_guesses: int | None = option(None, "The guess limit. Default: the game's.", "N")
    sequence: bool = option(False, "Many boards, opened one after another.")
    position: Position | None = None  # In place of a model and rules.

    @cached_property
    def rules(self) -> Rules:
        if self.position:
            return self.position.rules
        return Rules(self.game.lower(), self.mode, self.max_guesses, self.sequence)

    @cached_property
    def start(self) -> Position:
        """The position before the request's own rows."""
        start = self.position or Position(self.load_model(self.rules.game), self.rules)
        return start.accepting(getattr(self, "openers", ()))


@dataclass(frozen=True, kw_only=True)
class HiddenFields(GameFields):
    """A game whose answers may be known to the program, and perhaps not to the user."""

    answers: tuple[str, ...] | None = option(
        None, "The answers, joined by commas. Guesses then need no colours.", "WORDS", flag="--hidden", most=32
    )
    daily: bool = option(False, "Take the answers from the daily Quordle of that date.")

    @cached_property
    def hidden(self) -> tuple[str, ...] | None:
        """The checked answers, or None if none were given."""
        return self.hidden_given(None)

    def hidden_given(self, played: Replay | None) -> tuple[str, ...] | None:
        """`played` replays the user's game against some answers, which tells the daily puzzle's draws apart."""
        start = self.start
        if not self.daily:
            return None if self.answers is None else start.game.read_answers(start.model, self.answers)
        if self.answers is not None:
            raise InputError(Note("daily_and_answers", "Give either the answers or the daily puzzle."))
        answers = tuple(start.game.daily_answers(self.day, start.rules, played))
        if not all(word in start.model.lexicon for word in answers):
            raise InputError(f"The Quordle of {self.day} has a word that {start.model.name} does not accept.")
        return answers


@dataclass(frozen=True, kw_only=True)
class PositionFields(HiddenFields):
    rows: tuple[Row | str, ...] = option((), "Each as in crane:..y.g", most=MAX_TURNS, kind=tuple[str, ...])

    @cached_property
    def typed(self) -> list[Row]:
        return [split_row(row) if isinstance(row, str) else row for row in self.rows]

    @cached_property
    def hidden(self) -> tuple[str, ...] | None:
        start = self.start
        return self.hidden_given(
            lambda answers: replay(Position(start.model, start.rules), [*start.rows, *self.typed], answers)
        )

    @cached_property
    def now(self) -> Position:
        hidden = self.hidden
        return replay(self.start, self.typed, hidden) if self.rows else self.start


@dataclass(frozen=True, kw_only=True)
class BudgetFields(GameFields):
    seconds: float | None = option(None, "Search for this long a move, in place of the node budget.", "S", most=30)
    seed: int = option(0, "The seed of anything random.", "N", least=0)
    workers: int | None = option(None, "Cores to use. Default: all.", "N", least=1, only="cli")
    no_book: bool = option(False, "Ignore the books that were built ahead.")
    budget: Budget | None = None  # In place of `seconds`.

    def player(self, job: Job) -> Player:
        budget = self.budget or Budget(seconds=self.seconds, cancel=job.cancel)
        return Player(
            budget=budget, settings=self.settings, seed=self.seed, workers=self.workers, use_books=not self.no_book
        )


@dataclass(frozen=True, kw_only=True)
class VocabularyFields(GameFields):
    """Fixed first guesses, and the words that the solver may choose after them."""

    openers: tuple[str, ...] = option(
        (), "A fixed first guess; repeat for a sequence.", "WORD", flag="--opener", most=MAX_TURNS
    )
    vocabulary: str | File | frozenset[str] = option(
        "all", "The words that the solver may play: all, familiar or a file.", kind=Literal["all", "familiar"]
    )

    @cached_property
    def start(self) -> Position:
        start, given = super().start, self.vocabulary
        if given == "all":
            return start
        model = start.model
        if isinstance(given, File):
            from fivefold.formats.word_files import read_words

            given = frozenset(read_words(given, model.lexicon.length, model.lexicon.alphabet))
        elif given == "familiar":
            given = frozenset(compress(model.guesses, model.familiar))
        elif isinstance(given, str):
            raise InputError(f"There is no vocabulary {quoted(given)}. Use all, familiar or a list of words.")
        if not model.flags(given).any():
            raise InputError(f"{model.name} accepts none of the vocabulary's words.")
        words = given.union(map(model.lexicon.parse, self.openers))
        return Position(model.restricted(words), start.rules, start.rows)


@dataclass(frozen=True, kw_only=True)
class GoalFields(BudgetFields, VocabularyFields):
    objective: str = option(
        "mean", "mean; within:N, the best chance of winning in N; or worst-then-mean.", "NAME", most=40
    )

    def player(self, job: Job) -> Player:
        return replace(
            super().player(job), objective=Objective.parse(self.objective), openers=self.openers, prover=_prove
        )


@dataclass(frozen=True, kw_only=True)
class PlayerFields(GoalFields):
    strategy: Strategy = option("optimal", STRATEGIES_HELP, "NAME", most=40, kind=str)

    def player(self, job: Job) -> Player:
        return replace(super().player(job), strategy=strategy_of(self.strategy))


def strategy_of(given: Strategy) -> Strategy:
    return given.lower() if isinstance(given, str) else given


def setting_of(position: Position, notes: Iterable[str]) -> dict[str, Any]:
    """The fields of a reply that say what it was worked out under."""
    return {"model": position.model.to_dict(), "rules": position.rules.to_dict(), **note_fields(notes)}


def split_words(given: str | Iterable[str]) -> tuple[str, ...]:
    """Words that are separated by commas or spaces, in one text or in several."""
    return tuple((given if isinstance(given, str) else " ".join(given)).replace(",", " ").split())


def _prove(position: Position, player: Player, top: int, progress: Progress) -> Ranking:
    from fivefold.proofs.policy import proven_ranking

    return proven_ranking(position, player, top, progress)
