"""Positions that arose on real days, and what each strategy and budget gives away there against the exact optimum."""

import datetime as dt
import math
from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import partial
from typing import Any, NamedTuple, TypeVar

import numpy as np

from fivefold.engine.search.memo import new_memo
from fivefold.engine.search.searcher import Searcher, Standings
from fivefold.errors import OutOfBudget, RefusedError
from fivefold.games.candidates import Candidates, candidates_of
from fivefold.games.game import Player, Position
from fivefold.games.wordle.space import SearchSpace
from fivefold.lab.backtest import Recorder, runs_of
from fivefold.lab.evidence import Evidence, Profile
from fivefold.lab.runner import Runner, remembered
from fivefold.lab.statistics import mean_of
from fivefold.rules.calendar import puzzle_number
from fivefold.rules.feedback import Row, score
from fivefold.rules.objective import Costs
from fivefold.runtime import Budget, Stop
from fivefold.settings import Settings

T = TypeVar("T")
# Days take these in turn. Weak openers are among them because advice is asked for after those too.
OPENERS = ("slate", "adieu", "crane", "audio", "raise", "house", "stare")


class RealPosition(NamedTuple):
    date: dt.date
    rows: tuple[str, ...]
    words: int  # That fit the rows.

    def position(self, evidence: Evidence, profile: Profile) -> Position:
        return Position(evidence.start(profile, self.date).model, profile.rules, self.rows)

    def to_dict(self) -> dict[str, Any]:
        return {"date": self.date.isoformat(), "rows": list(self.rows), "words": self.words}


def real_positions(evidence: Evidence, profile: Profile, runner: Runner) -> list[RealPosition]:
    """Every choice that the solver met, in order of date, after the profile's openers or else one of `OPENERS`."""
    runs = runs_of(evidence.days)
    keys = [[profile.frozen(), days] for days in runs]
    found = remembered(runner, evidence, "Finding positions", partial(_spots, evidence, profile), runs, keys)
    return [
        RealPosition(dt.date.fromisoformat(day), tuple(rows), words) for run in found for day, rows, words in run.value
    ]


def spread(items: Sequence[T], count: int) -> list[T]:
    """At most `count` of the items, evenly spaced."""
    count = min(count, len(items))
    return [items[(2 * place + 1) * len(items) // (2 * count)] for place in range(count)]


def by_run(spots: Sequence[RealPosition]) -> list[list[RealPosition]]:
    """Tasks whose days share fitted coefficients."""
    runs = runs_of(sorted({spot.date for spot in spots}))
    return [sorted(spot for spot in spots if run[0] <= spot.date <= run[-1]) for run in runs]


def _spots(evidence: Evidence, profile: Profile, days: Sequence[dt.date]) -> list[Any]:
    recorder, spots = Recorder(), []
    for day in days:
        player = replace(profile.player, openers=profile.openers or (OPENERS[puzzle_number(day) % len(OPENERS)],))
        answer = evidence.history.answers[day]
        game = recorder.play(evidence.start(profile, day), player, answer)
        rows = [str(Row(guess, score(guess, answer))) for guess in game.guesses]
        spots += [[day.isoformat(), rows[: move.turn - 1], move.candidates] for move in game.moves if move.turn > 1]
    return spots


R = TypeVar("R")
# A few seconds. A position that needs more is counted and left out.
REACH_NODES = 500_000_000
MEMO_BYTES_PER_WORD = 2**15


class ExactCosts:
    """Costs are in guesses times weight, with a loss at the cost that advice gives it."""

    def __init__(self, position: Position, words: Candidates, settings: Settings) -> None:
        self.space = SearchSpace(position, words)
        self.weight = int(words.weights.sum())
        self._costs = Costs.guesses(position.rules.limit, settings.search.loss_cost)
        self._stop = Stop(Budget())

    def searcher(self) -> Searcher:
        """With an empty table, so that its count of nodes owes nothing to an earlier search."""
        size = len(self.space.support)
        searcher = Searcher(self.space.problem, self._costs, new_memo(MEMO_BYTES_PER_WORD * size), self._stop.flag)
        searcher.enter(np.arange(size), self.space.position.turn)
        searcher.allow(REACH_NODES)
        return searcher

    def optimum(self, searcher: Searcher) -> int:
        return Standings(searcher, self.space.preference).best(1)[0].cost

    def within_reach(self, work: Callable[[], R]) -> R | None:
        """`work()`, in a thread that Ctrl-C can stop, or None if one of its searches runs out of nodes."""
        try:
            return self._stop.run(work)
        except OutOfBudget:
            return None


SIZES = {"3-10": (3, 10), "11-30": (11, 30), "31-100": (31, 100), "101-300": (101, 300), "301+": (301, math.inf)}
STRATEGIES = ("entropy", "expected-size", "most-buckets", "minimax", "percentile:0.5")
BUDGETS = (10_000, 100_000, 1_000_000, 10_000_000)


def measure_regret(evidence: Evidence, profile: Profile, each_size: int, runner: Runner) -> dict[str, Any]:
    """A move's regret is its exact cost, with best play after it, less the least cost; both over every word left."""
    spots = real_positions(evidence, profile, runner)
    bands = [spread([spot for spot in spots if low <= spot.words <= high], each_size) for low, high in SIZES.values()]
    tasks = by_run([spot for band in bands for spot in band])
    if not tasks:
        raise RefusedError(f"No game of {evidence.span} met a position of three words or more. Give more days.")
    keys = [[profile.frozen(), task] for task in tasks]
    runs = remembered(runner, evidence, "Solving", partial(_measure, evidence, profile), tasks, keys)
    positions = [position for run in runs for position in run.value]
    groups = {name: [one for one in positions if low <= one["words"] <= high] for name, (low, high) in SIZES.items()}
    return {
        "profile": profile.to_dict(),
        "sizes": [_summed(name, group) for name, group in (groups | {"all": positions}).items() if group],
        "positions": positions,
    }


def _summed(size: str, positions: Sequence[dict[str, Any]]) -> dict[str, Any]:
    solved = [position["regrets"] for position in positions if position["regrets"]]
    regrets = {name: [one[name] for one in solved] for name in (solved[0] if solved else ())}
    return {
        "size": size,
        "solved": len(solved),
        "out_of_reach": len(positions) - len(solved),
        "players": {
            name: {"mean": mean_of(values), "worst": max(values), "optimal": values.count(0) / len(values)}
            for name, values in regrets.items()
        },
    }


def _players(profile: Profile) -> dict[str, Player]:
    profile, own = replace(profile, openers=()), profile.settings.search.nodes
    players = {name: replace(profile, strategy=name).player for name in STRATEGIES}
    budgets = sorted({*BUDGETS, own})
    return players | {f"{nodes:,} nodes": profile.changed({"search.nodes": nodes}).player for nodes in budgets}


def _measure(evidence: Evidence, profile: Profile, spots: Sequence[RealPosition]) -> list[dict[str, Any]]:
    players = _players(profile)
    return [spot.to_dict() | _regrets(evidence, profile, players, spot) for spot in spots]


def _regrets(evidence: Evidence, profile: Profile, players: dict[str, Player], spot: RealPosition) -> dict[str, Any]:
    position = spot.position(evidence, profile)
    choices = {name: position.game.choose(position, player) for name, player in players.items()}
    exact = ExactCosts(position, position.derived(candidates_of), profile.settings)

    def regrets() -> dict[str, float]:
        searcher = exact.searcher()
        least = exact.optimum(searcher)
        costs = {word: searcher.cost(exact.space.column(word)) for word in dict.fromkeys(choices.values())}
        return {name: (costs[word] - least) / exact.weight for name, word in choices.items()}

    return {"choices": choices, "regrets": exact.within_reach(regrets)}
