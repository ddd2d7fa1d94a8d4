"""The suite for the coach: how quickly real games are reviewed, and how it scores play that is known to be good."""

import os
import random
from collections.abc import Iterator
from dataclasses import replace
from itertools import product
from pathlib import Path
from statistics import fmean

from fivefold.coach.report import Review
from fivefold.games.game import Position, Rules
from fivefold.lab.benchmarks.advice import DEVELOPMENT
from fivefold.lab.benchmarks.figures import Bench, Figure, empty_home, plain_model, process_cost, python
from fivefold.models.history import History, change_history
from fivefold.operations.reviews import review
from fivefold.rules.clues import Mode

GAMES, QUICK_GAMES = 40, 2
OPENER = "slate"
MODES: tuple[Mode, ...] = ("normal", "hard")


def coach(bench: Bench) -> Iterator[Figure]:
    count = QUICK_GAMES if bench.quick else GAMES
    if bench.data and (bench.data / "player_games.txt").exists() and os.name == "posix":
        yield from _speed(bench.data, count)
    if bench.history.missing(DEVELOPMENT.last):
        return
    change_history(lambda _: bench.history)
    players = {"Following the advice": bench.history, "Remembering no answer": History()}
    for (player, remembered), mode in product(players.items(), MODES):
        games = list(_following_advice(bench, remembered, mode, count))
        detail = f"The familiar advice after {OPENER.upper()}, on {count} seeded days of the development year"
        skill, lowest = fmean(game.skill for game in games), min(row.skill for game in games for row in game.rows)
        yield Figure(f"{player}, {mode} mode: mean skill", skill, at_least=95, detail=detail)
        yield Figure(f"{player}, {mode} mode: lowest row", lowest, at_least=80)


def _speed(data: Path, count: int) -> Iterator[Figure]:
    """Each is a whole process, in a home that has the history and remembers nothing else."""
    games = (data / "player_games.txt").read_text(encoding="utf-8").splitlines()[:count]
    python("-m", "fivefold", "review", "crane", "ghost", "--practice")  # To compile what it needs.
    costs = []
    for some in (games, games[:1]):
        with empty_home():
            python("-m", "fivefold", "history", "import", str(data / "history.csv"))
            costs.append(process_cost("-m", "fivefold", "review", "--all", "--hard", "\n".join(some)))
    (seconds, megabytes), (one, _) = costs
    detail = f"`review --all --hard` on one player's first {count} games, as a whole process"
    most = None if count < GAMES else 0.4
    yield Figure("Reviewing many games", seconds / count, "CPU-seconds a game", at_most=most, detail=detail)
    yield Figure("Reviewing many games: memory", megabytes, "MB", at_most=250)
    yield Figure("Reviewing one game", one, "CPU-seconds", detail="With start-up and the day's fit")


def _following_advice(bench: Bench, remembered: History, mode: Mode, count: int) -> Iterator[Review]:
    player = replace(bench.player(), detail="best")
    for done, day in enumerate(sorted(random.Random(bench.seed).sample(DEVELOPMENT.days()[:-1], count))):
        bench.progress(f"Following the advice in {mode} mode", done, count)
        answers = [bench.history.answers[day]]
        position = Position(plain_model("daily", day, remembered), Rules(mode=mode))
        while not position.over:
            word = position.game.advise(position, player, 1).lead.word if position.rows else OPENER
            position = position.play(position.game.reply(position, word, answers))
        yield review(rows=position.rows, answers=answers, date=day, mode=mode)
