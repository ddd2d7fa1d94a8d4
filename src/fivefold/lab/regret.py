"""Positions that arose on real days, and what each strategy and budget gives away there against the exact optimum."""

import datetime as dt
import math
from collections.abc import Sequence
from dataclasses import replace
from functools import partial
from typing import Any, NamedTuple, TypeVar

from fivefold.errors import RefusedError
from fivefold.games.game import Player, Position
from fivefold.lab.backtest import Recorder, runs_of
from fivefold.lab.evidence import Evidence, Profile
from fivefold.lab.runner import Runner, remembered
from fivefold.lab.statistics import mean_of
from fivefold.results import to_json
from fivefold.rules.calendar import puzzle_number
from fivefold.rules.feedback import Row, score

T = TypeVar("T")
# Days take these in turn. Weak openers are among them because advice is asked for after those too.
OPENERS = ("slate", "adieu", "crane", "audio", "raise", "house", "stare")


class RealPosition(NamedTuple):
    date: dt.date
    rows: tuple[str, ...]
    words: int  # That fit the rows.

    def position(self, evidence: Evidence, profile: Profile) -> Position:
        return Position(evidence.start(profile, self.date).model, profile.rules, self.rows)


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


# A few seconds. A position that needs more is counted and left out.
REACH_NODES = 500_000_000
EVERY_WORD = {"search.coverage": 1.0, "search.caution": 0.0, "search.nodes": REACH_NODES}
DIGITS = 9  # Beyond these, two equal costs may differ by rounding.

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
    return [to_json(spot) | _regrets(evidence, profile, players, spot) for spot in spots]


def _regrets(evidence: Evidence, profile: Profile, players: dict[str, Player], spot: RealPosition) -> dict[str, Any]:
    position = spot.position(evidence, profile)
    choices = {name: position.game.choose(position, player) for name, player in players.items()}
    valuer = position.game.valuer(position, replace(profile.changed(EVERY_WORD), openers=()).player)
    best = valuer.best()
    if not best.exact or best.coverage < 1:
        return {"choices": choices, "regrets": None}
    values = {name: valuer.value(word) for name, word in choices.items()}
    regrets = {name: round(value.cost - best.cost, DIGITS) for name, value in values.items()}
    return {"choices": choices, "regrets": regrets if all(value.exact for value in values.values()) else None}
