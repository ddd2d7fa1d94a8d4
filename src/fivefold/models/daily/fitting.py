"""The editor's taste within each kind: coefficients fitted to a history, and remembered."""

import bisect
import hashlib
from collections.abc import Iterator
from dataclasses import asdict
from functools import lru_cache

import numpy as np

from fivefold.engine.arrays import Floats, Ints
from fivefold.history.archive import History
from fivefold.models.daily.logit import Choices, fit_logit
from fivefold.models.daily.past import EDITOR_BEGAN, NEVER, Past
from fivefold.models.daily.shipped import Shipped, shipped_fit, shipped_for
from fivefold.models.daily.terms import Term, terms_of
from fivefold.models.daily.words import KINDS, ORIGINAL, REPEAT, Words, trait_table, words_of
from fivefold.models.layers import lexicon_with
from fivefold.rules.calendar import puzzle_day
from fivefold.storage import cache
from fivefold.storage.documents import digest
from fivefold.storage.settings.priors import DailySettings

# For each kind, each term's numbers.
Table = list[dict[str, list[float]]]

BLOCK_DAYS = 48
MOST_DAYS = 1800  # Of one kind; earlier ones would only cost time.
# Rounding hides the last bits, in which one machine's linear algebra differs from another's.
DECIMALS = 4


def coefficients_for(history: History, day: int, settings: DailySettings, remember: bool) -> Table:
    """The fit in force on a day: that to the history before the latest scheduled day."""
    end = bisect.bisect_left(history.days, puzzle_day(day - day % settings.refit_days))
    fitted = History(history.days[:end], history.words[:end], history.undated)
    return _remembered(fitted, settings, shipped_for(day, settings) is not None, remember)


@lru_cache(maxsize=16)
def _remembered(history: History, settings: DailySettings, use_shipped: bool, remember: bool) -> Table:
    shipped = shipped_fit() if use_shipped else None
    if not remember:
        return fit(history, settings, shipped)[0]
    code = cache.code_identity("models/daily", "models/data"), hashlib.sha256(trait_table().data).hexdigest()
    days = [day.toordinal() for day in history.days]
    key = digest(days, history.words, [word for word, _ in history.undated], asdict(settings), use_shipped, code)
    coefficients: Table | None = cache.recall("daily", key)
    if coefficients is None:
        coefficients = fit(history, settings, shipped)[0]
        cache.remember("daily", key, coefficients)
    return coefficients


def fit(history: History, settings: DailySettings, shipped: Shipped | None = None) -> tuple[Table, Table]:
    """The coefficients, and the precision that the history gives each."""
    words = words_of(lexicon_with("nyt-guesses", history.used))
    past = Past(history, words)
    coefficients: Table = []
    precisions: Table = []
    for kind in range(len(KINDS)):
        terms = terms_of(kind, settings.features)
        pool = np.flatnonzero(past.first_use < NEVER if kind == REPEAT else words.kinds == kind)
        pool = pool[~np.isin(pool, past.undated)]
        columns = [term.fixed(words, pool) for term in terms if term.fixed]
        widths = [block.shape[1] for block in columns] + [1] * (len(terms) - len(columns))
        lacking = shipped.lacking(past.days, shipped.first_days[kind], settings.half_life_days) if shipped else 0
        means, certainties = [np.zeros(0)], [np.zeros(0)]
        for term, width in zip(terms, widths, strict=True):
            spread, believed = term.beliefs[kind]
            mean = np.broadcast_to(coefficients[ORIGINAL][term.name] if believed is None else believed, width)
            certainty = np.full(width, settings.shrinkage / spread**2)
            if shipped:
                mean = (1 - lacking) * mean + lacking * np.array(shipped.coefficients[kind][term.name])
                certainty += lacking * np.array(shipped.precisions[kind][term.name])
            means.append(mean)
            certainties.append(certainty)
        fixed = np.hstack([np.zeros((len(pool), 0)), *columns])
        blocks = list(_choices(kind, pool, terms, words, past, settings.half_life_days))
        values, added = fit_logit(fixed, blocks, np.concatenate(means), np.concatenate(certainties))
        coefficients.append(_by_term(values, terms, widths))
        precisions.append(_by_term(added, terms, widths))
    return coefficients, precisions


def _choices(kind: int, pool: Ints, terms: list[Term], words: Words, past: Past, half_life: float) -> Iterator[Choices]:
    events = np.flatnonzero((past.kinds == kind) & (past.days >= EDITOR_BEGAN))[-MOST_DAYS:]
    for start in range(0, len(events), BLOCK_DAYS):
        block = events[start : start + BLOCK_DAYS]
        days = past.days[block]
        offered = (past.first_use[pool] < days[:, None]) == (kind == REPEAT)
        rows = np.flatnonzero(offered.any(axis=0))
        changing = [term.changing(words, pool[rows], past, days) for term in terms if term.changing]
        yield Choices(
            rows,
            offered.take(rows, axis=1),
            np.array(changing).reshape(-1, len(days), len(rows)),
            np.searchsorted(pool[rows], past.answers[block]),
            0.5 ** ((past.days[-1] - days) / half_life),
        )


def _by_term(values: Floats, terms: list[Term], widths: list[int]) -> dict[str, list[float]]:
    parts = np.split(values.round(DECIMALS), np.cumsum(widths, dtype=np.int64))
    return {term.name: part.tolist() for term, part in zip(terms, parts, strict=False)}
