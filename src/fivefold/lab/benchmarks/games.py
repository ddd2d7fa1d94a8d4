"""The suites for the other ways to play: quick strategies, openers, Absurdle, many boards and Squardle."""

import csv
import io
import sys
import time
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import partial
from itertools import pairwise
from statistics import fmean
from typing import Any

import numpy as np

from fivefold.errors import InputError
from fivefold.games.boards.layout import layout_of
from fivefold.games.boards.optimal import load_kernels
from fivefold.games.evaluation import draw_targets, evaluate, mean_interval, play_out, read_targets
from fivefold.games.game import Player, Position, Rules, replay
from fivefold.games.judging import OpenerQuery
from fivefold.games.openers import Opener, rank_openers
from fivefold.games.playthrough import Target
from fivefold.games.squardle.survey import survey
from fivefold.games.squardle.words import words_of
from fivefold.host.files import read_file, read_text
from fivefold.lab.benchmarks.figures import Bench, Figure, empty_home, plain_model, process_cost, timed
from fivefold.models.lexicon import zipf
from fivefold.models.model import Model, quantise
from fivefold.rules.feedback import Row
from fivefold.runtime import UNLIMITED, Budget


def classic(bench: Bench) -> Iterator[Figure]:
    original = plain_model("original")
    yield from _walks(bench, original)
    yield from _openers(bench, original)
    yield from _absurdle(original)
    if not bench.quick:
        yield from _by_frequency(bench, original)
    if sys.platform != "win32":
        yield _memory(bench)


def _walks(bench: Bench, original: Model) -> Iterator[Figure]:
    player = bench.player("entropy")
    evaluate(Position(original), player, games=1)  # Loads the kernels.
    for model, seconds in [(original, 2)] if bench.quick else [(original, 2), (plain_model("frequency"), 20)]:
        walk = timed(partial(evaluate, Position(model), player, progress=bench.progress))
        detail = f"{model}: mean {walk.result.mean:.4f}, {walk.result.losses} lost"
        yield Figure(f"entropy on all of {model.name}", walk.seconds, "s", at_most=seconds, detail=detail)


def _by_frequency(bench: Bench, original: Model) -> Iterator[Figure]:
    model = replace(original, name="12,972 by frequency", prior=quantise(10 ** zipf(original.lexicon)))
    for strategy in ("entropy", "expected-size", "optimal"):
        result = evaluate(Position(model), bench.player(strategy), progress=bench.progress)
        detail = f"opens {result.games[0].guesses[0]}; {result.losses} lost ({result.loss_probability:.4%})"
        yield Figure(f"{strategy} on {model.name}", result.mean, "guesses", at_most=3.87, detail=detail)


def _openers(bench: Bench, original: Model) -> Iterator[Figure]:
    def first(strategy: str = "entropy", **asked: Any) -> Opener:
        player = bench.player(strategy)
        return rank_openers(Position(original), player, OpenerQuery(progress=bench.progress, **asked)).openers[0]

    def known(name: str, opener: Opener, figure: str, places: int, expected: str) -> Figure:
        return Figure(name, f"{' '.join(opener.words)} {opener.figures[figure]:.{places}f}", expected=expected)

    yield known("Most bits", first(), "entropy", 5, "soare 5.88596")
    yield known("Fewest bits", first(worst=True), "entropy", 5, "qajaq 1.89184")
    yield known("Most buckets", first("most-buckets"), "buckets", 0, "trace 150")
    yield known("Least expected size", first("expected-size"), "expected_remaining", 2, "roate 60.42")
    yield known("Least worst case", first("minimax"), "worst_bucket", 0, "raise 168")
    yield known("Best pair of answers", first(length=2, answers_only=True), "entropy", 4, "trice salon 9.5844")
    if not bench.quick:
        pairs = timed(lambda: first(length=2))
        yield known("Best pair", pairs.result, "entropy", 4, "soare clint 9.6329")
        detail = f"the best ten, proven; {pairs.cpu_seconds:.0f} CPU-seconds"
        yield Figure("Every pair of 12,972 words", pairs.seconds, "s", at_most=60, detail=detail)
        proof = timed(lambda: first("optimal", length=2, top=1, exact=True))
        yield known("Best pair for expected guesses", proof.result, "expected_guesses", 4, "parse clint 3.5961")
        yield Figure("Proving it", proof.seconds, "s", at_most=600, detail=f"{proof.cpu_seconds:.0f} CPU-seconds")
        triples = timed(lambda: first(length=3))
        detail = f"{' '.join(triples.result.words)}, not proven; {triples.seconds:.0f} s"
        yield Figure("Best triple found", triples.result.figures["entropy"], "bits", detail=detail)


def _absurdle(original: Model) -> Iterator[Figure]:
    for rules in (Rules("absurdle"), Rules("absurdle", "hard")):
        start = Position(original, rules)
        advice = timed(partial(start.game.advise, start, Player(), 1))
        line, proven = advice.result.details["line"], advice.result.details["proven"]
        value, detail = (
            f"{len(line)}, {'proven' if proven else 'not proven'}",
            f"{' '.join(line)}; {advice.seconds:.2f} s",
        )
        yield Figure(f"Shortest Absurdle, {rules.mode} mode", value, expected="4, proven", detail=detail)


def _memory(bench: Bench) -> Figure:
    count = 2_000 if bench.quick else 100_000
    letters = np.random.default_rng(bench.seed).integers(ord("a"), ord("z") + 1, (count, 6), np.uint8)
    with empty_home() as folder:
        path = folder / "words.txt"
        path.write_bytes(b"\n".join(map(bytes, letters)))
        command = ["-m", "fivefold", "suggest", "--guesses", str(path), "--strategy", "entropy"]
        done = timed(lambda: process_cost(*command))
    detail = f"suggest --strategy entropy on random words of 6 letters, no rows; {done.seconds:.0f} s"
    return Figure(f"Memory at {count:,} words", done.result[1], "MB", at_most=2048, detail=detail)


# Each game's sample, the mean to reach, and the most losses allowed.
BOARD_GOALS = {"dordle": (2000, 4.70, None), "quordle": (2000, 6.85, 0), "octordle": (500, 10.70, 0)}


def boards(bench: Bench) -> Iterator[Figure]:
    model, player = plain_model("original"), bench.player()
    load_kernels(model.lexicon.length)
    yield from _endgame(model, player)
    yield from _move_times(model, player, bench)
    for game in BOARD_GOALS:
        yield from _quality(game, model, player, bench)


def _endgame(model: Model, player: Player) -> Iterator[Figure]:
    start = Position(model, Rules("quordle", max_guesses=20))
    position = replay(start, [Row("train", ""), Row("close", "")], ["chaff", "lowly", "swore", "paper"])
    found = timed(lambda: position.game.advise(position, replace(player, budget=Budget(seconds=30)), 5))
    best, detail = found.result.suggestions[0], "CHAFF LOWLY SWORE PAPER after TRAIN CLOSE, on original"
    value = f"{best.word} {best.expected_guesses:.9f}{'' if best.exact else ' (not proven)'}"
    yield Figure("Quordle endgame: best guess", value, expected=f"gaped {2 + 8464 / 1560:.9f}", detail=detail)
    yield Figure("Quordle endgame: time", found.seconds, "s", at_most=3, detail="both lists of five, proven")


def _move_times(model: Model, player: Player, bench: Bench) -> Iterator[Figure]:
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
        advice = timed(lambda: position.game.advise(position, player, 5))
        seconds.append(advice.seconds)
        return advice.result.best

    for target in draw_targets(start, games, player.seed):
        play_out(start, player, target, choose)
    return seconds


def _quality(game: str, model: Model, player: Player, bench: Bench) -> Iterator[Figure]:
    games, mean, losses = BOARD_GOALS[game]
    games, title = 5 if bench.quick else games, game.title()
    found = timed(lambda: evaluate(Position(model, Rules(game)), player, games=games, progress=bench.progress))
    low, high = found.result.interval or (0, 0)
    detail = f"{games:,} games on original, seed {bench.seed}; 95% interval {low:.3f} to {high:.3f}"
    yield Figure(f"{title}: mean", found.result.mean, "guesses", at_most=mean, detail=detail)
    yield Figure(f"{title}: games lost", found.result.losses, at_most=losses)
    limit = 300 if game == "quordle" else None
    yield Figure(f"{title}: 500 games", found.seconds * 500 / games, "s", at_most=limit, detail="at that run's pace")


COMPARED = 200
SQUARDLE_GAMES = 1000
QUICK_GAMES = 8


def squardle(bench: Bench) -> Iterator[Figure]:
    start = Position(plain_model("original"), Rules("squardle"))
    count = QUICK_GAMES if bench.quick else SQUARDLE_GAMES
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
