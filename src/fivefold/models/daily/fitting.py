"""The editor's taste within each kind: a conditional logit with a Gaussian prior, fitted to a history.

The fit that ships in the package stands in for whatever history a user lacks."""

import bisect
import datetime as dt
import hashlib
import json
from collections.abc import Iterator, Sequence
from dataclasses import asdict
from functools import cache, lru_cache
from typing import NamedTuple

import numpy as np

from fivefold.engine.arrays import Flags, Floats, Ints
from fivefold.formats import documents
from fivefold.formats.documents import code_identity, digest
from fivefold.models.daily.features import (
    EDITOR_BEGAN,
    KINDS,
    NEVER,
    ORIGINAL,
    REPEAT,
    Past,
    Term,
    Words,
    terms_of,
    trait_table,
    words_of,
)
from fivefold.models.history import History
from fivefold.models.lexicon import DATA
from fivefold.models.priors import lexicon_with
from fivefold.rules.calendar import puzzle_day, puzzle_number
from fivefold.settings import DailySettings

MAX_STEPS = 40
CONVERGED = 1e-2  # Twice the gain in log likelihood that one more step would bring.


class Choices(NamedTuple):
    """Some days, on each of which one word was chosen. Few enough that their arrays stay in the cache."""

    rows: Ints  # The words on offer on any of the days, as rows of the fixed features.
    offered: Flags  # `[day, word]`
    changing: Floats  # `[feature, day, word]`
    chosen: Ints  # For each day, a place in `rows`.
    weights: Floats  # How much each day counts.


def fit_logit(fixed: Floats, blocks: Sequence[Choices], mean: Floats, precision: Floats) -> tuple[Floats, Floats]:
    """The likeliest coefficients, the fixed features' first, and the precision that the choices add to each."""
    best, coefficients, step = -np.inf, mean, np.zeros_like(mean)
    information = np.zeros((len(mean), len(mean)))
    for _ in range(MAX_STEPS):
        trial = coefficients + step
        value, slope, curvature = likelihood(fixed, blocks, trial)
        value -= float(precision @ (trial - mean) ** 2) / 2
        if value < best:
            step /= 2
            continue
        best, coefficients, information = value, trial, curvature
        slope -= precision * (trial - mean)
        step = np.linalg.solve(information + np.diag(precision), slope).astype(np.float64)
        if slope @ step < CONVERGED:
            return coefficients + step, information.diagonal()
    return coefficients, information.diagonal()


def likelihood(fixed: Floats, blocks: Sequence[Choices], coefficients: Floats) -> tuple[float, Floats, Floats]:
    """The weighted log likelihood, its gradient and its negated Hessian."""
    split, size = fixed.shape[1], len(coefficients)
    scores = fixed @ coefficients[:split]
    value, slope, curvature = 0.0, np.zeros(size), np.zeros((size, size))
    exposure = np.zeros(len(fixed))
    for rows, offered, changing, chosen, weights in blocks:
        days, features = np.arange(len(chosen)), fixed[rows]
        logits = np.where(offered, scores[rows] + np.tensordot(coefficients[split:], changing, 1), -np.inf)
        logits -= logits.max(axis=1, keepdims=True)
        chances = np.exp(logits)
        totals = chances.sum(axis=1)
        chances /= totals[:, None]
        value += weights @ (logits[days, chosen] - np.log(totals))
        tilted = changing * chances
        expected = np.hstack([chances @ features, tilted.sum(axis=2).T])
        slope += weights @ (np.hstack([features[chosen], changing[:, days, chosen].T]) - expected)
        exposure[rows] += weights @ chances
        cross = weights @ tilted @ features
        curvature[split:, :split] += cross
        curvature[:split, split:] += cross.T
        curvature[split:, split:] += np.einsum("adw,bdw->abd", tilted, changing) @ weights
        curvature -= (expected.T * weights) @ expected
    curvature[:split, :split] += (fixed.T * exposure) @ fixed
    return value, slope, curvature


SHIPPED_FILE = DATA / "daily-fit.json"


class Shipped(NamedTuple):
    last_day: int  # Of the days that it was fitted to.
    first_days: list[int]  # When each kind began to appear.
    shares: Floats  # On the last day.
    overall_shares: Floats  # Over all the editor's days.
    coefficients: list[dict[str, list[float]]]  # For each kind, by term.
    precisions: list[dict[str, list[float]]]

    def lacking(self, known: Ints, since: int, half_life: float) -> float:
        """The share of the evidence from `since` on that is in this fit and not on the `known` days."""
        days = np.arange(since, int(known.max(initial=self.last_day)) + 1)
        weights = 0.5 ** ((days[-1] - days) / half_life)
        absent = days <= self.last_day
        absent[known[known >= since] - since] = False
        return float(weights[absent].sum() / weights.sum())


@cache
def shipped_fit() -> Shipped:
    fields = json.loads(SHIPPED_FILE.read_bytes())
    return Shipped(
        puzzle_number(dt.date.fromisoformat(fields["fitted_to"])),
        fields["first_days"],
        np.array(fields["shares"]),
        np.array(fields["overall_shares"]),
        fields["coefficients"],
        fields["precisions"],
    )


def shipped_for(day: int, settings: DailySettings) -> Shipped | None:
    """The shipped fit informs only days after its own."""
    return shipped_fit() if settings.shipped and day > shipped_fit().last_day else None


# For each kind, each term's numbers.
Coefficients = list[dict[str, list[float]]]

BLOCK_DAYS = 48
MOST_DAYS = 1800  # Of one kind; earlier ones would only cost time.
# Rounding hides the last bits, in which one machine's linear algebra differs from another's.
DECIMALS = 4


def coefficients_for(history: History, day: int, settings: DailySettings, remember: bool) -> Coefficients:
    """The fit in force on a day: that to the history before the latest scheduled day."""
    end = bisect.bisect_left(history.days, puzzle_day(day - day % settings.refit_days))
    fitted = History(history.days[:end], history.words[:end], history.undated)
    return _remembered(fitted, settings, shipped_for(day, settings) is not None, remember)


@cache
def _traits_identity() -> str:
    return hashlib.sha256(trait_table().data).hexdigest()


def identity_of(history: History, settings: DailySettings) -> str:
    """A digest of the evidence, and of the code and tables that weigh it."""
    code = code_identity("models/daily", "models/data"), _traits_identity()
    days = [day.toordinal() for day in history.days]
    return digest(days, history.words, history.undated, asdict(settings), code)


@lru_cache(maxsize=16)
def _remembered(history: History, settings: DailySettings, use_shipped: bool, remember: bool) -> Coefficients:
    shipped = shipped_fit() if use_shipped else None
    if not remember:
        return fit(history, settings, shipped)[0]
    key = digest(identity_of(history, settings), use_shipped)
    coefficients: Coefficients | None = documents.recall("daily", key)
    if coefficients is None:
        coefficients = fit(history, settings, shipped)[0]
        documents.remember("daily", key, coefficients)
    return coefficients


def fit(history: History, settings: DailySettings, shipped: Shipped | None = None) -> tuple[Coefficients, Coefficients]:
    """The coefficients, and the precision that the history gives each."""
    words = words_of(lexicon_with("nyt-guesses", history.used))
    past = Past(history, words)
    coefficients: Coefficients = []
    precisions: Coefficients = []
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
