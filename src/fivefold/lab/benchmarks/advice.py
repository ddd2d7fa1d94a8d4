"""Everyday advice: the search's signature, its latency on real days, and the opener."""

import datetime as dt
from collections.abc import Iterator
from functools import partial

import numpy as np

from fivefold.engine.search.searcher import load_kernels
from fivefold.games.game import Player, Position, Rules
from fivefold.games.wordle import optimal
from fivefold.host.files import read_file
from fivefold.lab.benchmarks.figures import Bench, Figure, empty_home, timed
from fivefold.lab.benchmarks.models import DEVELOPMENT
from fivefold.models.catalog import make_model
from fivefold.models.history import History, load_history
from fivefold.models.importing import read_history
from fivefold.models.model import Model
from fivefold.models.user_words import UserWords
from fivefold.rules.calendar import FIRST_DAY
from fivefold.rules.clues import MODES
from fivefold.settings import Settings

SIGNATURE_ROWS = ("crane:.....", "salet:..y..", "audio:y....", "moist:.g...")


def plain_model(name: str, day: dt.date = FIRST_DAY, history: History | None = None) -> Model:
    """A built-in model with the default settings and none of the user's words."""
    return make_model(name, day, history or History(), UserWords(), Settings())


def signature(workers: int | None) -> int:
    """The nodes that some fixed positions take. Any change to what the search does shows here."""
    positions = [
        Position(plain_model(name), Rules(mode=mode), [row])
        for name in ("original", "frequency")
        for mode in MODES
        for row in SIGNATURE_ROWS
    ]
    return sum(optimal.search(position, Player(workers=workers), 1, 0).nodes for position in positions)


def run(bench: Bench) -> Iterator[Figure]:
    history = read_history(read_file(bench.data / "history.csv")) if bench.data else load_history()
    load_kernels(5)
    with empty_home():
        yield Figure("Signature", signature(bench.workers), "nodes", detail="The same on any machine")
        days = [day for day in DEVELOPMENT.days() if day in history.answers][: 3 if bench.quick else None]
        for name in ("daily", "cooldown") if days else ():
            yield from _latency(bench, name, days, history)
        for name in ("original",) if bench.quick else ("daily", "cooldown", "original"):
            start = Position(plain_model(name, optimal.scheduled_day(DEVELOPMENT.last, 14), history))
            yield from _opener(start, Player(workers=bench.workers))


def _opener(start: Position, player: Player) -> Iterator[Figure]:
    optimal.search(start.play("crane:..y.."), player, 1, 0)
    with empty_home():
        first, again = (timed(lambda: optimal.rank(start, player, 5, 5)) for _ in range(2))
    found = f"{first.result.best[0].word}, on {first.result.coverage:.1%} of the probability"
    yield Figure(f"{start.model.name}: opener", first.seconds, "s", at_most=2, detail=found)
    yield Figure(f"{start.model.name}: opener, remembered", again.seconds * 1000, "ms")


def _latency(bench: Bench, name: str, days: list[dt.date], history: History) -> Iterator[Figure]:
    player, moves, shown = Player(workers=bench.workers), [], []
    for done, day in enumerate(days):
        bench.progress(f"Playing with {name}", done, len(days))
        position = Position(plain_model(name, day, history))
        while not position.over:
            move = timed(partial(optimal.rank, position, player, 1, 0))
            if position.rows and position.remaining[0] > 1:
                moves.append((move.seconds * 1000, move.result.coverage * 100, move.result.best[0].exact * 100))
                with empty_home():
                    shown.append(
                        timed(partial(position.game.advise, position, player, optimal.USUAL_TOP)).seconds * 1000
                    )
            position = position.play(position.game.reply(position, move.result.best[0].word, [history.answers[day]]))
    milliseconds, coverage, exact = np.array(moves).T
    sample = f"{len(moves):,} moves with two words or more, {days[0]} to {days[-1]}"
    spread = f"median {np.median(milliseconds):.1f}, most {milliseconds.max():.0f}; {sample}"
    yield Figure(f"{name}: best move, p95", float(np.percentile(milliseconds, 95)), "ms", at_most=20, detail=spread)
    most = 60 if name == "daily" else None
    detail = f"median {np.median(shown):.1f}, most {max(shown):.0f}; as `suggest` shows it"
    yield Figure(f"{name}: all tables, p95", float(np.percentile(shown, 95)), "ms", at_most=most, detail=detail)
    least = 99 if name == "daily" else None
    yield Figure(
        f"{name}: least coverage", float(coverage.min()), "%", at_least=least, detail=f"mean {coverage.mean():.2f}"
    )
    yield Figure(f"{name}: exact moves", float(exact.mean()), "%")
