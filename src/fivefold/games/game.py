"""The nouns that every game shares: rules, a position, advice, a player, and what a `Game` must provide.

Each refers to the others, so they share a module. A game changes the rules, not the fronts.
"""

from __future__ import annotations

import datetime as dt
import importlib
from abc import ABC, abstractmethod
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from typing import TYPE_CHECKING, Any, Literal, NamedTuple, TypeVar

import numpy as np
from numpy.typing import NDArray

from fivefold.errors import ContradictionError, IllegalGuessError, InputError, RefusedError, naming
from fivefold.formats.trees import Tree
from fivefold.formats.typed import malformed, typed
from fivefold.games.advice import Board, BoardListing, Ranking, Source, Suggestion, Valuer
from fivefold.models.model import Model
from fivefold.notes import Note, quoted
from fivefold.results import INLINE, UNREPORTED, Noted, Result, reported
from fivefold.rules.clues import MODES, Mode, violation
from fivefold.rules.feedback import Row, split_row
from fivefold.rules.objective import MAX_TURNS, Objective
from fivefold.rules.words import shout
from fivefold.runtime import Budget, Progress, silent
from fivefold.settings import Settings

if TYPE_CHECKING:
    from fivefold.games.judging import Judge, OpenerQuery
    from fivefold.games.playthrough import Playthrough, Statistic
    from fivefold.models.history import History

T = TypeVar("T")


class RulesInForce(NamedTuple):
    game: str
    mode: Mode
    max_guesses: int
    sequence: bool


@dataclass(frozen=True)
class Rules(Result):
    """Which game is played, and how. `max_guesses` defaults to the real game's limit."""

    game: str = "wordle"
    mode: Mode = "normal"
    max_guesses: int | None = None
    sequence: bool = False

    def __post_init__(self) -> None:
        typed(int | None, self.max_guesses, "max_guesses")
        typed(bool, self.sequence, "sequence")
        game_named(typed(str, self.game, "game"))
        if self.mode not in MODES:
            raise InputError(f"There is no mode {self.mode!r}. The modes are {', '.join(MODES)}.")
        if self.max_guesses is not None and not 1 <= self.max_guesses <= MAX_TURNS:
            raise InputError(f"The guess limit must be from 1 to {MAX_TURNS}, not {self.max_guesses}.")

    @property
    def limit(self) -> int:
        return self.max_guesses or game_named(self.game).default_limit(self)

    @property
    def title(self) -> str:
        return f"{self.game.title()} Sequence" if self.sequence else self.game.title()

    def as_json(self) -> RulesInForce:
        return RulesInForce(self.game, self.mode, self.limit, self.sequence)

    def __str__(self) -> str:
        return f"{self.title}, {self.mode} mode, {self.limit} guesses"


@dataclass(frozen=True, init=False)
class Position:
    """Immutable, and checked when it is made. A row may be a `Row` or text such as `"crane:..y.g"`."""

    model: Model
    rules: Rules
    rows: tuple[Row, ...]

    def __init__(self, model: Model, rules: Rules | None = None, rows: Iterable[Row | str] = ()) -> None:
        model, rules = typed(Model, model, "model"), typed(Rules | None, rules, "rules") or Rules()
        game = game_named(rules.game)
        game.check_rules(rules, model)
        given = [_as_row(row) for row in _several(rows, "rows")]
        if len(given) > rules.limit:
            raise IllegalGuessError(Note("too_many_rows", rows=len(given), limit=rules.limit))
        model = model.accepting(row.guess for row in given)
        vars(self).update(model=model, rules=rules, rows=game.read_rows(model, rules, given), _derived={})
        game.remaining(self)

    @property
    def game(self) -> Game:
        return game_named(self.rules.game)

    @property
    def turn(self) -> int:
        """The number of the next guess."""
        return len(self.rows) + 1

    @property
    def won(self) -> bool:
        return self.game.won(self)

    @property
    def over(self) -> bool:
        return self.game.won(self) or self.game.lost(self)

    @property
    def remaining(self) -> tuple[int, ...]:
        """How many words each hidden word could still be."""
        return self.game.remaining(self)

    @property
    def boards(self) -> tuple[Board, ...]:
        """The words that each hidden word could still be, with their chances."""
        return self.game.boards(self)

    @property
    def candidates(self) -> tuple[str, ...]:
        """The words that fit, likeliest first. With several boards, those of each unsolved one in turn."""
        unsolved = [board for board in self.boards if not board.solved]
        return tuple(dict.fromkeys(word for board in unsolved or self.boards for word in board.words))

    def replies(self, guesses: Iterable[str] | None = None) -> NDArray[np.unsignedinteger]:
        """`[guess, candidate]`: Wordle's colours for each of `guesses`, by default all the model's.

        A reply is a number in base 3, first letter first: 0 for grey, 1 for yellow and 2 for green.
        """
        from fivefold.engine.spelling import reply_table

        lexicon = self.model.lexicon
        played = lexicon.spelling
        if guesses is not None:
            words = (lexicon.parse(typed(str, word, "A guess")) for word in _several(guesses, "guesses"))
            played = played.take(lexicon.indices(words))
        return reply_table(played, lexicon.spelling.letters[lexicon.indices(self.candidates)])[:, : played.size].T

    def play(self, row: Row | str) -> Position:
        return Position(self.model, self.rules, (*self.rows, row))

    def accepting(self, guesses: Iterable[str]) -> Position:
        """This position under `Model.accepting`."""
        model = self.model.accepting(guesses)
        return self if model is self.model else Position(model, self.rules, self.rows)

    def derived(self, compute: Callable[[Position], T]) -> T:
        """`compute(self)`, worked out once."""
        results: dict[object, Any] = vars(self)["_derived"]
        if compute not in results:
            results[compute] = compute(self)
        result: T = results[compute]
        return result


@dataclass(frozen=True, kw_only=True)
class Situated(Noted):
    """A result that was worked out for a position."""

    position: Position = field(metadata=UNREPORTED, repr=False)

    @reported
    def model(self) -> Model:
        return self.position.model

    @reported
    def rules(self) -> Rules:
        return self.position.rules


@dataclass(frozen=True, kw_only=True)
class Advice(Situated):
    boards: tuple[Board, ...] = field(metadata=UNREPORTED)
    suggestions: tuple[Suggestion, ...]  # Best first.
    possible_suggestions: tuple[Suggestion, ...]  # The same, among words that could be an answer.
    familiar_suggestions: tuple[Suggestion, ...] = ()  # The same, among the words that people know.
    coverage: float = 1.0  # The share of the probability that the search took into account.
    source: Source = "search"
    nodes: int = 0
    details: Mapping[str, Any] = field(default_factory=dict, metadata=INLINE)  # A game's own further fields.
    listed: int | None = field(default=None, metadata=UNREPORTED)  # The most words of a board that the JSON lists.

    def __post_init__(self) -> None:
        """Offensive words are flagged here, so that no game can forget to."""
        for name in ("suggestions", "possible_suggestions", "familiar_suggestions"):
            flagged = (replace(one, offensive=one.word in self.model.offensive) for one in getattr(self, name))
            object.__setattr__(self, name, tuple(flagged))

    @reported
    def boards_(self) -> tuple[BoardListing, ...]:
        return tuple(board.listing(self.model, self.listed) for board in self.boards)

    @property
    def best(self) -> str:
        if not self.suggestions:
            raise RefusedError("The game is over, so there is no guess to advise.")
        return self.suggestions[0].word

    @property
    def lead(self) -> Suggestion:
        """The guess that a player is told first: the best familiar word, or else the best that is not offensive."""
        ranked = (*self.familiar_suggestions, *self.suggestions, *self.possible_suggestions)
        return next((one for one in ranked if not one.offensive), ranked[0])


def _several(given: object, name: str) -> Iterable[object]:
    """One text stands for a list of one."""
    if not isinstance(given, Iterable):
        raise malformed(name, "must be a list")
    return [given] if isinstance(given, str) else given


def _as_row(given: object) -> Row:
    match given:
        case str():
            return split_row(given)
        case (str(guess), str(feedback)):
            return Row(guess, feedback)
    raise malformed("A row", "must be a guess and its colours, such as crane:..y.g")


Strategy = str | Callable[..., Any]
# The player's game against some answers. It raises `InputError` if their colours say otherwise.
Replay = Callable[[tuple[str, ...]], Position]


@dataclass(frozen=True)
class Player:
    """Everything besides the position that a move depends on. `workers` changes only the speed."""

    strategy: Strategy = "optimal"
    objective: Objective = field(default_factory=Objective)
    openers: tuple[str, ...] = ()
    budget: Budget = field(default_factory=Budget)
    settings: Settings = field(default_factory=Settings)
    seed: int = 0
    workers: int | None = None
    use_books: bool = True
    # How much advice works out: only the leading guesses; all tables; or also the chance of losing where it is slight.
    detail: Literal["best", "usual", "full"] = "usual"
    policy: Tree | None = None  # A saved strategy to follow for as long as the game stays on it.
    # Proves the `top` best first guesses, however long that takes. Proofs stand above games, so it is handed in.
    prover: Callable[[Position, Player, int, Progress], Ranking] | None = None

    def __post_init__(self) -> None:
        if self.workers is not None and self.workers < 1:
            raise InputError(f"At least one worker is needed, not {self.workers}.")
        if self.seed < 0:
            raise InputError(f"The seed must not be negative, but is {self.seed}.")

    @property
    def node_limit(self) -> int:
        return self.budget.node_limit(self.settings.search.nodes)

    def proven(self, position: Position, top: int, progress: Progress = silent) -> Ranking:
        if self.prover is None:
            raise InputError("This needs a whole proof, which cannot be had here.")
        return self.prover(position, self, top, progress)

    def pending_openers(self, position: Position) -> tuple[str, ...]:
        """The fixed openers still to be played. The sequence ends if the rows leave it or hard mode forbids it."""
        openers = tuple(position.model.lexicon.parse(word) for word in self.openers)
        played = tuple(row.guess for row in position.rows)
        pending = openers[len(played) :] if played == openers[: len(played)] else ()
        if pending and (
            position.model.refuses(pending[0]) or violation(pending[0], position.rows, position.rules.mode)
        ):
            return ()
        return pending


# The module under `games/` whose `GAMES` has each game. It loads when the game is first played.
FAMILIES = {
    "wordle": "wordle.game",
    **dict.fromkeys(("dordle", "quordle", "octordle", "sedecordle", "duotrigordle"), "boards.game"),
    "absurdle": "absurdle",
    "squardle": "squardle.game",
}


class Linked(NamedTuple):
    """Tiles whose colours depend on one another, and each way in which they can be coloured together."""

    places: list[int]
    patterns: list[list[str]]


class Game(ABC):
    """A game needs only the four abstract methods. For the rest it has a plain default, or refuses politely."""

    name: str
    family: str = "wordle"  # Which of a front's views draws it.
    hidden_words: int = 1
    modes: tuple[Mode, ...] = ("normal",)
    sequence_limit: int | None = None  # The guesses allowed if its boards can open one after another.
    default_model: str | None = "original"  # None for the one that the settings name.
    has_buckets: bool = True  # Whether a guess splits each board's words by itself.
    opener_measure: str = "entropy"  # What its openers are ranked by, unless another is asked for.
    reviewable: bool = False  # Whether it has a valuer, and its boards are Wordle's.

    def default_limit(self, rules: Rules) -> int:
        """The most guesses that the real game allows."""
        return 6

    def check_rules(self, rules: Rules, model: Model) -> None:
        """Refuse rules or word lists that this game cannot be played with."""
        if rules.sequence and not self.sequence_limit:
            raise InputError(f"{self.name.title()} has no sequence mode.")
        if rules.mode not in self.modes:
            raise InputError(f"{self.name.title()} has no {rules.mode} mode.")

    def check_tree(self, wanted: str) -> None:
        """Refuse what is `wanted`, such as "A sheet", unless a strategy is a tree over one fixed hidden word."""
        raise RefusedError(Note("needs_tree", wanted=wanted, game=self.name.title()))

    @abstractmethod
    def read_rows(self, model: Model, rules: Rules, rows: Sequence[Row]) -> tuple[Row, ...]:
        """Rows as the user typed them, checked and put in the game's one canonical form."""

    def remaining(self, position: Position) -> tuple[int, ...]:
        """How many words each hidden word could still be. Raises if the rows allow none."""
        counts = tuple(board.remaining for board in self.boards(position))
        if not all(counts):
            raise ContradictionError("No answer fits these rows.")
        return counts

    @abstractmethod
    def boards(self, position: Position) -> tuple[Board, ...]:
        """What each hidden word could still be, as in `Advice.boards`, with no search."""

    def cautions(self, position: Position) -> Sequence[str]:
        """The notes that go with a hint. They give away nothing that the rows do not show."""
        return ()

    @abstractmethod
    def reply(self, position: Position, guess: str, answers: Sequence[str]) -> Row:
        """The row that the host shows for `guess`."""

    @abstractmethod
    def won(self, position: Position) -> bool: ...

    def lost(self, position: Position) -> bool:
        return len(position.rows) >= position.rules.limit and not self.won(position)

    def advise(self, position: Position, player: Player, top: int) -> Advice:
        """The `top` best guesses. The first does not depend on `top`; a finished game has none."""
        words = () if position.over else player.pending_openers(position)[:1] or position.candidates[:top]
        likeliest = tuple(Suggestion(word=word) for word in words)
        return Advice(
            position=position,
            boards=position.boards,
            suggestions=likeliest,
            possible_suggestions=likeliest,
            source="strategy",
        )

    def valuer(self, position: Position, player: Player) -> Valuer:
        """What guesses are worth here, under the player's objective, budget and settings."""
        raise RefusedError(f"The guesses of {self.name.title()} cannot be valued.")

    def colourings(self, model: Model, rules: Rules, rows: Sequence[Row], guess: str) -> list[Linked]:
        """The colours that `guess` could get after one board's own `rows`, so that a page can offer only those."""
        position = Position(model, rules, rows)
        patterns = {self.reply(position, guess, [word]).feedback for word in position.candidates}
        return [Linked(list(range(len(guess))), [list(pattern) for pattern in sorted(patterns)])]

    def details(self, position: Position) -> Mapping[str, Any]:
        """Further JSON fields that describe a position, with no search."""
        return {}

    def daily_answers(self, day: dt.date, rules: Rules, played: Replay | None = None) -> Sequence[str]:
        """The hidden words of the real game on a day. `played` may tell apart those that it could have."""
        raise RefusedError(f"There are no daily puzzles of {self.name.title()} here.")

    def puzzle_number(self, day: dt.date | None, stated: int | None = None) -> int | None:
        """The daily puzzle's number, from its day or from the number that a share states, if either tells."""
        return stated

    def past_answers(self, day: dt.date) -> History | None:
        """The real game's answers before `day`, if a history of them is kept."""
        return None

    def judge(self, start: Position, player: Player, query: OpenerQuery) -> Judge:
        """What values this game's openers for the ranker."""
        raise RefusedError(Note("no_openers", game=self.name.title()))

    def play_quickly(
        self, start: Position, player: Player, targets: Sequence[tuple[str, ...]], progress: Progress
    ) -> list[Playthrough] | None:
        """The games that `evaluate` would play move by move, if this game has a quicker way to them."""
        return None

    def statistics(self, start: Position, player: Player, games: Sequence[Playthrough]) -> Iterable[Statistic]:
        """Further figures for `evaluate` to report."""
        return ()

    def without_deductions(self, details: Mapping[str, Any], mark: str) -> Mapping[str, Any]:
        """`Advice.details` with `mark` for whatever, short of a whole word, would spell an answer out."""
        return details

    def choose(self, position: Position, player: Player) -> str:
        """The first choice of `advise`. A game may find it more cheaply."""
        return self.advise(position, player, 1).best

    def chooser(self, answers: Sequence[str]) -> Callable[[Position, Player], str]:
        """How to choose in a game against `answers`. Only a game that shows the player a target looks at them."""
        return self.choose

    def read_answers(self, model: Model, words: Sequence[str]) -> tuple[str, ...]:
        """The hidden words of one game, checked."""
        if len(words) != self.hidden_words:
            needed = "one answer" if self.hidden_words == 1 else f"{self.hidden_words} answers"
            raise InputError(f"{self.name.title()} has {needed}, but {len(words)} were given.")
        answers = tuple(model.lexicon.parse(word) for word in words)
        if len(set(answers)) < len(answers):
            raise InputError(f"The answers of {self.name.title()} must all differ.")
        return answers

    def draw_answers(self, model: Model, generator: np.random.Generator) -> tuple[str, ...]:
        """The hidden words of a random game."""
        if len(model.answers) < self.hidden_words:
            raise InputError(f"{self.name.title()} needs a list of at least {self.hidden_words} answers.")
        chances = model.prior / model.prior.sum()
        drawn = generator.choice(len(chances), self.hidden_words, replace=False, p=chances)
        return tuple(model.guesses[word] for word in drawn)


def game_named(name: str) -> Game:
    if name not in FAMILIES:
        raise InputError(f"There is no game {quoted(name)}. The games are {', '.join(FAMILIES)}.")
    game: Game = importlib.import_module(f"fivefold.games.{FAMILIES[name]}").GAMES[name]
    return game


def replay(position: Position, rows: Iterable[Row], answers: Sequence[str] | None) -> Position:
    """`position` with `rows` played. With `answers`, the host colours each row and checks any colours given."""
    if answers is None:
        return Position(position.model, position.rules, (*position.rows, *rows))
    for row in rows:
        if position.over:
            raise IllegalGuessError(f"The game ended at row {len(position.rows)}, so no row can follow it.")
        position = position.accepting([row.guess])
        with naming(f"Row {position.turn}", row=position.turn):
            guess = position.model.lexicon.parse(row.guess)
        hosted = position.play(position.game.reply(position, guess, answers))
        if row.feedback and not _agrees(position.play(row).rows[-1], hosted.rows[-1]):
            raise ContradictionError(
                Note("other_colours", row=position.turn, word=shout(guess), fix=str(hosted.rows[-1]))
            )
        position = hosted
    return position


def _agrees(given: Row, hosted: Row) -> bool:
    """A board whose colours the player did not see is written as `?`."""
    cells = zip(given.feedback.split(","), hosted.feedback.split(","), strict=True)
    return all(seen in (shown, "?") for seen, shown in cells)
