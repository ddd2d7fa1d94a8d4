"""The groups of flags that operations share, each with what makes one value of them."""

import datetime as dt
from dataclasses import dataclass, replace
from itertools import compress
from typing import Annotated, Literal

from fivefold.errors import InputError, naming
from fivefold.formats.text import File
from fivefold.games.advice import Ranking
from fivefold.games.game import FAMILIES, Player, Position, Replay, Rules, Strategy, game_named, replay
from fivefold.models.catalog import MODEL_NAMES, is_dated, named_model
from fivefold.models.model import Model
from fivefold.notes import Note
from fivefold.operations.declaring import UNWATCHED, Job, Made, group
from fivefold.operations.fields import Flag
from fivefold.rules.calendar import parse_day
from fivefold.rules.clues import Mode
from fivefold.rules.feedback import Row, split_row
from fivefold.rules.objective import MAX_TURNS, Objective
from fivefold.rules.words import Alphabet
from fivefold.runtime import Budget, Progress
from fivefold.settings import Settings, load_settings

STRATEGIES_HELP = "optimal, entropy, expected-size, most-buckets, minimax or percentile:P."

Day = Annotated[str | dt.date, Flag("The puzzle's day.", "YYYY-MM-DD", most=40)]
ModeName = Annotated[Mode, Flag("normal, the game's hard mode, or strict.")]
Rows = Annotated[tuple[Row | str, ...], Flag("Each as in crane:..y.g", most=MAX_TURNS)]
Openers = Annotated[
    tuple[str, ...],
    Flag("A fixed first guess; repeat for a sequence.", "WORD", "--opener", most=MAX_TURNS, commas=True),
]
ObjectiveName = Annotated[
    str, Flag("mean; within:N, the best chance of winning in N; or worst-then-mean.", "NAME", most=40)
]
Config = Annotated[File | None, Flag("Settings, as TOML.", only="cli")]
Seed = Annotated[int, Flag("The seed of anything random.", "N", least=0)]
Workers = Annotated[int | None, Flag("Cores to use. Default: all.", "N", least=1, only="cli")]
NoSpoilers = Annotated[bool, Flag("Show the figures, but no word that may still be hidden.")]


@group
def settings_of(
    recovery: Annotated[
        Literal["frequency", "uniform", "refuse"] | None,
        Flag("When no answer fits: how to weigh all accepted words, or refuse. Default: frequency."),
    ] = None,
    config: Config = None,
) -> Settings:
    settings = load_settings(config)
    with naming("The settings"):
        is_dated(settings.model)  # It refuses a name that no model has.
    return settings.overlaid({"recovery.mode": recovery}) if recovery else settings


@group
@dataclass(frozen=True)
class ModelChoice:
    """A built-in model or the user's own lists, not yet loaded."""

    settings: Settings
    date: Day = "today"
    model: Annotated[str | None, Flag(f"One of {', '.join(MODEL_NAMES)}; or a kept list.", "NAME", most=80)] = None
    guess_list: Annotated[File | None, Flag("Your own list of accepted words.", name="--guesses", only="cli")] = None
    answer_list: Annotated[
        File | None, Flag("Your own list of answers; a second column gives weights.", name="--answers", only="cli")
    ] = None
    letters: Annotated[int | None, Flag("Keep your lists' words of this length.", "N", only="cli")] = None
    fold_accents: Annotated[bool, Flag("Ignore accents in your lists.", only="cli")] = False
    keep_letters: Annotated[str, Flag("Ignore accents, except on these letters, such as ñ.", "LETTERS", only="cli")] = (
        ""
    )
    config: Config = None

    @property
    def day(self) -> dt.date:
        return parse_day(self.date)

    @property
    def has_own_lists(self) -> bool:
        return bool(self.guess_list or self.answer_list)

    def load(self, game: str = "wordle") -> Model:
        day, settings = self.day, self.settings
        if self.has_own_lists:
            from fivefold.models.own_lists import own_model

            if self.model:
                raise InputError(Note("model_and_lists"))
            alphabet = Alphabet.chosen(self.fold_accents, self.keep_letters)
            return own_model(self.guess_list, self.answer_list, settings, self.letters, alphabet)
        model = named_model(self.model or game_named(game).default_model or settings.model, day, settings)
        if self.letters not in (None, model.lexicon.length):
            raise InputError(Note("needs_list", letters=self.letters))
        return model


@group
def rules_of(
    game: Annotated[str, Flag(f"One of {', '.join(FAMILIES)}.", "NAME", most=40)] = "wordle",
    mode: ModeName = "normal",
    max_guesses: Annotated[int | None, Flag("The guess limit. Default: the game's.", "N")] = None,
    sequence: Annotated[bool, Flag("Many boards, opened one after another.")] = False,
) -> Rules:
    return Rules(game.lower(), mode, max_guesses, sequence)


def start_of(choice: ModelChoice, rules: Rules) -> Position:
    return Position(choice.load(rules.game), rules)


Start = Annotated[Position, Made(start_of)]  # For an operation that takes no rows.


@group
@dataclass(frozen=True)
class Hidden:
    """The answers, if they are known to the program, and perhaps not to the user."""

    answers: Annotated[
        tuple[str, ...] | None,
        Flag("The answers, joined by commas. Guesses then need no colours.", "WORDS", "--hidden", most=32, commas=True),
    ] = None
    daily: Annotated[bool, Flag("Take the answers from the daily Quordle of that date.")] = False
    date: Day = "today"

    def words(self, position: Position, played: Replay | None = None) -> tuple[str, ...] | None:
        """Checked, or None if none were given.

        The daily puzzle's draws are told apart by the position's colours, or else by `played`.
        """
        game, model = position.game, position.model
        if not self.daily:
            return None if self.answers is None else game.read_answers(model, self.answers)
        if self.answers is not None:
            raise InputError(Note("daily_and_answers"))
        if position.rows and not played:
            played = replaying(Position(model, position.rules), position.rows)
        answers = tuple(game.daily_answers(day := parse_day(self.date), position.rules, played))
        if not all(word in model.lexicon for word in answers):
            raise InputError(f"The Quordle of {day} has a word that {model.name} does not accept.")
        return answers


def replaying(start: Position, rows: tuple[Row, ...]) -> Replay:
    return lambda answers: replay(start, rows, answers)


@group
def position_of(start: Start, hidden: Hidden, rows: Rows = ()) -> Position:
    typed = tuple(split_row(row) if isinstance(row, str) else row for row in rows)
    answers = hidden.words(start, replaying(start, typed))
    return replay(start, typed, answers) if typed else start


@group
@dataclass(frozen=True)
class Repertoire:
    """Fixed first guesses, and the words that the solver may choose after them."""

    openers: Openers = ()
    vocabulary: Annotated[
        Literal["all", "familiar"] | File | frozenset[str],
        Flag("The words that the solver may play: all, familiar or a file.", "WORDS"),
    ] = "all"

    def applied(self, position: Position) -> Position:
        position = position.accepting(self.openers)
        if self.vocabulary == "all":
            return position
        model = position.model
        if self.vocabulary == "familiar":
            words = frozenset(compress(model.guesses, model.familiar))
        elif isinstance(self.vocabulary, File):
            from fivefold.formats.word_files import read_words

            words = frozenset(read_words(self.vocabulary, model.lexicon.length, model.lexicon.alphabet))
        else:
            words = frozenset(map(model.lexicon.parse, self.vocabulary))
        if not model.flags(words).any():
            raise InputError(f"{model.name} accepts none of the vocabulary's words.")
        narrowed = model.restricted(words.union(map(model.lexicon.parse, self.openers)))
        return Position(narrowed, position.rules, position.rows)


def searcher_of(
    settings: Settings,
    seconds: Annotated[
        float | None, Flag("Search for this long a move, in place of the node budget.", "S", most=30)
    ] = None,
    seed: Seed = 0,
    workers: Workers = None,
    no_book: Annotated[bool, Flag("Ignore the books that were built ahead.")] = False,
    budget: Budget | None = None,
    job: Job = UNWATCHED,
) -> Player:
    budget = budget or Budget(seconds=seconds, cancel=job.cancel)
    return Player(budget=budget, settings=settings, seed=seed, workers=workers, use_books=not no_book)


Searcher = Annotated[Player, Made(searcher_of)]  # A player with only a budget to choose.


def planner_of(searcher: Searcher, objective: ObjectiveName = "mean", openers: Openers = ()) -> Player:
    return replace(searcher, objective=Objective.parse(objective), openers=openers, prover=_prove)


Planner = Annotated[Player, Made(planner_of)]  # For an operation that chooses the strategy itself.


@group
def player_of(
    planner: Planner, strategy: Annotated[Strategy, Flag(STRATEGIES_HELP, "NAME", most=40)] = "optimal"
) -> Player:
    return replace(planner, strategy=strategy_of(strategy))


def strategy_of(given: Strategy) -> Strategy:
    return given.lower() if isinstance(given, str) else given


def _prove(position: Position, player: Player, top: int, progress: Progress) -> Ranking:
    from fivefold.proofs.policy import proven_ranking

    return proven_ranking(position, player, top, progress)
