"""Squardle: moves and time on reference boards, against Sentynel's solver, and the count of all boards."""

import csv
import io
import time
from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import pairwise
from statistics import fmean

from fivefold.api import load_model
from fivefold.errors import InputError
from fivefold.games.evaluation import Target, draw_targets, mean_interval, play_out, read_targets
from fivefold.games.game import Player, Position, Rules
from fivefold.games.squardle.survey import survey
from fivefold.games.squardle.words import words_of
from fivefold.host.files import read_file, read_text
from fivefold.lab.benchmarks.figures import Bench, Figure, timed
from fivefold.runtime import UNLIMITED

COMPARED = 200
GAMES = 1000
QUICK_GAMES = 8


def run(bench: Bench) -> Iterator[Figure]:
    start = Position(load_model("original"), Rules("squardle"))
    count = QUICK_GAMES if bench.quick else GAMES
    if bench.data:
        boards, source = read_targets(read_file(bench.data / "squardle_boards.txt"), start)[:count], "reference boards"
    else:
        boards, source = draw_targets(start, count, bench.seed), f"boards generated from seed {bench.seed}"
    _play(start, boards[-1])  # Loads the kernels.
    moves, seconds, slowest = list[int](), list[float](), 0.0
    for board in boards:
        bench.progress("Squardle", len(moves), len(boards))
        game = timed(lambda: _play(start, board))  # noqa: B023
        moves.append(game.result[0])
        seconds.append(game.cpu_seconds)
        slowest = max(slowest, game.result[1])

    if bench.data:
        yield from _against_the_peer(bench, boards[:COMPARED], moves[:COMPARED])
    spread = ", ".join(f"{games:,} in {length}" for length, games in sorted(Counter(moves).items()))
    yield Figure("Squardle, mean moves", fmean(moves), detail=f"{len(moves):,} {source}; {_interval(moves)}")
    yield Figure("Squardle, most moves", max(moves), at_most=10, detail=spread)
    yield Figure("Squardle, CPU a game", fmean(seconds), "s", at_most=1.3, detail=f"at most {max(seconds):.2f} s")
    yield Figure("Squardle, slowest move", slowest, "s", at_most=1, detail="inference and search, by the clock")
    if not bench.quick:
        every = timed(lambda: survey(words_of(start.model), (), UNLIMITED))
        found = every.result.count if every.result else 0
        yield Figure(
            "Squardle, all boards", found, expected=336_478_620, detail=f"counted in {every.cpu_seconds:.1f} s"
        )


def _play(start: Position, board: Target) -> tuple[int, float]:
    """The moves, with a loss as one more than the limit, and the seconds that the slowest took."""
    marks = [time.perf_counter()]

    def choose(position: Position, player: Player) -> str:
        guess = position.game.choose(position, player)
        marks.append(time.perf_counter())
        return guess

    game = play_out(start, Player(), board, choose)
    return len(game.rows) if game.won else start.rules.limit + 1, max(end - began for began, end in pairwise(marks))


def _against_the_peer(bench: Bench, boards: Sequence[Target], moves: Sequence[int]) -> Iterator[Figure]:
    assert bench.data
    path = bench.data / "squardle_peer_results.csv"
    try:
        played = {
            tuple(row["board"].split()): int(row["moves"]) for row in csv.DictReader(io.StringIO(read_text(path)))
        }
        theirs = [played[board] for board in boards]
    except (KeyError, ValueError, TypeError, AttributeError, csv.Error):
        raise InputError(
            f"{path} needs the columns board and moves, for each of the first {len(boards)} boards."
        ) from None
    gaps = [ours - other for ours, other in zip(moves, theirs, strict=True)]
    tally = f"fewer moves in {sum(gap < 0 for gap in gaps)} games, more in {sum(gap > 0 for gap in gaps)}"
    target = None if bench.quick else 7.75
    yield Figure(
        f"Squardle, mean moves on the first {len(moves)}", fmean(moves), at_most=target, detail=_interval(moves)
    )
    yield Figure(
        "Squardle, less Sentynel's solver",
        fmean(gaps),
        detail=f"its mean is {fmean(theirs):.3f}; paired {_interval(gaps)}; {tally}",
    )


def _interval(sample: Sequence[int]) -> str:
    return "95% interval {:.3f} to {:.3f}".format(*mean_interval(sample) or (sample[0], sample[0]))
