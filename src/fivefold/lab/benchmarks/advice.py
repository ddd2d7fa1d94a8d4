"""The suites for a daily player: advice on real days, the models' forecasts, and whole processes."""

import datetime as dt
import math
import os
import signal
import statistics
import subprocess
import sys
import time
from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from functools import partial
from string import ascii_lowercase
from typing import Any

import numpy as np

from fivefold.engine.search.searcher import load_kernels
from fivefold.games.candidates import buckets_of
from fivefold.games.game import Player, Position, Rules
from fivefold.games.wordle import optimal
from fivefold.games.wordle.safety import Follower
from fivefold.lab.benchmarks.figures import Bench, Figure, Timed, empty_home, plain_model, process_cost, python, timed
from fivefold.models.daily.fitting import fit
from fivefold.models.history import History, Span
from fivefold.models.lexicon import word_list
from fivefold.models.model import Model
from fivefold.rules.clues import MODES
from fivefold.rules.feedback import Row
from fivefold.settings import Settings

DEVELOPMENT = Span(dt.date(2025, 6, 23), dt.date(2026, 6, 17))
YEAR_BEFORE = Span(dt.date(2024, 6, 28), dt.date(2025, 6, 22))
STALE_WEEKS = 13


def _stale(history: History, day: dt.date) -> History:
    """Cut at a whole week, so that a week's days share one fit."""
    return history.before(day - dt.timedelta(weeks=STALE_WEEKS, days=day.weekday()))


# A name, the days to foretell, and what is known on each.
CASES: list[tuple[str, Span, Callable[[History, dt.date], History]]] = [
    ("whole history", DEVELOPMENT, History.before),
    ("the year before", YEAR_BEFORE, History.before),
    (f"history {STALE_WEEKS} weeks stale", DEVELOPMENT, _stale),
    ("no history", DEVELOPMENT, lambda history, day: History()),
]


def models(bench: Bench) -> Iterator[Figure]:
    if bench.history.missing(DEVELOPMENT.last + dt.timedelta(days=1)):
        return
    history = bench.history.before(DEVELOPMENT.last + dt.timedelta(days=1))
    seconds = timed(lambda: fit(history, Settings().daily)).cpu_seconds
    yield Figure("daily: one fit", seconds, "s", at_most=1.0, detail=f"CPU time, on {len(history.days):,} days")
    for case, span, known in CASES:
        days = span.days()[-5:] if bench.quick else span.days()
        for name in ("daily", "cooldown", "survival"):
            losses: list[float] = []
            for day in days:
                bench.progress(f"{name}, {case}", len(losses), len(days))
                model = plain_model(name, day, known(history, day))
                losses.append(-math.log(model.probability(history.answers[day])))
            headline = (name, case, bench.quick) == ("daily", CASES[0][0], False)
            error = statistics.stdev(losses) / math.sqrt(len(losses))
            detail = f"{days[0]} to {days[-1]}; standard error {error:.3f}"
            yield Figure(
                f"{name}: log loss, {case}", statistics.mean(losses), "nats", 6.90 if headline else None, detail=detail
            )


SIGNATURE_ROWS = ("crane:.....", "salet:..y..", "audio:y....", "moist:.g...")


def signature(workers: int | None) -> int:
    """The nodes that some fixed positions take. Any change to what the search does shows here."""
    positions = [
        Position(plain_model(name), Rules(mode=mode), [row])
        for name in ("original", "frequency")
        for mode in MODES
        for row in SIGNATURE_ROWS
    ]
    return sum(optimal.search(position, Player(workers=workers), 1, 0).nodes for position in positions)


def advice(bench: Bench) -> Iterator[Figure]:
    load_kernels(5)
    yield Figure("Signature", signature(bench.workers), "nodes", detail="The same on any machine")
    days = [day for day in DEVELOPMENT.days() if day in bench.history.answers][: 3 if bench.quick else None]
    for name in ("daily", "cooldown") if days else ():
        yield from _latency(bench, name, days)
    day = optimal.scheduled_day(DEVELOPMENT.last, 14)
    for name in ("original",) if bench.quick else ("daily", "cooldown", "original"):
        for mode in ("normal", "hard") if name == "daily" else ("normal",):
            yield from _opener(Position(plain_model(name, day, bench.history), Rules(mode=mode)), bench.player())
    yield from _slow_moves(plain_model("daily", day, bench.history), bench.player())
    yield from _large_lists(bench)
    if days and not bench.quick:
        yield from _caution(bench)


def _opener(start: Position, player: Player) -> Iterator[Figure]:
    optimal.search(start.play("crane:..y.."), player, 1, 0)
    with empty_home():
        first, again = (timed(lambda: optimal.rank(start, player, 5, 5)) for _ in range(2))
    best, name = first.result.best[0], f"{start.model.name}, {start.rules.mode} mode: opener"
    found = f"{best.word}, {'proven' if best.exact else 'of a shortlist'}, on {first.result.coverage:.1%}"
    detail = f"{found} of the probability; {first.cpu_seconds:.1f} CPU-seconds"
    yield Figure(name, first.seconds, "s", at_most=2, detail=detail)
    yield Figure(f"{name}, remembered", again.seconds * 1000, "ms")


SLOW_ROWS = ("waltz:.....", "pious:.....", "chimp:.....")


def _slow_moves(model: Model, player: Player) -> Iterator[Figure]:
    """Weak openers that find nothing leave the most words that a player is likely to meet."""
    for name, asking in (("best guess", replace(player, detail="best")), ("all tables", player)):
        runs = [_shown(Position(model, rows=[row]), asking) for row in SLOW_ROWS]
        mean = 1000 * statistics.mean(run.cpu_seconds for run in runs)
        yield Figure(f"daily: slow moves, {name}", mean, "ms", detail=f"Mean CPU time after {', '.join(SLOW_ROWS)}")


def _large_lists(bench: Bench) -> Iterator[Figure]:
    """Each as a whole process, with every word of the list an answer."""
    if os.name != "posix":
        return
    codes = np.random.default_rng(bench.seed).choice(26**5, 20_000, replace=False)
    made_up = ["".join(ascii_lowercase[code // 26**place % 26] for place in range(5)) for code in codes.tolist()]
    for name, words in (("original guesses", word_list("original-guesses")), ("random words", made_up)):
        listed = words[::100] if bench.quick else words
        with empty_home() as home:
            (home / "words.txt").write_text("\n".join(listed), encoding="utf-8")
            run = timed(partial(process_cost, "-m", "fivefold", "suggest", "--guesses", str(home / "words.txt")))
        seconds, megabytes = run.result
        yield Figure(f"{len(listed):,} {name}: first advice", run.seconds, "s", detail=f"{seconds:.1f} CPU-seconds")
        yield Figure(f"{len(listed):,} {name}: memory", megabytes, "MB", at_most=300)


CAUTION_DAYS = [dt.date(2025, 7, 15), dt.date(2025, 10, 15), dt.date(2026, 1, 15), dt.date(2026, 4, 15)]
CAUTION_OPENER = "salet"


def _caution(bench: Bench) -> Iterator[Figure]:
    """What caution costs by the model's own chances, which no lucky day can sway, and what it buys."""
    models = [plain_model("daily", day, bench.history) for day in CAUTION_DAYS]
    usual = Settings()
    for mode in ("normal", "hard"):
        for caution in (0.0, usual.search.caution):
            player = Player(settings=replace(usual, search=replace(usual.search, caution=caution)))
            bench.progress(f"Following the advice in {mode} mode", 0, 1)
            results = [_followed(Position(model, Rules(mode=mode)), player) for model in models]
            guesses, lost = np.mean(results, axis=0).tolist()
            name, method = f"{mode} mode, caution {caution:g}", f"After {CAUTION_OPENER}, on {len(models)} days"
            yield Figure(f"{name}: expected guesses", guesses, detail=method)
            yield Figure(f"{name}: original answers lost", lost, at_most=0 if caution and mode == "normal" else None)


def _followed(start: Position, player: Player) -> tuple[float, int]:
    guesses = 0.0
    for bucket in buckets_of(start, CAUTION_OPENER):
        after = start.play(Row(CAUTION_OPENER, bucket.feedback))
        guesses += bucket.probability * (1 if after.won else after.game.valuer(after, player).best().guesses)
    originals = start.model.lexicon.indices(word_list("original-answers"))
    return guesses, len(Follower(player).lost(start, (CAUTION_OPENER,), originals))


def _shown(played: Position, player: Player) -> Timed[Any]:
    """All that `suggest` works out by default, with nothing kept from the search for the best move."""
    with empty_home():
        fresh = partial(Position, played.model, played.rules, played.rows)
        return timed(lambda: played.game.advise(fresh(), player, optimal.USUAL_TOP))


def _p95(name: str, runs: Sequence[Timed[Any]], target: float | None, method: str) -> Figure:
    """By the clock. The CPU time beside it holds on a busy machine too."""
    clock, cpu = 1000 * np.percentile([(run.seconds, run.cpu_seconds) for run in runs], [50, 95, 100], axis=0).T
    detail = "median {:.1f}, most {:.0f}; in CPU time {:.1f}, p95 {:.1f}, most {:.0f}".format(*clock[::2], *cpu)
    return Figure(f"{name}, p95", float(clock[1]), "ms", at_most=target, detail=f"{detail}; {method}")


def _latency(bench: Bench, name: str, days: list[dt.date]) -> Iterator[Figure]:
    history, player, moves, shown = bench.history, bench.player(), [], []
    for done, day in enumerate(days):
        bench.progress(f"Playing with {name}", done, len(days))
        position = Position(plain_model(name, day, history))
        while not position.over:
            move = timed(partial(optimal.rank, position, player, 1, 0))
            if position.rows and position.remaining[0] > 1:
                moves.append(move)
                shown.append(_shown(position, player))
            position = position.play(position.game.reply(position, move.result.best[0].word, [history.answers[day]]))
    coverage, exact = 100 * np.array([(move.result.coverage, move.result.best[0].exact) for move in moves]).T
    sample = f"{len(moves):,} moves with two words or more, {days[0]} to {days[-1]}"
    yield _p95(f"{name}: best move", moves, 20, sample)
    yield _p95(f"{name}: all tables", shown, 60 if name == "daily" else None, "as `suggest` shows it")
    least = 99 if name == "daily" else None
    yield Figure(
        f"{name}: least coverage", float(coverage.min()), "%", at_least=least, detail=f"mean {coverage.mean():.2f}"
    )
    yield Figure(f"{name}: exact moves", float(exact.mean()), "%")


SUGGEST = ["suggest", "crane:..y.g", "--date", "2026-03-09"]
LONG_SEARCH = ["suggest", "qajaq:.....", "--model", "wordlebot", "--top", "100", "--seconds"]


def startup(bench: Bench) -> Iterator[Figure]:
    with empty_home() as home:
        # Bytecode is kept as it would be after any ordinary install, and the kernels start uncompiled.
        ignored = ("NUMBA_CACHE_DIR", "PYTHONDONTWRITEBYTECODE")
        variables = {name: value for name, value in os.environ.items() if name not in ignored}
        variables["PYTHONPYCACHEPREFIX"] = str(home / "bytecode")
        variables["OPENBLAS_NUM_THREADS"] = "1"  # A pool of threads would slow NumPy's import, and flatter the ratio.

        run = partial(python, variables=variables)

        def cost(*arguments: str) -> tuple[float, float]:
            for remembered in (home / "cache" / "advice").glob("*"):
                remembered.unlink()
            return process_cost(*arguments, variables=variables)

        run("-c", "import numba")
        if bench.data:
            run("-m", "fivefold", "history", "import", str(bench.data / "history.csv"))
        first = timed(lambda: run("-m", "fivefold", *SUGGEST))
        yield Figure("First run", first.seconds, "s", at_most=30, detail="It builds Wordle's kernels")
        if os.name == "posix":
            commands = [("-c", "import numpy"), ("-m", "fivefold", *SUGGEST), ("-m", "fivefold", "--help")]
            rounds = [[cost(*command) for command in commands] for _ in range(2 if bench.quick else 11)]
            (numpy, _), (suggest, megabytes), (help_, _) = np.median(rounds, axis=0).tolist()
            medians = f"{suggest:.2f} against {numpy:.2f} CPU-seconds, medians of {len(rounds)}, searching each time"
            yield Figure("Warm suggest", suggest / numpy, "times import numpy", at_most=2.5, detail=medians)
            yield Figure("Warm suggest: memory", megabytes, "MB", at_most=120)
            yield Figure("--help", help_, "CPU-seconds")
            run("-m", "fivefold", *LONG_SEARCH, "0.1")  # To compile what it needs.
            stops = [_seconds_to_stop(variables, after) for after in (2.0, 2.7, 3.4)]
            yield Figure(
                "Ctrl-C", max(stops), "s", at_most=0.2, detail="To the end of the process; the slowest of three"
            )
        imported = run("-X", "importtime", "-m", "fivefold", *SUGGEST).stderr
        yield Figure("Warm suggest: Numba modules loaded", imported.count(" numba"), expected=0)


def _seconds_to_stop(variables: dict[str, str], after: float) -> float:
    def hear_interrupts() -> None:
        signal.signal(signal.SIGINT, signal.SIG_DFL)  # A background job inherits them ignored.

    command = [sys.executable, "-m", "fivefold", *LONG_SEARCH, "60"]
    with subprocess.Popen(command, env=variables, stderr=subprocess.DEVNULL, preexec_fn=hear_interrupts) as process:
        time.sleep(after)
        process.send_signal(signal.SIGINT)
        return timed(process.wait).seconds
