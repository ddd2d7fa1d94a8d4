"""The options that mean the same in every command."""

import datetime as dt
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Literal, get_args

from typer import Argument, Option

from fivefold.errors import InputError
from fivefold.games.game import FAMILIES, game_named
from fivefold.host.files import read_optional
from fivefold.rules.calendar import parse_day
from fivefold.rules.feedback import Row, split_rows
from fivefold.rules.objective import Objective
from fivefold.rules.words import normalise
from fivefold.runtime import Budget
from fivefold.settings import ModelName, Settings, load_settings

if TYPE_CHECKING:
    from fivefold.games.game import Player, Position, Rules
    from fivefold.models.model import Model

MODELS_HELP = f"One of {', '.join(get_args(ModelName))}."
STRATEGIES_HELP = "optimal, entropy, expected-size, most-buckets, minimax or percentile:P."

Json = Annotated[bool, Option("--json", help="Print one JSON object.")]
Top = Annotated[int, Option(min=1, metavar="N", help="How many to list.")]
Seed = Annotated[int, Option(min=0, metavar="N", help="The seed of anything random.")]
Workers = Annotated[int | None, Option(min=1, max=1024, metavar="N", help="Cores to use. Default: all.")]
Scheduler = Annotated[str | None, Option(metavar="ADDRESS", help="Run on the workers of this Dask scheduler.")]
Config = Annotated[Path | None, Option(metavar="FILE", help="Settings, as TOML.")]
Hard = Annotated[bool, Option("--hard", help="The game's hard mode: keep greens and reuse revealed letters.")]
Strict = Annotated[bool, Option("--strict", help="Allow only guesses that fit every clue.")]
MaxGuesses = Annotated[int | None, Option(metavar="N", help="The guess limit. Default: the game's.")]
Openers = Annotated[
    list[str] | None, Option("--opener", metavar="WORD", help="A fixed first guess; repeat for a sequence.")
]


@dataclass(frozen=True)
class ModelOptions:
    model: Annotated[
        str | None,
        Option(metavar="NAME", help=MODELS_HELP),
    ] = None
    date: Annotated[str, Option(metavar="YYYY-MM-DD", help="The puzzle's day.")] = "today"
    guesses: Annotated[Path | None, Option(metavar="FILE", help="Your own list of accepted words.")] = None
    answers: Annotated[
        Path | None, Option(metavar="FILE", help="Your own list of answers; a second column gives weights.")
    ] = None
    letters: Annotated[int | None, Option(metavar="N", help="Keep your lists' words of this length.")] = None
    fold_accents: Annotated[bool, Option("--fold-accents", help="Ignore accents in your lists.")] = False
    recovery: Annotated[
        Literal["frequency", "uniform", "refuse"] | None,
        Option(help="When no answer fits: how to weigh all accepted words, or refuse. Default: frequency."),
    ] = None
    config: Config = None

    @cached_property
    def day(self) -> dt.date:
        return parse_day(self.date)

    @cached_property
    def settings(self) -> Settings:
        settings = load_settings(read_optional(self.config))
        return settings.overlaid({"recovery.mode": self.recovery}) if self.recovery else settings

    def load(self, game: str = "wordle") -> "Model":
        day = self.day
        if self.guesses or self.answers:
            from fivefold.models.word_lists import own_model

            if self.model:
                raise InputError("Give either --model or your own lists with --guesses and --answers.")
            return own_model(
                read_optional(self.guesses, 2**25),
                read_optional(self.answers, 2**25),
                self.settings,
                self.letters,
                self.fold_accents,
            )
        from fivefold.models.catalog import built_in_model

        usual = self.settings.model if game == "wordle" else game_named(game).default_model
        model = built_in_model(self.model or usual, day, self.settings)
        if self.letters not in (None, model.lexicon.length):
            raise InputError(f"For words of {self.letters} letters, give your own list with --guesses FILE.")
        return model


@dataclass(frozen=True)
class RuleOptions:
    game: Annotated[str, Option(metavar="NAME", help=f"One of {', '.join(FAMILIES)}.")] = "wordle"
    hard: Hard = False
    strict: Strict = False
    max_guesses: MaxGuesses = None
    sequence: Annotated[bool, Option("--sequence", help="Many boards, opened one after another.")] = False

    def rules(self) -> "Rules":
        from fivefold.games.game import Rules

        mode: Literal["normal", "hard", "strict"] = "strict" if self.strict else "hard" if self.hard else "normal"
        return Rules(self.game.lower(), mode, self.max_guesses, self.sequence)

    def start(self, models: ModelOptions) -> "Position":
        """The empty position."""
        from fivefold.games.game import Position

        rules = self.rules()
        return Position(models.load(rules.game), rules)


@dataclass(frozen=True)
class PlayerOptions:
    strategy: Annotated[
        str,
        Option(metavar="NAME", help=STRATEGIES_HELP),
    ] = "optimal"
    objective: Annotated[
        str, Option(metavar="NAME", help="mean; within:N, the best chance of winning in N; or worst-then-mean.")
    ] = "mean"
    opener: Openers = None
    seconds: Annotated[
        float | None, Option(metavar="S", help="Search for this long a move, in place of the node budget.")
    ] = None
    seed: Seed = 0
    workers: Workers = None
    no_book: Annotated[bool, Option("--no-book", help="Ignore the books that `book build` made.")] = False

    def player(self, settings: Settings) -> "Player":
        from fivefold.games.game import Player

        return Player(
            strategy=self.strategy.lower(),
            objective=Objective.parse(self.objective),
            openers=split_openers(self.opener),
            budget=Budget(seconds=self.seconds),
            settings=settings,
            seed=self.seed,
            workers=self.workers,
            use_books=not self.no_book,
        )


@dataclass(frozen=True)
class RowOptions:
    rows: Annotated[
        list[str] | None,
        Argument(metavar="[ROW]...", help="A guess and its colours: crane:..y.g (grey ., yellow y, green g)."),
    ] = None
    guess: Annotated[list[str] | None, Option(metavar="WORD", help="A guess; repeat with --feedback.")] = None
    feedback: Annotated[list[str] | None, Option(metavar="COLOURS", help="Its colours, such as 00102.")] = None

    def typed(self) -> list[Row]:
        """The rows as given; the game checks them. Feedback is empty where there was none."""
        guesses, colours = self.guess or [], self.feedback or []
        if self.rows and guesses:
            raise InputError("Give the rows either as arguments or with --guess, so that their order is clear.")
        if colours and len(colours) != len(guesses):
            raise InputError(f"There are {len(guesses)} --guess and {len(colours)} --feedback; they come in pairs.")
        paired = map(Row, guesses, colours or [""] * len(guesses))
        return [*split_rows(self.rows or ()), *paired]

    def position(self, start: "Position") -> "Position":
        from fivefold.games.game import Position

        return Position(start.model, start.rules, self.typed())


def split_words(text: str) -> list[str]:
    return text.replace(",", " ").split()


def split_openers(given: list[str] | None) -> tuple[str, ...]:
    return tuple(split_words(normalise(" ".join(given or ()))))


def check_writable(*paths: Path | None) -> None:
    """Find out before a long run, and not after it."""
    for path in filter(None, paths):
        if path.is_dir():
            raise InputError(f"{path} is a folder; give the name of a file.")
        if blocker := next((folder for folder in path.parents if folder.is_file()), None):
            raise InputError(f"Cannot write {path}: {blocker} is not a folder.")
