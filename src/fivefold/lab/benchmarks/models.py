"""How well the dated models foretell real answers, and how quickly they are made."""

import datetime as dt
import math
import statistics
from collections.abc import Callable, Iterator

from fivefold.host.files import read_file
from fivefold.lab.benchmarks.figures import Bench, Figure, timed
from fivefold.models.catalog import make_model
from fivefold.models.daily.fitting import fit
from fivefold.models.history import History, Span
from fivefold.models.importing import read_history
from fivefold.models.user_words import UserWords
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


def run(bench: Bench) -> Iterator[Figure]:
    if bench.data is None:
        return
    history = read_history(read_file(bench.data / "history.csv")).before(DEVELOPMENT.last + dt.timedelta(days=1))
    seconds = timed(lambda: fit(history, Settings().daily)).cpu_seconds
    yield Figure("daily: one fit", seconds, "s", at_most=1.0, detail=f"CPU time, on {len(history.days):,} days")
    for case, span, known in CASES:
        days = span.days()[-5:] if bench.quick else span.days()
        for name in ("daily", "cooldown", "survival"):
            losses: list[float] = []
            for day in days:
                bench.progress(f"{name}, {case}", len(losses), len(days))
                model = make_model(name, day, known(history, day), UserWords(), Settings())
                losses.append(-math.log(model.probability(history.answers[day])))
            headline = (name, case, bench.quick) == ("daily", CASES[0][0], False)
            error = statistics.stdev(losses) / math.sqrt(len(losses))
            detail = f"{days[0]} to {days[-1]}; standard error {error:.3f}"
            yield Figure(
                f"{name}: log loss, {case}", statistics.mean(losses), "nats", 6.90 if headline else None, detail=detail
            )
