"""How many guesses each quick strategy and each budget gives away against the exact optimum."""

import math
from collections.abc import Sequence
from dataclasses import replace
from functools import partial
from typing import Any

from fivefold.errors import RefusedError
from fivefold.games.candidates import candidates_of
from fivefold.games.game import Player
from fivefold.lab.evidence import Evidence
from fivefold.lab.exact import Yardstick
from fivefold.lab.memory import remembered
from fivefold.lab.positions import Spot, by_run, real_spots, spread
from fivefold.lab.profile import Profile
from fivefold.lab.runner import Runner
from fivefold.lab.statistics import mean_of

SIZES = {"3-10": (3, 10), "11-30": (11, 30), "31-100": (31, 100), "101-300": (101, 300), "301+": (301, math.inf)}
STRATEGIES = ("entropy", "expected-size", "most-buckets", "minimax", "percentile:0.5")
BUDGETS = (10_000, 100_000, 1_000_000, 10_000_000)


def measure_regret(evidence: Evidence, profile: Profile, each_size: int, runner: Runner) -> dict[str, Any]:
    """A move's regret is its exact cost, with best play after it, less the least cost; both over every word left."""
    spots = real_spots(evidence, profile, runner)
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


def _measure(evidence: Evidence, profile: Profile, spots: Sequence[Spot]) -> list[dict[str, Any]]:
    players = _players(profile)
    return [spot.to_dict() | _regrets(evidence, profile, players, spot) for spot in spots]


def _regrets(evidence: Evidence, profile: Profile, players: dict[str, Player], spot: Spot) -> dict[str, Any]:
    position = spot.position(evidence, profile)
    choices = {name: position.game.choose(position, player) for name, player in players.items()}
    yardstick = Yardstick(position, position.derived(candidates_of), profile.settings)

    def regrets() -> dict[str, float]:
        searcher = yardstick.searcher()
        least = yardstick.optimum(searcher)
        costs = {word: searcher.cost(yardstick.arena.column(word)) for word in dict.fromkeys(choices.values())}
        return {name: (costs[word] - least) / yardstick.weight for name, word in choices.items()}

    return {"choices": choices, "regrets": yardstick.within_reach(regrets)}
