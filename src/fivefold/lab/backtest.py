"""Playing past days as the solver would have on each morning, and summing them up."""

import bisect
import csv
import datetime as dt
import io
import math
import threading
import time
from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from functools import partial
from itertools import groupby
from typing import Any, NamedTuple

import numpy as np

from fivefold.errors import CancelledError, ContradictionError, RefusedError
from fivefold.games.evaluation import play_out
from fivefold.games.game import Player, Position
from fivefold.games.wordle import optimal
from fivefold.lab.evidence import Evidence, Profile
from fivefold.lab.runner import Runner, remembered
from fivefold.lab.statistics import block_interval, mean_of, milliseconds, rate
from fivefold.models.explaining import mix_over_time
from fivefold.models.model import Model
from fivefold.rules.calendar import puzzle_number
from fivefold.runtime import Budget
from fivefold.settings import Settings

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


class Played(NamedTuple):
    guesses: Sequence[str] = ()
    won: bool = False
    moves: Sequence[Move] = ()

    def length(self, limit: int) -> int:
        return len(self.guesses) if self.won else limit + 1


class Day(NamedTuple):
    date: dt.date
    answer: str
    forecast: Forecast
    game: Played

    def to_json(self) -> list[Any]:
        return [self.date.isoformat(), *self[1:]]

    @classmethod
    def from_json(cls, fields: list[Any]) -> "Day":
        date, answer, forecast, (guesses, won, moves) = fields
        game = Played(tuple(guesses), won, tuple(Move(*move) for move in moves))
        return cls(dt.date.fromisoformat(date), answer, Forecast(*forecast), game)


def play_days(
    evidence: Evidence, profile: Profile, days: Sequence[dt.date], cancel: threading.Event | None = None
) -> list[Day]:
    """Consecutive days are quickest, because they share fitted coefficients and an opener."""
    recorder, player = Recorder(), replace(profile.player, budget=Budget(cancel=cancel))
    played = []
    for day in days:
        start, answer = evidence.start(profile, day), evidence.history.answers[day]
        game = recorder.play(start, player, answer) if profile.play else Played()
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
        self._openers: dict[tuple[str, dt.date | None], tuple[str, Move]] = {}
        self._moves: list[Move] = []
        self._guesses: tuple[str, ...] = ()
        self._warm = False

    def play(self, start: Position, player: Player, answer: str) -> Played:
        """A game that the solver cannot finish, because its lists or settings rule the answer out, is lost."""
        self._moves, self._guesses = [], ()
        if answer not in start.model.lexicon:
            return Played()
        try:
            game = play_out(start, player, [answer], self._choose)
        except (RefusedError, ContradictionError):
            return Played(self._guesses, False, tuple(self._moves))
        return Played(game.guesses, game.won, tuple(self._moves))

    def _choose(self, position: Position, player: Player) -> str:
        if position.rows:
            if not self._warm and position.remaining[0] > 1:  # Loading the kernels is not part of a move.
                _timed_choice(position, player)
                self._warm = True
            guess, move = _timed_choice(position, player)
        else:
            opening = position.model.identity, position.model.date  # The same on every day, for a fixed list.
            if opening not in self._openers:
                self._openers[opening] = _timed_choice(position, player)
            guess, move = self._openers[opening]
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


# A task is the days that share an opener under the default schedule.
TASK_DAYS = 14
RECALL_RANKS = (1, 10, 100, 1000)


class Safety(NamedTuple):
    """What comes before the mean. Each field is a sum over days, so those of several folds add up."""

    losses: int
    ruled_out: int  # Answers that the model gave no chance.
    searches: int
    searched: float  # The sum of their coverages.

    @property
    def coverage(self) -> float:
        return self.searched / self.searches if self.searches else 1.0


@dataclass(frozen=True)
class Backtest:
    profile: Profile
    days: tuple[Day, ...]
    reused: bool = False

    @property
    def lengths(self) -> list[int]:
        """Each day's guesses. A loss counts as the limit plus one."""
        return [day.game.length(self.profile.rules.limit) for day in self.days]

    @property
    def mean(self) -> float:
        return sum(self.lengths) / len(self.days)

    @property
    def losses(self) -> int:
        return sum(not day.game.won for day in self.days)

    @property
    def surprises(self) -> list[float]:
        """Each day's log loss, in nats. It is infinite where the model ruled the answer out."""
        return [-math.log(day.forecast.probability) if day.forecast.probability else math.inf for day in self.days]

    @property
    def choices(self) -> list[Move]:
        """The moves that a player waits for: after the opener, with more than one word left."""
        return [move for day in self.days for move in day.game.moves if move.turn > 1 and move.candidates > 1]

    @property
    def safety(self) -> Safety:
        coverages = [move.coverage for move in self.choices if move.coverage is not None]
        losses = self.losses if self.profile.play else 0
        return Safety(losses, self.surprises.count(math.inf), len(coverages), math.fsum(coverages))

    def summary(self) -> dict[str, Any]:
        """Aggregates only: nothing in it gives an answer away."""
        played = self._play_figures() | self._search_figures() if self.profile.play else {}
        return {"profile": self.profile.to_dict(), "days": len(self.days), **played, **self._forecast_figures()}

    def games(self) -> list[dict[str, Any]]:
        return [
            {
                "date": day.date.isoformat(),
                "answers": [day.answer],
                "guesses": list(day.game.guesses),
                "won": day.game.won,
                "probability": day.forecast.probability,
            }
            for day in self.days
        ]

    def to_csv(self) -> str:
        """`--against` reads this."""
        text = io.StringIO()
        writer = csv.writer(text, lineterminator="\n")
        writer.writerow(["date", "answer", "guesses", "won", "probability", "played"])
        for day, length in zip(self.days, self.lengths, strict=True):
            won = str(day.game.won).lower()
            writer.writerow([day.date, day.answer, length, won, day.forecast.probability, " ".join(day.game.guesses)])
        return text.getvalue()

    def _play_figures(self) -> dict[str, Any]:
        count, limit, tally = len(self.days), self.profile.rules.limit, Counter(self.lengths)
        return {
            "mean": self.mean,
            "interval": block_interval(self.lengths),
            "total": sum(self.lengths),
            "worst": max(tally),
            "losses": self.losses,
            "loss_rate": rate(self.losses, count),
            "histogram": [
                {"guesses": turn, "games": tally[turn], "within": rate(sum(tally[n] for n in range(turn + 1)), count)}
                for turn in range(1, limit + 1)
            ],
            "first_guesses": dict(Counter(day.game.guesses[0] for day in self.days if day.game.guesses).most_common()),
        }

    def _search_figures(self) -> dict[str, Any]:
        choices = self.choices
        searched = [move for move in choices if move.coverage is not None]
        coverages = [move.coverage for move in choices if move.coverage is not None]
        firsts = [day.game.moves[0] for day in self.days if day.game.moves and day.game.moves[0].turn == 1]
        return {
            "expected_guesses": mean_of([move.expected for move in firsts if move.expected is not None]),
            "search": {
                "coverage": mean_of(coverages),
                "least_coverage": min(coverages),
                "exact": mean_of([bool(move.exact) for move in searched]),
                "nodes": sum(move.nodes or 0 for move in searched),
            }
            if searched
            else None,
            "latency_ms": milliseconds([move.seconds for move in choices]),
            "cpu_ms": milliseconds([move.cpu_seconds for move in choices]),
            "second_guess_ms": milliseconds([move.seconds for move in choices if move.turn == 2]),
        }

    def _forecast_figures(self) -> dict[str, Any]:
        count, forecasts = len(self.days), [day.forecast for day in self.days]
        listed = [one for one in forecasts if one.probability]
        finite = [surprise for surprise in self.surprises if surprise < math.inf]
        seen = Counter(bisect.bisect_right(BAND_EDGES, one.probability) for one in forecasts)
        return {
            "coverage": len(listed) / count,
            "log_loss": mean_of(finite) if len(finite) == count else None,
            "log_loss_interval": block_interval(finite) if len(finite) == count else None,
            "covered_log_loss": mean_of(finite),
            "brier": mean_of([one.brier for one in forecasts]),
            # Equally likely words share the places that they tie for.
            "recall": [
                {"top": top, **rate(sum(min(1, max(0, top - one.likelier) / one.tied) for one in listed), count)}
                for top in RECALL_RANKS
            ],
            "calibration": [
                {"from": low, "to": high, "forecast": mean_of([one.bands[band] for one in forecasts])}
                | rate(seen[band], count)
                for band, (low, high) in enumerate(zip((0, *BAND_EDGES), (*BAND_EDGES, 1), strict=True))
            ],
        }


def run_backtests(
    evidence: Evidence, profiles: Sequence[Profile], runner: Runner, *, reuse: bool = False
) -> list[Backtest]:
    """Every profile over all the days of the evidence. With `reuse`, days stored under the same identity are kept."""
    # Profiles take turns on each run of days, because those with one model share its fit.
    tasks = [(profile, days) for days in runs_of(evidence.days) for profile in profiles]
    keys = [[profile.frozen(), days] for profile, days in tasks]
    outcomes = remembered(runner, evidence, "Playing", partial(_play, evidence), tasks, keys, reuse=reuse)
    backtests = []
    for index, profile in enumerate(profiles):
        own = outcomes[index :: len(profiles)]
        days = tuple(Day.from_json(day) for outcome in own for day in outcome.value)
        backtests.append(Backtest(profile, days, all(outcome.reused for outcome in own)))
    return backtests


def runs_of(days: Iterable[dt.date]) -> list[list[dt.date]]:
    return [list(run) for _, run in groupby(days, lambda day: puzzle_number(day) // TASK_DAYS)]


def editors_mix(evidence: Evidence, settings: Settings) -> list[dict[str, Any]]:
    """For each month up to the last day: the answers of each kind, and the shares as estimated at its end."""
    months = groupby(mix_over_time(evidence.history, settings), lambda mix: f"{mix.date:%Y-%m}")
    return [
        {"month": month, "answers": dict(Counter(mix.kind for mix in days)), "estimated": days[-1].shares}
        for month, days in ((month, list(days)) for month, days in months)
    ]


def _play(evidence: Evidence, task: tuple[Profile, list[dt.date]]) -> list[Any]:
    return [day.to_json() for day in play_days(evidence, *task)]
