"""A game in progress: a model, rules and the rows so far."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass
from typing import Any, TypeVar

from fivefold.errors import IllegalGuessError, InputError
from fivefold.games.game import Game, game_named
from fivefold.models.model import Model
from fivefold.rules.hard_mode import MODES, Mode
from fivefold.rules.objective import MAX_TURNS
from fivefold.rules.row import Row, split_row

T = TypeVar("T")


@dataclass(frozen=True)
class Rules:
    """Which game is played, and how. `max_guesses` defaults to the real game's limit."""

    game: str = "wordle"
    mode: Mode = "normal"
    max_guesses: int | None = None
    sequence: bool = False

    def __post_init__(self) -> None:
        game_named(self.game)
        if self.mode not in MODES:
            raise InputError(f"There is no mode {self.mode!r}. The modes are {', '.join(MODES)}.")
        if self.max_guesses is not None and not 1 <= self.max_guesses <= MAX_TURNS:
            raise InputError(f"The guess limit must be from 1 to {MAX_TURNS}, not {self.max_guesses}.")

    @property
    def limit(self) -> int:
        return self.max_guesses or game_named(self.game).default_limit(self)

    def to_dict(self) -> dict[str, object]:
        return {"game": self.game, "mode": self.mode, "max_guesses": self.limit, "sequence": self.sequence}

    def __str__(self) -> str:
        return f"{self.game.title()}{' Sequence' * self.sequence}, {self.mode} mode, {self.limit} guesses"


@dataclass(frozen=True, init=False)
class Position:
    """Immutable, and checked when it is made. A row may be a `Row` or text such as `"crane:..y.g"`."""

    model: Model
    rules: Rules
    rows: tuple[Row, ...]

    def __init__(self, model: Model, rules: Rules | None = None, rows: Iterable[Row | str] = ()) -> None:
        rules = rules or Rules()
        game = game_named(rules.game)
        game.check_rules(rules, model)
        given = [rows] if isinstance(rows, str) else rows
        typed = [split_row(row) if isinstance(row, str) else Row(*row) for row in given]
        if len(typed) > rules.limit:
            raise IllegalGuessError(
                f"There are {len(typed)} rows, but the game allows {rules.limit}. --max-guesses raises that."
            )
        vars(self).update(model=model, rules=rules, rows=game.read_rows(model, rules, typed), _derived={})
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

    def play(self, row: Row | str) -> "Position":
        return Position(self.model, self.rules, (*self.rows, row))

    def derived(self, compute: Callable[["Position"], T]) -> T:
        """`compute(self)`, worked out once."""
        results: dict[object, Any] = vars(self)["_derived"]
        if compute not in results:
            results[compute] = compute(self)
        result: T = results[compute]
        return result
