"""One day of a backtest: what the model forecast that morning, and how the game went."""

import datetime as dt
import threading
import time
from collections.abc import Sequence
from dataclasses import replace
from typing import Any, NamedTuple

import numpy as np

from fivefold.errors import CancelledError, ContradictionError, RefusedError
from fivefold.games.evaluation import play_out
from fivefold.games.game import Player, Position
from fivefold.games.wordle import optimal
from fivefold.lab.evidence import Evidence
from fivefold.lab.profile import Profile
from fivefold.models.model import Model
from fivefold.runtime import Budget

# Words are put in bands by their probability, to see whether each band wins as often as it should.
BAND_EDGES = (1e-5, 1e-4, 3e-4, 1e-3, 2e-3, 4e-3)


class Forecast(NamedTuple):
    probability: float  # The answer's.
    likelier: int  # Words that were given more.
    tied: int  # Words that were given the same, the answer among them.
    brier: float
    bands: Sequence[float]  # The probability in each band.


class Move(NamedTuple):
    """A choice that the solver had to make. A quick strategy has no coverage, nodes or expectation."""

    turn: int
    candidates: int
    seconds: float
    cpu_seconds: float
    coverage: float | None = None
    nodes: int | None = None
    exact: bool | None = None
    expected: float | None = None


class Game(NamedTuple):
    guesses: Sequence[str] = ()
    won: bool = False
    moves: Sequence[Move] = ()

    def length(self, limit: int) -> int:
        return len(self.guesses) if self.won else limit + 1


class Day(NamedTuple):
    date: dt.date
    answer: str
    forecast: Forecast
    game: Game

    def to_json(self) -> list[Any]:
        return [self.date.isoformat(), *self[1:]]

    @classmethod
    def from_json(cls, fields: list[Any]) -> "Day":
        date, answer, forecast, (guesses, won, moves) = fields
        game = Game(tuple(guesses), won, tuple(Move(*move) for move in moves))
        return cls(dt.date.fromisoformat(date), answer, Forecast(*forecast), game)


def play_days(
    evidence: Evidence, profile: Profile, days: Sequence[dt.date], cancel: threading.Event | None = None
) -> list[Day]:
    """Consecutive days are quickest, because they share fitted coefficients and an opener."""
    recorder, player = Recorder(), replace(profile.player, budget=Budget(cancel=cancel))
    played = []
    for day in days:
        start, answer = evidence.start(profile, day), evidence.history.answers[day]
        game = recorder.play(start, player, answer) if profile.play else Game()
        if player.budget.cancelled:
            raise CancelledError("The backtest was cancelled.")
        played.append(Day(day, answer, forecast_of(start.model, answer), game))
    return played


def forecast_of(model: Model, answer: str) -> Forecast:
    chances = model.prior / model.prior.sum()
    chance = model.probability(answer) if answer in model.lexicon else 0.0
    bands = np.bincount(np.searchsorted(BAND_EDGES, chances, "right"), chances, len(BAND_EDGES) + 1)
    brier = float(np.square(chances).sum()) - 2 * chance + 1
    return Forecast(chance, int((chances > chance).sum()), int((chances == chance).sum()), brier, bands.tolist())


class Recorder:
    """Chooses as `solve` does, and keeps a record of each move."""

    def __init__(self) -> None:
        self._openers: dict[str, tuple[str, Move]] = {}
        self._moves: list[Move] = []
        self._guesses: tuple[str, ...] = ()
        self._warm = False

    def play(self, start: Position, player: Player, answer: str) -> Game:
        """A game that the solver cannot finish, because its lists or settings rule the answer out, is lost."""
        self._moves, self._guesses = [], ()
        if answer not in start.model.lexicon:
            return Game()
        try:
            game = play_out(start, player, [answer], self._choose)
        except (RefusedError, ContradictionError):
            return Game(self._guesses, False, tuple(self._moves))
        return Game(game.guesses, game.won, tuple(self._moves))

    def _choose(self, position: Position, player: Player) -> str:
        if position.rows:
            if not self._warm and position.remaining[0] > 1:  # Loading the kernels is not part of a move.
                _timed_choice(position, player)
                self._warm = True
            guess, move = _timed_choice(position, player)
        elif position.model.date is None:
            if position.model.identity not in self._openers:
                self._openers[position.model.identity] = _timed_choice(position, player)
            guess, move = self._openers[position.model.identity]
        else:
            guess, move = _timed_choice(position, player)
        self._moves.append(move)
        self._guesses = (*(row.guess for row in position.rows), guess)
        return guess


def _timed_choice(position: Position, player: Player) -> tuple[str, Move]:
    began, cpu_began = time.perf_counter(), time.process_time()
    ranking = optimal.rank(position, player, 1, 0) if player.strategy == "optimal" else None
    guess = ranking.best[0].word if ranking else position.game.choose(position, player)
    move = Move(position.turn, position.remaining[0], time.perf_counter() - began, time.process_time() - cpu_began)
    if ranking is None:
        return guess, move
    best = ranking.best[0]
    expected = position.turn if move.candidates == 1 and position.rows else best.expected_guesses
    return guess, move._replace(coverage=ranking.coverage, nodes=ranking.nodes, exact=best.exact, expected=expected)
