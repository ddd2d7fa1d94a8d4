"""Many-board games: how well and how quickly they are played."""

import time
from collections.abc import Iterator
from dataclasses import replace

import numpy as np

from fivefold.api import load_model
from fivefold.games.boards.layout import layout_of
from fivefold.games.boards.optimal import load_kernels
from fivefold.games.evaluation import draw_targets, evaluate, play_out
from fivefold.games.game import Player, Position, Rules, replay
from fivefold.lab.benchmarks.figures import Bench, Figure, timed
from fivefold.models.model import Model
from fivefold.rules.feedback import Row
from fivefold.runtime import Budget

# Each game's sample, the mean to reach, and the most losses allowed.
GOALS = {"dordle": (2000, 4.70, None), "quordle": (2000, 6.85, 0), "octordle": (500, 10.70, 0)}


def run(bench: Bench) -> Iterator[Figure]:
    model, player = load_model("original"), Player(seed=bench.seed, workers=bench.workers)
    load_kernels(model.lexicon.length)
    yield from endgame(model, player)
    yield from move_times(model, player, bench)
    for game in GOALS:
        yield from quality(game, model, player, bench)


def endgame(model: Model, player: Player) -> Iterator[Figure]:
    start = Position(model, Rules("quordle", max_guesses=20))
    position = replay(start, [Row("train", ""), Row("close", "")], ["chaff", "lowly", "swore", "paper"])
    found = timed(lambda: position.game.advise(position, replace(player, budget=Budget(seconds=30)), 5))
    best, detail = found.result.suggestions[0], "CHAFF LOWLY SWORE PAPER after TRAIN CLOSE, on original"
    value = f"{best.word} {best.expected_guesses:.9f}{'' if best.exact else ' (not proven)'}"
    yield Figure("Quordle endgame: best guess", value, expected=f"gaped {2 + 8464 / 1560:.9f}", detail=detail)
    yield Figure("Quordle endgame: time", found.seconds, "s", at_most=3, detail="both lists of five, proven")


def move_times(model: Model, player: Player, bench: Bench) -> Iterator[Figure]:
    for game, games, share, most in (("quordle", 60, 95, 0.5), ("duotrigordle", 10, 100, 1.0)):
        seconds = _advice_seconds(Position(model, Rules(game)), player, 2 if bench.quick else games)
        name = f"{game.title()} move: {'slowest' if share == 100 else f'p{share}'}"
        detail = f"{len(seconds)} moves with no determined word, each with suggest's lists of five"
        yield Figure(name, float(np.percentile(seconds, share)), "s", at_most=most, detail=detail)


def _advice_seconds(start: Position, player: Player, games: int) -> list[float]:
    seconds = []

    def choose(position: Position, player: Player) -> str:
        if position.derived(layout_of).determined:
            return position.game.choose(position, player)
        began = time.perf_counter()
        best = position.game.advise(position, player, 5).best
        seconds.append(time.perf_counter() - began)
        return best

    for target in draw_targets(start, games, player.seed):
        play_out(start, player, target, choose)
    return seconds


def quality(game: str, model: Model, player: Player, bench: Bench) -> Iterator[Figure]:
    games, mean, losses = GOALS[game]
    games, title = 5 if bench.quick else games, game.title()
    found = timed(lambda: evaluate(Position(model, Rules(game)), player, games=games, progress=bench.progress))
    low, high = found.result.interval or (0, 0)
    detail = f"{games:,} games on original, seed {bench.seed}; 95% interval {low:.3f} to {high:.3f}"
    yield Figure(f"{title}: mean", found.result.mean, "guesses", at_most=mean, detail=detail)
    yield Figure(f"{title}: games lost", found.result.losses, at_most=losses)
    limit = 300 if game == "quordle" else None
    yield Figure(f"{title}: 500 games", found.seconds * 500 / games, "s", at_most=limit, detail="at that run's pace")
