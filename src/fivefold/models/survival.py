"""`survival`: `cooldown` with its curve replaced by a fitted discrete-time hazard of reuse.

Each use of a word begins a spell, which its next use ends; a spell still open on the day is censored. A word is at
risk only on days whose answer is known. The hazard is constant within an era and a band of ages.
"""

import datetime as dt
from typing import NamedTuple

import numpy as np

from fivefold.engine.arrays import Floats, Ints
from fivefold.models.bundled import word_list
from fivefold.models.cooldown import rested_weights
from fivefold.models.occasion import Occasion
from fivefold.rules.calendar import puzzle_number

REPEATS_BEGAN = dt.date(2026, 2, 1)
LONGEST_AGE = 3650  # The last band is open.
PRIOR_RATIO = 0.01  # A used word's hazard over an unused one's, before any reuse is seen.


class Hazard(NamedTuple):
    """Chances of being the answer, for one word on one day of an era."""

    ages: Ints  # The first age of each band, in days.
    reuses: Ints  # Seen in each band.
    exposure: Ints  # Word-days at risk in each band.
    reuse: Floats  # The smoothed hazard of each band.
    never_used: float  # The hazard of an original answer that has not been used.


def fit_hazard(occasion: Occasion) -> Hazard:
    """The hazard in the era of the occasion's day."""
    history, settings = occasion.history, occasion.settings.survival
    days = np.array([puzzle_number(day) for day in history.days], np.int64)
    in_era = (days >= puzzle_number(REPEATS_BEGAN)) == (occasion.day >= REPEATS_BEGAN)
    observed = days[in_era]

    ends, latest = np.full(len(days), puzzle_number(occasion.day)), dict[str, int]()
    for index, word in enumerate(history.words):
        if word in latest:
            ends[latest[word]] = days[index]
        latest[word] = index
    ages = np.arange(0, LONGEST_AGE, settings.band_days)
    edges = np.append(np.maximum(ages, 1), 10**7)
    at_risk = np.searchsorted(observed, np.minimum(days[:, None] + edges, ends[:, None] + 1))
    exposure = np.diff(at_risk, axis=1).sum(axis=0)
    reuses = np.histogram((ends - days)[np.isin(ends, observed)], edges)[0]

    originals = set(word_list("original-answers")) - (history.used - set(history.words))
    first = {word: index for index, word in reversed(list(enumerate(history.words))) if word in originals}
    fresh = np.isin(np.arange(len(days)), list(first.values()))
    unused = len(originals) - np.cumsum(fresh) + fresh
    never_used = (fresh[in_era].sum() + 1) / (unused[in_era].sum() + max(len(originals) - len(first), 1))

    # Gamma priors: the era's overall hazard leans on `PRIOR_RATIO`, and each band's on the era's.
    overall = (reuses.sum() + 1) / (exposure.sum() + 1 / (PRIOR_RATIO * never_used))
    reuse = (reuses + settings.smoothing) / (exposure + settings.smoothing / overall)
    return Hazard(ages, reuses, exposure, reuse, float(never_used))


def recency(occasion: Occasion) -> Floats:
    """Each word's hazard, as a multiple of a never-used word's."""
    hazard = fit_hazard(occasion)
    bands = np.searchsorted(hazard.ages, occasion.ages, side="right") - 1
    return np.where(np.isfinite(occasion.ages), hazard.reuse[bands] / hazard.never_used, 1.0)


def weights(occasion: Occasion) -> Floats:
    return rested_weights(occasion, recency(occasion))
